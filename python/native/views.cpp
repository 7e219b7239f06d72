#include "native/views.hpp"

#include <algorithm>
#include <optional>

namespace twinblast::python {
namespace {

// The leading dimension, if the lines of the matrix can run along `along`, which is -1 or -2.
std::optional<Index> LeadingDimension(const Array& array, Index along) {
  const Index across = -3 - along;
  const Index length = array.size(along);
  if (array.IsEmpty()) return length;
  if (length > 1 && array.stride(along) != 1) return std::nullopt;
  const Index ld = array.size(across) == 1 ? length : array.stride(across);
  return ld >= length || ld == 0 ? std::optional(ld) : std::nullopt;
}

struct Level {
  Index count, stride;
};

// The batch of the axes before the last `core`. It moves `offset` to the lowest member where that is not the first.
CLBlastMembers MembersOf(const Array& array, Index core, std::ptrdiff_t& offset, Offsets& offsets) {
  // From the innermost, with axes joined where one continues the other.
  std::vector<Level> levels;
  for (Index axis = -core - 1; axis >= -array.ndim(); --axis) {
    if (array.size(axis) == 1) continue;
    const Index stride = array.IsEmpty() ? 1 : array.stride(axis);
    if (!levels.empty() && (array.IsEmpty() || stride == levels.back().count * levels.back().stride)) {
      levels.back().count *= array.size(axis);
    } else {
      levels.push_back({array.size(axis), stride});
    }
  }
  CLBlastMembers members = {};
  if (levels.empty()) return members;
  if (levels.size() <= 2 && levels.front().stride >= 0 && levels.back().stride >= 0) {
    members.batching = CLBlastBatchingStride;
    members.count = levels.front().count;
    members.stride = levels.front().stride;
    members.nested = levels.size() == 2;
    members.outer_count = levels.back().count;
    members.outer_stride = members.nested ? levels.back().stride : 0;
    return members;
  }
  Index lowest = 0;
  for (const auto [count, stride] : levels) lowest += std::min<Index>(0, (count - 1) * stride);
  offset += lowest;
  std::vector<size_t>& list = offsets.emplace_front(1, -lowest);
  for (const auto [count, stride] : levels) {
    const size_t inner = list.size();
    for (size_t member = inner; member < inner * count; ++member) list.push_back(list[member - inner] + stride);
  }
  members.batching = CLBlastBatchingHostOffsets;
  members.count = list.size();
  members.positions = list.data();
  return members;
}

}  // namespace

bool Fits(const Array& array, Form form, bool is_output) {
  if (array.IsEmpty()) return true;
  for (Index axis = 0; axis < array.ndim(); ++axis) {
    if (is_output && array.shape[axis] > 1 && array.strides[axis] == 0) return false;
  }
  if (!array.is_plain) return false;
  switch (form) {
    case Form::kVector: return true;
    case Form::kLine: return array.stride(-1) >= 0;
    case Form::kMatrix: return LeadingDimension(array, -1) || LeadingDimension(array, -2);
    default: return array.ndim() == 1 ? array.size(-1) == 1 || array.stride(-1) == 1 : LeadingDimension(array, -1) > 0;
  }
}

CLBlastVectorBatch VectorsOf(const Array& array, Offsets& offsets) {
  CLBlastVector vector = CLBlastVectorOf(static_cast<CLBlastType>(array.element), array.memory, array.size(-1));
  vector.offset = array.offset;
  vector.may_repeat = true;
  if (vector.size > 1) vector.increment = array.stride(-1);
  const CLBlastMembers members = MembersOf(array, 1, vector.offset, offsets);
  return {vector, members};
}

CLBlastMatrixBatch MatricesOf(const Array& array, Offsets& offsets) {
  const std::optional<Index> by_rows = LeadingDimension(array, -1);
  CLBlastMatrix matrix = CLBlastMatrixOf(static_cast<CLBlastType>(array.element), array.memory, array.size(-2),
                                         array.size(-1), by_rows ? CLBlastLayoutRowMajor : CLBlastLayoutColMajor);
  matrix.offset = array.offset;
  matrix.may_repeat = true;
  matrix.ld = by_rows ? *by_rows : LeadingDimension(array, -2).value();
  const CLBlastMembers members = MembersOf(array, 2, matrix.offset, offsets);
  return {matrix, members};
}

}  // namespace twinblast::python
