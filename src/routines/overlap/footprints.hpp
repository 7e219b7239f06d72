// The bytes that views occupy. A view with no buffer occupies none.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <vector>

#include "core/overlap/footprint.hpp"
#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// The members of a batch: so many at the view's stride, or one at each of these offsets from the view's own.
struct BatchShape {
  BatchShape(Index strided = 1) : count(strided) {}  // NOLINT(google-explicit-constructor)
  BatchShape(std::vector<Index>& listed)             // NOLINT(google-explicit-constructor)
      : count(static_cast<Index>(listed.size())), offsets(&listed) {}

  Index count;
  std::vector<Index>* offsets = nullptr;
};

// One field of each entry of a list.
template <typename Entry>
std::vector<Index> OffsetsIn(const std::vector<Entry>& list, Index Entry::*field) {
  std::vector<Index> offsets(list.size());
  std::transform(list.begin(), list.end(), offsets.begin(), std::mem_fn(field));
  return offsets;
}

// It has no buffer if the scalar comes from the host.
inline Vector PlaceOf(const Scalar& scalar) { return {scalar.stored(), scalar.buffer<Buffer>(), scalar.offset(), 1}; }

inline Footprint FootprintOf(Buffer buffer, Index bytes) { return {buffer.space(), buffer.origin(), 1, bytes}; }

// `length` adjacent elements from the view's offset, in each member.
template <typename View>
Footprint RunsOf(const View& view, Index length, BatchShape members) {
  const Index size = SizeOf(view.element);
  Footprint runs = {view.buffer.space(), view.buffer.origin() + view.offset * size, size,
                    view.buffer.IsNull() ? 0 : length};
  runs.members = members.count;
  runs.stride = members.offsets != nullptr ? 0 : view.stride;
  runs.offsets = members.offsets;
  return runs;
}

// Each element is a line, from the lowest up.
inline Footprint FootprintOf(const Vector& vector, BatchShape members = {}) {
  Footprint footprint = RunsOf(vector, 1, members);
  footprint.lines = footprint.above = vector.size;
  footprint.ld = std::abs(vector.step);
  if (vector.step < 0) footprint.start += (vector.size - 1) * vector.step * footprint.element_bytes;
  return footprint;
}

// With the places of a unit diagonal.
inline Footprint StorageOf(const Matrix& matrix, BatchShape members = {}) {
  Footprint footprint =
      RunsOf(matrix, matrix.packed ? matrix.rows * (matrix.rows + 1) / 2 : matrix.LineLength(), members);
  if (matrix.packed) return footprint;
  footprint.below = std::min(matrix.row_major ? matrix.above : matrix.below, footprint.length);
  footprint.above = std::min(matrix.row_major ? matrix.below : matrix.above, matrix.LineCount());
  footprint.lines = std::min(matrix.LineCount(), footprint.length + footprint.above);
  footprint.ld = footprint.lines == 1 ? 0 : matrix.ld;
  return footprint;
}

// A unit diagonal is left out, unless the storage is packed.
inline Footprint FootprintOf(const Matrix& matrix, BatchShape members = {}) {
  Footprint footprint = StorageOf(matrix, members);
  if (matrix.structure != Structure::kUnitDiagonal || matrix.packed) return footprint;
  // What remains is a triangle with one line less, which starts an element or a line later.
  const bool runs_down = footprint.above == 0;
  footprint.start += (runs_down ? 1 : footprint.ld) * footprint.element_bytes;
  Index& diagonals = runs_down ? footprint.below : footprint.above;
  footprint.length = footprint.lines = diagonals == 0 ? 0 : footprint.length - 1;
  --diagonals;
  return footprint;
}

template <typename View>
bool StartTogether(const View& a, const View& b) {
  const Footprint first = RunsOf(a, 1, {});
  const Footprint second = RunsOf(b, 1, {});
  return first.space == second.space && first.start == second.start && first.element_bytes == second.element_bytes;
}

// Whether each element of one view is the same element of the other, for views of one shape.
inline bool Coincide(const Vector& x, const Vector& y) { return StartTogether(x, y) && x.step == y.step; }
inline bool Coincide(const Matrix& a, const Matrix& b) {
  return StartTogether(a, b) && (a.rows == 1 || a.RowStep() == b.RowStep()) &&
         (a.columns == 1 || a.ColumnStep() == b.ColumnStep());
}

}  // namespace twinblast::TWINBLAST_BACKEND
