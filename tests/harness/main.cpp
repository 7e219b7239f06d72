// Besides Catch2's arguments, a test program takes --shards or --cases, which list them, and --shard NAME, which runs
// one.

#define CATCH_CONFIG_RUNNER
#include "harness/catch.hpp"
#if CATCH_VERSION_MAJOR >= 3
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

#include <cblas.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "core/statistics.hpp"
#include "core/system/environment.hpp"
#include "harness/setting.hpp"
#include "harness/shards.hpp"

namespace twinblast::test {
namespace {

#if CATCH_VERSION_MAJOR >= 3
using Listener = Catch::EventListenerBase;
#else
using Listener = Catch::TestEventListenerBase;
#endif

bool names_each_case = false;
size_t cases_ended = 0;
size_t cases_skipped = 0;
size_t cases_without_assertions = 0;

// Catch2 counts a case that is skipped or asserts nothing as passed, and cannot name one that hangs or is killed.
class Tally final : public Listener {
 public:
  using Listener::Listener;

  void testCaseStarting(const Catch::TestCaseInfo& info) override {
    name_ = info.name;
    start_ = std::chrono::steady_clock::now();
    compiled_before_ = ProgramsCompiled();
    if (names_each_case) std::printf("started: %s\n", name_.c_str());
    std::fflush(stdout);
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    const std::string reason = TakeSkipReason();
    ++cases_ended;
    if (stats.totals.assertions.failed > 0) {
      if (names_each_case) std::printf("failed: %s\n", name_.c_str());
    } else if (!reason.empty()) {
      ++cases_skipped;
      std::printf("skipped: %s: %s\n", name_.c_str(), reason.c_str());
    } else if (stats.totals.assertions.total() == 0) {
      ++cases_without_assertions;
      std::printf("failed: %s: it asserted nothing\n", name_.c_str());
    } else if (names_each_case) {
      const Index compiled = ProgramsCompiled() - compiled_before_;
      std::printf("passed: %s: %.2f s: %jd kernels compiled\n", name_.c_str(), time.count(), compiled);
    }
  }

 private:
  std::string name_;
  std::chrono::steady_clock::time_point start_;
  Index compiled_before_ = 0;
};

CATCH_REGISTER_LISTENER(Tally)

int Run(std::vector<const char*> arguments) {
  // What Catch2 itself tells ctest to expect, from version 3.
  constexpr int kSkipped = 4;
  // A name that matches no case is an error, also beside others that do.
  arguments.insert(arguments.end(), {"--warn", CATCH_VERSION_MAJOR >= 3 ? "UnmatchedTestSpec" : "NoTests"});
  const bool failed = Catch::Session().run(static_cast<int>(arguments.size()), arguments.data()) != 0;
  if (cases_skipped > 0) std::printf("%zu of those test cases did not pass but were skipped\n", cases_skipped);
  if (failed || cases_without_assertions > 0) return 1;
  return cases_skipped > 0 && cases_skipped == cases_ended ? kSkipped : 0;
}

int Main(const std::vector<const char*>& arguments) {
  const std::string option = arguments.size() > 1 ? arguments[1] : "";
  if (option == "--shards" || option == "--cases") {
    std::set<std::string> names;
    for (const std::string& name : CaseNames()) names.insert(option == "--cases" ? name : ShardOf(name));
    for (const std::string& name : names) std::puts(name.c_str());
    return 0;
  }
  if (option != "--shard" || arguments.size() != 3) return Run(arguments);

  const std::vector<std::string> cases = CasesIn(arguments[2]);
  if (cases.empty()) throw std::invalid_argument(std::string("there is no shard or case named ") + arguments[2]);
  names_each_case = true;
  const int status = Run({arguments[0], CatchFilterFor(cases).c_str()});
  if (cases_ended == cases.size()) return status;
  std::printf("%zu of the shard's %zu cases ran\n", cases_ended, cases.size());
  return 1;
}

}  // namespace
}  // namespace twinblast::test

int main(int argc, char** argv) {
  // Its idle threads spin, and would take the cores from a CPU device.
  openblas_set_num_threads(1);
  // What the user has tuned would change the plans that tests expect.
  if (twinblast::PathIn("CLBLAST_TUNING_FILE").empty())
    twinblast::SetVariable("CLBLAST_TUNING_FILE", "/nonexistent/tuning.json");
  try {
    return twinblast::test::Main({argv, argv + argc});
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
