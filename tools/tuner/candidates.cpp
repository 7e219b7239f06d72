#include "tuner/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "planning/compute_unit.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "support/random.hpp"

namespace twinblast::tuner {
namespace {

// The tiers whose tiles can rival those of the tier that a large product takes.
bool Rivals(Tier tier, Tier best) {
  return tier == best || (tier < best && FactsOf(tier).is_ranked && FactsOf(best).is_ranked);
}

GemmTiles FreshTiles(const DeviceInfo& device, Element element, const GemmPlan& usual) {
  const Tier best = usual.tile.tier;
  GemmTiles tiles;
  for (const Tier tier : kTiers) {
    const GemmTiles more = Rivals(tier, best) ? RulesOf(tier).Candidates(device, element, usual) : GemmTiles();
    tiles.insert(tiles.end(), more.begin(), more.end());
  }
  if (!usual.tile.is_ranked()) return tiles;
  tiles = WithoutOutclassed(tiles, best);
  // Time may run out, so another run tries others. The best tier's and the shallow tiles lead their fields.
  std::shuffle(tiles.begin(), tiles.end(), std::random_device());
  std::stable_partition(tiles.begin(), tiles.end(),
                        [&](const GemmTile& tile) { return tile.tier == best || tile.is_shallow(); });
  return tiles;
}

}  // namespace

GemmTiles WithoutOutclassed(GemmTiles tiles, Tier best) {
  const auto is_outclassed = [&](const GemmTile& tile) {
    return FactsOf(best).uses_tensor_cores && !FactsOf(tile.tier).uses_tensor_cores && !tile.is_shallow();
  };
  tiles.erase(std::remove_if(tiles.begin(), tiles.end(), is_outclassed), tiles.end());
  return tiles;
}

GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmTiles& known, const GemmPlan& usual) {
  GemmTiles tiles;
  const auto add = [&](const GemmTile& tile) {
    const auto same = [&](const GemmTile& other) { return HasSameKernels(tile, other); };
    if (Fits(tile, element, device) && std::none_of(tiles.begin(), tiles.end(), same)) tiles.push_back(tile);
  };
  for (const GemmTile& tile : known) {
    if (tile.is_ranked() && Rivals(tile.tier, usual.tile.tier) && !tile.is_pinned()) add(tile);
  }
  for (GemmTile tile : FreshTiles(device, element, usual)) {
    if (BrokenRule(tile, element) != nullptr) continue;
    if (tile.is_ranked()) {
      const int by_memory = UnitOf(device).Resident(GroupSize(tile), LocalBytes(tile, element));
      tile.resident = std::min(ResidentByRegisters(tile, element), by_memory);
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
