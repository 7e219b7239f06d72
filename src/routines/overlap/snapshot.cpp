#include "routines/overlap/snapshot.hpp"

#include <algorithm>

namespace twinblast {
#include "kernels/rearrange/snapshot_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// The elements that one work-item copies: enough to pay for the divisions that find them.
constexpr Index kGpuRun = 8;
constexpr Index kCpuRun = 256;

Index WidthOf(const SnapshotArguments& p) { return std::min(p.length, p.below + p.above + 1); }

// Makes each member one line.
void Flatten(SnapshotArguments& p, Index length, Index step) {
  p.length = p.below = length;
  p.step = step;
  p.lines = 1;
}

void Launch(Queue& queue, SnapshotArguments p, Index element_bytes, Buffer source, Buffer offsets, Buffer copy) {
  const DeviceInfo& device = queue.device();
  KernelSpec spec("kernels/rearrange/snapshot.cl", "Snapshot", Element::kFloat, PlainGroupSize(device));
  spec.Define("BYTES", element_bytes);
  while (!device.is_cpu && (1 << p.items_log2) < std::min<Index>(spec.group_size(), WidthOf(p))) ++p.items_log2;
  p.chunk = (device.is_cpu ? kCpuRun : kGpuRun) << p.items_log2;
  p.chunks = CeilDiv(WidthOf(p), p.chunk);
  const Index groups = CeilDiv(p.members * p.lines * p.chunks, spec.group_size() >> p.items_log2);
  queue.IntoScratch([&] { queue.Launch(spec, groups, {p, source, offsets, copy}); });
}

// Pads a count of elements to whole wide accesses, unless it is less than one.
Index Padded(Index count, Index element_bytes) {
  const Index wide = kWideBytes / element_bytes;
  return count < wide ? count : RoundUp(count, wide);
}

std::vector<Index> Distinct(std::vector<Index> offsets) {
  std::sort(offsets.begin(), offsets.end());
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  return offsets;
}

// The copy of each stored element once, before it is cut into chunks. `offsets` are the distinct ones of a list.
SnapshotArguments Gathering(Buffer buffer, const Footprint& source, const std::vector<Index>& offsets) {
  SnapshotArguments p{};
  p.listed = static_cast<int>(!offsets.empty());
  p.length = source.length;
  p.lines = source.ld == 0 && source.IsRectangle() ? 1 : source.lines;
  p.members = offsets.empty() ? (source.stride == 0 ? 1 : source.members) : static_cast<Index>(offsets.size());
  p.below = source.below;
  p.above = source.above;
  p.offset = (source.start - buffer.origin()) / source.element_bytes;
  p.step = 1;
  p.ld = source.ld;
  p.stride = source.stride;
  p.copy_ld = p.lines == 1 ? p.ld : Padded(WidthOf(p), source.element_bytes);
  p.copy_stride = Padded((p.lines - 1) * p.copy_ld + source.EndIn(p.lines - 1), source.element_bytes);
  if (p.length == 1) Flatten(p, p.lines, p.ld);
  return p;
}

}  // namespace

Snapshot TakeSnapshot(Queue& queue, Buffer buffer, const Footprint& source) {
  const bool listed = source.offsets != nullptr;
  std::vector<Index> offsets = listed ? *source.offsets : std::vector<Index>();
  const std::vector<Index> distinct = Distinct(offsets);
  const Index lowest = listed ? distinct.front() : 0;
  const Index span = listed ? distinct.back() - lowest + source.MemberSpan() : source.Span();
  const Index size = source.element_bytes;
  SnapshotArguments p = Gathering(buffer, source, distinct);

  if (span / p.members <= p.copy_stride) {
    Scratch memory = queue.Borrow(RoundUp(span * size, kWideBytes));
    Flatten(p, span, 1);
    p.offset += lowest;
    p.members = 1;
    p.listed = 0;
    Launch(queue, p, size, buffer, {}, memory.buffer());
    for (Index& offset : offsets) offset -= lowest;
    return {std::move(memory), source.ld, source.stride, std::move(offsets)};
  }

  Scratch memory = queue.Borrow(RoundUp(p.members * p.copy_stride * size, kWideBytes));
  const Scratch table = listed ? queue.Upload(distinct.data(), p.members * Index{sizeof(Index)}) : Scratch();
  Launch(queue, p, size, buffer, table.buffer(), memory.buffer());
  for (Index& offset : offsets) {
    offset = (std::lower_bound(distinct.begin(), distinct.end(), offset) - distinct.begin()) * p.copy_stride;
  }
  return {std::move(memory), p.copy_ld, source.stride == 0 ? 0 : p.copy_stride, std::move(offsets)};
}

}  // namespace twinblast::TWINBLAST_BACKEND
