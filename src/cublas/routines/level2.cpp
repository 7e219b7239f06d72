// Those of cuBLAS's routines of level 2 in which we can be faster.
#include "cublas/policy.hpp"
#include "cublas/route.hpp"

namespace twinblast::cublas {
namespace {

// Here m and n are A's sides before the operation.
CLBlastMatrix General(Call& call, const void* a, Operation operation, Index m, Index n, Index ld) {
  return call.After(operation, call.Matrix(a, Operation::kNone, m, n, ld));
}

// The batches are those of A, x and y.
void MultiplyVectors(Call& call, const CLBlastMatrix& matrix, const void* alpha, const void* x, Index x_increment,
                     const void* beta, void* y, Index y_increment, const std::array<Batch, 3>& batches,
                     bool is_faster) {
  const CLBlastVector input = call.Vector(x, static_cast<Index>(matrix.columns), x_increment);
  const CLBlastVector output = call.Vector(y, static_cast<Index>(matrix.rows), y_increment);
  if (!call.Takes(is_faster)) return;
  call.Run(CLBlastGemvStridedBatched, call.Scalar(alpha), batches[0].Of(matrix), batches[1].Of(input),
           call.Scalar(beta), batches[2].Of(output));
}

// Batches have not been measured against cuBLAS's.
void GemvStridedBatched(Call& call, Operation operation, Index m, Index n, const void* alpha, const void* a, Index a_ld,
                        Stride a_stride, const void* x, Index x_increment, Stride x_stride, const void* beta, void* y,
                        Index y_increment, Stride y_stride, Index count) {
  MultiplyVectors(call, General(call, a, operation, m, n, a_ld), alpha, x, x_increment, beta, y, y_increment,
                  {Batch::Strided(call, a_stride, count), Batch::Strided(call, x_stride, count),
                   Batch::Strided(call, y_stride, count)},
                  count == 1 && faster::Gemv(call.element(), m, n));
}

void GemvBatched(Call& call, Operation operation, Index m, Index n, const void* alpha, const void* a, Index a_ld,
                 const void* x, Index x_increment, const void* beta, void* y, Index y_increment, Index count) {
  const Batch batch = Batch::AtPointers(call, count);
  MultiplyVectors(call, General(call, a, operation, m, n, a_ld), alpha, x, x_increment, beta, y, y_increment,
                  {batch, batch, batch}, false);
}

void Gemv(Call& call, Operation operation, Index m, Index n, const void* alpha, const void* a, Index a_ld,
          const void* x, Index x_increment, const void* beta, void* y, Index y_increment) {
  GemvStridedBatched(call, operation, m, n, alpha, a, a_ld, 0, x, x_increment, 0, beta, y, y_increment, 0, 1);
}

void MultiplyVector(Call& call, decltype(CLBlastGemv)* routine, const CLBlastMatrix& matrix, const void* alpha,
                    const void* x, Index x_increment, const void* beta, void* y, Index y_increment, bool is_faster) {
  const CLBlastVector input = call.Vector(x, static_cast<Index>(matrix.columns), x_increment);
  const CLBlastVector output = call.Vector(y, static_cast<Index>(matrix.rows), y_increment);
  if (call.Takes(is_faster)) call.Run(routine, call.Scalar(alpha), matrix, input, call.Scalar(beta), output);
}

void Gbmv(Call& call, Operation operation, Index m, Index n, Index below, Index above, const void* alpha, const void* a,
          Index a_ld, const void* x, Index x_increment, const void* beta, void* y, Index y_increment) {
  if (!call.Require(below >= 0 && above >= 0 && a_ld > below && a_ld - below > above)) return;
  CLBlastMatrix band = call.Matrix(a, Operation::kNone, m, n, m);
  band.storage = CLBlastStorageBand;
  band.ld = a_ld;
  band.below = below;
  band.above = above;
  MultiplyVector(call, CLBlastGbmv, call.After(operation, band), alpha, x, x_increment, beta, y, y_increment,
                 faster::StructuredMatvec(m, n));
}

void Symv(Call& call, Fill fill, Index n, const void* alpha, const void* a, Index a_ld, const void* x,
          Index x_increment, const void* beta, void* y, Index y_increment) {
  MultiplyVector(call, CLBlastSymv, call.Triangle(a, fill, n, a_ld), alpha, x, x_increment, beta, y, y_increment,
                 faster::LargeMatvec(call.element(), n, n));
}

// Spmv and Hpmv.
void PackedProduct(Call& call, Fill fill, Index n, const void* alpha, const void* a, const void* x, Index x_increment,
                   const void* beta, void* y, Index y_increment) {
  CLBlastMatrix packed = call.Triangle(a, fill, n, n);
  packed.storage = CLBlastStoragePacked;
  MultiplyVector(call, IsComplex(call.element()) ? CLBlastHpmv : CLBlastSpmv, packed, alpha, x, x_increment, beta, y,
                 y_increment, faster::StructuredMatvec(n, n));
}

template <auto kRoutine>
void InPlace(Call& call, Fill fill, Operation operation, Diagonal diagonal, Index n, const void* a, Index a_ld, void* x,
             Index x_increment) {
  const CLBlastMatrix triangle = call.After(operation, call.Triangle(a, fill, n, a_ld, diagonal));
  const CLBlastVector vector = call.Vector(x, n, x_increment);
  if (call.Takes(faster::StructuredMatvec(n, n))) call.Run(kRoutine, triangle, vector);
}

void Ger(Call& call, Index m, Index n, const void* alpha, const void* x, Index x_increment, const void* y,
         Index y_increment, void* a, Index a_ld) {
  const CLBlastVector column = call.Vector(x, m, x_increment);
  const CLBlastVector row = call.Vector(y, n, y_increment);
  const CLBlastMatrix output = General(call, a, Operation::kNone, m, n, a_ld);
  if (call.Takes(faster::LargeMatvec(call.element(), m, n)))
    call.Run(CLBlastGer, call.Scalar(alpha), column, row, output);
}

constexpr auto kTrmv = InPlace<CLBlastTrmv>;
constexpr auto kTrsv = InPlace<CLBlastTrsv>;

}  // namespace

ROUTE_SDCZ(gemv_v2, Gemv, 11)
ROUTE_SDCZ(gemvBatched, GemvBatched, 12)
ROUTE_SDCZ(gemvStridedBatched, GemvStridedBatched, 15)
ROUTE_SDCZ(gbmv_v2, Gbmv, 13)
ROUTE_SD(symv_v2, Symv, 10)
ROUTE_SD(spmv_v2, PackedProduct, 9)
ROUTE_CZ(hpmv_v2, PackedProduct, 9)
ROUTE_SDCZ(trmv_v2, kTrmv, 8)
ROUTE_SDCZ(trsv_v2, kTrsv, 8)
ROUTE_SD(ger_v2, Ger, 9)

}  // namespace twinblast::cublas
