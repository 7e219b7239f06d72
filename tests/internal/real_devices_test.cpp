// The plans of GPUs that the tests cannot run on.

#include "internal/real_devices.hpp"

#include "core/compile/embedded.hpp"
#include "harness/harness.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast::test {
namespace {

GemmPlan PlanOf(const DeviceInfo& device, const GemmProblem& problem) {
  return PlanGemm(problem, device, *GemmTilesFor(device, problem.element()), {});
}

TEST_CASE("Every plan fits a group and a unit of each real device") {
  support::Random random(1);
  const auto side = [&] { return static_cast<Index>(random.Between(1, size_t{8192} >> random.Between(0, 9))); };
  for (const RealDevice& real : kRealDevices) {
    const DeviceInfo device = real.Described();
    for (int round = 0; round < 300; ++round) {
      const Element element = random.Pick({Element::kFloat, Element::kComplexFloat, Element::kHalf, Element::kInt8,
                                           device.has_double ? Element::kDouble : Element::kBFloat});
      const GemmProblem problem =
          Oriented(PlainProblem(element, side(), side(), side()), round % 2 == 0, round % 3 == 0);
      const GemmPlan plan = PlanOf(device, problem);
      const KernelSpec spec = MainLoopLaunch(problem, plan, device).spec;
      CAPTURE(real.name, spec.Describe());
      const int bytes = spec.pool_bytes() != 0 ? spec.pool_bytes() : LocalBytes(plan.tile, element);
      // Int8 borrows half's tiles, and the rules are for an output of the factors' type.
      if (plan.method == GemmPlan::Method::kTiled && element != Element::kInt8) {
        REQUIRE(RulesOf(plan.tile.tier).BrokenRule(plan.tile, element) == nullptr);
      }
      REQUIRE(spec.group_size() <= real.group_size);
      REQUIRE(bytes <= real.group_kilobytes << 10);
      REQUIRE(plan.tile.resident * spec.group_size() <= real.unit_items);
      REQUIRE(plan.tile.resident * (bytes + (real.sm >= 80 ? 1024 : 0)) <= real.unit_kilobytes << 10);
    }
  }
}

TEST_CASE("Double is rated as each real device runs it") {
  for (const RealDevice& real : kRealDevices) {
    if (real.floats_per_double == 0) continue;
    const auto time = [&](Element element) {
      const DeviceInfo device = real.Described();
      const GemmProblem problem = PlainProblem(element, 4096, 4096, 4096);
      return PlanGemm(problem, device, *GemmTilesFor(device, element), {Tier::kPortable}).nanoseconds;
    };
    const double ratio = time(Element::kDouble) / time(Element::kFloat) / real.floats_per_double;
    CAPTURE(real.name);
    CHECK((ratio > 0.5 && ratio < 2.5));
  }
}

TEST_CASE("Each real device's bandwidth bounds a thin product, whether or not its driver gives that") {
  const GemmProblem problem = PlainProblem(Element::kFloat, 65536, 2, 4096);
  for (const RealDevice& real : kRealDevices) {
    for (const bool is_given : {true, false}) {
      DeviceInfo device = real.Described();
      if (!is_given) device.bytes_per_nanosecond = 0;
      const double share = OperandBytes(problem) / PlanOf(device, problem).nanoseconds / real.gigabytes_per_second;
      CAPTURE(real.name, is_given, share);
      CHECK((share > 0.15 && share < 1.1));
    }
  }
}

TEST_CASE("Float and half are rated as NVIDIA's cards run them") {
  // The makers' peaks in TFLOP/s, with sums in float.
  for (const auto& [name, of_float, of_half] :
       {std::tuple{"T4", 8.1, 65.0}, {"A100", 19.5, 312.0}, {"3060", 12.7, 25.5}, {"4090", 82.6, 165.0}}) {
    for (const auto& [element, peak] : {std::pair{Element::kFloat, of_float}, {Element::kHalf, of_half}}) {
      const double share =
          2e-3 * 8192 * 8192 * 8192 / PlanOf(Named(name), PlainProblem(element, 8192, 8192, 8192)).nanoseconds / peak;
      CAPTURE(name, NameOf(element), share);
      CHECK((share > 0.5 && share < 1));
    }
  }
}

TEST_CASE("Only a Hopper that is quick in double sums float on its tensor cores") {
  const GemmProblem problem = PlainProblem(Element::kFloat, 4096, 4096, 192);
  CHECK(PlanOf(Named("H100"), problem).tile.tier == Tier::kMma);
  CHECK(PlanOf(Named("H20"), problem).tile.tier == Tier::kPortable);
}

TEST_CASE("An Arc takes large tiles for a large product, and does not split it") {
  const GemmPlan plan = PlanOf(Named("A770"), PlainProblem(Element::kFloat, 1024, 1024, 1024));
  CHECK(plan.tile.m * plan.tile.n >= 128 * 64);
  CHECK(plan.splits == 1);
}

TEST_CASE("The H100 takes the shipped rows as they were measured") {
  const DeviceInfo device = Named("H100");
  for (const Element element : kElements) {
    const GemmTiles shipped = ShippedTiles(device, element);
    for (const char* table : {"tuning/portable.json", "tuning/sm_90.json"}) {
      for (const GemmTile& row : TilesIn(ParseTuningTable(EmbeddedText(table)), device, element)) {
        CAPTURE(NameOf(element), table, row.m, row.n, row.k, row.resident);
        CHECK(std::any_of(shipped.begin(), shipped.end(),
                          [&](const GemmTile& tile) { return HasSameKernels(tile, row) && tile.rate == row.rate; }));
      }
    }
  }
}

}  // namespace
}  // namespace twinblast::test
