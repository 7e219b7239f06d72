#include "planning/tuning/named_parameters.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>
#include <tuple>

#include "core/error.hpp"
#include "planning/tuning/requested_tile.hpp"

namespace twinblast {
namespace {

enum class Effect { kNone, kGroupSize, kLargeTile, kSmallTile, kLargeSide };

struct NamedKernel {
  const char* name;
  Effect effect;
  // The parameters that take effect: the factors of a group size, the fields of a TileRequest, or the one side.
  std::vector<const char*> applied;
  // The others, with their defaults.
  Parameters kept;
  Tunable tunable = Tunable::kCount;
};

const NamedKernel& KernelNamed(const std::string& name) {
  // Never destroyed, since a call may come during exit.
  static const auto* const kKernels = new std::vector<NamedKernel>{
      {"Xgemm",
       Effect::kLargeTile,
       {"MWG", "NWG", "KWG", "MDIMC", "NDIMC"},
       {{"GEMMK", 0},
        {"KREG", 1},
        {"KWI", 2},
        {"MDIMA", 8},
        {"NDIMB", 8},
        {"SA", 1},
        {"SB", 1},
        {"STRM", 0},
        {"STRN", 0},
        {"VWM", 1},
        {"VWN", 1}}},
      {"XgemmDirect",
       Effect::kSmallTile,
       {"WGD", "WGD", "WGD", "MDIMCD", "NDIMCD"},
       {{"KWID", 2}, {"MDIMAD", 8}, {"NDIMBD", 8}, {"PADA", 1}, {"PADB", 1}, {"VWMD", 1}, {"VWND", 1}}},
      {"Xconvgemm",
       Effect::kNone,
       {},
       {{"KWID", 2},
        {"MDIMAD", 8},
        {"MDIMCD", 8},
        {"NDIMBD", 8},
        {"NDIMCD", 8},
        {"PADA", 1},
        {"PADB", 1},
        {"VWMD", 1},
        {"VWND", 1},
        {"WGD", 32}}},
      {"GemmRoutine", Effect::kLargeSide, {"XGEMM_MIN_INDIRECT_SIZE"}, {}},
      {"TrsvRoutine", Effect::kNone, {}, {{"TRSV_BLOCK_SIZE", 32}}},
      {"Copy", Effect::kGroupSize, {"COPY_DIMX", "COPY_DIMY"}, {{"COPY_VW", 1}, {"COPY_WPT", 1}}, Tunable::kCopy},
      {"Pad", Effect::kGroupSize, {"PAD_DIMX", "PAD_DIMY"}, {{"PAD_WPTX", 1}, {"PAD_WPTY", 1}}, Tunable::kCopy},
      {"Transpose",
       Effect::kGroupSize,
       {"TRA_DIM", "TRA_DIM"},
       {{"TRA_PAD", 1}, {"TRA_SHUFFLE", 0}, {"TRA_WPT", 1}},
       Tunable::kTranspose},
      {"Padtranspose",
       Effect::kGroupSize,
       {"PADTRA_TILE", "PADTRA_TILE"},
       {{"PADTRA_PAD", 1}, {"PADTRA_WPT", 1}},
       Tunable::kTranspose},
      {"Invert",
       Effect::kGroupSize,
       {"TMMWGSX", "TMMWGSY"},
       {{"INTERNAL_BLOCK_SIZE", 16}, {"LOCALPAD", 0}},
       Tunable::kTriangleBlock},
      {"Xaxpy", Effect::kGroupSize, {"WGS"}, {{"VW", 1}, {"WPT", 1}}, Tunable::kMap},
      {"Xdot", Effect::kGroupSize, {"WGS1"}, {{"WGS2", 64}}, Tunable::kReduce},
      {"Xger", Effect::kGroupSize, {"WGS1", "WGS2"}, {{"WPT", 1}}, Tunable::kRankUpdate},
      {"Xgemv", Effect::kGroupSize, {"WGS1"}, {{"WPT1", 1}}, Tunable::kMatvec},
      {"XgemvFast", Effect::kNone, {}, {{"VW2", 1}, {"WGS2", 64}, {"WPT2", 1}}},
      {"XgemvFastRot", Effect::kNone, {}, {{"VW3", 1}, {"WGS3", 32}, {"WPT3", 8}}},
  };
  std::string names;
  for (const NamedKernel& kernel : *kKernels) {
    if (name == kernel.name) return kernel;
    names.append(" ").append(kernel.name);
  }
  Fail(StatusCode::kDatabaseError, "kernel_name is \"%s\"; it must be one of:%s", name.c_str(), names.c_str());
}

// Where a name stands for several values, the first counts.
Parameters SetWith(const NamedKernel& kernel, const std::vector<size_t>& values) {
  Parameters set = kernel.kept;
  for (size_t i = 0; i < kernel.applied.size(); ++i) set.emplace(kernel.applied[i], values.at(i));
  return set;
}

// A power of two, as one factor or as two that are nearly equal.
Parameters SetWithGroupSize(const NamedKernel& kernel, size_t size) {
  size_t first = size;
  while (kernel.applied.size() == 2 && first * first > 2 * size) first /= 2;
  return SetWith(kernel, {first, size / first});
}

Parameters SetWithTile(const NamedKernel& kernel, const TileRequest& tile) {
  return SetWith(kernel, {tile.m, tile.n, tile.k, tile.grid_m, tile.grid_n});
}

Parameters Defaults(const DeviceInfo& device, Element element, const NamedKernel& kernel) {
  switch (kernel.effect) {
    case Effect::kGroupSize: return SetWithGroupSize(kernel, PlainGroupSize(device));
    case Effect::kLargeTile: return SetWithTile(kernel, UsualLargeTile(device, element));
    case Effect::kSmallTile: return SetWithTile(kernel, UsualSmallTile(device, element));
    default: return SetWith(kernel, {static_cast<size_t>(Overrides().large_side)});
  }
}

// 0 if the kernels do not run with it.
int GroupSizeOf(const DeviceInfo& device, const NamedKernel& kernel, const Parameters& set) {
  double product = 1;
  for (const char* name : kernel.applied) product *= static_cast<double>(set.at(name));
  for (int size = kLeastGroupSize; size <= PlainGroupSize(device); size *= 2) {
    if (size == product) return size;
  }
  return 0;
}

// None for the defaults, which stand for the planner's choice among its tiles.
GemmTiles TileOf(const DeviceInfo& device, Element element, const NamedKernel& kernel, const Parameters& set) {
  const Parameters defaults = Defaults(device, element, kernel);
  const auto is_default = [&](const char* name) { return set.at(name) == defaults.at(name); };
  if (std::all_of(kernel.applied.begin(), kernel.applied.end(), is_default)) return {};
  const auto field = [&](size_t i) { return set.at(kernel.applied.at(i)); };
  const std::optional<GemmTile> tile = HonourTile({field(0), field(1), field(2), field(3), field(4)}, device, element);
  return tile ? GemmTiles{*tile} : GemmTiles{};
}

void Apply(const DeviceInfo& device, Element element, const NamedKernel& kernel, const Parameters& set,
           Overrides& overrides) {
  switch (kernel.effect) {
    case Effect::kNone: break;
    case Effect::kGroupSize:
      overrides.group_sizes.at(static_cast<size_t>(kernel.tunable)) = GroupSizeOf(device, kernel, set);
      break;
    case Effect::kLargeTile: overrides.large_tile = TileOf(device, element, kernel, set); break;
    case Effect::kSmallTile: overrides.small_tile = TileOf(device, element, kernel, set); break;
    case Effect::kLargeSide: overrides.large_side = static_cast<double>(set.at(kernel.applied.front())); break;
  }
}

struct AdoptedSets {
  std::mutex mutex;
  std::map<std::tuple<std::string, Element, const NamedKernel*>, Parameters> sets;
};

AdoptedSets& Adopted() {
  static auto* adopted = new AdoptedSets;
  return *adopted;
}

}  // namespace

Parameters CurrentSet(const DeviceInfo& device, Element element, const std::string& kernel) {
  const NamedKernel& named = KernelNamed(kernel);
  const std::lock_guard lock(Adopted().mutex);
  const auto known = Adopted().sets.find({device.name, element, &named});
  return known != Adopted().sets.end() ? known->second : Defaults(device, element, named);
}

void AdoptSet(const DeviceInfo& device, Element element, const std::string& kernel, const Parameters& given) {
  const NamedKernel& named = KernelNamed(kernel);
  Parameters set = Defaults(device, element, named);
  for (auto& [name, value] : set) {
    if (given.count(name) != 0) {
      value = given.at(name);
    } else if (name != "GEMMK" && name != "KREG") {  // Older clients do not know these two.
      Fail(StatusCode::kMissingOverrideParameter, "the parameters lack %s, which %s needs", name.c_str(), named.name);
    }
  }
  const std::lock_guard lock(Adopted().mutex);
  const std::shared_ptr<const Overrides> before = OverridesFor(device, element);
  Overrides overrides = before ? *before : Overrides();
  Apply(device, element, named, set, overrides);
  Adopted().sets[{device.name, element, &named}] = std::move(set);
  SetOverrides(device, element, std::move(overrides));
}

std::vector<Parameters> SetsToTry(const DeviceInfo& device, Element element, const std::string& kernel) {
  const NamedKernel& named = KernelNamed(kernel);
  std::vector<Parameters> sets = {Defaults(device, element, named)};
  const auto add = [&](const Parameters& set) {
    if (std::find(sets.begin(), sets.end(), set) == sets.end()) sets.push_back(set);
  };
  if (named.effect == Effect::kGroupSize) {
    for (int size = kLeastGroupSize; size < PlainGroupSize(device); size *= 2) {
      const Parameters set = SetWithGroupSize(named, size);
      if (GroupSizeOf(device, named, set) == size) add(set);
    }
  } else {
    for (const TileRequest& tile : TilesToTry(device, element)) {
      if (named.effect == Effect::kLargeTile || tile.m == tile.n) add(SetWithTile(named, tile));
    }
  }
  // CLBlast's clients expect one search to give the sets of all three Gemv kernels.
  if (kernel == "Xgemv") {
    for (Parameters& set : sets) {
      set.merge(CurrentSet(device, element, "XgemvFast"));
      set.merge(CurrentSet(device, element, "XgemvFastRot"));
    }
  }
  return sets;
}

Overrides OverridesToTime(const DeviceInfo& device, Element element, const std::string& kernel, const Parameters& set) {
  const NamedKernel& named = KernelNamed(kernel);
  Overrides overrides;
  overrides.large_side = named.effect == Effect::kLargeTile ? 0 : std::numeric_limits<double>::infinity();
  Apply(device, element, named, set, overrides);
  return overrides;
}

std::string DescribeSet(const std::string& kernel, const Parameters& set) {
  std::vector<const char*> names = KernelNamed(kernel).applied;
  names.erase(std::unique(names.begin(), names.end(), std::equal_to<std::string_view>()), names.end());
  std::string text;
  for (const char* name : names)
    text.append(text.empty() ? "" : " ").append(name).append("=").append(std::to_string(set.at(name)));
  return text;
}

}  // namespace twinblast
