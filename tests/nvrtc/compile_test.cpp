// NVRTC compiles every kernel family for each architecture that it serves. This needs no GPU.

#include <nvrtc.h>

#include <set>

#include "backend_cuda/compiler.hpp"
#include "harness/harness.hpp"
#include "internal/devices.hpp"
#include "planning/gemm/kernels.hpp"
#include "routines/rehearse.hpp"

namespace twinblast::test {
namespace {

void CheckCompiles(const KernelSpec& spec, int sm) {
  CAPTURE(spec.Describe(), sm);
  const std::string cubin = cuda_backend::CompileToCubin(spec, sm);
  CHECK(cubin.substr(1, 3) == "ELF");
  CHECK(cubin.find(spec.entry()) != std::string::npos);
}

// One variant of each kernel in each type.
void CheckFamiliesCompile(int sm) {
  for (const Element element : kElements) {
    std::set<std::string> seen;
    const Rehearsal rehearsal = {NvidiaDevice(sm), [&](const KernelSpec& spec) {
                                   if (seen.insert(spec.entry()).second) CheckCompiles(spec, sm);
                                 }};
    cuda_backend::Queue queue(rehearsal);
    cuda_backend::RehearseAll(queue, element);
    CHECK(seen.count(sm == 75 ? "PortableGemm" : "SumSplits") == 1);
  }
}

// On Hopper each tile, elsewhere the first of each tier. Orientations and alignment take turns.
void CheckGemmTiersCompile(int sm, const std::set<Tier>& expected) {
  const DeviceInfo device = NvidiaDevice(sm);
  std::set<Tier> all;
  int turn = 0;
  for (const Element element : kElements) {
    std::set<Tier> seen;
    for (const GemmTile& tile : *GemmTilesFor(device, element)) {
      REQUIRE(Fits(tile, element, device));
      if (!seen.insert(tile.tier).second && sm != 90) continue;
      ++turn;
      const GemmShape shape = {
          element, 512 + turn % 2, 512, 512, 1, {turn % 2 == 0, turn % 3 != 0}, {turn / 2 % 2 == 0}};
      GemmPlan plan;
      plan.tile = tile;
      CheckCompiles(MainLoopLaunch(shape, plan, device).spec, sm);
    }
    all.merge(seen);
  }
  CHECK(all == expected);
}

// The first tile of each tier, with scalars on the device.
void CheckMixedPrecisionCompiles(int sm, size_t tiers) {
  const DeviceInfo device = NvidiaDevice(sm);
  for (const Element element : {Element::kHalf, Element::kBFloat, Element::kInt8, Element::kTf32}) {
    std::set<Tier> seen;
    for (const GemmTile& tile : *GemmTilesFor(device, element)) {
      if (!Fits(tile, element, device) || !seen.insert(tile.tier).second) continue;
      GemmShape shape = {element, 512, 512, 512, 1, {true}, {true}};
      shape.value_output = element == Element::kHalf || element == Element::kInt8;
      GemmPlan plan;
      plan.tile = tile;
      CheckCompiles(MainLoopLaunch(shape, plan, device).spec.Define("DEVICE_SCALARS", 1), sm);
    }
    CHECK(seen.size() == tiers);
  }
}

TEST_CASE("NVRTC compiles mixed precision for sm_80") { CheckMixedPrecisionCompiles(80, 2); }
TEST_CASE("NVRTC compiles mixed precision for sm_90a") { CheckMixedPrecisionCompiles(90, 3); }

TEST_CASE("NVRTC compiles every family for sm_75") { CheckFamiliesCompile(75); }
TEST_CASE("NVRTC compiles every family for sm_80") { CheckFamiliesCompile(80); }
TEST_CASE("NVRTC compiles every family for sm_90") { CheckFamiliesCompile(90); }

TEST_CASE("NVRTC compiles the portable kernels for every architecture that it lists") {
  int count = 0;
  REQUIRE(nvrtcGetNumSupportedArchs(&count) == NVRTC_SUCCESS);
  std::vector<int> architectures(count);
  REQUIRE(nvrtcGetSupportedArchs(architectures.data()) == NVRTC_SUCCESS);
  const ScopedVariable tier("CLBLAST_TIER", "portable");
  for (const int sm : architectures) {
    if (IsLongRun()) CheckFamiliesCompile(sm);
    const GemmShape shape = {Element::kHalf, 64, 64, 64, 1, {}, {}};
    const DeviceInfo device = NvidiaDevice(sm);
    const GemmPlan plan = PlanGemm(shape, device, *GemmTilesFor(device, shape.element), {Tier::kPortable, {}});
    CheckCompiles(MainLoopLaunch(shape, plan, device).spec, sm);
  }
}

TEST_CASE("NVRTC compiles the GEMM tiers of sm_75") { CheckGemmTiersCompile(75, {Tier::kPortable}); }
TEST_CASE("NVRTC compiles the GEMM tiers of sm_80") { CheckGemmTiersCompile(80, {Tier::kPortable, Tier::kMma}); }
TEST_CASE("NVRTC compiles the GEMM tiers of sm_90a") {
  CheckGemmTiersCompile(90, {Tier::kPortable, Tier::kMma, Tier::kHopper});
}

size_t CountInPtx(const KernelSpec& spec, const std::string& instruction) {
  nvrtcProgram program = nullptr;
  const std::string source = cuda_backend::SourceFor(spec, 90);
  REQUIRE(nvrtcCreateProgram(&program, source.c_str(), spec.entry(), 0, nullptr, nullptr) == NVRTC_SUCCESS);
  const char* target = "-arch=compute_90";
  REQUIRE(nvrtcCompileProgram(program, 1, &target) == NVRTC_SUCCESS);
  size_t size = 0;
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, '\0');
  nvrtcGetPTX(program, ptx.data());
  nvrtcDestroyProgram(&program);
  size_t count = 0;
  for (size_t at = ptx.find(instruction); at != std::string::npos; at = ptx.find(instruction, at + 1)) ++count;
  return count;
}

TEST_CASE("NVRTC keeps stores of 16 bytes whole") {
  const DeviceInfo device = NvidiaDevice(90);
  CHECK(CountInPtx(AlignSpec(Element::kHalf, device), "st.global.v4") == 2);
  GemmPlan plan;
  plan.tile = {Tier::kPortable, 128, 32, 8, 32, 4, 1, 1};
  const KernelSpec shallow = MainLoopLaunch({Element::kFloat, 512, 512, 4, 1, {}, {}}, plan, device).spec;
  CHECK(CountInPtx(shallow, "st.global.v4") == 8);
}

TEST_CASE("A GPU that NVRTC does not know gives a status and says what to install") {
  const KernelSpec spec("kernels/solve/vector_clear.cl", "ClearMailbox", Element::kFloat, 64);
  CHECK(Guarded("Trsv", [&] { cuda_backend::CompileToCubin(spec, 990); }) == StatusCode::kOpenCLBuildProgramFailure);
  CHECK(std::string(LastErrorMessage()).find("for sm_990: install NVRTC") != std::string::npos);
}

TEST_CASE("A kernel that does not compile gives the compiler's log") {
  // The sizes of its tile are missing.
  const KernelSpec spec("kernels/gemm/portable.cl", "PortableGemm", Element::kFloat, 64);
  std::string message;
  try {
    cuda_backend::CompileToCubin(spec, 80);
  } catch (const Error& error) {
    CHECK(error.status() == StatusCode::kOpenCLBuildProgramFailure);
    message = error.what();
  }
  CHECK(message.find("kernels/gemm/tile_order.cl") != std::string::npos);
  CHECK(message.find("TILE_M") != std::string::npos);
}

}  // namespace
}  // namespace twinblast::test
