#include "planning/gemm/plan.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "planning/gemm/cost.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiers/pieces.hpp"

namespace twinblast {
namespace {

constexpr Index kScratchAlignment = 128;
constexpr Index kMaxInt = std::numeric_limits<int>::max();

Index ScratchLimit(const GemmProblem& problem, const DeviceInfo& device, const GemmLimits& limits) {
  const auto limit = static_cast<double>(std::min(limits.scratch_bytes, device.max_allocation_bytes));
  return static_cast<Index>(std::min(limit, OperandBytes(problem)));
}

// Appends `bytes` to the plan's scratch and returns their start, or nothing if that passes the limit.
std::optional<Index> Reserve(GemmPlan& plan, double bytes, Index limit) {
  const Index start = RoundUp(plan.scratch_bytes, kScratchAlignment);
  if (static_cast<double>(start) + bytes > static_cast<double>(limit)) return std::nullopt;
  plan.scratch_bytes = start + static_cast<Index>(bytes);
  return start;
}

// Plans an aligned copy of A or B. Returns false if there is no room.
bool PlanCopy(const GemmProblem& problem, const GemmProblem::Input& input, Index side, Index limit, GemmPlan& plan,
              GemmPlan::Copy& copy) {
  const bool k_major = input.k_major || copy.transposed;
  const int size = SizeOf(input.type);
  const Index length = k_major ? problem.k : side;
  const Index lines = k_major ? side : problem.k;
  // Long lines can afford to start on whole cache lines, which TMA reads faster.
  copy.ld = RoundUp(length, (length >= 1024 ? kScratchAlignment : kWideBytes) / size);
  const std::optional<Index> start =
      Reserve(plan, Elements(copy.ld, lines, input.repeated ? 1 : problem.batch) * size, limit);
  copy.start = start.value_or(0);
  return start.has_value();
}

bool CanRun(const GemmProblem& problem, const GemmTile& tile) {
  const TierRules& rules = RulesOf(tile.tier);
  if (problem.is_encoded && !rules.TakesEncoded(problem)) return false;
  if (!rules.Accepts(problem, tile) || (problem.is_turned && !rules.StoresTurned(problem))) return false;
  if (problem.a_block != 0 && (problem.a_block % tile.m != 0 || problem.a_block % tile.k != 0)) return false;
  if (problem.d.is_triangle && std::max(tile.m, tile.n) % std::min(tile.m, tile.n) != 0) return false;
  return CanNumberTiles(problem, tile);
}

// Keeps the cheapest plan that it is shown.
class Search {
 public:
  Search(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit, const Refusals* refusals)
      : problem_(problem), device_(device), scratch_limit_(scratch_limit), refusals_(refusals) {}

  // An operand may stay as it is, or be copied, or either.
  void TryTile(const GemmTile& tile) {
    if (!tile.is_ranked() || !Fits(tile, problem_.element(), device_) || !CanRun(problem_, tile)) return;
    const bool can_copy = !problem_.is_listed && !problem_.has_two_levels && !problem_.is_grouped() &&
                          !problem_.is_encoded && problem_.k > 0;
    const auto allows = [&](const Loading& loading, bool copied) {
      return copied ? can_copy && loading.from_copy : loading.in_place;
    };
    const Loading a = RulesOf(tile.tier).LoadingOf(problem_.a);
    const Loading b = RulesOf(tile.tier).LoadingOf(problem_.b);
    for (const auto& [copies_a, copies_b] : {std::pair{false, false}, {true, false}, {false, true}, {true, true}}) {
      if (!allows(a, copies_a) || !allows(b, copies_b)) continue;
      GemmPlan plan;
      plan.tile = tile;
      plan.is_turned = problem_.is_turned;
      plan.a_copy.transposed = a.transposed;
      plan.b_copy.transposed = b.transposed;
      if ((!copies_a || PlanCopy(problem_, problem_.a, problem_.m, scratch_limit_, plan, plan.a_copy)) &&
          (!copies_b || PlanCopy(problem_, problem_.b, problem_.n, scratch_limit_, plan, plan.b_copy))) {
        TrySplits(plan);
      }
    }
  }

  // Further tiles are tried on the Turned problem.
  void Turn() { problem_ = Turned(problem_); }

  const std::optional<GemmPlan>& best() const { return best_; }

 private:
  // Splitting k gives idle compute units work: all of them once, or as many groups as they hold, or a fuller last wave.
  void TrySplits(const GemmPlan& plan) {
    constexpr Index kShortestSplit = 128;
    if (problem_.is_grouped()) return TrySplit(plan, 1);
    if (plan.tile.is_pinned()) return TrySplit(plan, problem_.a_block != 0 ? 1 : plan.tile.pin.splits);
    TrySplit(plan, 1);
    const Index tiles = TileCount(problem_, plan.tile) * problem_.batch;
    const Index slots = Index{device_.compute_units} * plan.tile.resident;
    if (problem_.a_block != 0 || problem_.is_turned || problem_.k < 2 * kShortestSplit || tiles >= 4 * slots) return;
    for (const Index splits : {Index{2}, Index{3}, device_.compute_units / tiles, slots / tiles, 2 * slots / tiles}) {
      if (splits > 1) TrySplit(plan, std::min(splits, problem_.k / kShortestSplit));
    }
  }

  void TrySplit(GemmPlan plan, Index splits) {
    plan.split_k = RoundUp(std::max<Index>(CeilDiv(problem_.k, splits), 1), plan.tile.k);
    plan.splits = std::max<Index>(CeilDiv(problem_.k, plan.split_k), 1);
    if (plan.splits > 1) {
      if (Elements(TileCount(problem_, plan.tile), problem_.batch, plan.splits) > kMaxInt / 2.0) return;
      const double bytes =
          Elements(problem_.m, problem_.n, problem_.batch * plan.splits) * ValueSizeOf(problem_.element());
      const std::optional<Index> start = Reserve(plan, bytes, scratch_limit_);
      if (!start) return;
      plan.partials_start = *start;
    }
    Offer(plan);
    RulesOf(plan.tile.tier).Vary(problem_, plan, device_, best_nanoseconds_, [this](const GemmPlan& varied) {
      Offer(varied);
    });
  }

  void Offer(GemmPlan plan) {
    plan.nanoseconds = EstimateNanoseconds(problem_, plan, device_);
    const double call = CallNanoseconds(plan, device_);
    if ((best_ && call >= best_nanoseconds_) || IsRefused(problem_, plan, device_, refusals_)) return;
    best_ = plan;
    best_nanoseconds_ = call;
  }

  GemmProblem problem_;
  const DeviceInfo& device_;
  Index scratch_limit_;
  const Refusals* refusals_;
  std::optional<GemmPlan> best_;
  double best_nanoseconds_ = std::numeric_limits<double>::infinity();
};

bool IsPinnedTo(const GemmProblem& problem, const GemmTile& tile) {
  const auto& [m, n, k, batch] = tile.pin.size;
  return m == problem.m && n == problem.n && k == problem.k && batch == problem.batch && !problem.d.is_triangle &&
         tile.pin.a_k_major == problem.a.k_major && tile.pin.b_k_major == problem.b.k_major;
}

// The spare is the fastest tile for tensor cores that lies within the pieces' own.
std::optional<GemmPlan> WithSpare(GemmPlan plan, const GemmProblem& problem, const DeviceInfo& device,
                                  const GemmTiles& tiles) {
  plan.spare.rate = 0;
  for (const GemmTile& tile : tiles) {
    if (FactsOf(tile.tier).uses_tensor_cores && plan.tile.m % tile.m == 0 && plan.tile.n % tile.n == 0 &&
        tile.rate > plan.spare.rate && Fits(tile, problem.element(), device) && CanRun(problem, tile)) {
      plan.spare = tile;
    }
  }
  return plan.spare.rate > 0 ? std::optional(plan) : std::nullopt;
}

// Finds the best plan in the forced tier, or in any tier.
class Choice {
 public:
  Choice(const GemmLimits& limits, const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& tiles)
      : limits_(limits),
        problem_(problem),
        device_(device),
        tiles_(tiles),
        scratch_limit_(ScratchLimit(problem, device, limits)) {}

  // A tile that takes encoded factors as they are beats any loop that decodes them.
  std::optional<GemmPlan> Best() const {
    std::optional<GemmPlan> plan = problem_.is_encoded ? Cheapest() : Pinned();
    if (!plan) plan = Own();
    if (plan) return plan;
    plan = Cheapest();
    // The estimates of two methods err apart, so pieces must promise a clear gain.
    constexpr double kLeastGain = 1.08;
    const std::optional<GemmPlan> pieces = InPieces();
    const bool gains =
        pieces && (!plan || kLeastGain * CallNanoseconds(*pieces, device_) < CallNanoseconds(*plan, device_));
    return gains ? pieces : plan;
  }

 private:
  bool Allows(Tier tier) const { return limits_.forced.value_or(tier) == tier; }

  std::optional<GemmPlan> Pinned() const {
    Search search(problem_, device_, scratch_limit_, limits_.refusals);
    for (const GemmTile& tile : tiles_) {
      if (IsPinnedTo(problem_, tile) && Allows(tile.tier)) search.TryTile(tile);
    }
    return search.best();
  }

  std::optional<GemmPlan> Cheapest() const {
    Search search(problem_, device_, scratch_limit_, limits_.refusals);
    for (const bool is_turned : {false, true}) {
      if (is_turned) search.Turn();
      for (const GemmTile& tile : tiles_) {
        if (Allows(tile.tier) && !tile.is_pinned()) search.TryTile(tile);
      }
    }
    return search.best();
  }

  // The first that `make` gives for a tier's rules, from the fastest tier down.
  template <typename Make>
  std::optional<GemmPlan> First(const Make& make) const {
    for (auto tier = kTiers.rbegin(); tier != kTiers.rend(); ++tier) {
      if (!Allows(*tier) || !HasTier(device_, *tier)) continue;
      const std::optional<GemmPlan> plan = make(RulesOf(*tier));
      if (plan && !IsRefused(problem_, *plan, device_, limits_.refusals)) return plan;
    }
    return std::nullopt;
  }

  std::optional<GemmPlan> Own() const {
    return First([&](const TierRules& rules) { return rules.OwnPlan(problem_, device_, tiles_, scratch_limit_); });
  }

  std::optional<GemmPlan> InPieces() const {
    if (!limits_.cuts_pieces) return std::nullopt;
    return First([&](const TierRules& rules) {
      const std::optional<GemmPlan> plan = rules.PlanInPieces(problem_, device_, scratch_limit_);
      return plan ? WithSpare(*plan, problem_, device_, tiles_) : plan;
    });
  }

  GemmLimits limits_;
  const GemmProblem& problem_;
  const DeviceInfo& device_;
  const GemmTiles& tiles_;
  Index scratch_limit_;
};

}  // namespace

bool IsRefused(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, const Refusals* refusals) {
  if (refusals == nullptr) return false;
  const auto is_avoided = [&](const GemmPlan& run) {
    const KernelSpec main_loop = MainLoopLaunch(problem, run, device).spec;
    return refusals->Bars(main_loop) || (FactsOf(run.tile.tier).uses_tensor_cores && refusals->Distrusts(main_loop));
  };
  if (plan.method == GemmPlan::Method::kPieces && (is_avoided(SpareOf(plan)) || refusals->Bars(CutSpec(problem))))
    return true;
  return is_avoided(plan) || (plan.splits > 1 && refusals->Bars(ReductionLaunch(problem, plan, device).spec)) ||
         (plan.a_copy.ld + plan.b_copy.ld != 0 && refusals->Bars(AlignSpec(problem.element(), device)));
}

GemmPlan PlanGemm(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& tiles,
                  const GemmLimits& limits) {
  const auto within = [&](std::optional<Tier> forced, const Refusals* refusals) {
    return Choice({forced, refusals, limits.scratch_bytes, limits.cuts_pieces}, problem, device, tiles).Best();
  };
  std::optional<GemmPlan> plan = within(limits.forced, limits.refusals);
  if (!plan && limits.forced) plan = within(std::nullopt, limits.refusals);
  // The call will then fail with the refused kernel's own error.
  if (!plan && limits.refusals != nullptr) plan = within(std::nullopt, nullptr);
  if (!plan) {
    Fail(StatusCode::kOpenCLOutOfResources,
         "no kernel runs %jd products of %jd x %jd x %jd on a device with groups of %d and %d bytes of local memory",
         problem.batch, problem.m, problem.n, problem.k, device.max_group_size, device.local_bytes);
  }
  return *plan;
}

std::array<Index, 2> TileGrid(const GemmProblem& problem, const GemmTile& tile) {
  return RulesOf(tile.tier).TileGrid(problem, tile);
}

bool CanNumberTiles(const GemmProblem& problem, const GemmTile& tile) {
  const auto [tiles_m, tiles_n] = TileGrid(problem, tile);
  return Elements(tiles_m, problem.is_grouped() ? CeilDiv(problem.grouped_n, tile.n) : tiles_n, problem.batch) <=
         kMaxInt / 2.0;
}

Index TileCount(const GemmProblem& problem, const GemmTile& tile) {
  const auto [tiles_m, tiles_n] = TileGrid(problem, tile);
  if (!problem.d.is_triangle || !tile.is_ranked()) return tiles_m * tiles_n;
  const auto [narrow, wide] = std::minmax(tile.m, tile.n);
  const Index squares = CeilDiv(problem.m, wide);
  return squares * (squares + 1) / 2 * (wide / narrow);
}

// Each member that has any columns may end with a tile that is not full.
Index MostGroups(const GemmProblem& problem, const GemmPlan& plan) {
  if (!problem.is_grouped()) return GroupCount(problem, plan);
  const Index members = std::min(problem.batch, problem.grouped_n);
  return TileGrid(problem, plan.Span())[0] * (members + (problem.grouped_n - members) / plan.tile.n) *
         plan.cluster.size();
}

}  // namespace twinblast
