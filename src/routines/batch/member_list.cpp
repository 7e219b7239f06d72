#include "routines/batch/member_list.hpp"

#include <utility>

namespace twinblast::TWINBLAST_BACKEND {

Index MemberList::Append(const Positions& positions, Index count, Element element) {
  const Index start = std::exchange(size_, size_ + count);
  if (positions.AreOnDevice()) {
    const Index unit = positions.are_addresses ? SizeOf(element) : 1;
    device_columns_.push_back({{positions.first, count, start, unit}, positions.array});
  } else {
    host_entries_.resize(start);
    host_entries_.insert(host_entries_.end(), positions.offsets.begin(), positions.offsets.end());
  }
  return start;
}

Scratch MemberList::Assemble(Queue& queue) {
  const Index bytes = size_ * Index{sizeof(Index)};
  if (!host_entries_.empty()) host_entries_.resize(size_);
  Scratch list = host_entries_.empty() ? queue.Borrow(bytes) : queue.Upload(host_entries_.data(), bytes);
  const KernelSpec spec("kernels/batch/make_list.cl", "MakeList", Element::kFloat, PlainGroupSize(queue.device()));
  constexpr std::size_t kColumnsAtOnce = 3;
  device_columns_.resize(RoundUp(static_cast<Index>(device_columns_.size()), kColumnsAtOnce));
  queue.IntoScratch([&] {
    for (std::size_t first = 0; first < device_columns_.size(); first += kColumnsAtOnce) {
      const DeviceColumn* at = &device_columns_[first];
      queue.Launch(spec, CeilDiv(batch_, spec.group_size()),
                   {at[0].column, at[0].array, at[1].column, at[1].array, at[2].column, at[2].array, list.buffer()});
    }
  });
  return list;
}

}  // namespace twinblast::TWINBLAST_BACKEND
