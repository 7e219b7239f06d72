// The structured products and solves through the handle API.

#include "harness/handle.hpp"
#include "level3/problem.hpp"

namespace twinblast::test {
namespace {

void RunOnHandle(Setting& setting, ProblemTrial& call, Way way) {
  const Problem& p = call.problem;
  const auto body = [&](auto& blas, auto& of) {
    using Of = std::decay_t<decltype(of)>;
    const Transpose kept = p.IsHermitian() ? Transpose::kConjugate : Transpose::kYes;
    const Transpose transpose = p.IsUpdate() && p.transpose != Transpose::kNo ? kept : p.transpose;
    const auto a = of.Matrix(call.a, transpose);
    const auto b = call.b != nullptr ? of.Matrix(*call.b, transpose) : a;
    const auto out = of.Matrix(call.out);
    const auto alpha = of.Factor(call.alpha);
    const auto beta = of.Factor(call.beta);
    if constexpr (Of::kComplex) {
      if (p.kind == Kind::kHemm) return blas.Hemm(p.side, alpha, a, b, beta, out);
      if (p.kind == Kind::kHerk) return blas.Herk(of.RealFactor(call.alpha), a, of.RealFactor(call.beta), out);
      if (p.kind == Kind::kHer2k) return blas.Her2k(alpha, a, b, of.RealFactor(call.beta), out);
    }
    if constexpr (!Of::kHalf) {
      if (p.kind == Kind::kTrsm) return blas.Trsm(p.side, alpha, a, out);
    }
    if (p.kind == Kind::kSymm) return blas.Symm(p.side, alpha, a, b, beta, out);
    if (p.kind == Kind::kSyrk) return blas.Syrk(alpha, a, beta, out);
    return p.kind == Kind::kSyr2k ? blas.Syr2k(alpha, a, b, beta, out) : blas.Trmm(p.side, alpha, a, out);
  };
  call.trial.Run(OnHandle<Types("SZH")>(setting, call.routine().name, way, body), call.arguments());
}

DEVICE_TEST("Each routine of the handle agrees with OpenBLAS over all its options", "SZH") {
  size_t turn = 0;
  for (const Kind kind : KindsOf(setting.type)) {
    for (const Problem& problem : WithAllOptions({kind, 150, 37})) {
      ProblemTrial call(setting, problem);
      RunOnHandle(setting, call, kWays[turn++ % kWays.size()]);
      call.Verify();
    }
    ++turn;
  }
}

DEVICE_TEST("Random level-3 calls are right or refused through both faces", "SZH") {
  for (int round = 0; round < RandomRounds(); ++round) {
    const size_t least = round % 3 == 0 ? 3 : 1;
    const Problem problem =
        AnyOf(setting, WithAllOptions({AnyOf(setting, KindsOf(setting.type)), AnySize(setting, least, 300),
                                       AnySize(setting, least, 200), AnyOf(setting, kSpacings)}));
    ProblemTrial call(setting, problem);
    if (least == 3 && problem.diagonal == Diagonal::kNonUnit)
      call.trial.RequireRandomRefusal(call.routine(), call.arguments());
    if (round % 2 == 0) {
      call.Run();
    } else {
      RunOnHandle(setting, call, Way::kOwnWorkspace);
    }
    call.Verify();
  }
}

TIER_TEST("Zeros on the device keep level-3 operands out of the result", "ZH", "default portable") {
  for (const Kind kind : KindsOf(setting.type)) {
    Problem problem = {kind, 300, 20};
    problem.queueing = Queueing::kHeldOutOfOrder;
    ProblemTrial call(setting, problem);
    call.alpha = call.beta = 0;
    for (Operand* operand : {&call.a, call.b, &call.out}) {
      if (operand != nullptr) operand->Poison();
    }
    RunOnHandle(setting, call, Way::kDeviceScalars);
    call.trial.VerifyExact();
  }
}

DEVICE_TEST("Syrkx computes one triangle of a product", "SZH") {
  for (const Triangle triangle : kTriangles) {
    ProblemTrial call(setting, {Kind::kSyr2k, 150, 37, Spacing::kOdd, Layout::kRowMajor, Side::kLeft, triangle});
    const auto body = [&](auto& blas, auto& of) {
      return blas.Syrkx(of.Factor(call.alpha), of.Matrix(call.a), of.Matrix(*call.b), of.Factor(call.beta),
                        of.Matrix(call.out));
    };
    call.trial.Run(OnHandle<Types("SZH")>(setting, "Syrkx", Way::kHostScalars, body), call.arguments());
    cblas_zgemm(CblasRowMajor, CblasNoTrans, CblasTrans, 150, 150, 37, &call.alpha, call.a.data(), call.a.ld(),
                call.b->data(), call.b->ld(), &call.beta, call.out.data(), call.out.ld());
    call.trial.Verify(37);
  }
}

DEVICE_TEST("Trmm out of place leaves B as it is", "SZH") {
  for (const Side side : kSides) {
    const size_t order = side == Side::kLeft ? 150 : 37;
    Trial trial(setting);
    Operand& a = trial.Input(Role::kA, Matrix(Layout::kColMajor, order, order).Only(Triangle::kUpper));
    Operand& b = trial.Input(Role::kB, Matrix(Layout::kRowMajor, 150, 37));
    Operand& c = trial.Output(Role::kC, Matrix(Layout::kColMajor, 150, 37));
    c.Poison();
    const Number alpha = trial.Scalar();
    const auto body = [&](auto& blas, auto& of) {
      return blas.Trmm(side, of.Factor(alpha), of.Matrix(a), of.Matrix(b), of.Matrix(c));
    };
    trial.Run(
        OnHandle<Types("SZH")>(setting, "Trmm", side == Side::kLeft ? Way::kDeviceScalars : Way::kOwnWorkspace, body),
        {alpha, a, b, c});
    for (size_t column = 0; column < 37; ++column) {
      for (size_t row = 0; row < 150; ++row) {
        c(row, column) = b(row, column);
      }
    }
    cblas_ztrmm(CblasColMajor, Cblas(side), CblasUpper, CblasNoTrans, CblasNonUnit, 150, 37, &alpha, a.data(), a.ld(),
                c.data(), c.ld());
    trial.Verify(order);
  }
}

void CheckBatchedSolve(Setting& setting, size_t order, size_t other, size_t count, Side side, Triangle triangle) {
  const auto [m, n] = side == Side::kLeft ? std::pair(order, other) : std::pair(other, order);
  Trial trial(setting);
  Operand& a = trial.Input(Role::kA, Matrix(Layout::kColMajor, order, order).Only(triangle).Strided(count));
  Operand& b = trial.Output(Role::kB, Matrix(Layout::kColMajor, m, n).Strided(count));
  const auto scale = static_cast<double>(order);
  a.Fill([&](size_t row, size_t column) { return trial.Scalar() * (row == column ? 2 : 1 / scale); });
  const Number alpha = trial.Scalar();
  const auto body = [&](auto& blas, auto& of) {
    return blas.TrsmStridedBatched(side, of.Factor(alpha), of.Strided(of.Matrix(a), a), of.Strided(of.Matrix(b), b));
  };
  trial.Run(OnHandle<Types("SZ")>(setting, "TrsmStridedBatched", Way::kOwnWorkspace, body), {side, alpha, a, b});
  for (size_t i = 0; i < count; ++i) {
    cblas_ztrsm(CblasColMajor, Cblas(side), Cblas(triangle), CblasNoTrans, CblasNonUnit, Int(m), Int(n), &alpha,
                a.data(i), a.ld(), b.data(i), b.ld());
  }
  trial.Verify(order, 8);
}

TIER_TEST("TrsmStridedBatched agrees with OpenBLAS", "SZ", "default portable") {
  for (const auto [order, other, count] : {std::array<size_t, 3>{12, 5, 300}, {300, 40, 3}, {140, 1, 2}, {64, 64, 3}}) {
    for (const Side side : kSides) CheckBatchedSolve(setting, order, other, count, side, Triangle::kLower);
  }
}

TIER_TEST("Random batches of small solves are right", "SZ", "portable") {
  support::Random& random = setting.random;
  for (int round = 0; round < RandomRounds(); ++round) {
    const size_t order = random.Between(1, 64);
    const size_t other = random.Between(1, round % 2 == 0 ? 3 : 20);
    const size_t count = random.Between(2, 40);
    const Side side = random.Pick({Side::kLeft, Side::kRight});
    CheckBatchedSolve(setting, order, other, count, side, random.Pick({Triangle::kLower, Triangle::kUpper}));
  }
}

}  // namespace
}  // namespace twinblast::test
