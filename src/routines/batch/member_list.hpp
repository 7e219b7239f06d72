// Tells one launch where the members of its operands lie. Those that are not evenly spaced go into a list in scratch.
#pragma once

#include <vector>

#include "routines/views.hpp"

namespace twinblast {
#include "kernels/batch/placement.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {

class MemberList {
 public:
  // The list starts with `head`, which is the kernel's own business.
  explicit MemberList(Index batch, std::vector<Index> head = {})
      : batch_(batch), size_(static_cast<Index>(head.size())), host_entries_(std::move(head)) {}

  template <typename View>
  Placement Place(const View& view, Index offset, Index ld) {
    const Spacing& spacing = view.spacing;
    const Index inner = spacing.inner != 0 ? spacing.inner : batch_;
    has_two_levels_ = has_two_levels_ || spacing.inner != 0;
    const Index list = spacing.positions != nullptr ? Append(*spacing.positions, inner, view.element) : -1;
    return {offset, ld, spacing.stride, inner, spacing.outer_stride, list};
  }
  Placement Place(const Matrix& matrix) { return Place(matrix, matrix.offset, matrix.ld); }

  bool IsEmpty() const { return size_ == 0; }

  // Adds the macro of kernels/batch/member.cl.
  KernelSpec& Define(KernelSpec& spec) const { return has_two_levels_ ? spec.Define("TWO_LEVELS", 1) : spec; }

  // Puts the list on the device, once all operands have been placed.
  Scratch Make(Queue& queue) { return IsEmpty() ? Scratch() : Assemble(queue); }

 private:
  struct DeviceColumn {
    ListColumn column;
    Buffer array;
  };

  Index Append(const Positions& positions, Index count, Element element);
  Scratch Assemble(Queue& queue);

  Index batch_;
  Index size_;
  std::vector<Index> host_entries_;  // With gaps for the columns that the device fills in.
  std::vector<DeviceColumn> device_columns_;
  bool has_two_levels_ = false;
};

}  // namespace twinblast::TWINBLAST_BACKEND
