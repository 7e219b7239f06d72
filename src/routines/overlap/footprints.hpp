// The bytes that views occupy. A view with no buffer occupies none, nor one whose positions only the device knows.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/overlap/footprint.hpp"
#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// It has no buffer if the scalar comes from the host.
inline Vector PlaceOf(const Scalar& scalar) { return {scalar.stored(), scalar.buffer<Buffer>(), scalar.offset(), 1}; }

inline Footprint FootprintOf(Buffer buffer, Index bytes) { return {buffer.space(), buffer.origin(), 1, bytes}; }

// `length` adjacent elements from the view's offset, in each member.
template <typename View>
Footprint RunsOf(const View& view, Index length, Index batch) {
  const Index size = SizeOf(view.element);
  const Spacing& spacing = view.spacing;
  Footprint runs = {view.buffer.space(), view.buffer.origin() + view.offset * size, size,
                    view.buffer.IsNull() || spacing.IsOnDevice() ? 0 : length};
  runs.members = batch;
  runs.stride = spacing.stride;
  if (spacing.inner != 0) {
    runs.members = spacing.inner;
    runs.groups = batch / spacing.inner;
    runs.group_stride = spacing.outer_stride;
  }
  if (spacing.positions != nullptr && !spacing.IsOnDevice()) runs.offsets = &spacing.positions->offsets;
  return runs;
}

// Each element is a line, from the lowest up.
inline Footprint FootprintOf(const Vector& vector, Index batch = 1) {
  Footprint footprint = RunsOf(vector, 1, batch);
  footprint.lines = footprint.above = vector.size;
  footprint.ld = std::abs(vector.step);
  if (vector.step < 0) footprint.start += (vector.size - 1) * vector.step * footprint.element_bytes;
  return footprint;
}

// With the places of a unit diagonal.
inline Footprint StorageOf(const Matrix& matrix, Index batch = 1) {
  Footprint footprint =
      RunsOf(matrix, matrix.packed ? matrix.rows * (matrix.rows + 1) / 2 : matrix.LineLength(), batch);
  if (matrix.packed || footprint.length == 0) return footprint;
  footprint.below = std::min(matrix.row_major ? matrix.above : matrix.below, footprint.length);
  footprint.above = std::min(matrix.row_major ? matrix.below : matrix.above, matrix.LineCount());
  footprint.lines = std::min(matrix.LineCount(), footprint.length + footprint.above);
  footprint.ld = footprint.lines == 1 ? 0 : matrix.ld;
  return footprint;
}

// A unit diagonal is left out, unless the storage is packed.
inline Footprint FootprintOf(const Matrix& matrix, Index batch = 1) {
  Footprint footprint = StorageOf(matrix, batch);
  if (matrix.structure != Structure::kUnitDiagonal || matrix.packed) return footprint;
  // What remains is a triangle with one line less, which starts an element or a line later.
  const bool runs_down = footprint.above == 0;
  footprint.start += (runs_down ? 1 : footprint.ld) * footprint.element_bytes;
  Index& diagonals = runs_down ? footprint.below : footprint.above;
  footprint.length = footprint.lines = diagonals == 0 ? 0 : footprint.length - 1;
  --diagonals;
  return footprint;
}

inline bool AreSpacedAlike(const Spacing& a, const Spacing& b) {
  if (a.stride != b.stride || a.inner != b.inner || a.outer_stride != b.outer_stride) return false;
  if (a.positions == nullptr || b.positions == nullptr) return a.positions == b.positions;
  const auto key = [](const Positions& of) {
    return std::tuple(of.array.space(), of.array.origin(), of.first, of.are_addresses);
  };
  return a.positions->offsets == b.positions->offsets && key(*a.positions) == key(*b.positions);
}

template <typename View>
bool StartTogether(const View& a, const View& b) {
  const Footprint first = RunsOf(a, 1, 1);
  const Footprint second = RunsOf(b, 1, 1);
  return first.space == second.space && first.start == second.start && first.element_bytes == second.element_bytes &&
         AreSpacedAlike(a.spacing, b.spacing);
}

// Whether each element of one view is the same element of the other, for views of one shape and batch.
inline bool Coincide(const Vector& x, const Vector& y) { return StartTogether(x, y) && x.step == y.step; }
inline bool Coincide(const Matrix& a, const Matrix& b) {
  return StartTogether(a, b) && (a.rows == 1 || a.RowStep() == b.RowStep()) &&
         (a.columns == 1 || a.ColumnStep() == b.ColumnStep());
}

}  // namespace twinblast::TWINBLAST_BACKEND
