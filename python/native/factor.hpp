// A or B of a product: an array, or what a twinblast.Quantized holds.
#pragma once

#include "native/call.hpp"

namespace twinblast::python {

class Factor {
 public:
  // Quantised weights come as the Operand of twinblast/_quantized.py.
  Factor(Call& call, nb::handle given, bool is_a);

  // With the shape and the type that the product sees.
  const Array& seen() const { return seen_; }

  // On the device, with the axes of `batch` and two more. Quantised weights stay the bytes that they are stored as.
  Array Input(Call& call, const Dims& batch) const;
  // Of what Input has given, whose batch may since have been folded into a's rows.
  CLBlastMatrixBatch ViewOf(const Array& input, Offsets& offsets) const;

 private:
  bool is_a_;
  std::optional<Array> bytes_;
  Array seen_;
};

// The formats by name: each one's type, and the weights and the bytes of its blocks.
nb::dict QuantizedFormats();

}  // namespace twinblast::python
