// One call from Python: brings arrays into forms that the handle takes, and delivers the results.
//
// What only an array's library can do is asked of a Place, which twinblast/_places/base.py describes.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "native/views.hpp"
#include "support/device.hpp"

namespace twinblast::python {

// Where an operand that is written starts from and ends up.
struct Target {
  Dims shape;
  Element element;
  Form form;
  // The caller's array for the result, if any.
  std::optional<Array> out = std::nullopt;
  // What it holds before the routine, if that reads it.
  std::optional<Array> initial = std::nullopt;
  // The routine leaves some of it as it is, so that must be zeros where there is no initial value.
  bool is_partial = false;
};

class Call {
 public:
  explicit Call(nb::handle place);

  bool IsArray(nb::handle object) const;
  // Raises unless `object` is an array of this place's library and device.
  Array Look(const char* name, nb::handle object, bool is_bytes = false) const;
  std::optional<Array> LookIfGiven(const char* name, nb::handle object) const;

  // These give an operand on the device: the array itself if its strides allow, or else a copy.
  Array Input(Array array, const Dims& shape, Form form);
  Array Output(Target target);

  // A number, or an array of one element that kernels read when they run.
  CLBlastScalar Scalar(const char* name, nb::handle object);

  Offsets& offsets() { return offsets_; }

  // Runs `routine` without the interpreter's lock, and raises if it fails. Returns the results, in the order of Output.
  std::vector<nb::object> Run(const std::function<CLBlastStatusCode(CLBlastHandle)>& routine);

 private:
  // The bytes of a host array, and their copy on the device.
  struct Staged {
    std::byte* host;
    support::DeviceArray copy;
    bool is_read, is_written;
  };
  struct Result {
    Array written;
    // Where that is not the caller's `out`, and must be copied there.
    nb::object out;
    bool is_new;
  };

  bool IsUsable(const Array& array, Form form, bool is_output) const;
  Array Copy(const Array& array, const Dims& shape) const;
  Array OnDevice(Array array, bool is_read, bool is_written);
  CLBlastStatusCode Perform(const std::function<CLBlastStatusCode(CLBlastHandle)>& routine) const;

  nb::handle place_;
  Index device_number_;
  support::Backend backend_;
  void* stream_;
  bool waits_;
  // Null for an OpenCL queue of the caller's.
  support::Device* device_ = nullptr;

  // Copies that must outlive the enqueueing.
  std::vector<nb::object> kept_;
  std::list<Staged> staged_;
  std::vector<Result> results_;
  Offsets offsets_;
};

// Raises TypeError unless the array holds `element`, like `other`.
void CheckSameType(const Array& array, Element element, const char* other);

}  // namespace twinblast::python
