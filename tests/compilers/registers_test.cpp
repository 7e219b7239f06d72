// AMD's and Intel's compilers keep the main loops that the planner picks for their GPUs in registers.

#if TWINBLAST_HAS_OPENCL
#include <CL/cl.h>
#endif

#include <algorithm>
#include <fstream>
#include <set>

#include "harness/child.hpp"
#include "harness/harness.hpp"
#include "internal/common_kernels.hpp"
#include "internal/real_devices.hpp"
#include "planning/level2_plan.hpp"
#include "planning/level3_plan.hpp"

namespace twinblast::test {
namespace {

// The common ones, and those that keep the most: large products, misaligned tiles, and batches of small solves.
std::vector<KernelSpec> Picks(const DeviceInfo& device, Element element) {
  std::vector<KernelSpec> kernels = CommonKernels(device, element);
  for (const auto& [m, n, k] : {std::array<Index, 3>{4096, 4096, 4096}, {4096, 8, 4096}, {4095, 4095, 8}}) {
    for (const bool k_major : {false, true}) {
      kernels.push_back(MainLoopOf(Oriented(PlainProblem(element, m, n, k), k_major, k_major), device));
    }
  }
  constexpr Index kSide = 16383;
  const StoredShape misaligned = {element, {0, kSide, 0, kSide, kSide, kSide - 1, kSide - 1}, false};
  for (const auto& [rows, columns] : {std::pair(true, false), {false, true}, {true, true}}) {
    kernels.push_back(PlanMatvec(misaligned, rows, columns, 1, device).kernel.Define("BATCHED", 0));
  }
  for (const Index columns : {1, 8, 16}) {
    kernels.push_back(PlanBlocks(BlockOperation::kSolve, element, 32, device, columns, 1000).spec);
  }
  return kernels;
}

bool IsGemm(const KernelSpec& spec) { return std::string_view(spec.entry()).find("Gemm") != std::string_view::npos; }

std::set<KernelSpec> AllPicks(const DeviceInfo& device) {
  std::set<KernelSpec> kernels;
  for (const Element element : kElements) {
    if (IsDouble(element) && !device.has_double) continue;
    for (const KernelSpec& spec : Picks(device, element)) kernels.insert(spec);
  }
  CHECK(kernels.size() > 100);
  CHECK(std::count_if(kernels.begin(), kernels.end(), IsGemm) > 30);
  return kernels;
}

void CheckNoScratch(const DeviceInfo& device, const char* target) {
  if (!IsLongRun()) return Skip("`scripts/stress registers` installs its compilers and runs it");
  const TemporaryFolder folder;
  const ScopedVariable script("SCRIPT", SCRATCH_SCRIPT);
  const ScopedVariable place("FOLDER", folder.path());
  const std::string command = std::string(R"("$SCRIPT" )") + target + R"( "$FOLDER")";
  for (const KernelSpec& spec : AllPicks(device)) {
    std::ofstream(folder.path() / "kernel.cl") << spec.Source("kernels/dialect/opencl.cl", 0);
    CAPTURE(spec.Describe());
    CHECK(std::system(command.c_str()) == 0);
  }
}

TEST_CASE("Main loops stay in registers on a Radeon VII") { CheckNoScratch(Named("gfx906"), "gfx906"); }
TEST_CASE("Main loops stay in registers on a Radeon RX 6800") { CheckNoScratch(Named("gfx1030"), "gfx1030"); }
TEST_CASE("Main loops stay in registers on a Radeon RX 7900") { CheckNoScratch(Named("gfx1100"), "gfx1100"); }
TEST_CASE("Main loops stay in registers on an Instinct MI250") { CheckNoScratch(Named("gfx90a"), "gfx90a"); }
TEST_CASE("Main loops stay in registers on an Arc A770") { CheckNoScratch(Named("A770"), "dg2"); }
TEST_CASE("Main loops stay in registers on an Iris Xe") { CheckNoScratch(Named("Iris"), "tgllp"); }

#if TWINBLAST_HAS_OPENCL
// Mesa leaves an array in scratch if any loop over it has bounds that depend on another loop.
TEST_CASE("Mesa gives the accumulators no scratch on a Radeon") {
  if (std::getenv("AMDGPU_GPU_ID") == nullptr)
    return Skip("`scripts/stress rusticl` runs it on Mesa's stand-in for a Radeon");
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  REQUIRE(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
  REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  DeviceInfo radeon = Named("gfx1030");
  radeon.has_double = false;
  for (const KernelSpec& spec : AllPicks(radeon)) {
    if (!IsGemm(spec)) continue;
    CAPTURE(spec.Describe());
    const std::string source = spec.Source("kernels/dialect/opencl.cl", 0);
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    REQUIRE(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr) == CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, spec.entry(), nullptr);
    cl_ulong bytes = 0;
    REQUIRE(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes, &bytes, nullptr) ==
            CL_SUCCESS);
    // With every term of the epilogue, the assembler spills a few registers.
    CHECK(bytes <= (spec.Describe().find("FUSED=1") != std::string::npos ? 128 : 0));
    clReleaseKernel(kernel);
    clReleaseProgram(program);
  }
  clReleaseContext(context);
}
#endif

}  // namespace
}  // namespace twinblast::test
