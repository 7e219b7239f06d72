// Batches of views. The operands of one call may be batches of different kinds.
#ifndef CLBLAST_BATCH_H_
#define CLBLAST_BATCH_H_

#include "views.h"

namespace clblast {

/// Several vectors or matrices of one shape. The functions below make one from the view of a member.
template <typename Member>
class Batch {
 public:
  using value_type = typename Member::value_type;
  using Operand = detail::BatchOf<std::decay_t<decltype(std::declval<Member>().operand())>>;

  template <typename Other, typename = std::enable_if_t<std::is_convertible_v<Other, Member>>>
  Batch(const Batch<Other>& other) : operand_(other.operand()) {}
  Batch(const Member& base, const CLBlastMembers& members) : operand_{base.operand(), members} {}
  const Operand& operand() const { return operand_; }

  std::size_t size() const { return operand_.members.count * operand_.members.outer_count; }
  /// The view that the batch was made from, and the stride of one that Strided made.
  Member base() const { return Member(operand_.base); }
  std::size_t stride() const { return operand_.members.stride; }

  /// For positions on the device: promises that each member starts at a multiple of 16 bytes, which is much faster.
  Batch Aligned() const {
    Batch promised = *this;
    promised.operand_.members.aligned = true;
    return promised;
  }

 private:
  Operand operand_;
};

/// A batch of batches, such as the heads of each sequence. Its members are those of the first, then of the second.
template <typename Member>
class NestedBatch : public Batch<Member> {
 public:
  using Batch<Member>::Batch;
  std::size_t inner_size() const { return this->operand().members.count; }
  std::size_t outer_stride() const { return this->operand().members.outer_stride; }
};

/// Members that start `stride` apart. A stride of 0 repeats an input.
template <typename Member, typename = decltype(std::declval<Member>().memory())>
Batch<Member> Strided(const Member& first, std::size_t stride, std::size_t count) {
  return {first, {CLBlastBatchingStride, false, false, count, stride, nullptr, 0, 1, 0}};
}

/// Batches of any kind that start `stride` apart. There is no third level.
template <typename Member>
NestedBatch<Member> Strided(const Batch<Member>& first, std::size_t stride, std::size_t count) {
  auto [base, members] = first.operand();
  detail::Require(base, members.outer_count == 1, "it is a batch with more than two levels");
  members.nested = true;
  members.outer_count = count;
  members.outer_stride = stride;
  return {Member(base), members};
}
template <typename Member>
void Strided(const NestedBatch<Member>& first, std::size_t stride, std::size_t count) = delete;

/// Members at these offsets from `base`. The host's array may be freed when the call returns.
template <typename Member, typename = decltype(std::declval<Member>().memory())>
Batch<Member> AtOffsets(const Member& base, const std::size_t* offsets, std::size_t count) {
  return {base, {CLBlastBatchingHostOffsets, false, false, count, 0, offsets, 0, 1, 0}};
}

/// The same with 64-bit offsets on the device, which cannot be checked.
template <typename Member, typename Backend, typename Offset,
          typename = std::enable_if_t<std::is_same_v<typename Member::backend_type, Backend>>>
Batch<Member> AtOffsets(const Member& base, const VectorView<Backend, Offset>& offsets) {
  static_assert(detail::kIsOneOf<Offset, std::int64_t, std::uint64_t>, "offsets have 64 bits");
  const CLBlastVector& array = offsets.operand();
  auto checked = base.operand();
  detail::Require(checked, array.fault == nullptr && array.increment == 1,
                  "its offsets are no vector of adjacent elements");
  return {Member(checked),
          {CLBlastBatchingDeviceOffsets, false, false, array.size, 0, array.memory, array.offset, 1, 0}};
}

/// Members like `shape`, whose own pointer is null, at the addresses in a device array. Those cannot be checked.
template <typename Member, typename = std::enable_if_t<std::is_same_v<typename Member::backend_type, Cuda>>>
Batch<Member> AtPointers(const Member& shape, typename Member::value_type* const* pointers, std::size_t count) {
  return {shape, {CLBlastBatchingPointers, false, false, count, 0, pointers, 0, 1, 0}};
}

}  // namespace clblast

#endif  // CLBLAST_BATCH_H_
