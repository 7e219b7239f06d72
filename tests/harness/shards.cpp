#include "harness/shards.hpp"

#include <cstdlib>
#include <map>
#include <regex>
#include <sstream>
#include <stdexcept>

#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include "harness/catch.hpp"
#if CATCH_VERSION_MAJOR >= 3
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#endif

namespace twinblast::test {
namespace {

bool Matches(const std::string& text, const char* pattern) {
  static std::map<std::string, std::regex> compiled;
  try {
    return std::regex_search(text, compiled.try_emplace(pattern, pattern, std::regex::extended).first->second);
  } catch (const std::regex_error&) {
    throw std::invalid_argument(std::string(pattern) + " is no extended regular expression");
  }
}

}  // namespace

std::vector<std::string> CaseNames() {
  const char* filter = std::getenv("TWINBLAST_TEST_FILTER");
  std::vector<std::string> names;
  const auto add = [&](const Catch::TestCaseInfo& info) {
    if (!info.isHidden() && (filter == nullptr || Matches(info.name, filter))) names.push_back(info.name);
  };
#if CATCH_VERSION_MAJOR >= 3
  for (const Catch::TestCaseInfo* info : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) add(*info);
#else
  for (const Catch::TestCase& info : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) add(info);
#endif
  return names;
}

std::string ShardOf(const std::string& case_name) {
  if (!Matches(case_name, " on (opencl|cuda)( [a-z]+)? in [A-Z]$")) return "host";
  if (case_name.find("2^31") != std::string::npos) return "huge";
  std::istringstream words(case_name.substr(case_name.rfind(" on ") + 4));
  std::string backend;
  std::string tier;
  words >> backend >> tier;
  const bool has_own_kernels = tier == "mma" || tier == "hopper";
  return backend + (has_own_kernels ? ' ' + tier : "") + ' ' + case_name.back();
}

std::vector<std::string> CasesIn(const std::string& shard) {
  std::vector<std::string> cases;
  for (const std::string& name : CaseNames()) {
    if (name == shard || ShardOf(name) == shard) cases.push_back(name);
  }
  return cases;
}

std::string CatchFilterFor(const std::vector<std::string>& cases) {
  std::string filter;
  for (const std::string& name : cases) {
    if (!filter.empty()) filter += ',';
    for (const char letter : name) {
      if (std::string_view(",[]\\").find(letter) != std::string_view::npos) filter += '\\';
      filter += letter;
    }
  }
  return filter;
}

}  // namespace twinblast::test
