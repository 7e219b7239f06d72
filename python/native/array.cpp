#include "native/array.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>

namespace twinblast::python {
namespace {

using Code = nb::dlpack::dtype_code;

struct Dtype {
  Element element;
  const char* name;
  Code code;
};

constexpr std::array kDtypes = {
    Dtype{Element::kFloat, "float32", Code::Float},
    Dtype{Element::kHalf, "float16", Code::Float},
    Dtype{Element::kBFloat, "bfloat16", Code::Bfloat},
    Dtype{Element::kDouble, "float64", Code::Float},
    Dtype{Element::kComplexFloat, "complex64", Code::Complex},
    Dtype{Element::kComplexDouble, "complex128", Code::Complex},
    Dtype{Element::kE4M3, "float8_e4m3fn", Code::Float8_E4M3FN},
    Dtype{Element::kE5M2, "float8_e5m2", Code::Float8_E5M2},
    Dtype{Element::kInt8, "int8", Code::Int},
    Dtype{Element::kInt32, "int32", Code::Int},
    Dtype{Element::kInt64, "int64", Code::Int},
};

template <typename Matches>
Dtype FindDtype(const Matches& matches) {
  const auto found = std::find_if(kDtypes.begin(), kDtypes.end(), matches);
  return found != kDtypes.end() ? *found : Dtype{};
}

}  // namespace

Array::Array(const char* argument, nb::handle given, nb::handle exported, bool bytes)
    : name(argument), source(nb::borrow(given)), is_bytes(bytes) {
  nb::isinstance<nb::tuple>(exported) ? ReadLayout(exported) : ReadCapsule(exported);
  if (!IsElement(element)) {
    RaiseTypeError(name + std::string(" has the dtype ") + nb::str("{}").format(source.attr("dtype")).c_str() +
                   ", which no routine takes");
  }
  if (memory == nullptr && !IsEmpty()) RaiseValueError(name + std::string(" has no memory of its own"));
  for (Index axis = 0; axis < ndim(); ++axis) {
    if (shape[axis] == 1) strides[axis] = 0;
  }
}

void Array::ReadCapsule(nb::handle capsule) {
  lease_ = nb::cast<nb::ndarray<nb::ro>>(capsule);
  const nb::dlpack::dtype dtype = lease_.dtype();
  element = FindDtype([&](const Dtype& known) {
              return dtype == nb::dlpack::dtype{static_cast<uint8_t>(known.code),
                                                static_cast<uint8_t>(8 * SizeOf(known.element)), 1};
            }).element;
  if (is_bytes) element = Element::kInt8;
  memory = lease_.data();
  shape.assign(lease_.shape_ptr(), lease_.shape_ptr() + lease_.ndim());
  strides.assign(lease_.stride_ptr(), lease_.stride_ptr() + lease_.ndim());
  const int kind = lease_.device_type();
  if (kind == nb::device::cuda::value || kind == nb::device::cuda_managed::value) {
    device = lease_.device_id();
  } else if (kind != nb::device::cpu::value && kind != nb::device::cuda_host::value) {
    RaiseValueError(name + std::string(" is neither on the host nor on a CUDA device"));
  }
}

void Array::ReadLayout(nb::handle layout) {
  element = is_bytes ? Element::kInt8 : ElementNamed(nb::cast<std::string_view>(layout.attr("dtype")));
  if (!IsElement(element)) return;
  const auto address = nb::cast<std::uintptr_t>(layout.attr("memory"));
  memory = reinterpret_cast<const void*>(address);
  shape = nb::cast<Dims>(layout.attr("shape"));
  strides = nb::cast<Dims>(layout.attr("strides"));
  offset = nb::cast<Index>(layout.attr("offset"));
  device = nb::cast<Index>(layout.attr("device"));
  is_plain = nb::cast<bool>(layout.attr("is_plain"));
  const auto in_elements = [&](Index& bytes) {
    is_plain = is_plain && bytes % SizeOf(element) == 0;
    bytes /= SizeOf(element);
  };
  in_elements(offset);
  std::for_each(strides.begin(), strides.end(), in_elements);
}

bool Array::IsEmpty() const { return std::count(shape.begin(), shape.end(), 0) > 0; }

void Array::Insert(Index axis) {
  shape.insert(shape.end() + axis + 1, 1);
  strides.insert(strides.end() + axis + 1, 0);
}

void Array::BroadcastTo(const Dims& target) {
  if (shape == target) return;
  const auto fits = [](Index size, Index wanted) { return size == wanted || size == 1; };
  if (shape.size() > target.size() || !std::equal(shape.rbegin(), shape.rend(), target.rbegin(), fits)) {
    RaiseValueError(name + (" has the shape " + Describe(shape)) + ", which does not broadcast to " + Describe(target));
  }
  strides.insert(strides.begin(), target.size() - shape.size(), 0);
  shape = target;
}

std::pair<Index, Index> Array::Span() const {
  Index lowest = 0;
  Index highest = 0;
  for (Index axis = 0; axis < ndim(); ++axis)
    (strides[axis] < 0 ? lowest : highest) += (shape[axis] - 1) * strides[axis];
  return {lowest, IsEmpty() ? 0 : highest - lowest + 1};
}

Index Array::DistinctElements() const {
  Index count = IsEmpty() ? 0 : 1;
  for (Index axis = 0; axis < ndim(); ++axis) count *= strides[axis] == 0 ? 1 : shape[axis];
  return count;
}

const char* DtypeName(Element element) {
  return IsQuantized(element) ? NameOf(element)
                              : FindDtype([&](const Dtype& known) { return known.element == element; }).name;
}

Element ElementNamed(std::string_view dtype) {
  return FindDtype([&](const Dtype& known) { return known.name == dtype; }).element;
}

void BroadcastInto(Dims& batch, const Array& array, Index core) {
  const Index axes = array.ndim() - core;
  if (axes > static_cast<Index>(batch.size())) batch.insert(batch.begin(), axes - batch.size(), 1);
  for (Index axis = 0; axis < axes; ++axis) {
    Index& size = batch[batch.size() - axes + axis];
    if (size == 1) size = array.shape[axis];
    if (array.shape[axis] == size || array.shape[axis] == 1) continue;
    RaiseValueError(array.name + (" has the shape " + Describe(array.shape)) +
                    ", which does not broadcast with the batch " + Describe(batch));
  }
}

std::string Describe(const Dims& shape) { return nb::repr(AsTuple(shape)).c_str(); }

nb::tuple AsTuple(const Dims& shape) { return nb::tuple(nb::cast(shape)); }

void RaiseTypeError(const std::string& message) { throw nb::type_error(message.c_str()); }

void RaiseValueError(const std::string& message) { throw nb::value_error(message.c_str()); }

}  // namespace twinblast::python
