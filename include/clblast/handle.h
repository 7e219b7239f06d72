// The routines of the handle API.
//
// Sizes come from the views, and an empty operand is no error. A call that fails has enqueued nothing, and LastError()
// says why. An output may overlap inputs: the result is as if those had been read first.
#ifndef CLBLAST_HANDLE_H_
#define CLBLAST_HANDLE_H_

#include <array>

#include "stream_handle.h"
#include "views.h"

namespace clblast {

template <typename Backend>
class Handle : public StreamHandle<Backend> {
  using Operation = detail::Operation;
  template <typename T>
  using Scalar = ScalarView<Backend, T>;
  template <typename T>
  using Vector = VectorView<Backend, T>;
  template <typename T>
  using Matrix = MatrixView<Backend, T>;
  // The output decides the element type, and these follow it.
  template <template <typename> class Kind, typename T>
  using In = detail::Given<Kind<const T>>;
  template <typename T>
  using Scale = detail::Given<Factor<Backend, T>>;
  template <typename T>
  using RealScale = Scale<detail::RealOf<T>>;

  // The types of C in a product of T.
  template <typename T>
  static constexpr unsigned kProductsOf = detail::kTypeOf<T> == detail::kInt8
                                              ? detail::kInt32
                                              : (detail::kTypeOf<T> |
                                                 detail::kTypeOf<detail::ValueOf<T>>)&(detail::kSDCZH |
                                                                                       detail::kBFloat16);

 public:
  using StreamHandle<Backend>::StreamHandle;

  /// Calls `work(*this)`, whose routines then only count, and sets `bytes` to the workspace that they need.
  template <typename Work>
  StatusCode WorkspaceSize(const Work& work, std::size_t& bytes) {
    return this->Measure([&] { return work(*this); }, bytes);
  }

  // Copies of any type between the host and the device. They are enqueued like all else, so the host's memory must last
  // until they are done. Its pointer is to the first element, and a host matrix has the view's layout.

  template <typename T>
  StatusCode SetVector(const detail::Given<T>* host, const Vector<T>& x, std::ptrdiff_t host_increment = 1) {
    return Run<T, detail::kAnyType>("SetVector", Operation::kSet, detail::HostOperand(host, host_increment), x);
  }
  template <typename T>
  StatusCode GetVector(const Vector<T>& x, std::remove_const_t<T>* host, std::ptrdiff_t host_increment = 1) {
    return Run<std::remove_const_t<T>, detail::kAnyType>("GetVector", Operation::kGet,
                                                         detail::HostOperand(host, host_increment), x);
  }
  /// A `host_ld` of 0 means no gaps.
  template <typename T>
  StatusCode SetMatrix(const detail::Given<T>* host, const Matrix<T>& a, std::size_t host_ld = 0) {
    return Run<T, detail::kAnyType>("SetMatrix", Operation::kSet,
                                    detail::HostOperand(host, static_cast<std::ptrdiff_t>(host_ld)), a);
  }
  template <typename T>
  StatusCode GetMatrix(const Matrix<T>& a, std::remove_const_t<T>* host, std::size_t host_ld = 0) {
    return Run<std::remove_const_t<T>, detail::kAnyType>(
        "GetMatrix", Operation::kGet, detail::HostOperand(host, static_cast<std::ptrdiff_t>(host_ld)), a);
  }

  // Level 1.

  template <typename T>
  StatusCode Swap(const Vector<T>& x, const Vector<T>& y) {
    return Run<T, detail::kSDCZH>("Swap", Operation::kSwap, x, y);
  }

  /// x = alpha x.
  template <typename T>
  StatusCode Scal(const Scale<T>& alpha, const Vector<T>& x) {
    return Run<T, detail::kSDCZH>("Scal", Operation::kScal, alpha, x);
  }

  /// y = x.
  template <typename T>
  StatusCode Copy(const In<Vector, T>& x, const Vector<T>& y) {
    return Run<T, detail::kSDCZH>("Copy", Operation::kCopy, x, y);
  }

  /// y += alpha x.
  template <typename T>
  StatusCode Axpy(const Scale<T>& alpha, const In<Vector, T>& x, const Vector<T>& y) {
    return Run<T, detail::kSDCZH>("Axpy", Operation::kAxpy, alpha, x, y);
  }

  /// The same for batches at host offsets, with a host array of alphas.
  template <typename T>
  StatusCode AxpyBatched(const detail::ValueOf<T>* alphas, const Batch<In<Vector, T>>& x, const Batch<Vector<T>>& y) {
    return Run<T, detail::kSDCZH>("AxpyBatched", Operation::kAxpyBatched, detail::HostOperand(alphas), x, y);
  }

  /// z = alpha x y + beta z, by element.
  template <typename T>
  StatusCode Had(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Scale<T>& beta,
                 const Vector<T>& z) {
    return Run<T, detail::kSDCZH>("Had", Operation::kHad, alpha, x, y, beta, z);
  }

  /// Divides two scalars, so that a solver's step sizes need not visit the host.
  template <typename T>
  StatusCode Divide(const Scale<T>& dividend, const Scale<T>& divisor, const Scalar<T>& quotient) {
    return Run<T, detail::kSDCZH>("Divide", Operation::kDivide, dividend, divisor, quotient);
  }

  /// The same, but 0 where |dividend| <= threshold, or where finite operands have no finite quotient, as with a divisor
  /// of 0. A solver that has converged then stands still. A NaN stays a NaN.
  template <typename T>
  StatusCode DivideOrZero(const Scale<T>& dividend, const Scale<T>& divisor, const Scalar<T>& quotient,
                          const RealScale<T>& threshold = 0) {
    return Run<T, detail::kSDCZH>("DivideOrZero", Operation::kDivideOrZero, dividend, divisor, quotient, threshold);
  }

  /// The sum of x y; for Dotc of conj(x) y.
  template <typename T>
  StatusCode Dot(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Run<T, detail::kSDH>("Dot", Operation::kDot, x, y, result);
  }
  template <typename T>
  StatusCode Dotu(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Run<T, detail::kCZ>("Dotu", Operation::kDot, x, y, result);
  }
  template <typename T>
  StatusCode Dotc(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Run<T, detail::kCZ>("Dotc", Operation::kDotc, x, y, result);
  }

  /// The Euclidean norm, the sum of |re| + |im|, and the plain sum.
  template <typename T>
  StatusCode Nrm2(const Vector<T>& x, const Scalar<detail::RealOf<T>>& result) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Nrm2", Operation::kNrm2, x, result);
  }
  template <typename T>
  StatusCode Asum(const Vector<T>& x, const Scalar<detail::RealOf<T>>& result) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Asum", Operation::kAsum, x, result);
  }
  template <typename T>
  StatusCode Sum(const In<Vector, T>& x, const Scalar<T>& result) {
    return Run<T, detail::kSDCZH>("Sum", Operation::kSum, x, result);
  }

  /// The index, from 0, of the first largest or smallest |re| + |im|. Max and Min keep the signs of real elements.
  template <typename T>
  StatusCode Amax(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Amax", Operation::kAmax, x, index);
  }
  template <typename T>
  StatusCode Amin(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Amin", Operation::kAmin, x, index);
  }
  template <typename T>
  StatusCode Max(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Max", Operation::kMax, x, index);
  }
  template <typename T>
  StatusCode Min(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Run<std::remove_const_t<T>, detail::kSDCZH>("Min", Operation::kMin, x, index);
  }

  /// Rotations, as in clblast.h. `parameters` is five adjacent elements.
  template <typename T>
  StatusCode Rotg(const Scalar<T>& a, const Scalar<T>& b, const Scalar<T>& cos, const Scalar<T>& sin) {
    return Run<T, detail::kSD>("Rotg", Operation::kRotg, a, b, cos, sin);
  }
  template <typename T>
  StatusCode Rotmg(const Scalar<T>& d1, const Scalar<T>& d2, const Scalar<T>& x1, const In<Vector, T>& y1,
                   const Vector<T>& parameters) {
    return Run<T, detail::kSD>("Rotmg", Operation::kRotmg, d1, d2, x1, y1, parameters);
  }
  template <typename T>
  StatusCode Rot(const Vector<T>& x, const Vector<T>& y, const Scale<T>& cos, const Scale<T>& sin) {
    return Run<T, detail::kSD>("Rot", Operation::kRot, x, y, cos, sin);
  }
  template <typename T>
  StatusCode Rotm(const Vector<T>& x, const Vector<T>& y, const In<Vector, T>& parameters) {
    return Run<T, detail::kSD>("Rotm", Operation::kRotm, x, y, parameters);
  }

  // Level 2. A view says how its matrix is stored, so the names of one group differ only in their types.

  /// y = alpha A x + beta y. As in the reference BLAS, an empty A leaves y as it is.
  template <typename T>
  StatusCode Gemv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kSDCZH>("Gemv", Operation::kGemv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Gbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kSDCZH>("Gbmv", Operation::kGemv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode GemvStridedBatched(const Scale<T>& alpha, const Batch<In<Matrix, T>>& a, const Batch<In<Vector, T>>& x,
                                const Scale<T>& beta, const Batch<Vector<T>>& y) {
    return Run<T, detail::kSDCZH>("GemvStridedBatched", Operation::kGemv, alpha, a, x, beta, y);
  }

  /// The same, where A is a triangle that stands for a symmetric or Hermitian matrix.
  template <typename T>
  StatusCode Symv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kSDH>("Symv", Operation::kSymv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Sbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kSDH>("Sbmv", Operation::kSymv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Spmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kSDH>("Spmv", Operation::kSymv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Hemv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kCZ>("Hemv", Operation::kSymv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Hbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kCZ>("Hbmv", Operation::kSymv, alpha, a, x, beta, y);
  }
  template <typename T>
  StatusCode Hpmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Run<T, detail::kCZ>("Hpmv", Operation::kSymv, alpha, a, x, beta, y);
  }

  /// x = A x, where A is a triangle.
  template <typename T>
  StatusCode Trmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZH>("Trmv", Operation::kTrmv, a, x);
  }
  template <typename T>
  StatusCode Tbmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZH>("Tbmv", Operation::kTrmv, a, x);
  }
  template <typename T>
  StatusCode Tpmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZH>("Tpmv", Operation::kTrmv, a, x);
  }

  /// Replaces b by the x for which A x = b, where A is a triangle.
  template <typename T>
  StatusCode Trsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZ>("Trsv", Operation::kTrsv, a, x);
  }
  template <typename T>
  StatusCode Tbsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZ>("Tbsv", Operation::kTrsv, a, x);
  }
  template <typename T>
  StatusCode Tpsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Run<T, detail::kSDCZ>("Tpsv", Operation::kTrsv, a, x);
  }

  /// A += alpha x y^T; for Gerc y^H.
  template <typename T>
  StatusCode Ger(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kSDH>("Ger", Operation::kGer, alpha, x, y, a);
  }
  template <typename T>
  StatusCode Geru(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Geru", Operation::kGer, alpha, x, y, a);
  }
  template <typename T>
  StatusCode Gerc(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Gerc", Operation::kGerc, alpha, x, y, a);
  }

  /// A += alpha x x^H, where A is a dense or packed triangle.
  template <typename T>
  StatusCode Syr(const Scale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Run<T, detail::kSDH>("Syr", Operation::kSyr, alpha, x, a);
  }
  template <typename T>
  StatusCode Spr(const Scale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Run<T, detail::kSDH>("Spr", Operation::kSyr, alpha, x, a);
  }
  template <typename T>
  StatusCode Her(const RealScale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Her", Operation::kSyr, alpha, x, a);
  }
  template <typename T>
  StatusCode Hpr(const RealScale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Hpr", Operation::kSyr, alpha, x, a);
  }

  /// A += alpha x y^H + conj(alpha) y x^H, where A is a dense or packed triangle.
  template <typename T>
  StatusCode Syr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kSDH>("Syr2", Operation::kSyr2, alpha, x, y, a);
  }
  template <typename T>
  StatusCode Spr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kSDH>("Spr2", Operation::kSyr2, alpha, x, y, a);
  }
  template <typename T>
  StatusCode Her2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Her2", Operation::kSyr2, alpha, x, y, a);
  }
  template <typename T>
  StatusCode Hpr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Run<T, detail::kCZ>("Hpr2", Operation::kSyr2, alpha, x, y, a);
  }

  // Level 3, on dense storage.

  /// C = alpha A B + beta C. C has the type of A and B. From half or bfloat16 it may be float, and from int8 it is
  /// int32, whose sums wrap around.
  template <typename T, typename C>
  StatusCode Gemm(const Scale<T>& alpha, const Matrix<T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                  const Matrix<C>& c) {
    return Run<C, kProductsOf<T>>("Gemm", Operation::kGemm, alpha, a, b, beta, c);
  }

  /// The same for strided batches.
  template <typename T, typename C>
  StatusCode GemmStridedBatched(const Scale<T>& alpha, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                                const Scale<T>& beta, const Batch<Matrix<C>>& c) {
    return Run<C, kProductsOf<T>>("GemmStridedBatched", Operation::kGemm, alpha, a, b, beta, c);
  }

  /// The same for batches whose positions lie on the device: all of them pointers, or all offsets.
  template <typename T, typename C>
  StatusCode GemmBatched(const Scale<T>& alpha, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                         const Scale<T>& beta, const Batch<Matrix<C>>& c) {
    return Run<C, kProductsOf<T>>("GemmBatched", Operation::kGemm, alpha, a, b, beta, c);
  }

  /// The same for batches at host offsets, with host arrays of scalars.
  template <typename T, typename C>
  StatusCode GemmBatched(const detail::ValueOf<T>* alphas, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                         const detail::ValueOf<T>* betas, const Batch<Matrix<C>>& c) {
    return Run<C, kProductsOf<T>>("GemmBatched", Operation::kGemmListed, detail::HostOperand(alphas), a, b,
                                  detail::HostOperand(betas), c);
  }

  /// C = alpha A B + beta C, or alpha B A + beta C. A is a triangle that stands for a symmetric or Hermitian matrix.
  template <typename T>
  StatusCode Symm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Scale<T>& beta, const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Symm", Operation::kSymm, detail::Option(side), alpha, a, b, beta, c);
  }
  template <typename T>
  StatusCode Hemm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Scale<T>& beta, const Matrix<T>& c) {
    return Run<T, detail::kCZ>("Hemm", Operation::kHemm, detail::Option(side), alpha, a, b, beta, c);
  }

  /// C = alpha A A^T + beta C, where C is a triangle; for Herk A^H.
  template <typename T>
  StatusCode Syrk(const Scale<T>& alpha, const In<Matrix, T>& a, const Scale<T>& beta, const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Syrk", Operation::kSyrk, alpha, a, beta, c);
  }
  template <typename T>
  StatusCode Herk(const RealScale<T>& alpha, const In<Matrix, T>& a, const RealScale<T>& beta, const Matrix<T>& c) {
    return Run<T, detail::kCZ>("Herk", Operation::kHerk, alpha, a, beta, c);
  }

  /// C = alpha A B^T + beta C, of which only the triangle C is computed.
  template <typename T>
  StatusCode Syrkx(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                   const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Syrkx", Operation::kSyrkx, alpha, a, b, beta, c);
  }

  /// The same plus its transpose; for Her2k, alpha A B^H plus its conjugate transpose.
  template <typename T>
  StatusCode Syr2k(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                   const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Syr2k", Operation::kSyr2k, alpha, a, b, beta, c);
  }
  template <typename T>
  StatusCode Her2k(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const RealScale<T>& beta,
                   const Matrix<T>& c) {
    return Run<T, detail::kCZ>("Her2k", Operation::kHer2k, alpha, a, b, beta, c);
  }

  /// B = alpha A B or alpha B A, where A is a triangle; or the same into C.
  template <typename T>
  StatusCode Trmm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Run<T, detail::kSDCZH>("Trmm", Operation::kTrmm, detail::Option(side), alpha, a, b, b);
  }
  template <typename T>
  StatusCode Trmm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Trmm", Operation::kTrmm, detail::Option(side), alpha, a, b, c);
  }

  /// Replaces B by the X for which A X or X A is alpha B, where A is a triangle.
  template <typename T>
  StatusCode Trsm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Run<T, detail::kSDCZ>("Trsm", Operation::kTrsm, detail::Option(side), alpha, a, b);
  }
  template <typename T>
  StatusCode TrsmStridedBatched(Side side, const Scale<T>& alpha, const Batch<In<Matrix, T>>& a,
                                const Batch<Matrix<T>>& b) {
    return Run<T, detail::kSDCZ>("TrsmStridedBatched", Operation::kTrsm, detail::Option(side), alpha, a, b);
  }

  // Extensions.

  /// B = alpha A.
  template <typename T>
  StatusCode Omatcopy(const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Run<T, detail::kSDCZH>("Omatcopy", Operation::kOmatcopy, alpha, a, b);
  }

  /// C = alpha A + beta B.
  template <typename T>
  StatusCode Geam(const Scale<T>& alpha, const In<Matrix, T>& a, const Scale<T>& beta, const In<Matrix, T>& b,
                  const Matrix<T>& c) {
    return Run<T, detail::kSDCZH>("Geam", Operation::kGeam, alpha, a, beta, b, c);
  }

  /// As in clblast.h, on vectors of adjacent elements. The sizes of Convgemm's give the counts of images and kernels.
  template <typename T>
  StatusCode Im2col(const Convolution& window, const In<Vector, T>& image, const Vector<T>& col) {
    return Run<T, detail::kSDCZH>("Im2col", Operation::kIm2col, detail::HostOperand(&window), image, col);
  }
  template <typename T>
  StatusCode Col2im(const Convolution& window, const In<Vector, T>& col, const Vector<T>& image) {
    return Run<T, detail::kSDCZH>("Col2im", Operation::kCol2im, detail::HostOperand(&window), col, image);
  }
  template <typename T>
  StatusCode Convgemm(const Convolution& window, const In<Vector, T>& images, const In<Vector, T>& kernels,
                      const Vector<T>& results) {
    return Run<T, detail::kSDH>("Convgemm", Operation::kConvgemm, detail::HostOperand(&window), images, kernels,
                                results);
  }

 private:
  static const detail::Operand* Address(const detail::Operand& operand) { return &operand; }
  static const detail::Operand* Address(const detail::View& view) { return &view.operand(); }

  template <typename Output, unsigned kTypes, typename... Operands>
  StatusCode Run(const char* routine, Operation operation, const Operands&... operands) {
    static_assert(!std::is_const_v<Output>, "an output must not be const");
    static_assert((detail::kTypeOf<Output> & kTypes) != 0, "the routine does not exist for this type");
    const std::array<const detail::Operand*, sizeof...(Operands)> list = {Address(operands)...};
    return this->Call(routine, operation, list.data());
  }
};

}  // namespace clblast

#endif  // CLBLAST_HANDLE_H_
