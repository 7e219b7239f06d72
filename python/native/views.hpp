// Arrays as the handle's views. The last axes make a vector or a matrix, and those before them a batch.
#pragma once

#include <forward_list>

#include "clblast_handle_c.h"
#include "native/array.hpp"

namespace twinblast::python {

// What a view needs of the last axes' strides. _core.pyi has the same names.
enum class Form {
  kVector,    // Nothing.
  kLine,      // The last axis is to become one side of a matrix, so it must run forwards.
  kMatrix,    // One of the last two has adjacent elements, and the other runs forwards.
  kAdjacent,  // The last has adjacent elements.
};

// An output may not repeat elements.
bool Fits(const Array& array, Form form, bool is_output);

// Keeps the offsets of batches that no two strides describe.
using Offsets = std::forward_list<std::vector<size_t>>;

// The array fits the form of these.
CLBlastVectorBatch VectorsOf(const Array& array, Offsets& offsets);
CLBlastMatrixBatch MatricesOf(const Array& array, Offsets& offsets);

}  // namespace twinblast::python
