// The operands of every routine. The faces turn layouts and transposes into views once; a view has been checked against
// its buffer, and none of its sizes is 0 unless a routine allows that.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "backend.hpp"
#include "core/element.hpp"
#include "core/index.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// Where the members of a batch lie, if they are not evenly spaced: at offsets from the view's own.
struct Positions {
  bool AreOnDevice() const { return offsets.empty(); }

  std::vector<Index> offsets;
  // Where only the device knows them, they are int64 from element `first` of this.
  Buffer array;
  Index first = 0;
  // Those are addresses, and the view's buffer is null.
  bool are_addresses = false;
  // Each is a multiple of kWideBytes. For those on the device, that is the caller's promise.
  bool aligned = false;
};

// Member i + inner o of a batch lies i stride + o outer_stride from the view. Positions take the place of i stride.
struct Spacing {
  bool IsEven() const { return positions == nullptr && inner == 0; }
  bool IsOnDevice() const { return positions != nullptr && positions->AreOnDevice(); }
  // Unless it IsOnDevice.
  Index OffsetOf(Index member) const {
    if (positions != nullptr) return positions->offsets[member];
    return inner == 0 ? member * stride : member % inner * stride + member / inner * outer_stride;
  }

  Index stride = 0;
  // They outlive the view.
  const Positions* positions = nullptr;
  // 0 for a batch with one level, as all with offsets on the host have.
  Index inner = 0;
  Index outer_stride = 0;
};

// Element i is at offset + i step. The step may be negative.
struct Vector {
  Element element = Element::kFloat;
  Buffer buffer;
  Index offset = 0;
  Index size = 0;
  Index step = 1;
  bool conjugate = false;
  Spacing spacing = {};
};

// What the elements that are not stored stand for.
enum class Structure {
  kGeneral,       // Zeros.
  kUnitDiagonal,  // Zeros, and the diagonal is ones, whatever is stored there.
  kSymmetric,     // The mirror image of the stored triangle.
  kHermitian,     // Its conjugate, and the diagonal is real.
};

// Unless it is packed, element (i, j) is at offset + i RowStep() + j ColumnStep(). That covers band storage too, whose
// lines are ld - 1 apart along a row or column, and start at the diagonal's offset.
struct Matrix {
  static constexpr Index kAll = std::numeric_limits<Index>::max() / 4;

  Element element = Element::kFloat;
  Buffer buffer;
  Index offset = 0;
  Index rows = 0;
  Index columns = 0;
  Index ld = 0;
  bool row_major = false;
  bool conjugate = false;
  // How many diagonals are stored below and above the main one: 0 on one side for a triangle.
  Index below = kAll;
  Index above = kAll;
  Structure structure = Structure::kGeneral;
  // A triangle whose lines lie one after another; ld is unused.
  bool packed = false;
  Spacing spacing = {};

  Index RowStep() const { return row_major ? ld : 1; }
  Index ColumnStep() const { return row_major ? 1 : ld; }
  // A line is a column, or a row where the matrix is row-major.
  Index LineLength() const { return row_major ? columns : rows; }
  Index LineCount() const { return row_major ? rows : columns; }
};

inline Matrix Transposed(Matrix matrix) {
  std::swap(matrix.rows, matrix.columns);
  std::swap(matrix.below, matrix.above);
  matrix.row_major = !matrix.row_major;
  return matrix;
}

template <typename View>
View Conjugated(View view) {
  view.conjugate = IsComplex(view.element) && !view.conjugate;
  return view;
}

// A rectangle of a matrix in dense storage, as a general matrix.
inline Matrix Submatrix(Matrix matrix, Index row, Index column, Index rows, Index columns) {
  matrix.offset += row * matrix.RowStep() + column * matrix.ColumnStep();
  matrix.rows = rows;
  matrix.columns = columns;
  matrix.below = matrix.above = Matrix::kAll;
  matrix.structure = Structure::kGeneral;
  return matrix;
}

inline Vector FirstColumn(const Matrix& matrix) {
  return {matrix.element,   matrix.buffer,    matrix.offset, matrix.rows,
          matrix.RowStep(), matrix.conjugate, matrix.spacing};
}

// A column-major matrix at the start of `buffer`.
inline Matrix DenseMatrix(Element element, Buffer buffer, Index rows, Index columns, Index ld) {
  return {element, buffer, 0, rows, columns, ld};
}

// Whether this many elements are a whole number of wide accesses.
inline bool IsWideMultiple(Element element, Index count) {
  return count % kWideBytes * SizeOf(element) % kWideBytes == 0;
}

inline bool IsAlignedAt(Element element, Buffer buffer, Index offset) {
  return buffer.IsAlignedAt(offset % kWideBytes * SizeOf(element));
}

// Whether every line of a matrix in dense storage, throughout its batch, starts at a multiple of kWideBytes.
inline bool IsAligned(const Matrix& matrix) {
  const Spacing& spacing = matrix.spacing;
  return IsWideMultiple(matrix.element, matrix.ld | spacing.stride | spacing.outer_stride) &&
         (spacing.positions == nullptr || spacing.positions->aligned) &&
         IsAlignedAt(matrix.element, matrix.buffer, matrix.offset);
}

// There is at least one offset.
inline Positions HostPositions(Element element, std::vector<Index> offsets) {
  Positions positions;
  positions.aligned = IsWideMultiple(element, std::accumulate(offsets.begin(), offsets.end(), Index{0}, std::bit_or()));
  positions.offsets = std::move(offsets);
  return positions;
}

}  // namespace twinblast::TWINBLAST_BACKEND
