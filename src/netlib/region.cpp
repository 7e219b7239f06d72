#include "netlib/region.hpp"

#include <algorithm>
#include <cstring>

namespace twinblast::netlib {
namespace {

// Calls visit(on the host, offset in staging, bytes) for each run of the operand's elements in a part of the image.
template <typename Visit>
void ForEachRun(const Region& region, Index offset, Index count, const Visit& visit) {
  const Index pitch = region.pitch();
  const Index size = region.element_size;
  const Index from = offset / size;
  const Index to = (offset + count) / size;
  for (Index line = from / pitch; line * pitch < to; ++line) {
    const Index start = line * pitch;
    const Index first = std::max({Index{0}, region.first + line, from - start});
    const Index last = std::min({region.length, region.last + line, to - start});
    if (first >= last) continue;
    visit(region.host + (line * region.step + first) * size, (start + first - from) * size, (last - first) * size);
  }
}

}  // namespace

void Region::Pack(Index offset, Index count, std::byte* staging) const {
  ForEachRun(*this, offset, count,
             [&](std::byte* run, Index at, Index bytes) { std::memcpy(staging + at, run, bytes); });
}

void Region::Unpack(Index offset, Index count, const std::byte* staging) const {
  ForEachRun(*this, offset, count,
             [&](std::byte* run, Index at, Index bytes) { std::memcpy(run, staging + at, bytes); });
}

void Region::ForEachBlock(Index offset, Index count,
                          const std::function<void(Index, Index, Index, Index)>& visit) const {
  const Index to = (offset + count) / element_size;
  for (Index from = offset / element_size; from < to;) {
    const Index element = from % pitch();
    const Index whole_lines = element == 0 ? (to - from) / pitch() : 0;
    const Index taken = whole_lines > 0 ? whole_lines * pitch() : std::min(pitch() - element, to - from);
    const Index elements = std::min(taken, length - element);
    if (elements > 0) visit(element, elements, from / pitch(), std::max<Index>(whole_lines, 1));
    from += taken;
  }
}

HostBytes Region::Clone() const {
  HostBytes copy(new std::byte[span()]);
  ForEachRun(*this, 0, bytes(),
             [&](std::byte* run, Index, Index count) { std::memcpy(copy.get() + (run - host), run, count); });
  return copy;
}

}  // namespace twinblast::netlib
