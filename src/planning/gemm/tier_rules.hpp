// What a tier tells the planner, the tuner and the routines. None of those names a tier.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "planning/gemm/plan.hpp"

namespace twinblast {

// How a main loop can come by A or B.
struct Loading {
  bool in_place = true;
  bool from_copy = false;   // An aligned copy may pay for itself.
  bool transposed = false;  // The copy is K-major, and the operand is not.
};

class TierRules {
 public:
  struct Facts {
    const char* name;
    // Why it is chosen, as `clblast devices` says.
    const char* reason;
    // Its tiles have a grid, stages and rates, and the cost model ranks them. Otherwise only OwnPlan reads them.
    bool is_ranked;
    // Such kernels lean on behaviour that NVIDIA does not document, so each variant checks itself before its first use.
    // Their tiles keep their depth in bytes from type to type.
    bool uses_tensor_cores;
    // Its tiled kernel takes tensor maps in place of partials and a list. It writes only D, so the partial results of
    // split-K are passed as a D.
    bool takes_tensor_maps;
  };

  constexpr explicit TierRules(const Facts& given) : facts(given) {}

  virtual bool RunsOn(const DeviceInfo& device) const = 0;
  // Whether it has a kernel for this type, on a device that it runs on.
  virtual bool HasType(const DeviceInfo& /*device*/, Element /*element*/) const { return true; }
  // The embedded table with the tiles that it brings to the device, or null.
  virtual const char* ShippedTable(const DeviceInfo& /*device*/) const { return nullptr; }

  // The rule of its kernel that a tile breaks, or null.
  virtual const char* BrokenRule(const GemmTile& tile, Element element) const = 0;
  virtual int GroupSize(const GemmTile& tile) const = 0;
  // In the tile's most demanding orientation.
  virtual int LocalBytes(const GemmTile& tile, Element element) const = 0;
  // An estimate of what a work-item holds of accumulators and operands.
  virtual int RegisterBytes(const GemmTile& tile, Element element) const;
  // The nearest tile of which a work-item keeps no more than that.
  virtual GemmTile Shrunk(GemmTile tile, Element /*element*/, int /*accumulator_bytes*/) const { return tile; }
  // The tiles that the tuner may try, some of which break a rule. `usual` is the present plan of a large product.
  virtual GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmPlan& usual) const = 0;

  // A plan that is taken without a search, for the problems that it has one for.
  virtual std::optional<GemmPlan> OwnPlan(const GemmProblem& /*problem*/, const DeviceInfo& /*device*/,
                                          const GemmTiles& /*tiles*/, Index /*scratch_limit*/) const {
    return std::nullopt;
  }
  // A plan that cuts floats into pieces, with its estimate but no spare. It competes with the cheapest tile.
  virtual std::optional<GemmPlan> PlanInPieces(const GemmProblem& /*problem*/, const DeviceInfo& /*device*/,
                                               Index /*scratch_limit*/) const {
    return std::nullopt;
  }
  // Whether its tiles multiply these encoded factors as they are.
  virtual bool TakesEncoded(const GemmProblem& /*problem*/) const { return false; }
  virtual bool Accepts(const GemmProblem& /*problem*/, const GemmTile& /*tile*/) const { return true; }
  // Whether its kernel can store the row-major D of this Turned problem.
  virtual bool StoresTurned(const GemmProblem& /*problem*/) const { return false; }
  virtual Loading LoadingOf(const GemmProblem::Input& /*input*/) const { return {}; }
  // The rows and columns of tiles that span D.
  virtual std::array<Index, 2> TileGrid(const GemmProblem& problem, const GemmTile& tile) const;

  // Offers the other ways in which its kernel can run a plan. It may leave out those that take longer than `best`, the
  // time of the search's best call so far.
  virtual void Vary(const GemmProblem& /*problem*/, const GemmPlan& /*plan*/, const DeviceInfo& /*device*/,
                    const double& /*best*/, const std::function<void(const GemmPlan&)>& /*offer*/) const {}

  // The device's time for the main loop's launch, where the share `misses` of the operands is not in the cache.
  virtual double Nanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device,
                             double misses) const;
  // For the usual Nanoseconds: a unit's time for one group's main loop and stores, where `together` share it on
  // average.
  virtual double GroupNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double together) const;

  // The main loop's kernel, less the macros of the epilogue.
  virtual KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const = 0;

  const Facts facts;

 protected:
  ~TierRules() = default;

  // For rules that several tiers have.
  static const char* BrokenPowersOfTwo(const GemmTile& tile, bool any_depth);
  static std::vector<std::array<int, 2>> PlausibleSides();
  // Adds the macros of the tile and the operands' orientations. It has a group for each tile, split and member.
  static KernelLaunch TiledLaunch(KernelSpec spec, const GemmProblem& problem, const GemmPlan& plan);
};

#define TWINBLAST_DECLARATION(name) const TierRules& name##Rules();
TWINBLAST_TIERS(TWINBLAST_DECLARATION)
#undef TWINBLAST_DECLARATION

const TierRules& RulesOf(Tier tier);
inline const TierRules::Facts& FactsOf(Tier tier) { return RulesOf(tier).facts; }

// Whether tensor cores outrun all but the best loader of this type, so that an aligned copy soon pays for itself.
inline bool OutrunsLoads(Element element) { return IsNarrow(element) || element == Element::kTf32; }

// Tensor cores transpose none but 16-bit elements.
inline bool NeedsTransposing(const GemmProblem::Input& input) {
  return !input.k_major && OutrunsLoads(input.type) && SizeOf(input.type) != 2;
}

}  // namespace twinblast
