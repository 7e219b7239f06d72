// Views of device memory. They own nothing, and making one never fails: the call that uses it checks it.
//
// T may be const for an input. Sizes, offsets, leading dimensions, increments and strides count elements.
#ifndef CLBLAST_VIEWS_H_
#define CLBLAST_VIEWS_H_

#include <algorithm>
#include <utility>

#include "operand.h"

namespace clblast {

/// Where a view's first element lies.
template <typename Backend, typename T>
struct Location;

/// A typed pointer or a CUdeviceptr, to plain, pooled or managed memory.
template <typename T>
struct Location<Cuda, T> {
  using Memory = T*;

  Location(T* pointer, std::size_t elements = 0) : memory(pointer), offset(elements) {}
  Location(unsigned long long address, std::size_t elements = 0)
      : Location(reinterpret_cast<T*>(static_cast<std::uintptr_t>(address)), elements) {}

  const void* memory;
  std::size_t offset;
};

/// A cl_mem, or {cl_mem, offset}.
template <typename T>
struct Location<OpenCL, T> {
  using Memory = _cl_mem*;

  Location(_cl_mem* buffer, std::size_t elements = 0) : memory(buffer), offset(elements) {}

  const void* memory;
  std::size_t offset;
};

namespace detail {

// Keeps a parameter out of deduction, so that its argument may be converted.
template <typename T>
using Given = std::enable_if_t<true, T>;

template <typename From, typename To>
using IfAddsConst = std::enable_if_t<std::is_same_v<const From, To>>;

constexpr std::size_t Magnitude(std::ptrdiff_t number) {
  return number < 0 ? 0 - static_cast<std::size_t>(number) : static_cast<std::size_t>(number);
}

template <typename Operand>
void Require(Operand& operand, bool condition, const char* fault) {
  if (!condition && operand.fault == nullptr) operand.fault = fault;
}

template <typename Operand>
void Advance(Operand& operand, std::size_t count, std::ptrdiff_t step) {
  const bool fits = step == 0 || count <= (std::size_t{1} << 60) / Magnitude(step);
  Require(operand, fits, "its offset overflows");
  if (fits) operand.offset += static_cast<std::ptrdiff_t>(count) * step;
}

template <typename Backend, typename T, typename Operand>
class View {
  static_assert(IsElement(kElementOf<T>), "views do not hold this type");

 public:
  using backend_type = Backend;
  using value_type = T;

  explicit View(const Operand& operand) : operand_(operand) {}
  const Operand& operand() const { return operand_; }

  /// The pointer or cl_mem that the view was made from, and the elements from there to its first.
  auto memory() const { return static_cast<typename Location<Backend, T>::Memory>(const_cast<void*>(operand_.memory)); }
  std::ptrdiff_t offset() const { return operand_.offset; }

  /// On CUDA, the first element's address.
  template <typename B = Backend, typename = std::enable_if_t<std::is_same_v<B, Cuda>>>
  T* data() const {
    return memory() + offset();
  }

 protected:
  explicit View(Location<Backend, T> first) : operand_() {
    operand_.type = static_cast<CLBlastType>(kElementOf<T>);
    operand_.may_repeat = true;
    operand_.memory = first.memory;
    Advance(operand_, first.offset, 1);
  }

  Operand operand_;
};

// What the minus sign makes of a ScalarView.
template <typename Backend, typename T>
struct Negated {
  CLBlastVector place;
};

}  // namespace detail

template <typename Backend, typename T>
class ScalarView;

/// Element i is i increments from the first. An increment may be negative, and for an input 0.
template <typename Backend, typename T>
class VectorView : public detail::View<Backend, T, CLBlastVector> {
  using Base = detail::View<Backend, T, CLBlastVector>;

 public:
  VectorView(Location<Backend, T> first, std::size_t size, std::ptrdiff_t increment = 1) : Base(first) {
    this->operand_.size = size;
    this->operand_.increment = increment;
  }
  template <typename U, typename = detail::IfAddsConst<U, T>>
  VectorView(const VectorView<Backend, U>& other) : Base(other.operand()) {}
  explicit VectorView(const CLBlastVector& operand) : Base(operand) {}

  std::size_t size() const { return this->operand_.size; }
  std::ptrdiff_t increment() const { return this->operand_.increment; }

  ScalarView<Backend, T> operator[](std::size_t index) const {
    CLBlastVector element = Slice(index, 1).operand_;
    element.increment = 1;
    return ScalarView<Backend, T>(element);
  }

  VectorView Slice(std::size_t first, std::size_t count) const {
    CLBlastVector part = this->operand_;
    detail::Require(part, first <= size() && count <= size() - first, "it is a part that lies outside its vector");
    detail::Advance(part, first, part.increment);
    part.size = count;
    return VectorView(part);
  }

  VectorView Reversed() const {
    CLBlastVector reversed = this->operand_;
    detail::Advance(reversed, size() == 0 ? 0 : size() - 1, reversed.increment);
    reversed.increment = -reversed.increment;
    return VectorView(reversed);
  }
};

/// One element: a result, or an alpha or beta that kernels read when they run. It is also a vector of size 1.
template <typename Backend, typename T>
class ScalarView : public VectorView<Backend, T> {
 public:
  explicit ScalarView(Location<Backend, T> place) : VectorView<Backend, T>(place, 1) {}
  explicit ScalarView(const CLBlastVector& operand) : VectorView<Backend, T>(operand) {}

  /// For use as a factor.
  detail::Negated<Backend, T> operator-() const { return {this->operand_}; }
};

/// A matrix in dense, band or packed storage. A line is a column, or a row where the layout is row-major.
template <typename Backend, typename T>
class MatrixView : public detail::View<Backend, T, CLBlastMatrix> {
  using Base = detail::View<Backend, T, CLBlastMatrix>;
  using Base::operand_;

 public:
  /// Dense, with no gaps between its lines.
  MatrixView(Location<Backend, T> first, std::size_t rows, std::size_t columns, Layout layout = Layout::kColMajor)
      : MatrixView(first, rows, columns, layout == Layout::kRowMajor ? columns : rows, layout) {}

  /// Dense, with lines that start `ld` apart. For an input that may be 0, which repeats one line.
  MatrixView(Location<Backend, T> first, std::size_t rows, std::size_t columns, std::size_t ld,
             Layout layout = Layout::kColMajor)
      : Base(first) {
    operand_.rows = rows;
    operand_.columns = columns;
    operand_.ld = ld;
    operand_.row_major = layout == Layout::kRowMajor;
    detail::Require(operand_, operand_.row_major || layout == Layout::kColMajor,
                    "its layout is neither kRowMajor nor kColMajor");
  }

  template <typename U, typename = detail::IfAddsConst<U, T>>
  MatrixView(const MatrixView<Backend, U>& other) : Base(other.operand()) {}
  explicit MatrixView(const CLBlastMatrix& operand) : Base(operand) {}

  /// The BLAS's band storage, of `below` and `above` diagonals besides the main one. If one is 0 it is a triangle.
  static MatrixView Band(Location<Backend, T> storage, std::size_t rows, std::size_t columns, std::size_t below,
                         std::size_t above, std::size_t ld, Layout layout = Layout::kColMajor) {
    MatrixView band(storage, rows, columns, ld, layout);
    band.operand_.storage = CLBlastStorageBand;
    band.operand_.below = below;
    band.operand_.above = above;
    return band;
  }

  /// A triangle whose lines lie one after another.
  static MatrixView Packed(Location<Backend, T> storage, std::size_t side, Triangle triangle,
                           Layout layout = Layout::kColMajor) {
    MatrixView packed = MatrixView(storage, side, side, layout).Only(triangle);
    packed.operand_.storage = CLBlastStoragePacked;
    return packed;
  }

  std::size_t rows() const { return operand_.rows; }
  std::size_t columns() const { return operand_.columns; }
  std::size_t ld() const { return operand_.ld; }
  Layout layout() const { return operand_.row_major ? Layout::kRowMajor : Layout::kColMajor; }

  /// In dense storage, element (i, j) is i row strides and j column strides from the first.
  std::ptrdiff_t row_stride() const { return operand_.row_major ? static_cast<std::ptrdiff_t>(ld()) : 1; }
  std::ptrdiff_t column_stride() const { return operand_.row_major ? 1 : static_cast<std::ptrdiff_t>(ld()); }

  /// Parts of a whole dense matrix.
  MatrixView Block(std::size_t row, std::size_t column, std::size_t row_count, std::size_t column_count) const {
    CLBlastMatrix part = Whole();
    detail::Require(
        part, row <= rows() && row_count <= rows() - row && column <= columns() && column_count <= columns() - column,
        "it is a part that lies outside its matrix");
    detail::Advance(part, row, row_stride());
    detail::Advance(part, column, column_stride());
    part.rows = row_count;
    part.columns = column_count;
    return MatrixView(part);
  }
  VectorView<Backend, T> Column(std::size_t index) const {
    return Line(Block(0, index, rows(), 1).operand_, rows(), row_stride());
  }
  VectorView<Backend, T> Row(std::size_t index) const {
    return Line(Block(index, 0, 1, columns()).operand_, columns(), column_stride());
  }

  /// The elements (i, i + above): the main diagonal, one above it, or for a negative number one below it. It must be
  /// one that the matrix stores, in dense or band storage.
  VectorView<Backend, T> Diagonal(std::ptrdiff_t above = 0) const {
    const std::size_t row = above < 0 ? detail::Magnitude(above) : 0;
    const std::size_t column = above < 0 ? 0 : detail::Magnitude(above);
    CLBlastMatrix part = operand_;
    detail::Require(part, row <= rows() && column <= columns(), "it is a part that lies outside its matrix");
    detail::Require(part, part.storage != CLBlastStoragePacked, "it is a diagonal of a packed triangle");
    const bool is_stored =
        part.storage == CLBlastStorageBand
            ? row <= part.below && column <= part.above
            : above == 0 || part.triangle != (above > 0 ? CLBlastTriangleLower : CLBlastTriangleUpper);
    detail::Require(part, is_stored && (above != 0 || !part.unit_diagonal),
                    "it is a diagonal that its matrix does not store");
    const std::size_t size = std::min(rows() - row, columns() - column);
    if (part.storage == CLBlastStorageBand) {
      detail::Advance(part, part.row_major ? part.below - row + column : part.above - column + row, 1);
      detail::Advance(part, part.row_major ? row : column, static_cast<std::ptrdiff_t>(ld()));
      return Line(part, size, static_cast<std::ptrdiff_t>(ld()));
    }
    detail::Advance(part, row, row_stride());
    detail::Advance(part, column, column_stride());
    return Line(part, size, static_cast<std::ptrdiff_t>(ld() + 1));
  }

  /// One triangle of a whole dense matrix. The routine says what the other stands for: zeros, or its mirror image.
  MatrixView Only(Triangle triangle) const {
    CLBlastMatrix part = Whole();
    detail::Require(part, triangle == Triangle::kLower || triangle == Triangle::kUpper,
                    "its triangle is neither kUpper nor kLower");
    part.triangle = static_cast<std::int32_t>(triangle);
    return MatrixView(part);
  }

 private:
  CLBlastMatrix Whole() const {
    CLBlastMatrix whole = operand_;
    detail::Require(whole, whole.storage == CLBlastStorageDense && whole.triangle == 0,
                    "it is a part of a triangle or of a band");
    return whole;
  }

  static VectorView<Backend, T> Line(const CLBlastMatrix& start, std::size_t size, std::ptrdiff_t increment) {
    return VectorView<Backend, T>(CLBlastVector{start.type, start.conjugated, true, start.memory, start.offset, size,
                                                size > 1 ? increment : 1, start.fault});
  }
};

template <typename Backend, typename T>
MatrixView<Backend, T> Lower(const MatrixView<Backend, T>& matrix) {
  return matrix.Only(Triangle::kLower);
}

template <typename Backend, typename T>
MatrixView<Backend, T> Upper(const MatrixView<Backend, T>& matrix) {
  return matrix.Only(Triangle::kUpper);
}

/// The triangle with ones on its diagonal, which is then neither read nor written.
template <typename Backend, typename T>
MatrixView<Backend, T> UnitDiagonal(const MatrixView<Backend, T>& triangle) {
  CLBlastMatrix operand = triangle.operand();
  operand.unit_diagonal = true;
  return MatrixView<Backend, T>(operand);
}

/// The same memory, seen as the transpose. That of a lower triangle is an upper one.
template <typename Backend, typename T>
MatrixView<Backend, T> Transposed(const MatrixView<Backend, T>& matrix) {
  return MatrixView<Backend, T>(CLBlastTransposed(matrix.operand()));
}

/// The conjugate transpose, for an input.
template <typename Backend, typename T>
MatrixView<Backend, T> Adjoint(const MatrixView<Backend, T>& matrix) {
  CLBlastMatrix operand = Transposed(matrix).operand();
  operand.conjugated = IsComplex(detail::kElementOf<T>) && !operand.conjugated;
  return MatrixView<Backend, T>(operand);
}

}  // namespace clblast

#endif  // CLBLAST_VIEWS_H_
