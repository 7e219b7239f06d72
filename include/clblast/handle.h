// The routines of the handle API.
//
// Sizes come from the views, and an empty operand is no error. A call that fails has enqueued nothing, and LastError()
// says why. An output may overlap inputs: the result is as if those had been read first.
#ifndef CLBLAST_HANDLE_H_
#define CLBLAST_HANDLE_H_

#include "entry_points.h"
#include "factor.h"
#include "stream_handle.h"

namespace clblast {

template <typename Backend>
class Handle : public StreamHandle<Backend> {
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

 public:
  using StreamHandle<Backend>::StreamHandle;

  /// Calls `work(*this)`, whose routines then only count, and sets `bytes` to the workspace that they need.
  template <typename Work>
  StatusCode WorkspaceSize(const Work& work, std::size_t& bytes) {
    auto call = [&] { return static_cast<CLBlastStatusCode>(work(*this)); };
    const CLBlastWork enter = [](CLBlastHandle /*handle*/, void* data) {
      return (*static_cast<decltype(call)*>(data))();
    };
    return this->Enter(CLBlastWorkspaceSize, enter, &call, &bytes);
  }

  // Copies of any type between the host and the device. They are enqueued like all else, so the host's memory must last
  // until they are done. Its pointer is to the first element, and a host matrix has the view's layout.

  template <typename T>
  StatusCode SetVector(const detail::Given<T>* host, const Vector<T>& x, std::ptrdiff_t host_increment = 1) {
    return Call<T, detail::kSetVector>(CLBlastSetVector, host, x.operand(), host_increment);
  }
  template <typename T>
  StatusCode GetVector(const Vector<T>& x, std::remove_const_t<T>* host, std::ptrdiff_t host_increment = 1) {
    return Call<std::remove_const_t<T>, detail::kGetVector>(CLBlastGetVector, x.operand(), host, host_increment);
  }
  /// A `host_ld` of 0 means no gaps.
  template <typename T>
  StatusCode SetMatrix(const detail::Given<T>* host, const Matrix<T>& a, std::size_t host_ld = 0) {
    return Call<T, detail::kSetMatrix>(CLBlastSetMatrix, host, a.operand(), host_ld);
  }
  template <typename T>
  StatusCode GetMatrix(const Matrix<T>& a, std::remove_const_t<T>* host, std::size_t host_ld = 0) {
    return Call<std::remove_const_t<T>, detail::kGetMatrix>(CLBlastGetMatrix, a.operand(), host, host_ld);
  }

  // Level 1.

  template <typename T>
  StatusCode Swap(const Vector<T>& x, const Vector<T>& y) {
    return Call<T, detail::kSwap>(CLBlastSwap, x.operand(), y.operand());
  }

  /// x = alpha x.
  template <typename T>
  StatusCode Scal(const Scale<T>& alpha, const Vector<T>& x) {
    return Call<T, detail::kScal>(CLBlastScal, alpha.operand(), x.operand());
  }

  /// Sets each element that the view stores to `value`.
  template <typename T>
  StatusCode Fill(const Scale<T>& value, const Vector<T>& x) {
    return Call<T, detail::kFill>(CLBlastFill, value.operand(), x.operand());
  }
  template <typename T>
  StatusCode Fill(const Scale<T>& value, const Matrix<T>& a) {
    return Call<T, detail::kFill>(CLBlastFillMatrix, value.operand(), a.operand());
  }

  /// y = x: bit for bit within one type, and otherwise rounded to the nearest. An integer saturates.
  template <typename From, typename To>
  StatusCode Copy(const Vector<From>& x, const Vector<To>& y) {
    return CallCopy<From, To>(CLBlastCopy, x.operand(), y.operand());
  }
  /// The same for matrices in any layouts and storages. It writes the elements that B stores, so Copy(a, Lower(b))
  /// copies a triangle. Those that A does not store are zeros.
  template <typename From, typename To>
  StatusCode Copy(const Matrix<From>& a, const Matrix<To>& b) {
    return CallCopy<From, To>(CLBlastCopyMatrix, a.operand(), b.operand());
  }

  /// y = alpha x + beta y. A vector whose factor is 0 is not read.
  template <typename T>
  StatusCode Axpby(const Scale<T>& alpha, const In<Vector, T>& x, const Scale<T>& beta, const Vector<T>& y) {
    return Call<T, detail::kAxpby>(CLBlastAxpby, alpha.operand(), x.operand(), beta.operand(), y.operand());
  }

  /// y += alpha x.
  template <typename T>
  StatusCode Axpy(const Scale<T>& alpha, const In<Vector, T>& x, const Vector<T>& y) {
    return Call<T, detail::kAxpy>(CLBlastAxpy, alpha.operand(), x.operand(), y.operand());
  }

  /// The same for batches, with a host array of alphas.
  template <typename T>
  StatusCode AxpyBatched(const detail::ValueOf<T>* alphas, const Batch<In<Vector, T>>& x, const Batch<Vector<T>>& y) {
    return Call<T, detail::kAxpyBatched>(CLBlastAxpyBatched, alphas, x.operand(), y.operand());
  }

  /// z = alpha x y + beta z, by element.
  template <typename T>
  StatusCode Had(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Scale<T>& beta,
                 const Vector<T>& z) {
    return Call<T, detail::kHad>(CLBlastHad, alpha.operand(), x.operand(), y.operand(), beta.operand(), z.operand());
  }

  /// Divides two scalars, so that a solver's step sizes need not visit the host.
  template <typename T>
  StatusCode Divide(const Scale<T>& dividend, const Scale<T>& divisor, const Scalar<T>& quotient) {
    return Call<T, detail::kDivide>(CLBlastDivide, dividend.operand(), divisor.operand(), quotient.operand());
  }

  /// The same, but 0 where |dividend| <= threshold, or where finite operands have no finite quotient, as with a divisor
  /// of 0. A solver that has converged then stands still. A NaN stays a NaN.
  template <typename T>
  StatusCode DivideOrZero(const Scale<T>& dividend, const Scale<T>& divisor, const Scalar<T>& quotient,
                          const RealScale<T>& threshold = 0) {
    return Call<T, detail::kDivideOrZero>(CLBlastDivideOrZero, dividend.operand(), divisor.operand(),
                                          quotient.operand(), threshold.operand());
  }

  /// The sum of x y; for Dotc of conj(x) y.
  template <typename T>
  StatusCode Dot(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Call<T, detail::kDot>(CLBlastDot, x.operand(), y.operand(), result.operand());
  }
  template <typename T>
  StatusCode Dotu(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Call<T, detail::kDotu>(CLBlastDotu, x.operand(), y.operand(), result.operand());
  }
  template <typename T>
  StatusCode Dotc(const In<Vector, T>& x, const In<Vector, T>& y, const Scalar<T>& result) {
    return Call<T, detail::kDotc>(CLBlastDotc, x.operand(), y.operand(), result.operand());
  }

  /// The Euclidean norm, the sum of |re| + |im|, and the plain sum.
  template <typename T>
  StatusCode Nrm2(const Vector<T>& x, const Scalar<detail::RealOf<T>>& result) {
    return Call<std::remove_const_t<T>, detail::kNrm2>(CLBlastNrm2, x.operand(), result.operand());
  }
  template <typename T>
  StatusCode Asum(const Vector<T>& x, const Scalar<detail::RealOf<T>>& result) {
    return Call<std::remove_const_t<T>, detail::kAsum>(CLBlastAsum, x.operand(), result.operand());
  }
  template <typename T>
  StatusCode Sum(const In<Vector, T>& x, const Scalar<T>& result) {
    return Call<T, detail::kSum>(CLBlastSum, x.operand(), result.operand());
  }

  /// The index, from 0, of the first largest or smallest |re| + |im|. Max and Min keep the signs of real elements.
  template <typename T>
  StatusCode Amax(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Call<std::remove_const_t<T>, detail::kAmax>(CLBlastAmax, x.operand(), index.operand());
  }
  template <typename T>
  StatusCode Amin(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Call<std::remove_const_t<T>, detail::kAmin>(CLBlastAmin, x.operand(), index.operand());
  }
  template <typename T>
  StatusCode Max(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Call<std::remove_const_t<T>, detail::kMax>(CLBlastMax, x.operand(), index.operand());
  }
  template <typename T>
  StatusCode Min(const Vector<T>& x, const Scalar<std::int64_t>& index) {
    return Call<std::remove_const_t<T>, detail::kMin>(CLBlastMin, x.operand(), index.operand());
  }

  /// Rotations, as in clblast.h. `parameters` is five adjacent elements.
  template <typename T>
  StatusCode Rotg(const Scalar<T>& a, const Scalar<T>& b, const Scalar<T>& cos, const Scalar<T>& sin) {
    return Call<T, detail::kRotg>(CLBlastRotg, a.operand(), b.operand(), cos.operand(), sin.operand());
  }
  template <typename T>
  StatusCode Rotmg(const Scalar<T>& d1, const Scalar<T>& d2, const Scalar<T>& x1, const In<Vector, T>& y1,
                   const Vector<T>& parameters) {
    return Call<T, detail::kRotmg>(CLBlastRotmg, d1.operand(), d2.operand(), x1.operand(), y1.operand(),
                                   parameters.operand());
  }
  template <typename T>
  StatusCode Rot(const Vector<T>& x, const Vector<T>& y, const Scale<T>& cos, const Scale<T>& sin) {
    return Call<T, detail::kRot>(CLBlastRot, x.operand(), y.operand(), cos.operand(), sin.operand());
  }
  template <typename T>
  StatusCode Rotm(const Vector<T>& x, const Vector<T>& y, const In<Vector, T>& parameters) {
    return Call<T, detail::kRotm>(CLBlastRotm, x.operand(), y.operand(), parameters.operand());
  }

  // Level 2. A view says how its matrix is stored, so the names of one group differ only in their types.

  /// y = alpha A x + beta y. As in the reference BLAS, an empty A leaves y as it is.
  template <typename T>
  StatusCode Gemv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kGemv>(CLBlastGemv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Gbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kGbmv>(CLBlastGbmv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode GemvStridedBatched(const Scale<T>& alpha, const Batch<In<Matrix, T>>& a, const Batch<In<Vector, T>>& x,
                                const Scale<T>& beta, const Batch<Vector<T>>& y) {
    return Call<T, detail::kGemvStridedBatched>(CLBlastGemvStridedBatched, alpha.operand(), a.operand(), x.operand(),
                                                beta.operand(), y.operand());
  }

  /// The same, where A is a triangle that stands for a symmetric or Hermitian matrix.
  template <typename T>
  StatusCode Symv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kSymv>(CLBlastSymv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Sbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kSbmv>(CLBlastSbmv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Spmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kSpmv>(CLBlastSpmv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Hemv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kHemv>(CLBlastHemv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Hbmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kHbmv>(CLBlastHbmv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }
  template <typename T>
  StatusCode Hpmv(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Vector, T>& x, const Scale<T>& beta,
                  const Vector<T>& y) {
    return Call<T, detail::kHpmv>(CLBlastHpmv, alpha.operand(), a.operand(), x.operand(), beta.operand(), y.operand());
  }

  /// x = A x, where A is a triangle.
  template <typename T>
  StatusCode Trmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTrmv>(CLBlastTrmv, a.operand(), x.operand());
  }
  template <typename T>
  StatusCode Tbmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTbmv>(CLBlastTbmv, a.operand(), x.operand());
  }
  template <typename T>
  StatusCode Tpmv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTpmv>(CLBlastTpmv, a.operand(), x.operand());
  }

  /// Replaces b by the x for which A x = b, where A is a triangle.
  template <typename T>
  StatusCode Trsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTrsv>(CLBlastTrsv, a.operand(), x.operand());
  }
  template <typename T>
  StatusCode Tbsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTbsv>(CLBlastTbsv, a.operand(), x.operand());
  }
  template <typename T>
  StatusCode Tpsv(const In<Matrix, T>& a, const Vector<T>& x) {
    return Call<T, detail::kTpsv>(CLBlastTpsv, a.operand(), x.operand());
  }

  /// A += alpha x y^T; for Gerc y^H.
  template <typename T>
  StatusCode Ger(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kGer>(CLBlastGer, alpha.operand(), x.operand(), y.operand(), a.operand());
  }
  template <typename T>
  StatusCode Geru(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kGeru>(CLBlastGeru, alpha.operand(), x.operand(), y.operand(), a.operand());
  }
  template <typename T>
  StatusCode Gerc(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kGerc>(CLBlastGerc, alpha.operand(), x.operand(), y.operand(), a.operand());
  }

  /// A += alpha x x^H, where A is a dense or packed triangle.
  template <typename T>
  StatusCode Syr(const Scale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Call<T, detail::kSyr>(CLBlastSyr, alpha.operand(), x.operand(), a.operand());
  }
  template <typename T>
  StatusCode Spr(const Scale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Call<T, detail::kSpr>(CLBlastSpr, alpha.operand(), x.operand(), a.operand());
  }
  template <typename T>
  StatusCode Her(const RealScale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Call<T, detail::kHer>(CLBlastHer, alpha.operand(), x.operand(), a.operand());
  }
  template <typename T>
  StatusCode Hpr(const RealScale<T>& alpha, const In<Vector, T>& x, const Matrix<T>& a) {
    return Call<T, detail::kHpr>(CLBlastHpr, alpha.operand(), x.operand(), a.operand());
  }

  /// A += alpha x y^H + conj(alpha) y x^H, where A is a dense or packed triangle.
  template <typename T>
  StatusCode Syr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kSyr2>(CLBlastSyr2, alpha.operand(), x.operand(), y.operand(), a.operand());
  }
  template <typename T>
  StatusCode Spr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kSpr2>(CLBlastSpr2, alpha.operand(), x.operand(), y.operand(), a.operand());
  }
  template <typename T>
  StatusCode Her2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kHer2>(CLBlastHer2, alpha.operand(), x.operand(), y.operand(), a.operand());
  }
  template <typename T>
  StatusCode Hpr2(const Scale<T>& alpha, const In<Vector, T>& x, const In<Vector, T>& y, const Matrix<T>& a) {
    return Call<T, detail::kHpr2>(CLBlastHpr2, alpha.operand(), x.operand(), y.operand(), a.operand());
  }

  // Level 3, on dense storage.

  /// C = alpha A B + beta C. C has the type of A and B. From half or bfloat16 it may be float, and from int8 it is
  /// int32, whose sums wrap around.
  template <typename T, typename C>
  StatusCode Gemm(const Scale<T>& alpha, const Matrix<T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                  const Matrix<C>& c) {
    return CallProduct<T, C>(CLBlastGemm, alpha.operand(), a.operand(), b.operand(), beta.operand(), c.operand());
  }

  /// The same for batches of any kinds, under both of cuBLAS's names.
  template <typename T, typename C>
  StatusCode GemmStridedBatched(const Scale<T>& alpha, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                                const Scale<T>& beta, const Batch<Matrix<C>>& c) {
    return CallProduct<T, C>(CLBlastGemmStridedBatched, alpha.operand(), a.operand(), b.operand(), beta.operand(),
                             c.operand());
  }
  template <typename T, typename C>
  StatusCode GemmBatched(const Scale<T>& alpha, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                         const Scale<T>& beta, const Batch<Matrix<C>>& c) {
    return CallProduct<T, C>(CLBlastGemmBatched, alpha.operand(), a.operand(), b.operand(), beta.operand(),
                             c.operand());
  }

  /// The same with host arrays of scalars, one for each member.
  template <typename T, typename C>
  StatusCode GemmBatched(const detail::ValueOf<T>* alphas, const Batch<Matrix<T>>& a, const Batch<In<Matrix, T>>& b,
                         const detail::ValueOf<T>* betas, const Batch<Matrix<C>>& c) {
    return CallProduct<T, C>(CLBlastGemmListed, alphas, a.operand(), b.operand(), betas, c.operand());
  }

  /// The fused product: see Epilogue. A and B hold half, bfloat16, float or int8, and D half, bfloat16 or float; or all
  /// hold double. One factor may be quantised or FP8 if the other is half, bfloat16 or float, and both may be FP8. Each
  /// operand is a matrix or a batch, and a single input serves every member.
  template <typename A, typename B, typename D>
  StatusCode Matmul(const A& a, const B& b, const D& d,
                    const Epilogue<Backend, typename D::value_type>& epilogue = {}) {
    const CLBlastEpilogue terms = FusedTerms<A, B, D>(epilogue);
    return this->Enter(CLBlastMatmul, FactorOf(a), FactorOf(b),
                       detail::Matrices<Backend, typename D::value_type>(d).operand(), &terms);
  }

  /// The same for groups of A's rows, each with its own member of the batch B. `ends` holds int32 or int64: each
  /// group's last row plus one. D is row-major, and a batch in the epilogue has a member for each group.
  template <typename T, typename B, typename End, typename D>
  StatusCode GroupedMatmul(const Matrix<T>& a, const B& b, const Vector<End>& ends, const Matrix<D>& d,
                           const detail::Given<Epilogue<Backend, D>>& epilogue = {}) {
    static_assert(detail::kIsOneOf<End, std::int32_t, std::int64_t>, "ends are int32 or int64");
    const CLBlastEpilogue terms = FusedTerms<Matrix<T>, B, Matrix<D>>(epilogue);
    return this->Enter(CLBlastGroupedMatmul, a.operand(), FactorOf(b), ends.operand(), d.operand(), &terms);
  }

  /// C = alpha A B + beta C, or alpha B A + beta C. A is a triangle that stands for a symmetric or Hermitian matrix.
  template <typename T>
  StatusCode Symm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Scale<T>& beta, const Matrix<T>& c) {
    return Call<T, detail::kSymm>(CLBlastSymm, static_cast<CLBlastSide>(side), alpha.operand(), a.operand(),
                                  b.operand(), beta.operand(), c.operand());
  }
  template <typename T>
  StatusCode Hemm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Scale<T>& beta, const Matrix<T>& c) {
    return Call<T, detail::kHemm>(CLBlastHemm, static_cast<CLBlastSide>(side), alpha.operand(), a.operand(),
                                  b.operand(), beta.operand(), c.operand());
  }

  /// C = alpha A A^T + beta C, where C is a triangle; for Herk A^H.
  template <typename T>
  StatusCode Syrk(const Scale<T>& alpha, const In<Matrix, T>& a, const Scale<T>& beta, const Matrix<T>& c) {
    return Call<T, detail::kSyrk>(CLBlastSyrk, alpha.operand(), a.operand(), beta.operand(), c.operand());
  }
  template <typename T>
  StatusCode Herk(const RealScale<T>& alpha, const In<Matrix, T>& a, const RealScale<T>& beta, const Matrix<T>& c) {
    return Call<T, detail::kHerk>(CLBlastHerk, alpha.operand(), a.operand(), beta.operand(), c.operand());
  }

  /// C = alpha A B^T + beta C, of which only the triangle C is computed.
  template <typename T>
  StatusCode Syrkx(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                   const Matrix<T>& c) {
    return Call<T, detail::kSyrkx>(CLBlastSyrkx, alpha.operand(), a.operand(), b.operand(), beta.operand(),
                                   c.operand());
  }

  /// The same plus its transpose; for Her2k, alpha A B^H plus its conjugate transpose.
  template <typename T>
  StatusCode Syr2k(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const Scale<T>& beta,
                   const Matrix<T>& c) {
    return Call<T, detail::kSyr2k>(CLBlastSyr2k, alpha.operand(), a.operand(), b.operand(), beta.operand(),
                                   c.operand());
  }
  template <typename T>
  StatusCode Her2k(const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b, const RealScale<T>& beta,
                   const Matrix<T>& c) {
    return Call<T, detail::kHer2k>(CLBlastHer2k, alpha.operand(), a.operand(), b.operand(), beta.operand(),
                                   c.operand());
  }

  /// B = alpha A B or alpha B A, where A is a triangle; or the same into C.
  template <typename T>
  StatusCode Trmm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Call<T, detail::kTrmm>(CLBlastTrmm, static_cast<CLBlastSide>(side), alpha.operand(), a.operand(),
                                  b.operand());
  }
  template <typename T>
  StatusCode Trmm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const In<Matrix, T>& b,
                  const Matrix<T>& c) {
    return Call<T, detail::kTrmm>(CLBlastTrmmInto, static_cast<CLBlastSide>(side), alpha.operand(), a.operand(),
                                  b.operand(), c.operand());
  }

  /// Replaces B by the X for which A X or X A is alpha B, where A is a triangle.
  template <typename T>
  StatusCode Trsm(Side side, const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Call<T, detail::kTrsm>(CLBlastTrsm, static_cast<CLBlastSide>(side), alpha.operand(), a.operand(),
                                  b.operand());
  }
  template <typename T>
  StatusCode TrsmStridedBatched(Side side, const Scale<T>& alpha, const Batch<In<Matrix, T>>& a,
                                const Batch<Matrix<T>>& b) {
    return Call<T, detail::kTrsmStridedBatched>(CLBlastTrsmStridedBatched, static_cast<CLBlastSide>(side),
                                                alpha.operand(), a.operand(), b.operand());
  }

  // Extensions.

  /// B = alpha A, for the elements that B stores. Those that A does not store are zeros.
  template <typename T>
  StatusCode Omatcopy(const Scale<T>& alpha, const In<Matrix, T>& a, const Matrix<T>& b) {
    return Call<T, detail::kOmatcopy>(CLBlastOmatcopy, alpha.operand(), a.operand(), b.operand());
  }

  /// C = alpha A + beta B.
  template <typename T>
  StatusCode Geam(const Scale<T>& alpha, const In<Matrix, T>& a, const Scale<T>& beta, const In<Matrix, T>& b,
                  const Matrix<T>& c) {
    return Call<T, detail::kGeam>(CLBlastGeam, alpha.operand(), a.operand(), beta.operand(), b.operand(), c.operand());
  }

  /// As in clblast.h, on vectors of adjacent elements. The sizes of Convgemm's give the counts of images and kernels.
  template <typename T>
  StatusCode Im2col(const Convolution& window, const In<Vector, T>& image, const Vector<T>& col) {
    return Call<T, detail::kIm2col>(CLBlastIm2col, detail::OperandOf(window), image.operand(), col.operand());
  }
  template <typename T>
  StatusCode Col2im(const Convolution& window, const In<Vector, T>& col, const Vector<T>& image) {
    return Call<T, detail::kCol2im>(CLBlastCol2im, detail::OperandOf(window), col.operand(), image.operand());
  }
  template <typename T>
  StatusCode Convgemm(const Convolution& window, const In<Vector, T>& images, const In<Vector, T>& kernels,
                      const Vector<T>& results) {
    return Call<T, detail::kConvgemm>(CLBlastConvgemm, detail::OperandOf(window), images.operand(), kernels.operand(),
                                      results.operand());
  }

 private:
  template <typename View>
  static CLBlastMatrixBatch FactorOf(const View& view) {
    return detail::Factors<Backend, typename View::value_type>(view).operand();
  }

  template <typename A, typename B, typename D, typename Output = typename D::value_type>
  static CLBlastEpilogue FusedTerms(const Epilogue<Backend, Output>& epilogue) {
    using detail::kElementOf;
    static_assert(!std::is_const_v<Output>, "an output must not be const");
    static_assert(IsFusedProductOf(kElementOf<Output>, detail::FactorOf(kElementOf<typename A::value_type>,
                                                                        kElementOf<typename B::value_type>)),
                  "the routine does not exist for these types");
    return epilogue.operand();
  }

  // Calls an entry point, once the checks of types that it makes at run time have passed at compile time.
  template <typename Output, const detail::Routine& kRoutine, typename Entry, typename... Arguments>
  StatusCode Call(Entry* entry, const Arguments&... arguments) {
    static_assert(!std::is_const_v<Output>, "an output must not be const");
    static_assert(IsIn(detail::kElementOf<Output>, kRoutine.elements), "the routine does not exist for this type");
    return this->Enter(entry, arguments...);
  }

  template <typename From, typename To, typename Entry, typename... Arguments>
  StatusCode CallCopy(Entry* entry, const Arguments&... arguments) {
    static_assert(IsCopyOf(detail::kElementOf<To>, detail::kElementOf<From>), "Copy does not convert these types");
    return Call<To, detail::kCopy>(entry, arguments...);
  }

  template <typename T, typename C, typename Entry, typename... Arguments>
  StatusCode CallProduct(Entry* entry, const Arguments&... arguments) {
    static_assert(!std::is_const_v<C>, "an output must not be const");
    static_assert(IsProductOf(detail::kElementOf<C>, detail::kElementOf<T>),
                  "the routine does not exist for these types");
    return Call<std::remove_const_t<T>, detail::kGemm>(entry, arguments...);
  }
};

}  // namespace clblast

#endif  // CLBLAST_HANDLE_H_
