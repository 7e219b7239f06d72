#include "tuner/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "support/random.hpp"

namespace twinblast::tuner {
namespace {

constexpr std::array kSides = {8, 16, 32, 64, 128, 256};

// Shapes that the cost model could never prefer: each lacks either reuse or groups.
bool IsPlausible(int m, int n) { return m * n >= 128 && m * n <= 256 * 128 && (m <= 8 * n || n == 8) && n <= 8 * m; }

void AddPortable(int m, int n, GemmTiles& tiles) {
  for (const auto& [grid_m, grid_n] : {std::pair{8, 8}, {16, 8}, {16, 16}, {32, 4}, {4, 32}}) {
    if (m * n < 8 * grid_m * grid_n || m / grid_m > 4 * n / grid_n || n / grid_n > 4 * m / grid_m) continue;
    for (const int k : {8, 16}) tiles.push_back({Tier::kPortable, m, n, k, grid_m, grid_n});
  }
}

// A work-item takes one run of rows. The depth is what fits the local memory that OpenCL promises.
void AddShallow(int m, int n, Element element, GemmTiles& tiles) {
  constexpr int kGroupSize = 128;
  constexpr int kLocalBytes = 32 << 10;
  const int grid_m = m * SizeOf(element) / kWideBytes;
  if (grid_m < 16 || grid_m > 64 || m * n < 16 * kGroupSize || m * n > 64 * kGroupSize) return;
  GemmTile tile = {Tier::kPortable, m, n, 48, grid_m, kGroupSize / grid_m, 1, 1};
  while (tile.k > 8 && LocalBytes(tile, element) > kLocalBytes) tile.k -= 8;
  tiles.push_back(tile);
}

// Warps divide the tile until each has `least_area` or the least that it can take. The rest lie along k.
void AddMma(int m, int n, int warps, int least_area, Element element, GemmTiles& tiles) {
  GemmTile tile = {Tier::kMma, m, n};
  const bool narrow = IsNarrow(element);
  for (; warps > 1; warps /= 2) {
    const int rows = m / tile.grid_m;
    const int columns = n / tile.grid_n;
    if (rows * columns <= least_area) break;
    (rows > columns && rows > 16 ? tile.grid_m : tile.grid_n) *= 2;
  }
  tile.grid_k = warps;
  for (const auto& [stage_bytes, stages] : {std::pair{16 << 10, 4}, {32 << 10, 3}}) {
    tile.k = (narrow ? 32 : 8) * tile.grid_k;
    while (tile.k < 512 && (m + n) * tile.k * 2 * SizeOf(element) <= stage_bytes * 5 / 4) tile.k *= 2;
    tile.stages = stages;
    tiles.push_back(tile);
  }
}

void AddHopper(const DeviceInfo& device, GemmTiles& tiles) {
  for (const int m : {64, 128, 192, 256}) {
    for (const int n : {64, 128, 192, 256}) {
      for (const int resident : {1, 2, 3}) {
        GemmTile tile = {Tier::kHopper, m, n, 64, 1, n / 64, 1, 12, resident};
        while (tile.stages > 1 && (LocalBytes(tile, Element::kHalf) + 1024) * resident > device.pool_bytes + 1024)
          --tile.stages;
        if (tile.stages > 1) tiles.push_back(tile);
      }
    }
  }
}

GemmTiles GpuCandidates(const DeviceInfo& device, Element element, Tier best) {
  GemmTiles tiles;
  for (const int m : kSides) {
    for (const int n : kSides) {
      if (!IsPlausible(m, n)) continue;
      AddPortable(m, n, tiles);
      AddShallow(m, n, element, tiles);
      if (best < Tier::kMma) continue;
      for (const int warps : {4, 8}) AddMma(m, n, warps, IsComplex(element) ? 256 : 512, element, tiles);
    }
  }
  if (best == Tier::kHopper) AddHopper(device, tiles);
  tiles = WithoutOutclassed(tiles, best);
  // Time may run out, so another run tries others. The hopper and the shallow tiles are few, and lead their fields.
  std::shuffle(tiles.begin(), tiles.end(), std::random_device());
  std::stable_partition(tiles.begin(), tiles.end(),
                        [](const GemmTile& tile) { return tile.tier == Tier::kHopper || tile.is_shallow(); });
  return tiles;
}

GemmTiles CpuCandidates(Element element, const std::array<int, 3>& usual) {
  const auto [rows, columns, depth] = usual;
  const int step = IsComplex(element) ? 1 : 2;
  GemmTiles tiles;
  for (const int n : {columns, columns + step, columns - step, columns - 2 * step}) {
    for (const int k : {depth, depth * 3 / 2, depth * 2, depth * 3 / 4, depth / 2}) {
      for (const int share : {1, 2}) tiles.push_back({Tier::kCpu, std::min(rows * depth / k / share, 4096), n, k});
    }
  }
  return tiles;
}

}  // namespace

GemmTiles WithoutOutclassed(GemmTiles tiles, Tier best) {
  const auto is_outclassed = [&](const GemmTile& tile) {
    return best >= Tier::kMma && tile.tier == Tier::kPortable && !tile.is_shallow();
  };
  tiles.erase(std::remove_if(tiles.begin(), tiles.end(), is_outclassed), tiles.end());
  return tiles;
}

GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmTiles& known, const GemmPlan& usual) {
  const Tier best = usual.tile.tier;
  const GemmTiles fresh =
      best == Tier::kCpu ? CpuCandidates(element, usual.cpu_blocks) : GpuCandidates(device, element, best);

  GemmTiles tiles;
  const auto add = [&](const GemmTile& tile) {
    const auto same = [&](const GemmTile& other) { return HasSameKernels(tile, other); };
    if (Fits(tile, element, device) && std::none_of(tiles.begin(), tiles.end(), same)) tiles.push_back(tile);
  };
  for (const GemmTile& tile : known) {
    if (best != Tier::kCpu && tile.tier != Tier::kCpu && tile.tier <= best && !tile.is_pinned()) add(tile);
  }
  for (GemmTile tile : fresh) {
    if (BrokenRule(tile, element) != nullptr) continue;
    if (tile.tier != Tier::kCpu) {
      const int by_registers = ResidentByRegisters(tile, element);
      if (tile.tier == Tier::kHopper && tile.resident > by_registers) continue;
      const int by_memory = std::max(1, (device.pool_bytes + 1024) / (LocalBytes(tile, element) + 1024));
      if (tile.tier != Tier::kHopper) tile.resident = std::min(by_registers, by_memory);
      // A first guess, until it has been measured.
      tile.rate = usual.tile.rate * std::min(1.0, tile.m * tile.n / 48.0 / (tile.m + tile.n));
      tile.solo = std::sqrt(tile.resident);
      tile.setup = 1500;
    }
    add(tile);
  }
  return tiles;
}

std::vector<benchmark::Case> Workload(const DeviceInfo& device, Element element, double most_terms) {
  const double most_elements =
      static_cast<double>(std::min<Index>(device.max_allocation_bytes / 2, 128 << 20)) / SizeOf(element);
  std::vector<benchmark::Case> products;
  // Four of the eight kernel variants stand for all: NN and TN aligned, NT and TT odd.
  const auto add = [&](size_t variant, std::array<size_t, 4> sizes, const char* more = "") {
    auto& [m, n, k, batch] = sizes;
    while (1.0 * m * n * k * batch > most_terms || 1.0 * std::max({m * n, m * k, n * k}) * batch > most_elements) {
      size_t& largest = *std::max_element(sizes.begin(), sizes.end());
      largest = largest * 3 / 4;
    }
    std::string text = static_cast<char>(std::tolower(LetterOf(element))) + std::string("gemm ") +
                       std::array{"NN", "TN", "NT", "TT"}.at(variant);
    for (size_t* size : {&m, &n, &k}) {
      *size = variant < 2 ? (size == &n ? std::max<size_t>(*size, 2) : (*size + 7) / 8 * 8) : *size | 1;
      text += (size == &m ? ' ' : 'x') + std::to_string(*size);
    }
    products.push_back(benchmark::ParseCase(text + more + (batch > 1 ? " batch=" + std::to_string(batch) : "")));
  };

  size_t side = 8192;
  while (side > 64 && (std::pow(side, 3) > most_terms || std::pow(side, 2) > most_elements)) side /= 2;
  for (size_t variant = 0; variant < 4; ++variant)
    add(variant, {side - variant / 2 * 8, side - variant / 2 * 8, side - variant / 2 * 8, 1});
  if (UsesCpuKernels(device)) return products;

  for (size_t smaller = side / 2; smaller >= 128; smaller /= 2) {
    add(0, {smaller, smaller, smaller, 1});
    add(1, {smaller * 3 / 2, smaller * 3 / 2, smaller * 3 / 2, 1});
  }
  support::Random random(3);
  const auto spread = [&](double least, double most) {
    return static_cast<size_t>(least * std::pow(most / least, random.Between(0, 1000) / 1000.0));
  };
  const auto any = [&] { return random.Between(0, 2) == 0 ? random.Between(2, 10000) : spread(2, 10000); };
  const auto beta = [](size_t i) { return i % 3 == 0 ? " beta=0.5" : ""; };
  for (size_t i = 0; i < 80; ++i) add(i % 4, {any(), any(), any(), 1}, beta(i));
  for (size_t i = 0; i < 40; ++i) add(i % 4, {spread(100, 10000), spread(100, 10000), spread(100, 10000), 1}, beta(i));
  // A language model's weights, times a few tokens.
  const auto width = [&](size_t most) {
    return 256 * (random.Between(0, 1) == 0 ? random.Between(3, most) : spread(3, most));
  };
  constexpr std::array<size_t, 10> kTokens = {2, 4, 8, 16, 24, 32, 48, 64, 96, 128};
  for (size_t i = 0; i < 180; ++i) {
    add(i % 3 != 0 ? 1 : 0, {width(i < 30 ? 64 : 32), kTokens.at(i % kTokens.size()), width(32), 1});
  }
  for (size_t i = 0; i < 8; ++i) {
    add(i % 4, {spread(2, 100), spread(200, 10000), spread(500, 10000), 1});
    add(i % 4, {spread(200, 10000), spread(2, 100), spread(500, 10000), 1});
    add(2 + i % 2, {spread(4, 40), spread(2000, 10000), spread(1000, 10000), 1});
    add(2 + i % 2, {spread(2000, 10000), spread(4, 40), spread(1000, 10000), 1});
    add(i % 4, {spread(1000, 10000), spread(500, 10000), spread(1, 12), 1});
    add(i % 4, {spread(1000, 10000), spread(200, 5000), spread(1, 80), 1}, " beta=0.5");
    add(2 + i % 2, {spread(2000, 5000), spread(500, 1500), size_t{2} << i % 5, 1});
    add(i % 4, {spread(16, 300), spread(16, 300), spread(500, 300000), 1});
    add(i % 4, {size_t{32} << i % 5, size_t{32} << i % 5, 64, size_t{32768} >> 2 * (i % 5)});
    add(i % 2, {size_t{64} << i % 5, size_t{64} << i % 5, 64, size_t{4096} >> 3 * (i % 5) / 2});
  }
  return products;
}

}  // namespace twinblast::tuner
