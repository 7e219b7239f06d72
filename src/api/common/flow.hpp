// What lies behind a CLBlastFlow: its tasks, which each back end runs in its own way.
#pragma once

#include <string>
#include <vector>

#include "clblast_handle_c.h"
#include "core/launch/task_graph.hpp"

struct CLBlastFlow_ {
  struct Work {
    CLBlastWork function;
    void* user_data;
  };

  CLBlastFlow_() = default;
  virtual ~CLBlastFlow_() = default;
  CLBlastFlow_(const CLBlastFlow_&) = delete;
  CLBlastFlow_& operator=(const CLBlastFlow_&) = delete;

  // Throws.
  virtual void Run(void* stream) = 0;

  twinblast::TaskGraph graph;
  std::vector<Work> work;
  // Empty after a change.
  std::vector<twinblast::TaskGraph::Step> steps;
  bool lacks_an_edge = false;
  std::string graphviz;
};

namespace twinblast::opencl_backend::entry {
CLBlastFlow NewFlow(void* context);
}

namespace twinblast::cuda_backend::entry {
CLBlastFlow NewFlow(void* context);
}
