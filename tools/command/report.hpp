// What `clblast check --report` writes, for users to attach to an issue.
#pragma once

#include <exception>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "support/device.hpp"

namespace twinblast::command {

struct Fault {
  std::string of_case;
  // kSuccess if the call gave a wrong result.
  StatusCode status;
};

struct Verdict {
  const char* family;
  std::vector<Fault> faults;
};

StatusCode StatusOf(const std::exception& failure);

// JSON, with a short benchmark. Failures are only their statuses, since a message may quote a compiler, and that a
// path.
std::string ReportOn(support::Device& device, const std::vector<Verdict>& verdicts);

}  // namespace twinblast::command
