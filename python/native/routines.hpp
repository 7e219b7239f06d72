// The handle's other routines, for twinblast/blas.py.
#pragma once

#include <nanobind/nanobind.h>

#include <string_view>

namespace twinblast::python {

// Calls the entry point CLBlast<routine>. Its arguments are the objects of twinblast/_operands.py, or a CLBlastSide.
// Returns the outputs, in their order.
nanobind::list RunRoutine(nanobind::handle place, std::string_view routine, const nanobind::tuple& arguments);

}  // namespace twinblast::python
