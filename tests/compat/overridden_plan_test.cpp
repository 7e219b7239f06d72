// What overrides do to GEMM's plans, on made-up devices.

#include "compat/sets.hpp"
#include "internal/devices.hpp"

namespace twinblast::test {
namespace {

// Overrides go by the device's name, so each test has its own.
DeviceInfo Named(const char* name, DeviceInfo device) {
  device.name = name;
  return device;
}

void Adopt(const DeviceInfo& device, Element element, const char* kernel, const Parameters& changes) {
  AdoptSet(device, element, kernel, Changed(CurrentSet(device, element, kernel), changes));
}

GemmTile TileFor(const DeviceInfo& device, Element element, Index m, Index n, Index k) {
  return PlanOverriddenGemm(PlainProblem(element, m, n, k), device, {}).tile;
}

std::array<int, 5> Geometry(const GemmTile& tile) { return {tile.m, tile.n, tile.k, tile.grid_m, tile.grid_n}; }

const Parameters kNarrowTile = {{"MWG", 64}, {"NWG", 16}, {"KWG", 8}, {"MDIMC", 16}, {"NDIMC", 4}};

TEST_CASE("Xgemm's tile runs from the indirect size and XgemmDirect's below it") {
  const DeviceInfo device = Named("two tiles", RoomyDevice());
  const Element element = Element::kFloat;
  const GemmTile skinny = TileFor(device, element, 4096, 4, 4096);
  Adopt(device, element, "Xgemm", kNarrowTile);
  Adopt(device, element, "XgemmDirect", {{"WGD", 16}, {"MDIMCD", 4}, {"NDIMCD", 8}});
  Adopt(device, element, "GemmRoutine", {{"XGEMM_MIN_INDIRECT_SIZE", 100}});
  CHECK(Geometry(TileFor(device, element, 100, 100, 100)) == std::array{64, 16, 8, 16, 4});
  CHECK(Geometry(TileFor(device, element, 100, 100, 99)) == std::array{16, 16, 16, 4, 8});
  CHECK(Geometry(TileFor(device, element, 4096, 4, 4096)) == Geometry(skinny));
  CHECK(TileFor(device, element, 4096, 4096, 4).is_shallow());
  CHECK(TileFor(NvidiaDevice(0), element, 100, 100, 100).n != 16);
}

TEST_CASE("A tile that cannot be honoured leaves the choice to the planner") {
  const DeviceInfo device = Named("odd tiles", SmallDevice());
  const Element element = Element::kDouble;
  const GemmTile usual = TileFor(device, element, 1024, 1024, 1024);
  for (const Parameters& fault : std::vector<Parameters>{{{"MWG", 0}},
                                                         {{"MWG", 96}},
                                                         {{"NWG", SIZE_MAX}},
                                                         {{"NDIMC", 0}},
                                                         {{"NDIMC", 8}},  // More work-items than a group has.
                                                         {{"MWG", 256}, {"NWG", 256}},
                                                         {{"MDIMC", size_t{1} << 32}}}) {
    Adopt(device, element, "Xgemm", kNarrowTile);
    REQUIRE(TileFor(device, element, 1024, 1024, 1024).n == 16);
    Adopt(device, element, "Xgemm", fault);
    CHECK(Geometry(TileFor(device, element, 1024, 1024, 1024)) == Geometry(usual));
  }
}

TEST_CASE("No set takes a product from a faster tier") {
  DeviceInfo cpu = Named("overridden CPU", SmallDevice());
  cpu.is_cpu = true;
  for (const DeviceInfo& device : {Named("overridden Hopper", NvidiaDevice(90)), cpu}) {
    for (const Element element : kElements) {
      const GemmTile usual = TileFor(device, element, 2048, 2048, 2048);
      REQUIRE(usual.tier != Tier::kPortable);
      Adopt(device, element, "Xgemm", kNarrowTile);
      const GemmTile tile = TileFor(device, element, 2048, 2048, 2048);
      CHECK(tile.tier == usual.tier);
      CHECK(Geometry(tile) == Geometry(usual));
    }
  }
}

}  // namespace
}  // namespace twinblast::test
