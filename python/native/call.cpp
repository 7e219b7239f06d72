#include "native/call.hpp"

#include <nanobind/stl/complex.h>

#include "core/error.hpp"
#include "native/devices.hpp"
#if TWINBLAST_HAS_CUDA
#include "backend_cuda/driver.hpp"
#include "support/cuda_device.hpp"
#include "support/cuda_handles.hpp"
#endif
#if TWINBLAST_HAS_OPENCL
#include "support/opencl_device.hpp"
#endif

namespace twinblast::python {
namespace {

using support::Backend;

// An attribute's name, interned once: a warm call reads several.
#define NAME(text)                                                    \
  [] {                                                                \
    static const nb::handle kName = PyUnicode_InternFromString(text); \
    return kName;                                                     \
  }()

void Check(CLBlastStatusCode status) {
  if (status != CLBlastSuccess) throw Error(static_cast<StatusCode>(status), CLBlastLastError());
}

}  // namespace

Call::Call(nb::handle place)
    : place_(place),
      device_number_(nb::cast<Index>(place.attr(NAME("device")))),
      backend_(nb::cast<bool>(place.attr(NAME("is_opencl"))) ? Backend::kOpenCl : Backend::kCuda),
      stream_(reinterpret_cast<void*>(nb::cast<std::uintptr_t>(place.attr(NAME("stream"))))),
      waits_(nb::cast<bool>(place.attr(NAME("waits")))) {
  if (device_number_ == Array::kHost) {
    device_ = &DefaultDevice();
    backend_ = device_->backend();
#if TWINBLAST_HAS_OPENCL
    if (backend_ == Backend::kOpenCl) stream_ = AsOpenCl(*device_).queue();
#endif
  } else if (backend_ == Backend::kCuda) {
    device_ = &CudaDeviceNumbered(static_cast<int>(device_number_));
  }
}

bool Call::IsArray(nb::handle object) const { return nb::isinstance(object, place_.attr(NAME("array_type"))); }

Array Call::Look(const char* name, nb::handle object, bool is_bytes) const {
  if (!IsArray(object)) place_.attr("refuse")(object, name);
  Array array(name, object, place_.attr(NAME("export"))(object, name), is_bytes);
  if (array.device != device_number_) {
    RaiseValueError(name + std::string(" is not on the device of ") + nb::str(place_.attr("leader")).c_str());
  }
  return array;
}

std::optional<Array> Call::LookIfGiven(const char* name, nb::handle object) const {
  return object.is_none() ? std::nullopt : std::optional(Look(name, object));
}

bool Call::IsUsable(const Array& array, Form form, bool is_output) const {
  if (!Fits(array, form, is_output)) return false;
  // All that a host array spans is copied, and an output's gaps must not be written.
  return device_number_ != Array::kHost || array.Span().second <= (is_output ? 1 : 2) * array.DistinctElements();
}

Array Call::Copy(const Array& array, const Dims& shape) const {
  return Look(array.name, place_.attr("copy")(array.source, AsTuple(shape)), array.is_bytes);
}

Array Call::OnDevice(Array array, bool is_read, bool is_written) {
  kept_.push_back(array.source);
  if (device_number_ != Array::kHost || array.IsEmpty()) return array;
  const auto [lowest, count] = array.Span();
  const auto bytes = static_cast<size_t>(count) * SizeOf(array.element);
  if (bytes > device_->facts().largest_array_bytes) {
    Fail(StatusCode::kTempBufferAllocFailure, "%s takes %zu bytes, and the device's largest array has %zu", array.name,
         bytes, device_->facts().largest_array_bytes);
  }
  auto* const first = static_cast<std::byte*>(const_cast<void*>(array.memory));
  staged_.push_back({first + (array.offset + lowest) * SizeOf(array.element), {*device_, bytes}, is_read, is_written});
  array.memory = staged_.back().copy.memory();
  array.offset = -lowest;
  return array;
}

Array Call::Input(Array array, const Dims& shape, Form form) {
  array.BroadcastTo(shape);
  return OnDevice(IsUsable(array, form, false) ? std::move(array) : Copy(array, shape), true, false);
}

Array Call::Output(Target target) {
  auto& [shape, element, form, out, initial, is_partial] = target;
  if (initial) initial->BroadcastTo(shape);
  if (out) {
    if (out->shape != shape) {
      RaiseValueError(out->name + (" has the shape " + Describe(out->shape)) + "; it must have " + Describe(shape));
    }
    CheckSameType(*out, element, "the result");
    if (out->is_plain && !Fits(*out, Form::kVector, true)) {
      RaiseValueError(out->name + std::string(" repeats its elements, so it cannot be written"));
    }
    place_.attr(NAME("claim"))(out->source, out->name);
  }
  const bool is_read = initial || is_partial;
  if (out && IsUsable(*out, form, true) && (initial ? initial->source.is(out->source) : !is_partial)) {
    results_.push_back({*out, {}, false});
  } else {
    // Copying the initial value into `out` instead could destroy an input that overlaps it.
    Array made = initial ? Copy(*initial, shape)
                         : Look("the result", place_.attr("new")(AsTuple(shape), DtypeName(element), is_partial));
    if (made.element != element) {
      RaiseTypeError(std::string("the result needs the dtype ") + DtypeName(element) + ", which the library of " +
                     nb::str(place_.attr("leader")).c_str() + " does not make");
    }
    results_.push_back({std::move(made), out ? out->source : nb::object(), !out});
  }
  return OnDevice(results_.back().written, is_read, true);
}

CLBlastScalar Call::Scalar(const char* name, nb::handle object) {
  const bool is_number = PyFloat_Check(object.ptr()) || PyLong_Check(object.ptr());
  ComplexDouble number;
  if (!is_number && IsArray(object)) {
    Array place = Look(name, object);
    if (device_number_ != Array::kHost) {
      return CLBlastOnDevice(VectorsOf(Input(std::move(place), {1}, Form::kVector), offsets_).base);
    }
    place.BroadcastTo({1});
    number = Decode(place.element, Copy(place, {1}).memory);
  } else if (!nb::try_cast(object, number)) {
    RaiseTypeError(name + std::string(" must be a number, or an array of one element"));
  }
  return CLBlastComplexNumber(number.real(), number.imag());
}

CLBlastStatusCode Call::Perform(const std::function<CLBlastStatusCode(CLBlastHandle)>& routine) const {
  const auto run = [&](CLBlastHandle handle) {
    const CLBlastStatusCode status = routine(handle);
    return status == CLBlastSuccess && waits_ ? CLBlastFinish(handle) : status;
  };
#if TWINBLAST_HAS_CUDA
  if (backend_ == Backend::kCuda) {
    const cuda_backend::CurrentContext current(AsCuda(*device_).context());
    CLBlastHandle handle = support::CudaHandleOn(static_cast<CUstream>(stream_));
    CLBlastSetMathMode(handle, CLBlastMathModeExact);
    return run(handle);
  }
#endif
  // Keeping this one would keep the caller's queue and context alive.
  CLBlastHandle handle = nullptr;
  Check(CLBlastCreateOpenCLHandle(static_cast<_cl_command_queue*>(stream_), &handle));
  const std::unique_ptr<CLBlastHandle_, decltype(&CLBlastDestroyHandle)> owner(handle, CLBlastDestroyHandle);
  return run(handle);
}

std::vector<nb::object> Call::Run(const std::function<CLBlastStatusCode(CLBlastHandle)>& routine) {
  {
    const nb::gil_scoped_release unlocked;
    for (const Staged& staged : staged_) {
      if (staged.is_read) staged.copy.Write(0, staged.host, staged.copy.bytes());
    }
    Check(Perform(routine));
    for (const Staged& staged : staged_) {
      if (staged.is_written) staged.copy.Read(0, staged.host, staged.copy.bytes());
    }
    staged_.clear();
  }
  std::vector<nb::object> delivered;
  for (const auto& [written, out, is_new] : results_) {
    if (out) place_.attr("assign")(out, written.source);
    delivered.push_back(is_new ? place_.attr(NAME("deliver"))(written.source) : out ? out : written.source);
  }
  return delivered;
}

void CheckSameType(const Array& array, Element element, const char* other) {
  if (array.element == element) return;
  RaiseTypeError(array.name + std::string(" has the dtype ") + DtypeName(array.element) + "; it must have " +
                 DtypeName(element) + ", like " + other);
}

}  // namespace twinblast::python
