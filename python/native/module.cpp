// twinblast._core. _core.pyi declares it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include "core/error.hpp"
#include "native/devices.hpp"
#include "native/factor.hpp"
#include "native/matmul.hpp"
#include "native/routines.hpp"
#include "native/views.hpp"

namespace twinblast::python {
namespace {

PyObject* ExceptionFor(StatusCode status) {
  switch (status) {
    case StatusCode::kNotImplemented:
    case StatusCode::kNoDoublePrecision:
    case StatusCode::kNoHalfPrecision: return PyExc_TypeError;
    case StatusCode::kTempBufferAllocFailure:
    case StatusCode::kOpenCLOutOfHostMemory: return PyExc_MemoryError;
    case StatusCode::kUnknownError:
    case StatusCode::kUnexpectedError: return PyExc_RuntimeError;
    case StatusCode::kInvalidValue: return PyExc_ValueError;
    // Those of the arguments lie below those of the driver.
    default: return status <= StatusCode::kInsufficientMemoryY ? PyExc_ValueError : PyExc_RuntimeError;
  }
}

void Translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetString(ExceptionFor(error.status()), error.what());
  }
}

void Define(nb::module_& module) {
  nb::register_exception_translator(Translate);
  nb::enum_<Form>(module, "Form")
      .value("VECTOR", Form::kVector)
      .value("MATRIX", Form::kMatrix)
      .value("ADJACENT", Form::kAdjacent);
  const auto any = [](const char* name) { return nb::arg(name).none(); };
  module.def("matmul", Matmul, any("place"), any("a"), any("b"), any("ends"), any("alpha"), any("beta"), any("c"),
             any("bias"), nb::arg("activation"), any("scale_a"), any("scale_b"), any("out"), any("out_dtype"),
             nb::arg("math"));
  module.def("run", RunRoutine);
  module.def("devices", ListDevices);
  module.attr("FORMATS") = QuantizedFormats();
  module.attr("__version__") = TWINBLAST_VERSION;
}

}  // namespace
}  // namespace twinblast::python

NB_MODULE(_core, module) { twinblast::python::Define(module); }  // NOLINT
