// Finds the fastest parameters of one of CLBlast's kernels by timing a public routine under each set.
#pragma once

#include <array>
#include <functional>

#include "api/call.hpp"
#include "planning/tuning/named_parameters.hpp"

namespace twinblast::opencl_backend {

// A call on three buffers, and the elements that they hold.
struct Workload {
  std::array<Extent, 3> elements;
  std::function<StatusCode(cl_mem, cl_mem, cl_mem, cl_command_queue*)> call;
};

// The body of the public function `routine`, whose name is "Tune" and then the kernel's.
StatusCode Search(const char* routine, Element element, cl_command_queue* queue, std::initializer_list<NamedSize> sizes,
                  double fraction, const Workload& workload, Parameters& parameters);

}  // namespace twinblast::opencl_backend
