// The test of overlap against a comparison of every byte. It needs no device.
#include <chrono>
#include <iterator>
#include <set>
#include <sstream>

#include "core/overlap/bounded_sum.hpp"
#include "core/overlap/footprint.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

Index Any(support::Random& random, Index low, Index high) {
  return low + static_cast<Index>(random.Between(0, high - low));
}

// `offsets` serves if the result is a listed batch. Half of all footprints have the leading dimension `common_ld`.
Footprint AnyFootprint(support::Random& random, Index common_ld, std::vector<Index>& offsets) {
  Footprint any = {nullptr, 0, random.Pick({4, 4, 4, 4, 1, 8}), Any(random, 1, random.Pick({1, 3, 9})),
                   Any(random, 1, 9)};
  any.start = Any(random, 0, 60) * any.element_bytes;
  any.ld = random.Pick({common_ld, Any(random, 0, 40)});
  any.members = random.Pick({Index{1}, Any(random, 2, 5)});
  if (Any(random, 0, 2) == 0) {
    offsets.resize(any.members);
    for (Index& offset : offsets) offset = Any(random, 0, 150);
    any.offsets = &offsets;
    return any;
  }
  any.stride = Any(random, 0, 120);
  any.below = random.Pick({any.below, Index{0}, Any(random, 0, 4)});
  any.above = random.Pick({any.above, Index{0}, Any(random, 0, 4)});
  any.lines = std::min(any.lines, any.length + any.above);
  return any;
}

std::set<Index> BytesOf(const Footprint& of, Index first_member, Index end_member) {
  std::set<Index> bytes;
  for (Index member = first_member; member < end_member; ++member) {
    const Index offset = of.offsets != nullptr ? of.offsets->at(member) : member * of.stride;
    for (Index j = 0; j < of.lines; ++j) {
      for (Index i = std::max<Index>(j - of.above, 0); i < of.length && i - j <= of.below; ++i) {
        const Index first = of.start + (offset + i + j * of.ld) * of.element_bytes;
        for (Index byte = 0; byte < of.element_bytes; ++byte) bytes.insert(first + byte);
      }
    }
  }
  return bytes;
}

bool Share(const std::set<Index>& a, const std::set<Index>& b) {
  return std::any_of(a.begin(), a.end(), [&](Index byte) { return b.count(byte) > 0; });
}

std::string Text(const Footprint& of) {
  std::ostringstream text;
  for (const Index field :
       {of.start, of.element_bytes, of.length, of.lines, of.ld, of.below, of.above, of.members, of.stride}) {
    text << field << ' ';
  }
  if (of.offsets != nullptr)
    std::copy(of.offsets->begin(), of.offsets->end(), std::ostream_iterator<Index>(text << "at ", " "));
  return text.str();
}

TEST_CASE("Footprints overlap exactly if they share a byte") {
  support::Random random(1);
  const int rounds = RandomRounds() * 300;
  int shared = 0;
  for (int round = 0; round < rounds; ++round) {
    std::array<std::vector<Index>, 2> offsets;
    const Index ld = Any(random, 1, 30);
    const Footprint a = AnyFootprint(random, ld, offsets[0]);
    const Footprint b = AnyFootprint(random, ld, offsets[1]);
    const bool expected = Share(BytesOf(a, 0, a.members), BytesOf(b, 0, b.members));
    if (Overlap(a, b) != expected || Overlap(b, a) != expected) FAIL(Text(a) << "and " << Text(b));
    bool members_share = false;
    for (Index member = 1; member < a.members; ++member) {
      members_share |= Share(BytesOf(a, 0, member), BytesOf(a, member, member + 1));
    }
    if (MembersOverlap(a) != members_share) FAIL("the members of " << Text(a));
    shared += static_cast<int>(expected);
  }
  CHECK(shared > rounds / 4);
  CHECK(shared < rounds * 3 / 4);
}

TEST_CASE("A sum of two large steps is found in a window exactly if it lies there") {
  support::Random random(2);
  for (int round = 0; round < RandomRounds() * 10; ++round) {
    const std::array steps = {Any(random, 1, Index{1} << 50), Any(random, 1, Index{1} << 50)};
    const Index sum = Any(random, 0, 199) * steps[0] - Any(random, 0, 299) * steps[1];
    const Index low = sum + Any(random, -8, 1);
    bool expected = false;
    for (Index k = 0; k < 300; ++k) {
      const Index rest = low + k * steps[1];
      const Index multiple = CeilDiv(std::max<Index>(rest, 0), steps[0]);
      expected |= multiple < 200 && multiple * steps[0] <= rest + 3;
    }
    REQUIRE(BoundedSum(low, low + 3).Add(steps[0], 200).Add(-steps[1], 300).CanFallInWindow() == expected);
  }
}

// Any of these would take minutes if the time grew with the lines, or with the square of the members.
TEST_CASE("Huge footprints that interleave are told apart at once") {
  const auto started = std::chrono::steady_clock::now();
  constexpr Index kSide = Index{1} << 28;
  const Footprint diagonal = {nullptr, 0, 4, 1, kSide, kSide + 1};
  for (Index row = 1; row < 1000; ++row) {
    REQUIRE(!Overlap(diagonal, {nullptr, 4 * (kSide - row), 4, 1, kSide - row, kSide}));
    REQUIRE(Overlap(diagonal, {nullptr, 4 * (kSide - row), 4, 1, kSide - row + 1, kSide}));
  }
  const Footprint lower = {nullptr, 0, 4, kSide, kSide, kSide, kSide, 0};
  const Footprint corner = {nullptr, 4 * (kSide / 3 * kSide), 4, kSide / 3, kSide / 2, kSide};
  CHECK(!Overlap(lower, corner));
  CHECK(Overlap(lower, {nullptr, corner.start + 4, 4, corner.length, corner.lines, kSide}));

  // The even and the odd rows of a matrix, as two lists.
  std::vector<Index> rows(100000);
  std::generate(rows.begin(), rows.end(), [next = Index{0}]() mutable { return next++ * 7919 % 100000 * 2; });
  Footprint even = {nullptr, 0, 4, 1, 1 << 20, 200000};
  even.members = static_cast<Index>(rows.size());
  even.offsets = &rows;
  Footprint odd = even;
  odd.start = 4;
  CHECK(!MembersOverlap(even));
  CHECK(!Overlap(even, odd));
  CHECK(std::chrono::steady_clock::now() - started < std::chrono::seconds(30));
}

}  // namespace
}  // namespace twinblast::test
