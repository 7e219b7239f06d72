// Runs the current test case again in a new process, for what holds only at a process's start or across processes.
#pragma once

#include <string>

#include "harness/folder.hpp"

namespace twinblast::test {

// What RequireChildPasses gave this process, or empty in the parent.
std::string ChildRole();

// The child inherits the environment. Returns what it printed, apart from the test report.
std::string RequireChildPasses(const std::string& role);

}  // namespace twinblast::test
