#include "tuner/stopwatch.hpp"

#include <cmath>
#include <mutex>

#include "cases/handle_calls.hpp"
#include "cases/timing.hpp"
#include "core/compile/compiler_threads.hpp"
#include "core/error.hpp"
#include "core/statistics.hpp"
#include "support/describe.hpp"

namespace twinblast::tuner {
namespace {

using clblast::Transpose;
using support::Number;

// A prime, so that no two lines of a matrix are alike. B starts further on in it than A.
constexpr size_t kPeriod = 250'007;
constexpr size_t kShiftOfB = kPeriod / 3;

std::array<benchmark::Extent, 3> ExtentsOf(const Case& product) {
  const benchmark::Shape problem = ShapeOf(product);
  return {problem.a, problem.b, problem.c};
}

}  // namespace

GemmProblem ProblemFor(const Case& product) {
  const Element element = ElementLettered(Letter(product.type));
  const auto extents = ExtentsOf(product);
  const auto operand = [&](const benchmark::Extent& extent, bool k_major) {
    const size_t steps = product.offset | extent.ld;
    return GemmProblem::Input{element, k_major, steps * SizeOf(element) % kWideBytes == 0, product.batch == 1,
                              IsStaggered(element, static_cast<Index>(steps))};
  };
  const auto index = [](size_t size) { return static_cast<Index>(size); };
  GemmProblem problem =
      PlainProblem(element, index(product.m), index(product.n), index(product.k), index(product.batch));
  problem.a = operand(extents[0], product.a_transpose != Transpose::kNo);
  problem.b = operand(extents[1], product.b_transpose == Transpose::kNo);
  problem.d.aligned = operand(extents[2], false).aligned;
  problem.d.period = AlignmentPeriod(element, index(extents[2].ld));
  return problem;
}

GemmTile Pinned(const GemmProblem& problem, const GemmPlan& plan) {
  GemmTile tile = plan.tile;
  if (!tile.is_ranked()) {
    std::tie(tile.m, tile.n, tile.k) = std::tuple_cat(plan.blocks);
    return tile;
  }
  const auto small = [](Index size) { return static_cast<int>(size); };
  tile.pin = {{small(problem.m), small(problem.n), small(problem.k), small(problem.batch)},
              problem.a.k_major,
              problem.b.k_major,
              small(plan.splits)};
  return tile;
}

Stopwatch::Stopwatch(support::Device& device, const std::vector<Case>& products)
    : device_(device), compiling_(support::PrecompilerFor(device)), element_(ProblemFor(products.at(0)).element()) {
  const support::Type type = products[0].type;
  const size_t size = SizeOf(type);
  pattern_ = Decode(type, random_.Elements(type, kPeriod));
  for (size_t operand = 0; operand < 3; ++operand) {
    size_t elements = 0;
    for (const Case& c : products)
      elements = std::max(elements, c.offset + ExtentsOf(c).at(operand).elements() * c.batch);
    if (elements * size > device.facts().largest_array_bytes)
      throw std::runtime_error("an operand is too large for the device");
    const support::DeviceArray& array = arrays_.emplace_back(device, elements * size);
    std::vector<std::byte> block = Encode(type, pattern_);
    std::rotate(block.begin(), block.begin() + operand * kShiftOfB * size, block.end());
    benchmark::Fill(array, array.bytes(), block);
  }
}

Stopwatch::~Stopwatch() { OverrideGemmTiles(info(), element_, {}); }

std::optional<GemmPlan> Stopwatch::Plan(const Case& product, const GemmTiles& tiles, bool cuts_pieces) const {
  GemmLimits limits;
  limits.cuts_pieces = cuts_pieces;
  limits.forced = ForcedTier();
  try {
    return PlanGemm(ProblemFor(product), info(), tiles, limits);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Stopwatch::Compile(const std::set<KernelSpec>& kernels, const Continues& continues) const {
  std::mutex asking;
  const std::vector<KernelSpec> list(kernels.begin(), kernels.end());
  // One that fails does so again, with its reason, when it is measured.
  RunCompilerJobs(info(), list.size(), [&](size_t i) {
    if (const std::lock_guard lock(asking); !continues()) return;
    compiling_.compile(list[i]);
  });
}

std::function<void()> Stopwatch::Bind(const Case& product) {
  const auto extents = ExtentsOf(product);
  const auto operand = [&](size_t i) {
    return benchmark::Operand{arrays_[i], extents.at(i).ld, extents.at(i).elements()};
  };
  return benchmark::BindToHandle({product, operand(0), operand(1), operand(2)}, device_);
}

// Compares the last stretch of a column of C and two random ones, which are first spoilt.
bool Stopwatch::GivesRightResult(const Case& product) {
  Case c = product;
  c.beta = 0;
  const auto [a, b, result] = ExtentsOf(c);
  const size_t length = std::min<size_t>(c.m, 8);
  struct Stretch {
    size_t member, row, column, place;
  };
  std::array<Stretch, 3> stretches{};
  std::vector<std::byte> bytes = Encode(c.type, std::vector<Number>(length, NAN));
  for (Stretch& s : stretches) {
    const auto pick = [&](size_t last) { return &s == stretches.data() ? last : random_.Between(0, last); };
    s = {pick(c.batch - 1), pick(c.m - length), pick(c.n - 1), 0};
    s.place = (c.offset + s.member * result.elements() + s.column * result.ld + s.row) * SizeOf(c.type);
    arrays_[2].Write(s.place, bytes.data(), bytes.size());
  }
  Bind(c)();
  device_.Finish();
  const auto at = [&](size_t start, size_t ld, Transpose transpose, size_t row, size_t column) {
    const Number value =
        pattern_[(start + c.offset + (transpose == Transpose::kNo ? column * ld + row : row * ld + column)) % kPeriod];
    return transpose == Transpose::kConjugate ? std::conj(value) : value;
  };
  for (const Stretch& s : stretches) {
    arrays_[2].Read(s.place, bytes.data(), bytes.size());
    const std::vector<Number> found = Decode(c.type, bytes);
    for (size_t i = 0; i < length; ++i) {
      Number sum = 0;
      for (size_t k = 0; k < c.k; ++k) {
        sum += at(s.member * a.elements(), a.ld, c.a_transpose, s.row + i, k) *
               at(s.member * b.elements() + kShiftOfB, b.ld, c.b_transpose, k, s.column);
      }
      if (!(std::abs(found[i] - benchmark::kAlpha * sum) <= Tolerance(c, std::abs(sum)))) return false;
    }
  }
  return true;
}

double Stopwatch::Measure(const Case& product, const GemmPlan& plan) {
  const bool is_tiled = plan.method == GemmPlan::Method::kTiled;
  OverrideGemmTiles(
      info(), element_,
      Merged(ShippedTiles(info(), element_), is_tiled ? GemmTiles{Pinned(ProblemFor(product), plan)} : GemmTiles()));
  try {
    const Index refusals = kernels_refused;
    if (!GivesRightResult(product)) throw std::runtime_error("its result is wrong");
    if (kernels_refused != refusals || LastGemmTier() != plan.tile.tier)
      throw std::runtime_error("the device does not run it");
    return 1e9 * benchmark::WarmSeconds(device_, Bind(product), 3, info().is_cpu ? 0.02 : 0.0003);
  } catch (const std::runtime_error& error) {
    failure_ = error.what();
    return INFINITY;
  }
}

double Stopwatch::Nanoseconds(const Case& product, const GemmPlan& plan) {
  const GemmTile t = Pinned(ProblemFor(product), plan);
  const auto [entry, is_new] =
      known_.try_emplace({product.text,
                          {static_cast<Index>(t.tier), t.m, t.n, t.k, t.grid_m, t.grid_n, t.grid_k, t.stages,
                           t.resident, plan.splits, plan.a_copy.ld, plan.b_copy.ld}});
  if (is_new) entry->second = Measure(product, plan);
  return entry->second;
}

}  // namespace twinblast::tuner
