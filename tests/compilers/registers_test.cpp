// AMD's and Intel's compilers keep the main loops that the planner picks for their GPUs in registers.

#include <fstream>
#include <set>

#include "harness/child.hpp"
#include "harness/harness.hpp"
#include "internal/common_kernels.hpp"
#include "internal/real_devices.hpp"

namespace twinblast::test {
namespace {

std::vector<KernelSpec> MainLoops(const DeviceInfo& device, Element element) {
  std::vector<KernelSpec> kernels;
  for (const KernelSpec& spec : CommonKernels(device, element)) {
    if (std::string_view(spec.entry()).find("Gemm") != std::string_view::npos) kernels.push_back(spec);
  }
  for (const auto& [m, n, k] : {std::array<Index, 3>{4096, 4096, 4096}, {4096, 8, 4096}, {4095, 4095, 8}}) {
    for (const bool k_major : {false, true}) {
      kernels.push_back(MainLoopOf(Oriented(PlainProblem(element, m, n, k), k_major, k_major), device));
    }
  }
  return kernels;
}

void CheckNoScratch(const DeviceInfo& device, const char* target) {
  if (!IsLongRun()) return Skip("`scripts/stress registers` installs its compilers and runs it");
  const TemporaryFolder folder;
  const ScopedVariable script("SCRIPT", SCRATCH_SCRIPT);
  const ScopedVariable place("FOLDER", folder.path());
  const std::string command = std::string(R"("$SCRIPT" )") + target + R"( "$FOLDER")";
  std::set<KernelSpec> seen;
  for (const Element element : kElements) {
    if (IsDouble(element) && !device.has_double) continue;
    for (const KernelSpec& spec : MainLoops(device, element)) {
      if (!seen.insert(spec).second) continue;
      std::ofstream(folder.path() / "kernel.cl") << spec.Source("kernels/dialect/opencl.cl", 0);
      CAPTURE(spec.Describe());
      CHECK(std::system(command.c_str()) == 0);
    }
  }
  CHECK(seen.size() > 30);
}

TEST_CASE("Main loops stay in registers on a Radeon RX 6800") { CheckNoScratch(Named("gfx1030"), "gfx1030"); }
TEST_CASE("Main loops stay in registers on a Radeon RX 7900") { CheckNoScratch(Named("gfx1100"), "gfx1100"); }
TEST_CASE("Main loops stay in registers on an Instinct MI250") { CheckNoScratch(Named("gfx90a"), "gfx90a"); }
TEST_CASE("Main loops stay in registers on an Arc A770") { CheckNoScratch(Named("A770"), "dg2"); }
TEST_CASE("Main loops stay in registers on an Iris Xe") { CheckNoScratch(Named("Iris"), "tgllp"); }

}  // namespace
}  // namespace twinblast::test
