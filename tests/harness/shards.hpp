// A shard is the cases of a program that run in one process, and so share a context and its compiled kernels.
// TWINBLAST_TEST_FILTER, an extended regular expression, leaves only the cases whose names it matches.
#pragma once

#include <string>
#include <vector>

namespace twinblast::test {

std::vector<std::string> CaseNames();

// A back end and a type, such as "opencl S", or with a tensor-core tier, "cuda hopper H". Cases that need no device are
// in "host", and those with 2^31 in their name in "huge", of which ctest runs one at a time.
std::string ShardOf(const std::string& case_name);

// The cases of a shard, or the one case of that name.
std::vector<std::string> CasesIn(const std::string& shard);

// The argument with which Catch2 runs these cases.
std::string CatchFilterFor(const std::vector<std::string>& cases);

}  // namespace twinblast::test
