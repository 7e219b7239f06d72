#include "core/overlap/listed.hpp"

#include <cstddef>
#include <set>
#include <utility>

namespace twinblast {
namespace {

// From `shift` past each of `starts`, which ascend, runs of `width` lie `step` apart until `span`. All count bytes. The
// step of a single run is 0.
struct Combs {
  const std::vector<Index>& starts;
  Index shift;
  Index width;
  Index step;
  Index span;
};

std::vector<Index> SortedStarts(const Footprint& batch) {
  std::vector<Index> starts = *batch.offsets;
  for (Index& start : starts) start = batch.start + start * batch.element_bytes;
  if (!std::is_sorted(starts.begin(), starts.end())) std::sort(starts.begin(), starts.end());
  return starts;
}

Combs CombsOf(const Footprint& batch, const std::vector<Index>& starts) {
  const Index span = batch.MemberSpan() * batch.element_bytes;
  if (batch.lines == 1 || batch.ld <= batch.length) return {starts, 0, span, 0, span};
  return {starts, 0, batch.length * batch.element_bytes, batch.ld * batch.element_bytes, span};
}

Combs Solid(const Combs& combs) { return {combs.starts, 0, combs.span, 0, combs.span}; }

Index Residue(Index value, Index modulus) { return (value % modulus + modulus) % modulus; }

// The steps are equal, or one is 0. Two such combs overlap exactly if their spans do and their runs do modulo the step.
// So for each comb of b, the sweep keeps the residues of the combs of a whose spans meet its own. If `same`, a is b,
// and only the earlier combs are kept.
bool Sweep(const Combs& a, const Combs& b, bool same) {
  const Index step = std::max(a.step, b.step);
  const Index window = a.width + b.width - 1;
  std::multiset<Index> residues;
  std::size_t oldest = 0;
  std::size_t next = 0;
  for (std::size_t member = 0; member < b.starts.size(); ++member) {
    const Index start = b.starts[member] + b.shift - a.shift;
    for (; oldest < a.starts.size() && a.starts[oldest] + a.span <= start; ++oldest) {
      if (oldest < next) residues.erase(residues.find(Residue(a.starts[oldest], step)));
    }
    const std::size_t end = same ? member : a.starts.size();
    for (next = std::max(next, oldest); next < end && a.starts[next] < start + b.span; ++next) {
      if (window >= step) return true;
      residues.insert(Residue(a.starts[next], step));
    }
    if (residues.empty()) continue;
    const Index from = Residue(start - a.width + 1, step);
    const auto above = residues.lower_bound(from);
    if ((above != residues.end() ? *above : *residues.begin() + step) - from < window) return true;
  }
  return false;
}

}  // namespace

bool ListsOverlap(const Footprint& a, const Footprint& b) {  // NOLINT(misc-no-recursion)
  if (a.lines > b.lines) return ListsOverlap(b, a);
  const std::vector<Index> a_starts = SortedStarts(a);
  const std::vector<Index> b_starts = SortedStarts(b);
  const Combs few = CombsOf(a, a_starts);
  const Combs many = CombsOf(b, b_starts);
  if (few.step == many.step || few.step == 0 || many.step == 0) return Sweep(few, many, false);
  if (!Sweep(Solid(few), Solid(many), false)) return false;
  for (Index line = 0; line < a.lines; ++line) {
    if (Sweep({a_starts, line * few.step, few.width, 0, few.width}, many, false)) return true;
  }
  return false;
}

bool ListedMembersOverlap(const Footprint& batch) {
  const std::vector<Index>& offsets = *batch.offsets;
  const auto crowd = [span = batch.MemberSpan()](Index first, Index next) { return next - first < span; };
  if (std::adjacent_find(offsets.begin(), offsets.end(), crowd) == offsets.end()) return false;
  const std::vector<Index> starts = SortedStarts(batch);
  return Sweep(CombsOf(batch, starts), CombsOf(batch, starts), true);
}

}  // namespace twinblast
