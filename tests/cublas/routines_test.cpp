// Each routine, with random shapes and options, against OpenBLAS.

#include "cublas/scene.hpp"

namespace twinblast::test {
namespace {

constexpr CBLAS_ORDER kColumns = CblasColMajor;
constexpr int kRounds = 12;
// Longer than any side. Every operand has its own, so that two which are confused give a wrong result.
constexpr int kALd = 8;
constexpr int kBLd = 12;
constexpr int kCLd = 9;
constexpr size_t kAStride = 64;
constexpr size_t kBStride = 96;
constexpr size_t kCStride = 81;
constexpr int kMembers = 3;

struct Product {
  Product(Scene& scene, Type factors, Type output, Type scalars)
      : s(scene),
        alpha(s.Factor(scalars)),
        beta(s.Factor(scalars)),
        a(s.Random(kAStride * kMembers, factors)),
        b(s.Random(kBStride * kMembers, factors)),
        c(s.Random(kCStride * kMembers, output)) {}

  void Require(int members, cublasStatus_t status) {
    for (int i = 0; i < members; ++i) {
      cblas_zgemm(kColumns, of_a.cblas, of_b.cblas, m, n, k, alpha.data(), a.data(i * kAStride), kALd,
                  b.data(i * kBStride), kBLd, beta.data(), c.data(i * kCStride), kCLd);
    }
    s.RequireRight(status);
  }

  Scene& s;
  DeviceData &alpha, &beta, &a, &b, &c;
  const Choice<cublasOperation_t, CBLAS_TRANSPOSE> of_a = s.Any(kOperations), of_b = s.Any(kOperations);
  const int m = s.Size(), n = s.Size(), k = s.Size();
  const Address as = s.Pointers(a, kAStride, kMembers), bs = s.Pointers(b, kBStride, kMembers),
                cs = s.Pointers(c, kCStride, kMembers);
};

#define START(p) (p).s.handle, (p).of_a.cublas, (p).of_b.cublas, (p).m, (p).n, (p).k, (p).alpha
#define TYPED(type, ...) ((type) == Type::kH ? TYPED_HALF(__VA_ARGS__) : CALL(type, __VA_ARGS__))
#define TYPED_HALF(stem, ...) cublasH##stem(__VA_ARGS__)

OPENCL_TEST("The typed products are right in each form", "SDCZH", "default") {
  const Type t = setting.type;
  for (int round = 0; round < kRounds; ++round) {
    Scene s(setting);
    Product p(s, t, t, t);
    p.Require(1, t == Type::kH ? cublasHgemm(START(p), p.a, kALd, p.b, kBLd, p.beta, p.c, kCLd)
                               : CALL(t, gemm_v2, START(p), p.a, kALd, p.b, kBLd, p.beta, p.c, kCLd));
    p.Require(kMembers, TYPED(t, gemmBatched, START(p), p.as, kALd, p.bs, kBLd, p.beta, p.cs, kCLd, kMembers));
    p.Require(kMembers, TYPED(t, gemmStridedBatched_64, START(p), p.a, kALd, kAStride, p.b, kBLd, kBStride, p.beta, p.c,
                              kCLd, kCStride, kMembers));
  }
}

struct Types {
  Type factors, output, scalars;
  cublasComputeType_t compute;
};
constexpr std::array<Types, 9> kTypes = {{{Type::kH, Type::kH, Type::kH, CUBLAS_COMPUTE_16F},
                                          {Type::kH, Type::kH, Type::kS, CUBLAS_COMPUTE_32F},
                                          {Type::kH, Type::kS, Type::kS, CUBLAS_COMPUTE_32F},
                                          {Type::kBFloat, Type::kBFloat, Type::kS, CUBLAS_COMPUTE_32F},
                                          {Type::kBFloat, Type::kS, Type::kS, CUBLAS_COMPUTE_32F},
                                          {Type::kS, Type::kS, Type::kS, CUBLAS_COMPUTE_32F_FAST_TF32},
                                          {Type::kC, Type::kC, Type::kC, CUBLAS_COMPUTE_32F},
                                          {Type::kZ, Type::kZ, Type::kZ, CUBLAS_COMPUTE_64F},
                                          {Type::kInt8, Type::kInt32, Type::kInt32, CUBLAS_COMPUTE_32I}}};

OPENCL_TEST("The Ex products have scalars of their compute type, on the host or the device", "SCZHBI", "default") {
  for (const Types& types : kTypes) {
    if (types.factors != setting.type) continue;
    for (const cublasPointerMode_t mode : {CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE}) {
      CAPTURE(types.compute, mode, Letter(types.output));
      Scene s(setting);
      cublasSetPointerMode(s.handle, mode);
      Product p(s, types.factors, types.output, types.scalars);
      const cudaDataType in = DataTypeOf(types.factors);
      const cudaDataType out = DataTypeOf(types.output);
      p.Require(1, cublasGemmEx(START(p), p.a, in, kALd, p.b, in, kBLd, p.beta, p.c, out, kCLd, types.compute,
                                CUBLAS_GEMM_DEFAULT_TENSOR_OP));
      p.Require(kMembers,
                cublasGemmStridedBatchedEx(START(p), p.a, in, kALd, kAStride, p.b, in, kBLd, kBStride, p.beta, p.c, out,
                                           kCLd, kCStride, kMembers, types.compute, CUBLAS_GEMM_DEFAULT));
      p.Require(kMembers, cublasGemmBatchedEx_64(START(p), p.as, in, kALd, p.bs, in, kBLd, p.beta, p.cs, out, kCLd,
                                                 kMembers, types.compute, CUBLAS_GEMM_DEFAULT));
      if (support::RealType(types.scalars) != Type::kS) continue;
      p.Require(1, CALL_OF(types.scalars, Type::kS, S, C, gemmEx, START(p), p.a, in, kALd, p.b, in, kBLd, p.beta, p.c,
                           out, kCLd));
    }
  }
}

// The operands and options of the other routines.
struct Operands : Scene {
  using Scene::Scene;

  const int m = Size(), n = Size();
  const Choice<cublasOperation_t, CBLAS_TRANSPOSE> op = Any(kOperations);
  const Choice<cublasFillMode_t, CBLAS_UPLO> fill = Any(kFills);
  const Choice<cublasSideMode_t, CBLAS_SIDE> side = Any(kSideModes);
  const Choice<cublasDiagType_t, CBLAS_DIAG> diagonal = Any(kDiagonalTypes);
  DeviceData &alpha = Factor(), &beta = Factor();
  DeviceData &a = Triangles(kALd, kMembers), &b = Random(kBStride * kMembers), &c = Random(kCStride * kMembers);
  const Address as = Pointers(a, kAStride, kMembers), bs = Pointers(b, kBStride, kMembers),
                cs = Pointers(c, kCStride, kMembers);
};

OPENCL_TEST("Symmetric and Hermitian products and updates are right", "SZ", "default") {
  const Type t = setting.type;
  for (int round = 0; round < kRounds; ++round) {
    Operands s(setting);
    cblas_zsymm(kColumns, s.side.cblas, s.fill.cblas, s.m, s.n, s.alpha.data(), s.a.data(), kALd, s.b.data(), kBLd,
                s.beta.data(), s.c.data(), kCLd);
    s.RequireRight(CALL(t, symm_v2, s.handle, s.side.cublas, s.fill.cublas, s.m, s.n, s.alpha, s.a, kALd, s.b, kBLd,
                        s.beta, s.c, kCLd));

    auto op = kOperations.at(round % 2);
    cblas_zsyrk(kColumns, s.fill.cblas, op.cblas, s.n, s.m, s.alpha.data(), s.a.data(), kALd, s.beta.data(), s.c.data(),
                kCLd);
    s.RequireRight(
        CALL(t, syrk_v2, s.handle, s.fill.cublas, op.cublas, s.n, s.m, s.alpha, s.a, kALd, s.beta, s.c, kCLd));
    cblas_zsyrk(kColumns, s.fill.cblas, op.cblas, s.n, s.m, s.alpha.data(), s.b.data(), kBLd, s.beta.data(), s.c.data(),
                kCLd);
    s.RequireRight(
        CALL(t, syrkx, s.handle, s.fill.cublas, op.cublas, s.n, s.m, s.alpha, s.b, kBLd, s.b, kBLd, s.beta, s.c, kCLd));
    cblas_zsyr2k(kColumns, s.fill.cblas, op.cblas, s.n, s.m, s.alpha.data(), s.a.data(), kALd, s.b.data(), kBLd,
                 s.beta.data(), s.c.data(), kCLd);
    s.RequireRight(CALL(t, syr2k_v2, s.handle, s.fill.cublas, op.cublas, s.n, s.m, s.alpha, s.a, kALd, s.b, kBLd,
                        s.beta, s.c, kCLd));
    if (!IsComplex(t)) continue;

    cblas_zhemm(kColumns, s.side.cblas, s.fill.cblas, s.m, s.n, s.alpha.data(), s.a.data(), kALd, s.b.data(), kBLd,
                s.beta.data(), s.c.data(), kCLd);
    s.RequireRight(CALL_CZ(t, hemm_v2, s.handle, s.side.cublas, s.fill.cublas, s.m, s.n, s.alpha, s.a, kALd, s.b, kBLd,
                           s.beta, s.c, kCLd));
    // The real scalars are the first halves of these.
    op = kOperations.at(round % 2 == 0 ? 0 : 2);
    cblas_zherk(kColumns, s.fill.cblas, op.cblas, s.n, s.m, s.alpha.data()->real(), s.a.data(), kALd,
                s.beta.data()->real(), s.c.data(), kCLd);
    s.RequireRight(
        CALL_CZ(t, herk_v2, s.handle, s.fill.cublas, op.cublas, s.n, s.m, s.alpha, s.a, kALd, s.beta, s.c, kCLd));
    cblas_zher2k(kColumns, s.fill.cblas, op.cblas, s.n, s.m, s.alpha.data(), s.a.data(), kALd, s.b.data(), kBLd,
                 s.beta.data()->real(), s.c.data(), kCLd);
    s.RequireRight(CALL_CZ(t, her2k_v2, s.handle, s.fill.cublas, op.cublas, s.n, s.m, s.alpha, s.a, kALd, s.b, kBLd,
                           s.beta, s.c, kCLd));
  }
}

#define TRIANGLE(s, library) (s).fill.library, (s).op.library, (s).diagonal.library

OPENCL_TEST("Triangular products and solves are right", "SZ", "default") {
  const Type t = setting.type;
  for (int round = 0; round < kRounds; ++round) {
    Operands s(setting);
    const auto reference = [&](auto routine, size_t member, Number* x, int ld) {
      routine(kColumns, s.side.cblas, TRIANGLE(s, cblas), s.m, s.n, s.alpha.data(), s.a.data(member * kAStride), kALd,
              x, ld);
    };
    for (size_t column = 0; column < static_cast<size_t>(s.n); ++column) {
      std::copy_n(s.b.data(column * kBLd), s.m, s.c.data(column * kCLd));
    }
    reference(cblas_ztrmm, 0, s.c.data(), kCLd);
    s.RequireRight(CALL(t, trmm_v2, s.handle, s.side.cublas, TRIANGLE(s, cublas), s.m, s.n, s.alpha, s.a, kALd, s.b,
                        kBLd, s.c, kCLd));
    reference(cblas_ztrmm, 0, s.b.data(), kBLd);
    s.RequireRight(CALL(t, trmm_v2, s.handle, s.side.cublas, TRIANGLE(s, cublas), s.m, s.n, s.alpha, s.a, kALd, s.b,
                        kBLd, s.b, kBLd));
    reference(cblas_ztrsm, 0, s.b.data(), kBLd);
    s.RequireRight(
        CALL(t, trsm_v2, s.handle, s.side.cublas, TRIANGLE(s, cublas), s.m, s.n, s.alpha, s.a, kALd, s.b, kBLd));
    for (size_t i = 0; i < kMembers; ++i) reference(cblas_ztrsm, i, s.c.data(i * kCStride), kCLd);
    s.RequireRight(CALL(t, trsmBatched, s.handle, s.side.cublas, TRIANGLE(s, cublas), s.m, s.n, s.alpha, s.as, kALd,
                        s.cs, kCLd, kMembers));

    cblas_ztrmv(kColumns, TRIANGLE(s, cblas), s.n, s.a.data(), kALd, s.b.data(), 2);
    s.RequireRight(CALL(t, trmv_v2, s.handle, TRIANGLE(s, cublas), s.n, s.a, kALd, s.b, 2));
    cblas_ztrsv(kColumns, TRIANGLE(s, cblas), s.n, s.a.data(), kALd, s.c.data(), 3);
    s.RequireRight(CALL(t, trsv_v2, s.handle, TRIANGLE(s, cublas), s.n, s.a, kALd, s.c, 3));
  }
}

OPENCL_TEST("Products with vectors are right", "SZ", "default") {
  const Type t = setting.type;
  for (int round = 0; round < kRounds; ++round) {
    Operands s(setting);
    const auto gemv = [&](size_t members) {
      for (size_t i = 0; i < members; ++i) {
        cblas_zgemv(kColumns, s.op.cblas, s.m, s.n, s.alpha.data(), s.a.data(i * kAStride), kALd,
                    s.b.data(i * kBStride), 2, s.beta.data(), s.c.data(i * kCStride), 3);
      }
    };
    gemv(1);
    s.RequireRight(CALL(t, gemv_v2, s.handle, s.op.cublas, s.m, s.n, s.alpha, s.a, kALd, s.b, 2, s.beta, s.c, 3));
    gemv(kMembers);
    s.RequireRight(
        CALL(t, gemvBatched, s.handle, s.op.cublas, s.m, s.n, s.alpha, s.as, kALd, s.bs, 2, s.beta, s.cs, 3, kMembers));
    gemv(kMembers);
    s.RequireRight(CALL(t, gemvStridedBatched, s.handle, s.op.cublas, s.m, s.n, s.alpha, s.a, kALd, kAStride, s.b, 2,
                        kBStride, s.beta, s.c, 3, kCStride, kMembers));

    const int below = round % 3;
    const int above = round % 4;
    cblas_zgbmv(kColumns, s.op.cblas, s.m, s.n, below, above, s.alpha.data(), s.a.data(), kALd, s.b.data(), 2,
                s.beta.data(), s.c.data(), 3);
    s.RequireRight(
        CALL(t, gbmv_v2, s.handle, s.op.cublas, s.m, s.n, below, above, s.alpha, s.a, kALd, s.b, 2, s.beta, s.c, 3));
    cblas_zhpmv(kColumns, s.fill.cblas, s.n, s.alpha.data(), s.a.data(), s.b.data(), 2, s.beta.data(), s.c.data(), 3);
    s.RequireRight(IsComplex(t)
                       ? CALL_CZ(t, hpmv_v2, s.handle, s.fill.cublas, s.n, s.alpha, s.a, s.b, 2, s.beta, s.c, 3)
                       : CALL_SD(t, spmv_v2, s.handle, s.fill.cublas, s.n, s.alpha, s.a, s.b, 2, s.beta, s.c, 3));
    if (IsComplex(t)) continue;
    cblas_zhemv(kColumns, s.fill.cblas, s.n, s.alpha.data(), s.a.data(), kALd, s.b.data(), 2, s.beta.data(), s.c.data(),
                3);
    s.RequireRight(CALL_SD(t, symv_v2, s.handle, s.fill.cublas, s.n, s.alpha, s.a, kALd, s.b, 2, s.beta, s.c, 3));
    cblas_zgeru(kColumns, s.m, s.n, s.alpha.data(), s.b.data(), 2, s.c.data(), 3, s.a.data(), kALd);
    s.RequireRight(CALL_SD(t, ger_v2, s.handle, s.m, s.n, s.alpha, s.b, 2, s.c, 3, s.a, kALd));
  }
}

OPENCL_TEST("Level 1 is right, and a reduction is ours only if its result stays on the device", "D", "default") {
  Operands s(setting);
  cblas_zaxpy(s.n, s.alpha.data(), s.b.data(), 2, s.c.data(), 3);
  s.RequireRight(cublasDaxpy(s.handle, s.n, s.alpha, s.b, 2, s.c, 3));
  CHECK(cublasDdot(s.handle, s.n, s.b, 2, s.c, 3, s.beta) == kForwarded);
  CHECK(cublasDnrm2(s.handle, s.n, s.b, 2, s.beta) == kForwarded);

  cublasSetPointerMode(s.handle, CUBLAS_POINTER_MODE_DEVICE);
  cblas_zdotu_sub(s.n, s.b.data(), 2, s.c.data(), 3, s.beta.data());
  s.RequireRight(cublasDdot(s.handle, s.n, s.b, 2, s.c, 3, s.beta));
  *s.beta.data() = cblas_dznrm2(s.n, s.b.data(), 2);
  s.RequireRight(cublasDnrm2(s.handle, s.n, s.b, 2, s.beta));
  *s.beta.data() = cblas_dzasum(s.n, s.c.data(), 3);
  s.RequireRight(cublasDasum_64(s.handle, s.n, s.c, 3, s.beta));
}

}  // namespace
}  // namespace twinblast::test
