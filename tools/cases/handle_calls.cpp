#include "cases/handle_calls.hpp"

#include <map>

#include "cases/lacking.hpp"
#include "support/call.hpp"

namespace twinblast::benchmark {
namespace {

using clblast::StatusCode;
using clblast::Transpose;
using support::Check;

// The operands of a case as views of T. Calls make their views anew, as programs do.
template <typename Backend, typename T>
struct Views {
  using Value = clblast::detail::ValueOf<T>;
  using Real = clblast::detail::RealOf<T>;
  using Output = std::conditional_t<std::is_same_v<T, int8_t>, int32_t, T>;
  template <typename U>
  using MatrixOf = clblast::MatrixView<Backend, U>;

  template <typename U = T>
  clblast::Location<Backend, U> At(const Operand& operand, size_t offset) const {
    if constexpr (std::is_same_v<Backend, clblast::Cuda>) {
      return {operand.array.handle(), offset};
    } else {
      return {reinterpret_cast<_cl_mem*>(operand.array.handle()), offset};
    }
  }

  clblast::VectorView<Backend, T> Vector(const Operand& operand) const {
    return {At(operand, x.offset), operand.stride};
  }
  clblast::VectorView<Backend, T> Whole(const Operand& operand) const {
    return {At(operand, x.offset), operand.stride * x.batch};
  }
  template <typename U>
  clblast::ScalarView<Backend, U> Result(size_t offset) const {
    return clblast::ScalarView<Backend, U>(At<U>(x.c, offset));
  }
  auto Norm() const { return Result<Real>(x.offset * sizeof(T) / sizeof(Real)); }

  template <typename U = T>
  MatrixOf<U> Dense(const Operand& operand) const {
    return {At<U>(operand, x.offset), operand.ld - x.pad, operand.stride / operand.ld, operand.ld};
  }
  MatrixOf<T> Half(const Operand& operand) const { return Dense(operand).Only(x.triangle); }
  MatrixOf<T> Packed(const Operand& operand) const {
    return MatrixOf<T>::Packed(At(operand, x.offset), x.m, x.triangle);
  }
  MatrixOf<T> Band() const { return MatrixOf<T>::Band(At(x.a, x.offset), x.m, x.n, x.band, x.band, x.a.ld); }
  MatrixOf<T> HalfBand() const {
    const size_t below = x.triangle == clblast::Triangle::kLower ? x.band : 0;
    return MatrixOf<T>::Band(At(x.a, x.offset), x.m, x.m, below, x.band - below, x.a.ld);
  }

  static MatrixOf<T> Apply(Transpose transpose, const MatrixOf<T>& matrix) {
    if (transpose == Transpose::kNo) return matrix;
    return transpose == Transpose::kYes ? Transposed(matrix) : Adjoint(matrix);
  }
  MatrixOf<T> Op(const MatrixOf<T>& matrix) const { return Apply(x.a_transpose, matrix); }

  clblast::Epilogue<Backend, T> Epilogue() const {
    clblast::Epilogue<Backend, T> epilogue = {alpha, beta, Dense(x.c)};
    if (x.has_bias) epilogue.bias = PerRow(Vector(x.a).Slice(0, x.m));
    epilogue.activation = x.activation;
    return epilogue;
  }

  const Arguments& x;
  Value alpha = static_cast<Value>(kAlpha);
  Value beta = static_cast<Value>(x.beta);
};

template <typename Backend>
struct Bound : Arguments, BatchArrays {
  Bound(const Arguments& arguments, typename Backend::Context context, typename Backend::Stream stream)
      : Arguments(arguments), BatchArrays(arguments, ScalarType(type)), blas(stream), flow(context) {
    blas.SetMathMode(math);
  }

  clblast::Handle<Backend> blas;
  clblast::Flow<Backend> flow;
  bool has_task = false;
  clblast::Convolution sliding = {k, m, m, window, window};
};

// Richardson's iteration, for an A that is close to minus the identity.
template <typename Backend>
StatusCode Solve(Bound<Backend>& x) {
  const auto iterate = [&x](clblast::Handle<Backend>& blas) {
    support::WithType<support::Types("SD")>(x.type, [&](auto zero) {
      const Views<Backend, decltype(zero)> v{x};
      const auto solution = v.Vector(x.c).Slice(0, x.m);
      const auto residual = v.Vector(x.c).Slice(x.m, x.m);
      for (int iteration = 0; iteration < kSolverIterations; ++iteration) {
        Check(blas.Copy(v.Vector(x.b), residual));
        Check(blas.Gemv(-1, v.Dense(x.a), solution, 1, residual));
        Check(blas.Axpy(-1, residual, solution));
        Check(blas.Nrm2(residual, v.Vector(x.c)[2 * x.m]));
      }
    });
  };
  if (!std::exchange(x.has_task, true)) x.flow.Add(iterate);
  return x.flow.Run(x.blas.stream());
}

#define CALL(types, function, ...)                                           \
  [](Bound<Backend>& x) {                                                    \
    return support::WithType<support::Types(types)>(x.type, [&](auto zero) { \
      using T = decltype(zero);                                              \
      const Views<Backend, T> v{x};                                          \
      return x.blas.function(__VA_ARGS__);                                   \
    });                                                                      \
  }
#define VECTOR(name) v.Vector(x.name)
#define DENSE(name) v.Dense(x.name)
#define HALF(name) v.Half(x.name)
#define PACKED(name) v.Packed(x.name)
#define AT(index) v.template Result<T>(x.offset + (index))
#define INDEX v.template Result<int64_t>(0)
#define FACTOR_A v.Op(DENSE(a))
#define FACTOR_B v.Apply(x.b_transpose, DENSE(b))
#define PRODUCT v.template Dense<typename decltype(v)::Output>(x.c)
#define STRIDED(view, name) Strided(view, x.name.stride, x.batch)
#define LISTED(view, name) AtOffsets(view, x.name##_offsets.data(), x.batch)
#define SCALARS(name) reinterpret_cast<const decltype(v.alpha)*>(x.name.data())
#define TIMES_VECTOR VECTOR(b), v.beta, VECTOR(c)

template <typename Backend>
using Calls = std::map<std::string, StatusCode (*)(Bound<Backend>&)>;

template <typename Backend>
Calls<Backend> AllCalls() {
  return {
      {"solver", Solve<Backend>},
      {"gemm", CALL("SDCZHBI", Gemm, v.alpha, FACTOR_A, FACTOR_B, v.beta, PRODUCT)},
      {"gemmstridedbatched", CALL("SDCZHBI", GemmStridedBatched, v.alpha, STRIDED(FACTOR_A, a), STRIDED(FACTOR_B, b),
                                  v.beta, STRIDED(PRODUCT, c))},
      {"matmul", CALL("SDHB", Matmul, FACTOR_A, FACTOR_B, DENSE(c), v.Epilogue())},
      {"rotg", CALL("SD", Rotg, AT(0), AT(1), AT(2), AT(3))},
      {"rotmg", CALL("SD", Rotmg, AT(0), AT(1), AT(2), AT(3), VECTOR(c).Slice(4, 5))},
      {"rot", CALL("SD", Rot, VECTOR(b), VECTOR(c), 0.6, 0.8)},
      {"rotm", CALL("SD", Rotm, VECTOR(b), VECTOR(c), VECTOR(a))},
      {"swap", CALL("SDCZH", Swap, VECTOR(b), VECTOR(c))},
      {"scal", CALL("SDCZH", Scal, v.alpha, VECTOR(c))},
      {"copy", CALL("SDCZH", Copy, VECTOR(a), VECTOR(c))},
      {"axpy", CALL("SDCZH", Axpy, v.alpha, VECTOR(a), VECTOR(c))},
      {"axpybatched", CALL("SDCZH", AxpyBatched, SCALARS(alphas), LISTED(VECTOR(a), a), LISTED(VECTOR(c), c))},
      {"had", CALL("SDCZH", Had, v.alpha, VECTOR(a), TIMES_VECTOR)},
      {"dot", CALL("SDH", Dot, VECTOR(a), VECTOR(b), AT(0))},
      {"dotu", CALL("CZ", Dotu, VECTOR(a), VECTOR(b), AT(0))},
      {"dotc", CALL("CZ", Dotc, VECTOR(a), VECTOR(b), AT(0))},
      {"nrm2", CALL("SDCZH", Nrm2, VECTOR(a), v.Norm())},
      {"asum", CALL("SDCZH", Asum, VECTOR(a), v.Norm())},
      {"sum", CALL("SDCZH", Sum, VECTOR(a), AT(0))},
      {"amax", CALL("SDCZH", Amax, VECTOR(a), INDEX)},
      {"amin", CALL("SDCZH", Amin, VECTOR(a), INDEX)},
      {"max", CALL("SDCZH", Max, VECTOR(a), INDEX)},
      {"min", CALL("SDCZH", Min, VECTOR(a), INDEX)},
      {"gemv", CALL("SDCZH", Gemv, v.alpha, FACTOR_A, TIMES_VECTOR)},
      {"gbmv", CALL("SDCZH", Gbmv, v.alpha, v.Op(v.Band()), TIMES_VECTOR)},
      {"symv", CALL("SDH", Symv, v.alpha, HALF(a), TIMES_VECTOR)},
      {"sbmv", CALL("SDH", Sbmv, v.alpha, v.HalfBand(), TIMES_VECTOR)},
      {"spmv", CALL("SDH", Spmv, v.alpha, PACKED(a), TIMES_VECTOR)},
      {"hemv", CALL("CZ", Hemv, v.alpha, HALF(a), TIMES_VECTOR)},
      {"hbmv", CALL("CZ", Hbmv, v.alpha, v.HalfBand(), TIMES_VECTOR)},
      {"hpmv", CALL("CZ", Hpmv, v.alpha, PACKED(a), TIMES_VECTOR)},
      {"trmv", CALL("SDCZH", Trmv, v.Op(HALF(a)), VECTOR(c))},
      {"tbmv", CALL("SDCZH", Tbmv, v.Op(v.HalfBand()), VECTOR(c))},
      {"tpmv", CALL("SDCZH", Tpmv, v.Op(PACKED(a)), VECTOR(c))},
      {"trsv", CALL("SDCZ", Trsv, v.Op(HALF(a)), VECTOR(c))},
      {"tbsv", CALL("SDCZ", Tbsv, v.Op(v.HalfBand()), VECTOR(c))},
      {"tpsv", CALL("SDCZ", Tpsv, v.Op(PACKED(a)), VECTOR(c))},
      {"ger", CALL("SDH", Ger, v.alpha, VECTOR(a), VECTOR(b), DENSE(c))},
      {"geru", CALL("CZ", Geru, v.alpha, VECTOR(a), VECTOR(b), DENSE(c))},
      {"gerc", CALL("CZ", Gerc, v.alpha, VECTOR(a), VECTOR(b), DENSE(c))},
      {"syr", CALL("SDH", Syr, v.alpha, VECTOR(a), HALF(c))},
      {"spr", CALL("SDH", Spr, v.alpha, VECTOR(a), PACKED(c))},
      {"her", CALL("CZ", Her, kAlpha, VECTOR(a), HALF(c))},
      {"hpr", CALL("CZ", Hpr, kAlpha, VECTOR(a), PACKED(c))},
      {"syr2", CALL("SDH", Syr2, v.alpha, VECTOR(a), VECTOR(b), HALF(c))},
      {"spr2", CALL("SDH", Spr2, v.alpha, VECTOR(a), VECTOR(b), PACKED(c))},
      {"her2", CALL("CZ", Her2, v.alpha, VECTOR(a), VECTOR(b), HALF(c))},
      {"hpr2", CALL("CZ", Hpr2, v.alpha, VECTOR(a), VECTOR(b), PACKED(c))},
      {"gemmbatched", CALL("SDCZH", GemmBatched, SCALARS(alphas), LISTED(FACTOR_A, a), LISTED(FACTOR_B, b),
                           SCALARS(betas), LISTED(DENSE(c), c))},
      {"symm", CALL("SDCZH", Symm, x.side, v.alpha, HALF(a), DENSE(b), v.beta, DENSE(c))},
      {"hemm", CALL("CZ", Hemm, x.side, v.alpha, HALF(a), DENSE(b), v.beta, DENSE(c))},
      {"syrk", CALL("SDCZH", Syrk, v.alpha, FACTOR_A, v.beta, HALF(c))},
      {"herk", CALL("CZ", Herk, kAlpha, FACTOR_A, x.beta, HALF(c))},
      {"syr2k", CALL("SDCZH", Syr2k, v.alpha, FACTOR_A, v.Op(DENSE(b)), v.beta, HALF(c))},
      {"her2k", CALL("CZ", Her2k, v.alpha, FACTOR_A, v.Op(DENSE(b)), x.beta, HALF(c))},
      {"trmm", CALL("SDCZH", Trmm, x.side, v.alpha, v.Op(HALF(a)), DENSE(c))},
      {"trsm", CALL("SDCZ", Trsm, x.side, v.alpha, v.Op(HALF(a)), DENSE(c))},
      {"trsmstridedbatched",
       CALL("SDCZ", TrsmStridedBatched, x.side, v.alpha, STRIDED(v.Op(HALF(a)), a), STRIDED(DENSE(c), c))},
      {"omatcopy", CALL("SDCZH", Omatcopy, v.alpha, FACTOR_A, DENSE(c))},
      {"im2col", CALL("SDCZH", Im2col, x.sliding, VECTOR(a), VECTOR(c))},
      {"col2im", CALL("SDCZH", Col2im, x.sliding, VECTOR(a), VECTOR(c))},
      {"convgemm", CALL("SDH", Convgemm, x.sliding, v.Whole(x.a), VECTOR(b), v.Whole(x.c))},
  };
}

template <typename Backend>
CallOnCopy Bind(const Arguments& arguments, typename Backend::Context context, typename Backend::Stream stream) {
  const auto call = CallFor(AllCalls<Backend>(), arguments);
  return [call, bound = std::make_shared<Bound<Backend>>(arguments, context, stream)](size_t offset) {
    bound->offset = offset;
    Check(call(*bound));
  };
}

}  // namespace

std::function<void()> BindToHandle(const Arguments& arguments, support::Device& device) {
  return [call = BindCopiesToHandle(arguments, device, nullptr), offset = arguments.offset] { call(offset); };
}

CallOnCopy BindCopiesToHandle(const Arguments& arguments, support::Device& device,
                              [[maybe_unused]] clblast::Cuda::Stream stream) {
#if TWINBLAST_HAS_CUDA
  if (device.backend() == support::Backend::kCuda) {
    return Bind<clblast::Cuda>(arguments, AsCuda(device).context(), stream);
  }
#endif
#if TWINBLAST_HAS_OPENCL
  return Bind<clblast::OpenCL>(arguments, AsOpenCl(device).context(), AsOpenCl(device).queue());
#else
  throw Lacking();
#endif
}

}  // namespace twinblast::benchmark
