// NVRTC compiles every kernel family for each architecture that it serves. This needs no GPU.

#include <nvrtc.h>

#include <set>

#include "backend_cuda/compiler.hpp"
#include "core/error.hpp"
#include "harness/harness.hpp"
#include "internal/common_kernels.hpp"
#include "internal/devices.hpp"

namespace twinblast::test {
namespace {

constexpr int kDriver = CUDA_VERSION;

void CheckCompiles(const KernelSpec& spec, int sm) {
  CAPTURE(spec.Describe(), sm);
  const std::string cubin = cuda_backend::Compiler(sm, kDriver).Compile(spec);
  CHECK(cubin.substr(1, 3) == "ELF");
  CHECK(cubin.find(spec.entry()) != std::string::npos);
}

// One variant of each kernel in each type. In a short run, three architectures share those out.
void CheckFamiliesCompile(int sm) {
  const size_t share = sm / 10 % 3;
  for (const Element element : kElements) {
    std::set<std::string> seen;
    for (const KernelSpec& spec : CommonKernels(NvidiaDevice(sm), element)) {
      if (!seen.insert(spec.entry()).second) continue;
      const size_t turn = std::hash<std::string>()(spec.entry()) + static_cast<size_t>(element);
      if (IsLongRun() || turn % 3 == share) CheckCompiles(spec, sm);
    }
    CHECK(seen.count(sm == 75 && element != Element::kHalf ? "PortableGemm" : "ReduceSplits") == 1);
  }
}

// The first tile of each tier, and in a long run all. Orientations and alignment take turns.
void CheckGemmTiersCompile(int sm, const std::set<Tier>& expected) {
  const DeviceInfo device = NvidiaDevice(sm);
  std::set<Tier> all;
  int turn = 0;
  for (const Element element : kElements) {
    std::set<Tier> seen;
    const GemmTiles tiles = *GemmTilesFor(device, element);
    for (const GemmTile& tile : tiles) {
      REQUIRE(Fits(tile, element, device));
      if (!seen.insert(tile.tier).second && !IsLongRun()) continue;
      ++turn;
      GemmProblem shape = Oriented(PlainProblem(element, 512 + turn % 2, 512, 512), turn % 2 == 0, turn / 2 % 2 == 0);
      shape.a.aligned = turn % 3 != 0;
      GemmPlan plan;
      plan.tile = tile;
      CheckCompiles(MainLoopLaunch(shape, plan, device).spec, sm);
    }
    all.merge(seen);
  }
  CHECK(all == expected);
}

// The first tile of each tier, with scalars on the device, and for some types fused.
void CheckMixedPrecisionCompiles(int sm, size_t tiers) {
  const DeviceInfo device = NvidiaDevice(sm);
  for (const Element element : {Element::kHalf, Element::kBFloat, Element::kInt8, Element::kTf32}) {
    std::set<Tier> seen;
    const GemmTiles tiles = *GemmTilesFor(device, element);
    for (const GemmTile& tile : tiles) {
      if (!Fits(tile, element, device) || !seen.insert(tile.tier).second) continue;
      GemmProblem shape = Oriented(PlainProblem(element, 512, 512, 512), true, true);
      if (element == Element::kHalf) shape.d.type = Element::kFloat;
      if (element == Element::kBFloat || (element == Element::kInt8 && sm == 90))
        shape = Fused(shape, Element::kBFloat);
      GemmPlan plan;
      plan.tile = tile;
      CheckCompiles(MainLoopLaunch(shape, plan, device).spec.Define("DEVICE_SCALARS", 1), sm);
    }
    CHECK(seen.size() == tiers);
  }
}

TEST_CASE("NVRTC compiles mixed precision for sm_80") { CheckMixedPrecisionCompiles(80, 2); }
TEST_CASE("NVRTC compiles mixed precision for sm_90a") { CheckMixedPrecisionCompiles(90, 3); }

TEST_CASE("NVRTC compiles every format, and groups on tensor cores") {
  const DeviceInfo device = NvidiaDevice(90);
  size_t turn = 0;
  for (const auto& row : clblast::detail::kElementTable) {
    if (!IsEncoded(row.element)) continue;
    const std::vector<KernelSpec> kernels = DecodingKernels(device, row.element);
    for (size_t i = 0; i < kernels.size(); ++i) {
      if (IsLongRun() || i == turn % kernels.size()) CheckCompiles(kernels[i], 90);
    }
    ++turn;
  }
  GemmProblem problem = Grouped(Oriented(PlainProblem(Element::kBFloat, 4096, 1024, 4096), true, true));
  problem.epilogue.is_fused = true;
  const KernelSpec grouped = MainLoopOf(problem, device);
  CHECK(grouped.entry() == std::string("HopperGemm"));
  CheckCompiles(grouped, 90);
}

TEST_CASE("NVRTC compiles the tensor cores' loops for encoded factors and for pieces") {
  const auto check = [](GemmProblem problem, int sm, const std::string& entry) {
    problem.epilogue.is_fused = problem.is_encoded;
    const KernelSpec spec = MainLoopOf(problem, NvidiaDevice(sm));
    CHECK(spec.entry() == entry);
    CheckCompiles(spec, sm);
  };
  GemmProblem problem = Oriented(PlainProblem(Element::kHalf, 16384, 8, 4096), true, true);
  problem.is_encoded = true;
  // Plain codes, minimums, and codes that are floats.
  for (const Element format : {Element::kQ6K, Element::kQ4K, Element::kMxFp4}) {
    problem.a.type = format;
    problem.n = 8;
    check(problem, 75, "MmaDecodingGemm");
    problem.n = 64;
    check(problem, 90, "HopperDecodingGemm");
  }
  problem.a = {Element::kE4M3, true, true, false, false, 128};
  problem.b = {Element::kE5M2, true, true, false, false, 1};
  check(problem, 90, "HopperGemm");
  problem = PlainProblem(Element::kComplexFloat, 4096, 4096, 4096);
  problem.pieces = 2;
  check(problem, 90, "PieceGemm");
}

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
    const GemmProblem shape = PlainProblem(Element::kHalf, 64, 64, 64);
    const DeviceInfo device = NvidiaDevice(sm);
    const GemmPlan plan = PlanGemm(shape, device, *GemmTilesFor(device, shape.element()), {Tier::kPortable, {}});
    CheckCompiles(MainLoopLaunch(shape, plan, device).spec, sm);
  }
}

TEST_CASE("NVRTC compiles the GEMM tiers of sm_75") { CheckGemmTiersCompile(75, {Tier::kPortable, Tier::kMma}); }
TEST_CASE("NVRTC compiles the GEMM tiers of sm_80") { CheckGemmTiersCompile(80, {Tier::kPortable, Tier::kMma}); }
TEST_CASE("NVRTC compiles the GEMM tiers of sm_90a") {
  CheckGemmTiersCompile(90, {Tier::kPortable, Tier::kMma, Tier::kHopper});
}

std::string PtxOf(const KernelSpec& spec) {
  nvrtcProgram program = nullptr;
  const std::string source = cuda_backend::SourceFor(spec, 90);
  REQUIRE(nvrtcCreateProgram(&program, source.c_str(), spec.entry(), 0, nullptr, nullptr) == NVRTC_SUCCESS);
  const char* target = "-arch=compute_90a";
  REQUIRE(nvrtcCompileProgram(program, 1, &target) == NVRTC_SUCCESS);
  size_t size = 0;
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, '\0');
  nvrtcGetPTX(program, ptx.data());
  nvrtcDestroyProgram(&program);
  return ptx;
}

size_t CountInPtx(const KernelSpec& spec, const std::string& instruction) {
  const std::string ptx = PtxOf(spec);
  size_t count = 0;
  for (size_t at = ptx.find(instruction); at != std::string::npos; at = ptx.find(instruction, at + 1)) ++count;
  return count;
}

TEST_CASE("NVRTC keeps stores of 16 bytes whole") {
  const DeviceInfo device = NvidiaDevice(90);
  CHECK(CountInPtx(AlignSpec(Element::kHalf, device), "st.global.v4") == 2);
  GemmPlan plan;
  plan.tile = {Tier::kPortable, 128, 32, 8, 32, 4, 1, 1};
  const KernelSpec shallow = MainLoopLaunch(PlainProblem(Element::kFloat, 512, 512, 4), plan, device).spec;
  CHECK(CountInPtx(shallow, "st.global.v4") == 8);
}

// Without the fence, a wrong read is too rare for a test on a GPU to find.
TEST_CASE("A warp that has read a stage itself hands it back only after a fence") {
  const DeviceInfo device = NvidiaDevice(90);
  const auto check = [](const KernelSpec& spec, const std::string& read) {
    const std::string ptx = PtxOf(spec);
    const size_t first_read = ptx.find(read, ptx.find("wgmma.mma_async"));
    const size_t arrival = ptx.find("mbarrier.arrive.shared", first_read);
    REQUIRE(arrival != std::string::npos);
    CHECK(ptx.find("fence.proxy.async", ptx.rfind(read, arrival)) < arrival);
  };
  GemmPlan plan;
  plan.tile = {Tier::kHopper, 128, 192, 64, 1, 3, 1, 5};
  check(MainLoopLaunch(PlainProblem(Element::kHalf, 4096, 4096, 4096), plan, device).spec, "ldmatrix");
  GemmProblem in_halves = PlainProblem(Element::kFloat, 4096, 4096, 4096);
  in_halves.pieces = 2;
  check(MainLoopOf(in_halves, device), "ld.shared");
}

TEST_CASE("An NVRTC is chosen only if it serves both the card and the driver") {
  const std::vector<int> of_12 = {50, 61, 75, 80, 86, 89, 90};
  const std::vector<int> of_13 = {75, 80, 86, 89, 90, 100, 120};
  const auto target = [](int sm, int driver, int nvrtc, const std::vector<int>& known) -> std::string {
    const std::optional<cuda_backend::Target> found = cuda_backend::TargetFor(sm, driver, nvrtc, known);
    return found ? (found->is_ptx ? "compute_" : "sm_") + std::to_string(found->sm) : "none";
  };
  CHECK(target(61, 13000, 13000, of_13) == "none");
  CHECK(target(61, 13000, 12040, of_12) == "sm_61");
  CHECK(target(90, 12040, 13000, of_13) == "none");
  CHECK(target(90, 12000, 12040, of_12) == "sm_90");
  CHECK(target(120, 13000, 12040, of_12) == "compute_90");
  CHECK(target(120, 12030, 12040, of_12) == "none");
  CHECK(target(80, 13000, 11080, of_12) == "none");
}

TEST_CASE("A card that is newer than NVRTC gets PTX") {
  const KernelSpec spec("kernels/solve/vector_clear.cl", "ClearMailbox", Element::kFloat, 64);
  CHECK(cuda_backend::Compiler(990, kDriver).Compile(spec).find(".entry ClearMailbox") != std::string::npos);
}

TEST_CASE("A card that is older than NVRTC gives a status and says what to install") {
  CHECK(Guarded("Trsv", [&] { cuda_backend::Compiler(20, kDriver); }) == StatusCode::kInvalidOperation);
  CHECK(std::string(LastErrorMessage()).find("install NVRTC from CUDA 12") != std::string::npos);
}

TEST_CASE("A kernel that does not compile gives the compiler's log") {
  // The sizes of its tile are missing.
  const KernelSpec spec("kernels/gemm/portable/main_loop.cl", "PortableGemm", Element::kFloat, 64);
  std::string message;
  try {
    cuda_backend::Compiler(80, kDriver).Compile(spec);
  } catch (const Error& error) {
    CHECK(error.status() == StatusCode::kOpenCLBuildProgramFailure);
    message = error.what();
  }
  CHECK(message.find("kernels/gemm/schedule/tile_order.cl") != std::string::npos);
  CHECK(message.find("TILE_M") != std::string::npos);
}

}  // namespace
}  // namespace twinblast::test
