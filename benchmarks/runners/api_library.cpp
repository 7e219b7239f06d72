#include "runners/api_library.hpp"

#include <map>

#include "support/call.hpp"

namespace twinblast::benchmark {
namespace {

using clblast::StatusCode;
using support::As;

constexpr auto kLayout = clblast::Layout::kColMajor;
constexpr auto kNonUnit = clblast::Diagonal::kNonUnit;

// The arguments of a call, with the host arrays that the listed batches take.
struct Bound : Arguments, BatchArrays {
  Bound(const Arguments& arguments, support::Device& on)
      : Arguments(arguments), BatchArrays(arguments, type), device(on) {}

  support::Device& device;
};

#define MATRIX(name) x.name.array, x.offset, x.name.ld
#define LISTED(name) x.name.array, x.name##_offsets.data(), x.name.ld
#define SCALARS(name) reinterpret_cast<const T*>(x.name.data())
#define ALPHA As<T>(kAlpha)
#define BETA As<T>(x.beta)
#define REAL_ALPHA As<T>(kAlpha).real()
#define REAL_BETA As<T>(x.beta).real()
#define ARRAY(name) x.name.array, x.offset
#define VECTOR(name) x.name.array, x.offset, 1
#define AT(index) x.c.array, x.offset + (index)
#define INDEX x.c.array, 0
#define PRODUCT kLayout, x.a_transpose, x.b_transpose, x.m, x.n, x.k
#define SYMMETRIC kLayout, x.triangle, x.m
#define TRIANGULAR kLayout, x.triangle, x.a_transpose, kNonUnit, x.m
#define TIMES_VECTOR VECTOR(b), BETA, VECTOR(c)
#define SIDED kLayout, x.side, x.triangle
#define RANK_K kLayout, x.triangle, x.a_transpose, x.m, x.k
#define WINDOW clblast::KernelMode::kCrossCorrelation, x.k, x.m, x.m, x.window, x.window, 0, 0, 1, 1, 1, 1

// A call of `function`, which may name the element type T, for each of `types` and on either back end.
#define CALL(types, function, ...)                                                                  \
  [](const Bound& x) {                                                                              \
    return support::WithType<support::Types(types)>(x.type, [&](auto zero) {                        \
      using T [[maybe_unused]] = decltype(zero);                                                    \
      return Call(x.device, [&](auto... tail) { return clblast::function(__VA_ARGS__, tail...); }); \
    });                                                                                             \
  }

const std::map<std::string, StatusCode (*)(const Bound&)> kCalls = {
    {"rotg", CALL("SD", Rotg<T>, AT(0), AT(1), AT(2), AT(3))},
    {"rotmg", CALL("SD", Rotmg<T>, AT(0), AT(1), AT(2), AT(3), AT(4))},
    {"rot", CALL("SD", Rot<T>, x.m, VECTOR(b), VECTOR(c), As<T>(0.6), As<T>(0.8))},
    {"rotm", CALL("SD", Rotm<T>, x.m, VECTOR(b), VECTOR(c), ARRAY(a))},
    {"swap", CALL("SDCZH", Swap<T>, x.m, VECTOR(b), VECTOR(c))},
    {"scal", CALL("SDCZH", Scal<T>, x.m, ALPHA, VECTOR(c))},
    {"copy", CALL("SDCZH", Copy<T>, x.m, VECTOR(a), VECTOR(c))},
    {"axpy", CALL("SDCZH", Axpy<T>, x.m, ALPHA, VECTOR(a), VECTOR(c))},
    {"axpybatched", CALL("SDCZH", AxpyBatched<T>, x.m, SCALARS(alphas), x.a.array, x.a_offsets.data(), 1, x.c.array,
                         x.c_offsets.data(), 1, x.batch)},
    {"had", CALL("SDCZH", Had<T>, x.m, ALPHA, VECTOR(a), VECTOR(b), BETA, VECTOR(c))},
    {"dot", CALL("SDH", Dot<T>, x.m, ARRAY(c), VECTOR(a), VECTOR(b))},
    {"dotu", CALL("CZ", Dotu<T>, x.m, ARRAY(c), VECTOR(a), VECTOR(b))},
    {"dotc", CALL("CZ", Dotc<T>, x.m, ARRAY(c), VECTOR(a), VECTOR(b))},
    {"nrm2", CALL("SDCZH", Nrm2<T>, x.m, ARRAY(c), VECTOR(a))},
    {"asum", CALL("SDCZH", Asum<T>, x.m, ARRAY(c), VECTOR(a))},
    {"sum", CALL("SDCZH", Sum<T>, x.m, ARRAY(c), VECTOR(a))},
    {"amax", CALL("SDCZH", Amax<T>, x.m, INDEX, VECTOR(a))},
    {"amin", CALL("SDCZH", Amin<T>, x.m, INDEX, VECTOR(a))},
    {"max", CALL("SDCZH", Max<T>, x.m, INDEX, VECTOR(a))},
    {"min", CALL("SDCZH", Min<T>, x.m, INDEX, VECTOR(a))},
    {"gemv", CALL("SDCZH", Gemv<T>, kLayout, x.a_transpose, x.m, x.n, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"gbmv", CALL("SDCZH", Gbmv<T>, kLayout, x.a_transpose, x.m, x.n, x.band, x.band, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"symv", CALL("SDH", Symv<T>, SYMMETRIC, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"sbmv", CALL("SDH", Sbmv<T>, SYMMETRIC, x.band, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"spmv", CALL("SDH", Spmv<T>, SYMMETRIC, ALPHA, ARRAY(a), TIMES_VECTOR)},
    {"hemv", CALL("CZ", Hemv<T>, SYMMETRIC, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"hbmv", CALL("CZ", Hbmv<T>, SYMMETRIC, x.band, ALPHA, MATRIX(a), TIMES_VECTOR)},
    {"hpmv", CALL("CZ", Hpmv<T>, SYMMETRIC, ALPHA, ARRAY(a), TIMES_VECTOR)},
    {"trmv", CALL("SDCZH", Trmv<T>, TRIANGULAR, MATRIX(a), VECTOR(c))},
    {"tbmv", CALL("SDCZH", Tbmv<T>, TRIANGULAR, x.band, MATRIX(a), VECTOR(c))},
    {"tpmv", CALL("SDCZH", Tpmv<T>, TRIANGULAR, ARRAY(a), VECTOR(c))},
    {"trsv", CALL("SDCZ", Trsv<T>, TRIANGULAR, MATRIX(a), VECTOR(c))},
    {"tbsv", CALL("SDCZ", Tbsv<T>, TRIANGULAR, x.band, MATRIX(a), VECTOR(c))},
    {"tpsv", CALL("SDCZ", Tpsv<T>, TRIANGULAR, ARRAY(a), VECTOR(c))},
    {"ger", CALL("SDH", Ger<T>, kLayout, x.m, x.n, ALPHA, VECTOR(a), VECTOR(b), MATRIX(c))},
    {"geru", CALL("CZ", Geru<T>, kLayout, x.m, x.n, ALPHA, VECTOR(a), VECTOR(b), MATRIX(c))},
    {"gerc", CALL("CZ", Gerc<T>, kLayout, x.m, x.n, ALPHA, VECTOR(a), VECTOR(b), MATRIX(c))},
    {"syr", CALL("SDH", Syr<T>, SYMMETRIC, ALPHA, VECTOR(a), MATRIX(c))},
    {"spr", CALL("SDH", Spr<T>, SYMMETRIC, ALPHA, VECTOR(a), ARRAY(c))},
    {"her", CALL("CZ", Her, SYMMETRIC, REAL_ALPHA, VECTOR(a), MATRIX(c))},
    {"hpr", CALL("CZ", Hpr, SYMMETRIC, REAL_ALPHA, VECTOR(a), ARRAY(c))},
    {"syr2", CALL("SDH", Syr2<T>, SYMMETRIC, ALPHA, VECTOR(a), VECTOR(b), MATRIX(c))},
    {"spr2", CALL("SDH", Spr2<T>, SYMMETRIC, ALPHA, VECTOR(a), VECTOR(b), ARRAY(c))},
    {"her2", CALL("CZ", Her2<T>, SYMMETRIC, ALPHA, VECTOR(a), VECTOR(b), MATRIX(c))},
    {"hpr2", CALL("CZ", Hpr2<T>, SYMMETRIC, ALPHA, VECTOR(a), VECTOR(b), ARRAY(c))},
    {"gemm", CALL("SDCZH", Gemm<T>, PRODUCT, ALPHA, MATRIX(a), MATRIX(b), BETA, MATRIX(c))},
    {"gemmbatched",
     CALL("SDCZH", GemmBatched<T>, PRODUCT, SCALARS(alphas), LISTED(a), LISTED(b), SCALARS(betas), LISTED(c), x.batch)},
    {"gemmstridedbatched", CALL("SDCZH", GemmStridedBatched<T>, PRODUCT, ALPHA, MATRIX(a), x.a.stride, MATRIX(b),
                                x.b.stride, BETA, MATRIX(c), x.c.stride, x.batch)},
    {"symm", CALL("SDCZH", Symm<T>, SIDED, x.m, x.n, ALPHA, MATRIX(a), MATRIX(b), BETA, MATRIX(c))},
    {"hemm", CALL("CZ", Hemm<T>, SIDED, x.m, x.n, ALPHA, MATRIX(a), MATRIX(b), BETA, MATRIX(c))},
    {"syrk", CALL("SDCZH", Syrk<T>, RANK_K, ALPHA, MATRIX(a), BETA, MATRIX(c))},
    {"herk", CALL("CZ", Herk, RANK_K, REAL_ALPHA, MATRIX(a), REAL_BETA, MATRIX(c))},
    {"syr2k", CALL("SDCZH", Syr2k<T>, RANK_K, ALPHA, MATRIX(a), MATRIX(b), BETA, MATRIX(c))},
    {"her2k", CALL("CZ", Her2k, RANK_K, ALPHA, MATRIX(a), MATRIX(b), REAL_BETA, MATRIX(c))},
    {"trmm", CALL("SDCZH", Trmm<T>, SIDED, x.a_transpose, kNonUnit, x.m, x.n, ALPHA, MATRIX(a), MATRIX(c))},
    {"trsm", CALL("SDCZ", Trsm<T>, SIDED, x.a_transpose, kNonUnit, x.m, x.n, ALPHA, MATRIX(a), MATRIX(c))},
    {"omatcopy", CALL("SDCZH", Omatcopy<T>, kLayout, x.a_transpose, x.m, x.n, ALPHA, MATRIX(a), MATRIX(c))},
    {"im2col", CALL("SDCZH", Im2col<T>, WINDOW, ARRAY(a), ARRAY(c))},
    {"col2im", CALL("SDCZH", Col2im<T>, WINDOW, ARRAY(a), ARRAY(c))},
    {"convgemm", CALL("SDH", Convgemm<T>, WINDOW, x.n, x.batch, ARRAY(a), ARRAY(b), ARRAY(c))},
};

}  // namespace

CallOnCopy ApiLibrary::Bind(const Arguments& arguments) {
  if (NeedsHandle(arguments)) throw Lacking();
  const bool is_listed = arguments.routine == "gemmbatched" || arguments.routine == "axpybatched";
  return
      [this, call = CallFor(kCalls, arguments), bound = Bound(arguments, *device_), is_listed](size_t offset) mutable {
        bound.offset = offset;
        if (is_listed) bound.MoveTo(offset);
        switch (const StatusCode status = call(bound)) {
          case StatusCode::kSuccess: return;
          case StatusCode::kNotImplemented:
          case StatusCode::kNoHalfPrecision:
          case StatusCode::kNoDoublePrecision: throw Lacking();
          default: throw std::runtime_error("status " + std::to_string(static_cast<int>(status)) + " " + Reason());
        }
      };
}

}  // namespace twinblast::benchmark
