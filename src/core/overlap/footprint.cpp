#include "core/overlap/footprint.hpp"

#include <utility>

#include "core/overlap/bounded_sum.hpp"
#include "core/overlap/listed.hpp"

namespace twinblast {
namespace {

// Whether the bytes from the first to the last of one footprint meet those of the other.
bool BoundsMeet(const Footprint& a, const Footprint& b) {
  const auto bounds = [](const Footprint& of) {
    std::pair<Index, Index> elements = {0, of.Span()};
    if (of.offsets != nullptr) {
      const auto [lowest, highest] = std::minmax_element(of.offsets->begin(), of.offsets->end());
      elements = {*lowest, *highest + of.MemberSpan()};
    }
    return std::pair(of.start + elements.first * of.element_bytes, of.start + elements.second * of.element_bytes);
  };
  const auto [a_begin, a_end] = bounds(a);
  const auto [b_begin, b_end] = bounds(b);
  return a_begin < b_end && b_begin < a_end;
}

// Some consecutive lines of each member.
struct Strip {
  const Footprint* of;
  Index first;
  Index count;
};

// Runs of one width at equal steps that cover a strip. All but `is_tight` counts bytes.
struct Hull {
  Index start;
  Index width;
  Index step;
  bool is_tight;
};

// The narrower of the rectangle around the strip and the band around it.
Hull HullOf(const Strip& strip) {
  const Footprint& of = *strip.of;
  const Index last = strip.first + strip.count - 1;
  const auto hull = [&](Index slope) {
    const Index drop = slope * (strip.count - 1);
    const auto [begin, late_begin] = std::minmax({of.FirstIn(strip.first), of.FirstIn(last) - drop});
    const auto [early_end, end] = std::minmax({of.EndIn(strip.first), of.EndIn(last) - drop});
    return Hull{of.start + (strip.first * of.ld + begin) * of.element_bytes, (end - begin) * of.element_bytes,
                (of.ld + slope) * of.element_bytes, begin == late_begin && early_end == end};
  };
  const Hull rectangle = hull(0);
  if (rectangle.is_tight) return rectangle;
  const Hull band = hull(1);
  return band.width < rectangle.width ? band : rectangle;
}

// A triangle, or the corner of a band, is halved for as long as its hull meets the other's and is not tight.
bool StripsOverlap(const Strip& a, const Strip& b) {  // NOLINT(misc-no-recursion)
  const Hull around_a = HullOf(a);
  const Hull around_b = HullOf(b);
  const Index distance = around_b.start - around_a.start;
  BoundedSum sum(distance - around_a.width + 1, distance + around_b.width - 1);
  sum.Add(around_a.step, a.count).Add(a.of->stride * a.of->element_bytes, a.of->members);
  sum.Add(-around_b.step, b.count).Add(-b.of->stride * b.of->element_bytes, b.of->members);
  sum.Add(a.of->group_stride * a.of->element_bytes, a.of->groups);
  sum.Add(-b.of->group_stride * b.of->element_bytes, b.of->groups);
  if (!sum.CanFallInWindow()) return false;
  if (around_a.is_tight && around_b.is_tight) return true;
  if (around_a.is_tight || (!around_b.is_tight && b.count > a.count)) return StripsOverlap(b, a);
  const Index half = a.count / 2;
  return StripsOverlap({a.of, a.first, half}, b) || StripsOverlap({a.of, a.first + half, a.count - half}, b);
}

Footprint MemberAt(Footprint batch, Index offset) {
  batch.start += offset * batch.element_bytes;
  batch.members = batch.groups = 1;
  batch.offsets = nullptr;
  return batch;
}

}  // namespace

bool OverlapInOneSpace(const Footprint& a, const Footprint& b) {  // NOLINT(misc-no-recursion)
  if (a.IsEmpty() || b.IsEmpty() || !BoundsMeet(a, b)) return false;
  if (a.offsets == nullptr && b.offsets == nullptr) return StripsOverlap({&a, 0, a.lines}, {&b, 0, b.lines});
  if (a.offsets != nullptr && b.offsets != nullptr) return ListsOverlap(a, b);
  const auto [listed, other] = a.offsets != nullptr ? std::pair(&a, &b) : std::pair(&b, &a);
  for (const Index offset : *listed->offsets) {  // NOLINT(readability-use-anyofallof)
    if (Overlap(MemberAt(*listed, offset), *other)) return true;
  }
  return false;
}

bool MembersOverlap(const Footprint& batch) {
  if (batch.IsEmpty()) return false;
  if (batch.offsets != nullptr) return ListedMembersOverlap(batch);
  Footprint later_members = MemberAt(batch, batch.stride);
  later_members.members = batch.members - 1;
  if (Overlap(MemberAt(batch, 0), later_members)) return true;
  if (batch.groups == 1) return false;
  Footprint first_group = batch;
  first_group.groups = 1;
  Footprint later_groups = batch;
  later_groups.start += batch.group_stride * batch.element_bytes;
  --later_groups.groups;
  return Overlap(first_group, later_groups);
}

}  // namespace twinblast
