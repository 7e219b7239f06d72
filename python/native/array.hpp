// An array of some Python library, as a place in memory with a shape and strides.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <string>
#include <vector>

#include "core/element.hpp"
#include "core/index.hpp"

namespace twinblast::python {

namespace nb = nanobind;

using Dims = std::vector<Index>;

// Sizes, the offset and the strides count elements.
struct Array {
  // Takes what a Place's `export` has made of `source`: a DLPack capsule, or a Layout.
  // With `bytes` it holds uint8, and counts as int8.
  Array(const char* argument, nb::handle given, nb::handle exported, bool bytes);

  Index ndim() const { return static_cast<Index>(shape.size()); }
  // Axes count from the end here: -1 is the last.
  Index size(Index axis) const { return shape[ndim() + axis]; }
  Index stride(Index axis) const { return strides[ndim() + axis]; }
  bool IsEmpty() const;

  // Adds an axis of size 1, which then is `axis` from the end.
  void Insert(Index axis);
  // As numpy.broadcast_to. Raises ValueError.
  void BroadcastTo(const Dims& target);

  // The offset of its lowest element from its first, and the elements from there to its highest.
  std::pair<Index, Index> Span() const;
  // Those that are not repeated by a stride of 0.
  Index DistinctElements() const;

  // The argument's, for messages.
  const char* name;
  nb::object source;
  Element element = {};
  // An address or a cl_mem.
  const void* memory = nullptr;
  Index offset = 0;
  Dims shape, strides;
  // A CUDA device's number, an OpenCL context, or kHost.
  Index device = kHost;
  // False where the bytes are swapped or out of step with the type, so that only the array's library can read them.
  bool is_plain = true;
  bool is_bytes;

  static constexpr Index kHost = -1;

 private:
  void ReadCapsule(nb::handle capsule);
  void ReadLayout(nb::handle layout);

  nb::ndarray<nb::ro> lease_;
};

// NumPy's name of a type, and the type of a name. The second gives no type for one that no routine takes.
const char* DtypeName(Element element);
Element ElementNamed(std::string_view dtype);

// As numpy.broadcast_shapes, for the axes of `array` before its last `core`. Raises ValueError.
void BroadcastInto(Dims& batch, const Array& array, Index core);

// As Python prints a tuple.
std::string Describe(const Dims& shape);
nb::tuple AsTuple(const Dims& shape);

[[noreturn]] void RaiseTypeError(const std::string& message);
[[noreturn]] void RaiseValueError(const std::string& message);

}  // namespace twinblast::python
