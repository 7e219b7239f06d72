// A scalar operand such as alpha: a host value, or a place on the device that kernels read when they run.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "core/element.hpp"
#include "core/index.hpp"

namespace twinblast {

#include "kernels/dialect/scalar_form.h"

class Scalar {
 public:
  // A scalar for a routine on `element`. Its kernels receive it as a Value: float where the element is half.
  Scalar(Element element, ComplexDouble value) : element_(ValueElement(element)), value_(value) {
    Encode(element_, value, bytes_.data());
  }

  template <typename T>
  static Scalar Of(const T& value) {
    return {ElementOf<T>(), Decode(ElementOf<T>(), &value)};
  }

  // Element `offset` of a shim's Buffer of `stored`, which is `element`, its ValueElement, or its real type.
  template <typename Buffer>
  static Scalar OnDevice(Element element, Element stored, Buffer buffer, Index offset) {
    Scalar scalar(element, 0);
    scalar.form_ = stored == scalar.element_ ? kScalarAsValue : stored == element ? kScalarAsStorage : kScalarAsReal;
    scalar.stored_ = stored;
    scalar.MoveTo(buffer, offset);
    return scalar;
  }

  // Where a scalar on the device lies.
  template <typename Buffer>
  Buffer buffer() const {
    Buffer buffer;
    std::memcpy(static_cast<void*>(&buffer), memory_.data(), sizeof buffer);
    return buffer;
  }
  Index offset() const { return offset_; }
  Element stored() const { return stored_; }
  template <typename Buffer>
  void MoveTo(Buffer buffer, Index offset) {
    static_assert(sizeof(Buffer) <= sizeof memory_ && std::is_trivially_copyable_v<Buffer>);
    std::memcpy(memory_.data(), &buffer, sizeof buffer);
    offset_ = offset;
  }

  // Both are false of a scalar on the device, so every shortcut for them has its twin in the kernels.
  bool IsZero() const { return !IsOnDevice() && value_ == 0.0; }
  bool IsOne() const { return !IsOnDevice() && value_ == 1.0; }
  bool IsOnDevice() const { return form_ != kScalarGiven; }

  Scalar Conjugate() const { return With(std::conj(value_), IsOnDevice() ? form_ ^ kScalarConjugated : form_); }
  Scalar Negated() const { return With(-value_, IsOnDevice() ? form_ ^ kScalarNegated : form_); }

  // For a scalar that Gate did not make.
  Scalar Times(double factor) const {
    if (factor == 0) return {element_, 0};
    if (factor == 1) return *this;
    const bool has_factor = !IsOnDevice() || (form_ & kScalarScaled) != 0;
    return With(has_factor ? value_ * factor : factor, IsOnDevice() ? form_ | kScalarScaled : form_);
  }

  // `value`, or 0 if this scalar is 0.
  Scalar Gate(double value) const {
    const bool closed = value_ == 0.0 && (!IsOnDevice() || (form_ & kScalarGates) != 0);
    return With(closed ? 0 : value, IsOnDevice() ? form_ | kScalarGates : form_);
  }

  const void* data() const { return bytes_.data(); }
  std::size_t size() const { return SizeOf(element_); }

 private:
  friend class DeviceScalarLaunch;

  Scalar With(ComplexDouble value, int form) const {
    Scalar scalar = *this;
    scalar.value_ = value;
    scalar.form_ = form;
    Encode(element_, value, scalar.bytes_.data());
    return scalar;
  }

  Element element_;
  ComplexDouble value_;
  std::array<std::byte, sizeof(ComplexDouble)> bytes_{};
  int form_ = kScalarGiven;
  Element stored_ = Element::kFloat;
  Index offset_ = 0;
  std::array<Index, 3> memory_{};  // The bytes of a Buffer.
};

}  // namespace twinblast
