// GEMM's planner, which needs no device.

#include "harness/harness.hpp"
#include "internal/devices.hpp"
#include "planning/gemm/cost.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/recent_plans.hpp"
#include "planning/gemm/tiers/hopper_cost.hpp"
#include "planning/gemm/tiers/pieces.hpp"

namespace twinblast::test {
namespace {

GemmProblem Misaligned(GemmProblem shape) {
  shape.a.aligned = shape.b.aligned = false;
  return shape;
}

DeviceInfo ThroughOpenCl() {
  DeviceInfo device = NvidiaDevice(90);
  device.enqueue_nanoseconds = 6500;
  device.gap_nanoseconds = 1500;
  device.has_clusters = device.has_host_maps = false;
  return device;
}

GemmPlan Plan(const GemmProblem& shape, const DeviceInfo& device = NvidiaDevice(90), const GemmLimits& limits = {}) {
  return PlanGemm(shape, device, *GemmTilesFor(device, shape.element()), limits);
}

TEST_CASE("A large aligned product takes the device's best tier, and no scratch but for pieces") {
  for (const Element element : kElements) {
    const GemmProblem shape = PlainProblem(element, 4096, 4096, 4096);
    const bool half = element == Element::kHalf;
    CHECK(Plan(shape).tile.tier == (IsDouble(element) ? Tier::kMma : Tier::kHopper));
    CHECK((Plan(shape).scratch_bytes == 0) == (half || IsDouble(element)));
    CHECK(Plan(shape, NvidiaDevice(80)).tile.tier == (half || IsDouble(element) ? Tier::kMma : Tier::kPortable));
    CHECK(Plan(shape, NvidiaDevice(75)).tile.tier == (half ? Tier::kMma : Tier::kPortable));
  }
}

TEST_CASE("A large complex product with a short k takes a shallow tile or tensor cores") {
  for (const Index k : {16, 24, 40}) {
    const GemmTile tile = Plan(PlainProblem(Element::kComplexFloat, 7000, 2000, k)).tile;
    CHECK((k < 40 ? tile.is_shallow() : tile.tier == Tier::kMma));
  }
}

TEST_CASE("Misaligned half is copied for the hopper tier unless there is no room") {
  const GemmProblem shape = Misaligned(PlainProblem(Element::kHalf, 4095, 4095, 4095));
  const GemmPlan plan = Plan(shape);
  CHECK(plan.tile.tier == Tier::kHopper);
  CHECK(plan.a_copy.ld == 4096);
  CHECK(plan.b_copy.ld == 4096);
  GemmLimits no_scratch;
  no_scratch.scratch_bytes = 0;
  CHECK(Plan(shape, NvidiaDevice(90), no_scratch).tile.tier == Tier::kMma);
  CHECK(Plan(Misaligned(PlainProblem(Element::kDouble, 4095, 4095, 4095))).scratch_bytes == 0);
}

TEST_CASE("Hopper tiles that leave half of the units idle are not split for a second launch") {
  for (const auto& [m, n, k] : {std::array<Index, 3>{3072, 128, 6144}, {4096, 128, 4096}, {3072, 64, 4864}}) {
    GemmProblem shape = PlainProblem(Element::kHalf, m, n, k);
    shape.a.k_major = shape.b.k_major = true;
    const GemmPlan plan = Plan(shape, ThroughOpenCl());
    CHECK(plan.tile.tier == Tier::kHopper);
    CHECK(LaunchCount(plan) == 1);
  }
  CHECK(Plan(PlainProblem(Element::kHalf, 512, 512, 32768), ThroughOpenCl()).splits > 1);
}

TEST_CASE("Aligned copies share a launch and a transposed one has its own") {
  CHECK(LaunchCount(Plan(Misaligned(PlainProblem(Element::kHalf, 4095, 4095, 4095)))) == 2);
  GemmProblem shape = Misaligned(PlainProblem(Element::kInt8, 4095, 4095, 4095));
  CHECK(LaunchCount(Plan(shape)) == 3);
  shape.b.k_major = true;
  CHECK((Plan(shape).a_copy.transposed && !Plan(shape).b_copy.transposed));
  CHECK(LaunchCount(Plan(shape)) == 3);
  shape.a.k_major = true;
  CHECK(LaunchCount(Plan(shape)) == 2);
}

TEST_CASE("Staggered half is copied only where the product is large enough to pay for it") {
  const auto plan = [](Index m, Index n, Index k) {
    GemmProblem shape = PlainProblem(Element::kHalf, m, n, k);
    shape.a.k_major = shape.b.k_major = true;
    shape.a.staggered = shape.b.staggered = IsStaggered(shape.element(), k);
    return Plan(shape);
  };
  CHECK(plan(8192, 8192, 4104).a_copy.ld == 4160);
  CHECK(plan(8192, 8192, 4104).b_copy.ld == 4160);
  CHECK(plan(8192, 8192, 4112).scratch_bytes == 0);
  CHECK(plan(1024, 1024, 1032).scratch_bytes == 0);
  CHECK(plan(14336, 16, 4104).a_copy.ld == 0);
}

TEST_CASE("Lines are staggered by their start as by their step") {
  CHECK(!IsStaggered(Element::kHalf, 4096, 16));
  CHECK(IsStaggered(Element::kHalf, 4096, 8));
  CHECK(IsStaggered(Element::kHalf, 4104, 16));
}

TEST_CASE("Weights of a few megabytes are read once by most of the units") {
  for (const auto& [m, n, k] : {std::array<Index, 3>{6144, 24, 3072}, {5632, 40, 2560}}) {
    GemmProblem shape = PlainProblem(Element::kHalf, m, n, k);
    shape.a.k_major = shape.b.k_major = true;
    for (const DeviceInfo& device : {NvidiaDevice(90), ThroughOpenCl()}) {
      CAPTURE(m, device.gap_nanoseconds);
      const GemmPlan plan = Plan(shape, device);
      CHECK((plan.is_turned ? plan.rows() : plan.tile.n) >= n);
      CHECK(GroupCount(AsPlanned(shape, plan), plan) > device.compute_units / 2);
    }
  }
}

TEST_CASE("Weights that come from memory get a tile with many bytes in flight") {
  for (const auto& [m, n, k] : {std::array<Index, 3>{7680, 40, 2816}, {7936, 40, 4096}}) {
    CAPTURE(m);
    const GemmTile tile = Plan(PlainProblem(Element::kHalf, m, n, k)).tile;
    CHECK((tile.stages - 1) * tile.k >= 256);
  }
}

TEST_CASE("Only columns that start and end on 16 bytes are stored in wide runs") {
  const GemmPlan whole = Plan(PlainProblem(Element::kHalf, 4096, 4096, 4096));
  GemmPlan split = whole;
  split.splits = 2;
  GemmProblem shape = PlainProblem(Element::kHalf, 72, 64, 4096);
  CHECK(StoresWideRuns(shape, whole));
  shape.d.is_triangle = true;
  CHECK((!StoresWideRuns(shape, whole) && StoresWideRuns(shape, split)));
  shape.d.is_triangle = shape.d.aligned = false;
  CHECK((!StoresWideRuns(shape, whole) && StoresWideRuns(shape, split)));
  shape = PlainProblem(Element::kHalf, 68, 64, 4096);
  CHECK((!StoresWideRuns(shape, whole) && StoresWideRuns(shape, split)));
  shape.m = 70;
  CHECK(!StoresWideRuns(shape, split));
}

TEST_CASE("Thin misaligned half is read where it lies") {
  const GemmPlan plan = Plan(Misaligned(PlainProblem(Element::kHalf, 5, 8641, 541)));
  CHECK(plan.tile.tier == Tier::kMma);
  CHECK((plan.a_copy.ld == 0 && plan.b_copy.ld == 0));
}

TEST_CASE("Misaligned operands get enough warps to hide their loads") {
  const auto items_a_unit = [](const GemmProblem& shape) {
    const GemmPlan plan = Plan(shape);
    return TileCount(shape, plan.tile) * plan.splits * GroupSize(plan.tile) / NvidiaDevice(90).compute_units;
  };
  CHECK(items_a_unit(PlainProblem(Element::kDouble, 704, 768, 512)) == 128);
  CHECK(items_a_unit(Misaligned(PlainProblem(Element::kDouble, 704, 768, 512))) >= 256);
  CHECK(items_a_unit(Misaligned(PlainProblem(Element::kDouble, 704, 768, 1712))) >= 256);
  GemmProblem half = PlainProblem(Element::kHalf, 80, 7005, 9112);
  half.b.aligned = false;
  CHECK(GroupSize(Plan(half).tile) > 128);
}

// A, B and C lie as tightly as they can.
GemmProblem Tight(Element element, Index m, Index n, Index k, bool a_k_major, bool b_k_major) {
  const auto is_aligned = [&](Index ld) { return AlignmentPeriod(element, ld) == 1; };
  GemmProblem shape = Oriented(PlainProblem(element, m, n, k), a_k_major, b_k_major);
  shape.a.aligned = is_aligned(a_k_major ? k : m);
  shape.b.aligned = is_aligned(b_k_major ? k : n);
  shape.d.aligned = is_aligned(m);
  shape.d.period = AlignmentPeriod(element, m);
  return shape;
}

TEST_CASE("A shallow product takes a shallow tile and one launch however it is aligned") {
  for (const DeviceInfo& device : {NvidiaDevice(90), ThroughOpenCl(), RoomyDevice()}) {
    for (const Element element : {Element::kHalf, Element::kFloat, Element::kDouble, Element::kComplexFloat}) {
      for (const Index m : {2224, 2225}) {
        CAPTURE(device.name, LetterOf(element), m);
        const GemmPlan plan = Plan(Tight(element, m, 2862, 2, true, false), device);
        CHECK((plan.tile.is_shallow() && plan.scratch_bytes == 0));
      }
      CHECK(!Plan(Tight(element, 2225, 2862, 65, true, false), device).tile.is_shallow());
    }
  }
  for (const Element element : {Element::kFloat, Element::kComplexFloat}) {
    CHECK(Plan(PlainProblem(element, 938, 9240, 4)).tile.is_shallow());
    CHECK(Plan(PlainProblem(element, 938, 9240, 64)).tile.tier == Tier::kMma);
  }
  CHECK(Plan(Tight(Element::kHalf, 1125, 3552, 23, true, false), ThroughOpenCl()).tile.is_shallow());
  CHECK(Plan(Tight(Element::kHalf, 2512, 8160, 32, true, true)).tile.tier == Tier::kHopper);
}

TEST_CASE("Shallow tiles span each period of C's columns and the rows that start early") {
  const GemmTile tile = {Tier::kPortable, 128, 32, 8, 16, 8, 1, 1};
  const auto grid = [&](Index m) { return TileGrid(Tight(Element::kHalf, m, 65, 4, false, true), tile); };
  CHECK(grid(256) == std::array<Index, 2>{2, 3});
  CHECK(grid(252) == std::array<Index, 2>{3, 4});
  CHECK(grid(249) == std::array<Index, 2>{2, 8});
}

TEST_CASE("Portable runs are shunned where they would be stored one by one") {
  for (const DeviceInfo& device : {NvidiaDevice(90), ThroughOpenCl()}) {
    GemmProblem shape = PlainProblem(Element::kFloat, 7568, 7568, 43);
    const auto tile = [&] { return RecentPlan(shape, device, {}).tile; };
    CHECK(tile().tier == Tier::kPortable);
    shape.d.aligned = false;
    CHECK(tile().is_shallow());
    shape.d.aligned = shape.d.is_triangle = true;
    CHECK(tile().tier == Tier::kMma);
  }
}

TEST_CASE("A deep product keeps its portable tile however C is aligned") {
  for (const Element element : kElements) {
    GemmProblem shape = PlainProblem(element, 4096, 4096, 4096);
    const GemmPlan aligned = Plan(shape, NvidiaDevice(75));
    shape.d.aligned = false;
    const GemmPlan misaligned = Plan(shape, NvidiaDevice(75));
    CHECK((HasSameKernels(aligned.tile, misaligned.tile) && misaligned.splits == 1));
  }
}

TEST_CASE("A small product takes fewer launches where they are dearer") {
  const DeviceInfo dear = ThroughOpenCl();
  const GemmProblem small = PlainProblem(Element::kFloat, 512, 8, 4096);
  CHECK(Plan(small).splits > 1);
  CHECK(Plan(small, dear).splits == 1);
  CHECK(Plan(PlainProblem(Element::kFloat, 512, 8, 65536), dear).splits > 1);
}

TEST_CASE("Long k is split skinny shapes get thin tiles and tiny batches their own kernel") {
  CHECK(Plan(PlainProblem(Element::kFloat, 64, 64, 262144)).splits >= 32);
  CHECK(Plan(PlainProblem(Element::kFloat, 4096, 16, 4096)).tile.n <= 32);
  CHECK(Plan(PlainProblem(Element::kFloat, 1, 8192, 12544)).tile.m <= 32);
  CHECK(Plan(PlainProblem(Element::kFloat, 8, 8, 8, 60000)).method == GemmPlan::Method::kTiny);
}

TEST_CASE("The hopper tier's ways are taken where they pay") {
  const auto plan = [](Index m, Index n, Index k, bool is_fused = false) {
    GemmProblem shape = Oriented(PlainProblem(Element::kBFloat, m, n, k), true, true);
    shape.epilogue.is_fused = is_fused;
    return Plan(shape);
  };
  const GemmPlan few_tiles = plan(1280, 8, 5120);
  CHECK((few_tiles.cluster.k > 1 && few_tiles.scratch_bytes == 0));
  CHECK(plan(3584, 2048, 8192).narrowing == 32);
  CHECK(plan(12288, 790, 4096).is_turned);
  CHECK(plan(8192, 790, 4096).rows() == 200);
  CHECK(plan(4096, 8192, 512, true).tile.grid_m == 2);
  CHECK(plan(1024, 380, 8192).cluster.size() == 8);
}

TEST_CASE("Weights are not read by a few more groups than there are pairs of units") {
  for (Index rows = 4096; rows <= 6144; rows += 128) {
    const GemmProblem shape = Oriented(PlainProblem(Element::kBFloat, rows, 8, 4096), true, true);
    const GemmPlan plan = Plan(shape);
    const Index groups = GroupCount(AsPlanned(shape, plan), plan);
    CAPTURE(rows, groups);
    CHECK((groups <= 66 || groups >= 96));
  }
}

TEST_CASE("The hopper tier's quick bound is below the estimate") {
  support::Random random(14);
  const auto size = [&] { return static_cast<Index>(8 * random.Between(1, size_t{1} << random.Between(0, 11))); };
  for (int round = 0; round < 1000; ++round) {
    const DeviceInfo device = round % 2 == 0 ? NvidiaDevice(90) : ThroughOpenCl();
    const GemmProblem given =
        Oriented(PlainProblem(Element::kHalf, size(), size(), size()), round % 5 > 1, round % 7 > 1);
    CAPTURE(round, given.m, given.n, given.k);
    GemmPlan plan = Plan(given, device, {Tier::kHopper});
    if (plan.cluster.k > 1) continue;
    plan.cluster = {};
    REQUIRE(LeastHopperNanoseconds(AsPlanned(given, plan), plan, device) <= plan.nanoseconds);
  }
}

TEST_CASE("Clusters other than pairs all run at once and a turned product reads no C") {
  support::Random random(11);
  const auto size = [&] { return static_cast<Index>(8 * random.Between(1, size_t{1} << random.Between(0, 11))); };
  for (int round = 0; round < 1000; ++round) {
    GemmProblem shape = Oriented(PlainProblem(Element::kHalf, size(), size() - round % 8, size()), true, true);
    shape.epilogue.reads_c = round % 3 == 0;
    CAPTURE(shape.m, shape.n, shape.k);
    const GemmPlan plan = Plan(shape);
    const bool is_persistent = plan.cluster.k == 1 && plan.cluster.size() <= 2;
    // Up to four groups each load an equal part of them, and a turned box has eight.
    REQUIRE(plan.rows() % 8 == 0);
    REQUIRE((plan.cluster.size() < 8 || GroupCount(AsPlanned(shape, plan), plan) <= 112));
    REQUIRE((is_persistent || GroupCount(AsPlanned(shape, plan), plan) <= NvidiaDevice(90).compute_units));
    REQUIRE(!(plan.is_turned && (shape.epilogue.reads_c || plan.splits * plan.cluster.k > 1)));
    REQUIRE(Plan(shape, ThroughOpenCl()).cluster.size() == 1);
  }
}

TEST_CASE("A hopper ring stays in its room and takes the slots only from a group with one tile and no C") {
  support::Random random(12);
  const auto size = [&] { return static_cast<Index>(8 * random.Between(1, size_t{1} << random.Between(0, 11))); };
  int covering = 0;
  for (int round = 0; round < 1000; ++round) {
    const DeviceInfo device = round % 2 == 0 ? NvidiaDevice(90) : ThroughOpenCl();
    GemmProblem given = Oriented(PlainProblem(Element::kHalf, size(), size(), size()), round % 5 > 1, round % 7 > 1);
    given.epilogue.reads_c = round % 3 == 0;
    CAPTURE(round, given.m, given.n, given.k);
    const GemmPlan plan = Plan(given, device, {Tier::kHopper});
    const GemmProblem shape = AsPlanned(given, plan);
    const GemmTile& tile = plan.tile;
    const HopperRing ring = BestRing(shape, plan, device);
    const KernelLaunch launch = MainLoopLaunch(given, plan, device);
    const int room = RoomBytes(tile, Element::kHalf, device);
    const int read = (ring.stages - 1) * ring.stage_bytes + ring.a_bytes + 128 * tile.n;
    REQUIRE((ring.stages >= 3 && ring.stages <= kMostStages));
    REQUIRE((ring.a_bytes | ring.stage_bytes) % 1024 == 0);
    REQUIRE((read <= room && launch.spec.pool_bytes() <= device.pool_bytes));
    if (read <= room - tile.grid_m * tile.grid_n * 4 * SlotCount(tile, Element::kHalf) * 2048) continue;
    ++covering;
    REQUIRE((!shape.epilogue.reads_c && launch.groups == GroupCount(shape, plan)));
  }
  CHECK(covering > 50);
}

TEST_CASE("Tiles of quantised rows fill whole waves and their teams fit every card") {
  support::Random random(13);
  for (int round = 0; round < 1000; ++round) {
    const DeviceInfo device = NvidiaDevice(random.Pick({80, 86, 90}));
    const auto m = static_cast<Index>(random.Between(1, size_t{1} << random.Between(0, 17)));
    GemmProblem shape =
        Oriented(PlainProblem(Element::kBFloat, m, static_cast<Index>(random.Between(1, 32)), 4096), true, true);
    shape.a.type = random.Pick({Element::kQ40, Element::kQ4K, Element::kQ6K, Element::kQ80, Element::kMxFp4});
    shape.is_encoded = shape.epilogue.is_fused = true;
    CAPTURE(round, m, shape.n);
    const GemmPlan plan = Plan(shape, device);
    const KernelLaunch launch = MainLoopLaunch(shape, plan, device);
    REQUIRE(plan.tile.tier == Tier::kMma);
    REQUIRE((plan.rows() >= 16 && plan.rows() <= plan.tile.m && plan.rows() % 16 == 0));
    REQUIRE(launch.spec.pool_bytes() <= device.pool_bytes);
    const Index slots = RoundUp(CeilDiv(m, plan.tile.m), device.compute_units);
    REQUIRE((launch.groups <= slots && (plan.rows() - 16) * slots < m));
  }
}

TEST_CASE("The scratch of a split grows no faster than k") {
  for (const DeviceInfo& device : {NvidiaDevice(90), SmallDevice()}) {
    const auto scratch = [&](Index k) {
      GemmProblem shape = PlainProblem(Element::kFloat, 16, 16, k);
      shape.a.k_major = shape.b.k_major = true;
      return Plan(shape, device).scratch_bytes;
    };
    constexpr Index kUsual = 1 << 18;
    CHECK(scratch(kUsual) > 0);
    CHECK(scratch(10 * kUsual) <= 10 * scratch(kUsual));
  }
}

TEST_CASE("A pinned tile serves its own product and no other") {
  const DeviceInfo device = NvidiaDevice(90);
  GemmTile pinned = {Tier::kPortable, 16, 16, 8, 8, 8};
  pinned.pin = {{1024, 512, 4096, 1}, true, false, 2};
  const GemmTiles tiles = Merged(ShippedTiles(device, Element::kFloat), {pinned});
  GemmProblem shape = Oriented(PlainProblem(Element::kFloat, 1024, 513, 4096), true, false);
  CHECK(PlanGemm(shape, device, tiles, {}).tile.tier == Tier::kMma);
  shape.n = 512;
  const GemmPlan plan = PlanGemm(shape, device, tiles, {});
  CHECK((HasSameKernels(plan.tile, pinned) && plan.splits == 2));
}

TEST_CASE("A CPU takes shipped blocks only where its vectors are as wide as those measured") {
  DeviceInfo device = NvidiaDevice(0);
  device.is_cpu = true;
  device.local_bytes = 1 << 20;
  const GemmProblem shape = PlainProblem(Element::kComplexFloat, 2048, 2048, 2048);
  const auto blocks = [&] { return PlanGemm(shape, device, ShippedTiles(device, shape.element()), {}).blocks; };
  device.vector_bytes = 64;
  CHECK(blocks() == std::array{256, 6, 128});
  device.vector_bytes = 32;
  CHECK(blocks() == std::array{128, 3, 256});
}

TEST_CASE("A forced tier is used where it can run and a failed one never") {
  const GemmProblem shape = PlainProblem(Element::kHalf, 4096, 4096, 4096);
  GemmLimits limits;
  for (const Tier tier : {Tier::kPortable, Tier::kMma, Tier::kHopper}) {
    limits.forced = tier;
    CHECK(Plan(shape, NvidiaDevice(90), limits).tile.tier == tier);
  }
  CHECK(Plan(shape, NvidiaDevice(80), limits).tile.tier == Tier::kMma);
  Refusals refusals;
  limits.refusals = &refusals;
  for (const Tier next : {Tier::kMma, Tier::kPortable}) {
    const KernelSpec wrong = MainLoopLaunch(shape, Plan(shape, NvidiaDevice(90), limits), NvidiaDevice(90)).spec;
    refusals.Add({wrong, Refusal::Cause::kWrongResult, nullptr});
    CHECK(Plan(shape, NvidiaDevice(90), limits).tile.tier == next);
  }
  CHECK(Plan(PlainProblem(Element::kBFloat, 4096, 4096, 4096), NvidiaDevice(90), limits).tile.tier == Tier::kHopper);
}

TEST_CASE("A tile that does not build gives way to another of its tier") {
  const DeviceInfo device = NvidiaDevice(80);
  const GemmProblem shape = PlainProblem(Element::kHalf, 4096, 4096, 4096);
  const GemmPlan first = Plan(shape, device);
  Refusals refusals;
  refusals.Add({MainLoopLaunch(shape, first, device).spec, Refusal::Cause::kBuild, nullptr});
  const GemmPlan second = Plan(shape, device, {std::nullopt, &refusals});
  CHECK(second.tile.tier == Tier::kMma);
  CHECK(!HasSameKernels(first.tile, second.tile));
}

TEST_CASE("The hopper tier follows the assembler's release") {
  const GemmProblem shape = PlainProblem(Element::kHalf, 4096, 4096, 4096);
  const auto main_loop = [&](int release) {
    DeviceInfo device = ThroughOpenCl();
    device.cuda_release = release;
    return MainLoopLaunch(shape, Plan(shape, device), device).spec.Describe();
  };
  for (const int release : {12000, 12020}) CHECK(main_loop(release).find("MmaGemm") == 0);
  for (const int release : {12030, 12040}) CHECK(main_loop(release).find("MAP_STRIDE_BYTES=16 ") != std::string::npos);
  for (const int release : {12050, 13000}) CHECK(main_loop(release).find("MAP_STRIDE_BYTES=1 ") != std::string::npos);
}

TEST_CASE("Pieces keep their totals and sums and panel apart and within any limit") {
  support::Random random(13);
  const auto size = [&](size_t bits) {
    return static_cast<Index>(random.Between(1, size_t{1} << random.Between(8, bits)));
  };
  int planned = 0;
  for (int round = 0; round < 1000; ++round) {
    const GemmProblem shape = PlainProblem(random.Pick({Element::kFloat, Element::kComplexFloat}), size(14), size(14),
                                           size(20), random.Pick({1, 1, 3}));
    const Index limit = size(31);
    CAPTURE(shape.m, shape.n, shape.k, shape.batch, limit);
    const std::optional<GemmPlan> plan = PlanPieces(shape, NvidiaDevice(90), limit);
    if (!plan) continue;
    ++planned;
    GemmProblem part = shape;
    part.m = plan->panel.m;
    part.n = plan->panel.n;
    const PieceArguments pieces = PieceArgumentsOf(part, *plan);
    const Index sums_bytes = TileCount(part, plan->tile) * part.batch * kBlockLines * kBlockLines * 4;
    const bool stops_within_stretch = pieces.panel_blocks < pieces.blocks && pieces.panel_blocks % kStretchBlocks != 0;
    REQUIRE(pieces.sums_start - pieces.totals_start == (pieces.blocks > kStretchBlocks ? sums_bytes : 0));
    REQUIRE(pieces.panel_start - pieces.sums_start == (stops_within_stretch ? sums_bytes : 0));
    REQUIRE(plan->scratch_bytes <= limit);
  }
  CHECK(planned > 300);
}

TEST_CASE("Every plan covers k fits the device and needs at most one copy of the operands") {
  support::Random random(7);
  const auto size = [&] { return static_cast<Index>(random.Between(1, size_t{1} << random.Between(0, 14))); };
  for (int round = 0; round < 3000; ++round) {
    GemmProblem shape =
        PlainProblem(kElements.at(random.Between(0, 4)), size(), size(), size(), random.Pick({1, 1, 3, 500}));
    if (round % 2 == 0) shape = Misaligned(shape);
    for (const DeviceInfo& device : {NvidiaDevice(90), NvidiaDevice(86), SmallDevice()}) {
      CAPTURE(round, device.name);
      const GemmPlan plan = Plan(shape, device);
      const Index elements = (shape.m * shape.k + shape.k * shape.n + shape.m * shape.n) * shape.batch;
      REQUIRE(plan.scratch_bytes <= elements * SizeOf(shape.element()));
      REQUIRE(MainLoopLaunch(shape, plan, device).spec.group_size() <= device.max_group_size);
      if (plan.method != GemmPlan::Method::kTiled) continue;
      REQUIRE(Fits(plan.tile, shape.element(), device));
      REQUIRE(plan.split_k % plan.tile.k == 0);
      REQUIRE(CeilDiv(shape.k, plan.split_k) == plan.splits);
    }
  }
}

}  // namespace
}  // namespace twinblast::test
