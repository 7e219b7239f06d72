// Views of device memory. They own nothing, and making one never fails: the call that uses it checks it.
//
// T may be const for an input. Sizes, offsets, leading dimensions, increments and strides count elements.
#ifndef CLBLAST_VIEWS_H_
#define CLBLAST_VIEWS_H_

#include <cmath>
#include <cstring>
#include <utility>

#include "operand.h"

namespace clblast {

/// Where a view's first element lies.
template <typename Backend, typename T>
struct Location;

/// A typed pointer or a CUdeviceptr, to plain, pooled or managed memory.
template <typename T>
struct Location<Cuda, T> {
  Location(T* pointer, std::size_t elements = 0) : Location(reinterpret_cast<std::uintptr_t>(pointer), elements) {}
  Location(unsigned long long address, std::size_t elements = 0) : memory(address), offset(elements) {}

  std::uint64_t memory;
  std::size_t offset;
};

/// A cl_mem, or {cl_mem, offset}.
template <typename T>
struct Location<OpenCL, T> {
  Location(_cl_mem* buffer, std::size_t elements = 0)
      : memory(reinterpret_cast<std::uintptr_t>(buffer)), offset(elements) {}

  std::uint64_t memory;
  std::size_t offset;
};

namespace detail {

class View {
 public:
  explicit View(const Operand& operand) : operand_(operand) {}
  const Operand& operand() const { return operand_; }

 protected:
  template <typename Backend, typename T>
  View(Location<Backend, T> first, Storage storage, std::size_t rows, std::size_t columns, std::ptrdiff_t step) {
    static_assert(kTypeOf<T> != kNoType, "views do not hold this type");
    operand_.type = kTypeOf<T>;
    operand_.storage = storage;
    operand_.memory = first.memory;
    operand_.rows = rows;
    operand_.columns = columns;
    operand_.step = step;
    Advance(operand_, first.offset, 1);
  }

  static void Require(Operand& operand, bool condition, const char* fault) {
    if (!condition && operand.fault == nullptr) operand.fault = fault;
  }

  static void Advance(Operand& operand, std::size_t count, std::ptrdiff_t step) {
    const std::size_t reach = step < 0 ? 0 - static_cast<std::size_t>(step) : step;
    const bool fits = reach == 0 || count <= (std::size_t{1} << 60) / reach;
    Require(operand, fits, "its offset overflows");
    if (fits) operand.offset += static_cast<std::ptrdiff_t>(count) * step;
  }

  Operand operand_;
};

template <typename From, typename To>
using IfAddsConst = std::enable_if_t<std::is_same_v<const From, To>>;

// What the minus sign makes of a ScalarView.
template <typename Backend, typename T>
class Negated : public View {
  using View::View;
};

}  // namespace detail

template <typename Backend, typename T>
class ScalarView;

/// Element i is i increments from the first. An increment may be negative.
template <typename Backend, typename T>
class VectorView : public detail::View {
 public:
  VectorView(Location<Backend, T> first, std::size_t size, std::ptrdiff_t increment = 1)
      : View(first, detail::Storage::kVector, size, 1, increment) {}
  template <typename U, typename = detail::IfAddsConst<U, T>>
  VectorView(const VectorView<Backend, U>& other) : View(other) {}
  using View::View;

  std::size_t size() const { return operand_.rows; }
  std::ptrdiff_t increment() const { return operand_.step; }

  ScalarView<Backend, T> operator[](std::size_t index) const {
    return ScalarView<Backend, T>(Slice(index, 1).operand_);
  }

  VectorView Slice(std::size_t first, std::size_t count) const {
    detail::Operand part = operand_;
    Require(part, first <= size() && count <= size() - first, "it is a part that lies outside its vector");
    Advance(part, first, part.step);
    part.rows = count;
    return VectorView(part);
  }

  VectorView Reversed() const {
    detail::Operand reversed = operand_;
    Advance(reversed, size() == 0 ? 0 : size() - 1, reversed.step);
    reversed.step = -reversed.step;
    return VectorView(reversed);
  }
};

/// One element: a result, or an alpha or beta that kernels read when they run. It is also a vector of size 1.
template <typename Backend, typename T>
class ScalarView : public VectorView<Backend, T> {
 public:
  explicit ScalarView(Location<Backend, T> place) : VectorView<Backend, T>(place, 1) {}
  explicit ScalarView(const detail::Operand& operand) : VectorView<Backend, T>(operand) {}

  /// For use as a factor.
  detail::Negated<Backend, T> operator-() const {
    detail::Operand negated = this->operand_;
    negated.negated = true;
    return detail::Negated<Backend, T>(negated);
  }
};

/// A matrix in dense, band or packed storage. A line is a column, or a row where the layout is row-major.
template <typename Backend, typename T>
class MatrixView : public detail::View {
 public:
  /// Dense, with no gaps between its lines.
  MatrixView(Location<Backend, T> first, std::size_t rows, std::size_t columns, Layout layout = Layout::kColMajor)
      : MatrixView(first, rows, columns, layout == Layout::kRowMajor ? columns : rows, layout) {}

  /// Dense, with lines that start `ld` apart.
  MatrixView(Location<Backend, T> first, std::size_t rows, std::size_t columns, std::size_t ld,
             Layout layout = Layout::kColMajor)
      : View(first, detail::Storage::kDense, rows, columns, static_cast<std::ptrdiff_t>(ld)) {
    operand_.row_major = layout == Layout::kRowMajor;
    Require(operand_, operand_.row_major || layout == Layout::kColMajor,
            "its layout is neither kRowMajor nor kColMajor");
  }

  template <typename U, typename = detail::IfAddsConst<U, T>>
  MatrixView(const MatrixView<Backend, U>& other) : View(other) {}
  using View::View;

  /// The BLAS's band storage, of `below` and `above` diagonals besides the main one. If one is 0 it is a triangle.
  static MatrixView Band(Location<Backend, T> storage, std::size_t rows, std::size_t columns, std::size_t below,
                         std::size_t above, std::size_t ld, Layout layout = Layout::kColMajor) {
    MatrixView band(storage, rows, columns, ld, layout);
    band.operand_.storage = detail::Storage::kBand;
    band.operand_.below = below;
    band.operand_.above = above;
    return band;
  }

  /// A triangle whose lines lie one after another.
  static MatrixView Packed(Location<Backend, T> storage, std::size_t side, Triangle triangle,
                           Layout layout = Layout::kColMajor) {
    MatrixView packed = MatrixView(storage, side, side, layout).Only(triangle);
    packed.operand_.storage = detail::Storage::kPacked;
    return packed;
  }

  std::size_t rows() const { return operand_.rows; }
  std::size_t columns() const { return operand_.columns; }

  /// Parts of a whole dense matrix.
  MatrixView Block(std::size_t row, std::size_t column, std::size_t row_count, std::size_t column_count) const {
    detail::Operand part = operand_;
    RequireWhole(part);
    Require(part,
            row <= rows() && row_count <= rows() - row && column <= columns() && column_count <= columns() - column,
            "it is a part that lies outside its matrix");
    Advance(part, row, RowStep());
    Advance(part, column, ColumnStep());
    part.rows = row_count;
    part.columns = column_count;
    return MatrixView(part);
  }
  VectorView<Backend, T> Column(std::size_t index) const { return Block(0, index, rows(), 1).Line(rows(), RowStep()); }
  VectorView<Backend, T> Row(std::size_t index) const {
    return Block(index, 0, 1, columns()).Line(columns(), ColumnStep());
  }

  /// One triangle of a whole dense matrix. The routine says what the other stands for: zeros, or its mirror image.
  MatrixView Only(Triangle triangle) const {
    detail::Operand part = operand_;
    RequireWhole(part);
    Require(part, triangle == Triangle::kLower || triangle == Triangle::kUpper,
            "its triangle is neither kUpper nor kLower");
    (triangle == Triangle::kLower ? part.above : part.below) = 0;
    return MatrixView(part);
  }

 private:
  std::ptrdiff_t RowStep() const { return operand_.row_major ? operand_.step : 1; }
  std::ptrdiff_t ColumnStep() const { return operand_.row_major ? 1 : operand_.step; }

  static void RequireWhole(detail::Operand& operand) {
    Require(operand, operand.storage == detail::Storage::kDense && operand.below != 0 && operand.above != 0,
            "it is a part of a triangle or of a band");
  }

  VectorView<Backend, T> Line(std::size_t size, std::ptrdiff_t increment) const {
    detail::Operand line = operand_;
    line.storage = detail::Storage::kVector;
    line.rows = size;
    line.columns = 1;
    line.step = size > 1 ? increment : 1;
    return VectorView<Backend, T>(line);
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

/// The triangle with ones on its diagonal, which is then not read.
template <typename Backend, typename T>
MatrixView<Backend, T> UnitDiagonal(const MatrixView<Backend, T>& triangle) {
  detail::Operand operand = triangle.operand();
  operand.unit_diagonal = true;
  return MatrixView<Backend, T>(operand);
}

/// The same memory, seen as the transpose. That of a lower triangle is an upper one.
template <typename Backend, typename T>
MatrixView<Backend, T> Transposed(const MatrixView<Backend, T>& matrix) {
  detail::Operand operand = matrix.operand();
  std::swap(operand.rows, operand.columns);
  std::swap(operand.below, operand.above);
  operand.row_major = !operand.row_major;
  return MatrixView<Backend, T>(operand);
}

/// The conjugate transpose, for an input.
template <typename Backend, typename T>
MatrixView<Backend, T> Adjoint(const MatrixView<Backend, T>& matrix) {
  detail::Operand operand = Transposed(matrix).operand();
  operand.conjugated = (operand.type & detail::kCZ) != 0 && !operand.conjugated;
  return MatrixView<Backend, T>(operand);
}

/// Several vectors or matrices of one shape. The functions below make one from the view of a member.
template <typename Member>
class Batch : public detail::View {
 public:
  template <typename Other, typename = std::enable_if_t<std::is_convertible_v<Other, Member>>>
  Batch(const Batch<Other>& other) : View(other) {}
  Batch(const Member& member, detail::Batching batching, std::size_t count) : View(member.operand()) {
    operand_.batching = batching;
    operand_.count = count;
  }

  std::size_t size() const { return operand_.count; }

  /// For positions on the device: promises that each member starts at a multiple of 16 bytes, which is much faster.
  Batch Aligned() const {
    Batch promised = *this;
    promised.operand_.aligned = true;
    return promised;
  }

 private:
  template <typename M>
  friend Batch<M> Strided(const M&, std::size_t, std::size_t);
  template <typename M>
  friend Batch<M> AtOffsets(const M&, const std::size_t*, std::size_t);
  template <typename Backend, typename T, typename Offset>
  friend Batch<MatrixView<Backend, T>> AtOffsets(const MatrixView<Backend, T>&, const VectorView<Backend, Offset>&);
  template <typename T>
  friend Batch<MatrixView<Cuda, T>> AtPointers(const MatrixView<Cuda, T>&, detail::Given<T>* const*, std::size_t);
};

/// Members that start `stride` apart. A stride of 0 repeats an input.
template <typename Member>
Batch<Member> Strided(const Member& first, std::size_t stride, std::size_t count) {
  Batch<Member> batch(first, detail::Batching::kStride, count);
  batch.operand_.stride = stride;
  return batch;
}

/// Members at these offsets from `base`. The host's array may be freed when the call returns.
template <typename Member>
Batch<Member> AtOffsets(const Member& base, const std::size_t* offsets, std::size_t count) {
  Batch<Member> batch(base, detail::Batching::kHostOffsets, count);
  batch.operand_.host = offsets;
  return batch;
}

/// The same with 64-bit offsets on the device, which cannot be checked.
template <typename Backend, typename T, typename Offset>
Batch<MatrixView<Backend, T>> AtOffsets(const MatrixView<Backend, T>& base,
                                        const VectorView<Backend, Offset>& offsets) {
  static_assert(detail::kTypeOf<Offset> == detail::kInt64, "offsets have 64 bits");
  Batch<MatrixView<Backend, T>> batch(base, detail::Batching::kDeviceOffsets, offsets.size());
  batch.Require(batch.operand_, offsets.operand().fault == nullptr && offsets.increment() == 1,
                "its offsets are no vector of adjacent elements");
  batch.operand_.positions = offsets.operand().memory;
  batch.operand_.positions_offset = offsets.operand().offset;
  return batch;
}

/// Members like `shape`, whose own pointer is null, at the addresses in a device array. Those cannot be checked.
template <typename T>
Batch<MatrixView<Cuda, T>> AtPointers(const MatrixView<Cuda, T>& shape, detail::Given<T>* const* pointers,
                                      std::size_t count) {
  Batch<MatrixView<Cuda, T>> batch(shape, detail::Batching::kPointers, count);
  batch.operand_.positions = reinterpret_cast<std::uintptr_t>(pointers);
  return batch;
}

/// An alpha or beta for data of type T: a host number, a ScalarView, or a ScalarView with a minus sign. The view holds
/// T, its real type, or the type that it is summed in. A number is rounded to the type that T is summed in, and the
/// call refuses one which that type cannot hold.
template <typename Backend, typename T>
class Factor : public detail::View {
  template <typename U>
  using IfFits = std::enable_if_t<detail::kIsOneOf<U, std::remove_const_t<T>, detail::RealOf<T>, detail::ValueOf<T>>>;

  template <typename Number>
  static constexpr bool kIsNumber = std::is_convertible_v<Number, detail::ValueOf<T>> ||
                                    (detail::kTypeOf<Number> & (detail::kHalf | detail::kBFloat16)) != 0 ||
                                    ((detail::kTypeOf<Number> & detail::kCZ) != 0 &&
                                     (detail::kTypeOf<T> & detail::kCZ) != 0);

 public:
  /// An unsigned short might be a number or the bits of a half, so it is refused.
  template <typename Number, typename = std::enable_if_t<kIsNumber<Number> && !std::is_same_v<Number, unsigned short>>>
  Factor(const Number& number) : View(detail::Operand()) {
    Hold(number);
  }
  template <typename U, typename = IfFits<U>>
  Factor(const ScalarView<Backend, U>& scalar) : View(scalar) {}
  template <typename U, typename = IfFits<U>>
  Factor(const detail::Negated<Backend, U>& scalar) : View(scalar) {}

 private:
  // Keeps the number in a type that loses nothing of it, so that the library sees what the caller wrote.
  template <typename Number>
  void Hold(const Number& number) {
    if constexpr (detail::kTypeOf<Number> != detail::kNoType && !std::is_unsigned_v<Number>) {
      operand_.type = detail::kTypeOf<Number>;
      std::memcpy(operand_.number, &number, sizeof number);
    } else if constexpr (std::is_convertible_v<Number, long double>) {
      const long double wide = number;
      const auto narrow = static_cast<double>(wide);
      Require(operand_, std::isinf(narrow) == std::isinf(wide) && (narrow == 0) == (wide == 0),
              "it is beyond the range of double");
      Hold(narrow);
    } else if constexpr (std::is_convertible_v<Number, double>) {
      Hold(static_cast<double>(number));
    } else if constexpr (std::is_convertible_v<Number, float>) {
      Hold(static_cast<float>(number));
    } else {
      Hold(static_cast<detail::ValueOf<T>>(number));
    }
  }
};

}  // namespace clblast

#endif  // CLBLAST_VIEWS_H_
