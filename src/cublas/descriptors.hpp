// Reads the descriptors of cuBLASLt.
#pragma once

#include "cublas/call.hpp"

namespace twinblast::cublas {

struct Layout {
  Element element;
  bool is_row_major;
  Index rows, columns, ld, count;
  Stride stride;
};

// What decides whether a product is ours.
struct ProductDescription {
  ComputeType compute;
  Operation of_a, of_b;
};

struct ScaleDescription {
  const void* values;
  ScaleMode mode;

  bool is_given() const { return values != nullptr || mode != ScaleMode::kTensor; }
};

struct EpilogueDescription {
  Element scalars;
  bool scalars_on_device;
  CLBlastActivation activation;
  // With an element for each row of D, or null. Its type is Element() if it is D's.
  const void* bias;
  Element bias_element;
  Stride bias_stride;
  ScaleDescription scale_a, scale_b;
  // FP8 may be summed with fewer bits. We never do.
  bool allows_short_sums;
};

// Each requires of the call that the descriptor can be read, and holds what we know.
Layout LayoutOf(Call& call, Descriptor layout);
ProductDescription ProductOf(Call& call, Descriptor product);
EpilogueDescription EpilogueOf(Call& call, Descriptor product);

// These require that every other attribute has its default, also one that a later cuBLASLt has added.
void RequirePlainLayout(Call& call, Descriptor layout);
void RequirePlainProduct(Call& call, Descriptor product);

}  // namespace twinblast::cublas
