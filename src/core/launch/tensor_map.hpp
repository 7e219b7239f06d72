// What Hopper's copy engine is told of an operand.
#pragma once

#include <array>

#include "core/index.hpp"

namespace twinblast {

#include "kernels/dialect/tensor.h"

// A Tensor in a buffer, as the driver encodes it.
struct alignas(128) TensorMap {
  std::array<Index, 16> words;
};

}  // namespace twinblast
