// twinblast.matmul and grouped_matmul, whose docstrings say what they do.
#pragma once

#include <nanobind/nanobind.h>

#include "clblast_handle_c.h"

namespace twinblast::python {

// `out_dtype` is NumPy's name, or None. With `ends` the product is grouped.
nanobind::object Matmul(nanobind::handle place, nanobind::handle a, nanobind::handle b, nanobind::handle ends,
                        nanobind::handle alpha, nanobind::handle beta, nanobind::handle c, nanobind::handle bias,
                        CLBlastActivation activation, nanobind::handle scale_a, nanobind::handle scale_b,
                        nanobind::handle out, nanobind::handle out_dtype, CLBlastMathMode math);

}  // namespace twinblast::python
