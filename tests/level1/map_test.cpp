// The routines that work element by element.

#include "level1/vectors.hpp"
#include "support/describe.hpp"

namespace twinblast::test {
namespace {

const Routine kSwap = ROUTINE(Swap, "SDCZH");
const Routine kScal = ROUTINE(Scal, "SDCZH");
const Routine kCopy = ROUTINE(Copy, "SDCZH");
const Routine kAxpy = ROUTINE(Axpy, "SDCZH");
const Routine kHad = ROUTINE(Had, "SDCZH");
const Routine kAxpyBatched = ROUTINE(AxpyBatched, "SDCZH");

void CheckAxpy(Setting& setting, const Vectors& vectors, Queueing queueing = Queueing::kPlain) {
  Trial trial(setting, vectors.spacing, queueing);
  Operand& x = trial.Input(Role::kX, vectors.x);
  Operand& y = trial.Output(Role::kY, vectors.y);
  const Number alpha = trial.Scalar();
  trial.Run(kAxpy, {vectors.n, alpha, x, y});
  cblas_zaxpy(Int(vectors.n), &alpha, x.data(), x.inc(), y.data(), y.inc());
  trial.Verify(1);
}

TIER_TEST("Axpy agrees with OpenBLAS", "SDCZH", kPlainTiers) {
  for (const Vectors& vectors : EachVectors()) CheckAxpy(setting, vectors);
  CheckAxpy(setting, {70001, Spacing::kOdd}, Queueing::kHeldOutOfOrder);
}

TIER_TEST("Axpy is right for vectors that fill a GPU and fit its cache", "SH", "portable") {
  const size_t bytes = size_t{33 << 10} * support::Describe(setting.device).compute_units;
  for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
    CheckAxpy(setting, {bytes / SizeOf(setting.type) + 5, spacing});
  }
}

TIER_TEST("Axpy is right for vectors that are larger than a GPU's cache", "SD", "portable") {
  const size_t bytes = size_t{401 << 10} * support::Describe(setting.device).compute_units;
  for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
    CheckAxpy(setting, {bytes / SizeOf(setting.type) + 5, spacing});
  }
}

DEVICE_TEST("Random calls of Axpy and Swap are right or refused", "SZH") {
  for (int round = 0; round < RandomRounds(); ++round) {
    const Vectors vectors = {AnySize(setting, 3, 20000), AnyOf(setting, kSpacings)};
    CheckAxpy(setting, vectors);
    Trial trial(setting, vectors.spacing);
    trial.RequireRandomRefusal(kSwap,
                               {vectors.n, trial.Output(Role::kX, vectors.x), trial.Output(Role::kY, vectors.y)});
  }
}

TIER_TEST("Swap Copy and Scal agree with OpenBLAS", "SDCZH", kPlainTiers) {
  for (const Vectors& vectors : EachVectors()) {
    const size_t n = vectors.n;
    Trial trial(setting, vectors.spacing);
    Operand& x = trial.Output(Role::kX, vectors.x);
    Operand& y = trial.Output(Role::kY, vectors.y);
    trial.Run(kSwap, {n, x, y});
    cblas_zswap(Int(n), x.data(), x.inc(), y.data(), y.inc());
    trial.VerifyExact();

    trial.Run(kCopy, {n, x, y});
    cblas_zcopy(Int(n), x.data(), x.inc(), y.data(), y.inc());
    trial.VerifyExact();

    const Number alpha = trial.Scalar();
    trial.Run(kScal, {n, alpha, x});
    cblas_zscal(Int(n), &alpha, x.data(), std::abs(x.inc()));
    trial.Verify(1);
  }
}

TIER_TEST("Had multiplies by element", "SDCZH", kPlainTiers) {
  for (const Vectors& vectors : EachVectors()) {
    Trial trial(setting, vectors.spacing);
    Operand& x = trial.Input(Role::kX, vectors.x);
    Operand& y = trial.Input(Role::kY, vectors.y);
    Operand& z = trial.Output(Role::kZ, Vector(vectors.n));
    const Number alpha = trial.Scalar();
    const Number beta = trial.Scalar();
    trial.Run(kHad, {vectors.n, alpha, x, y, beta, z});
    for (size_t i = 0; i < vectors.n; ++i) z(i) = alpha * x(i) * y(i) + beta * z(i);
    trial.Verify(2);
  }
}

TIER_TEST("A scalar of 0 keeps its operands unread", "SZH", kPlainTiers) {
  constexpr size_t kN = 1031;
  for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
    Trial trial(setting, spacing);
    Operand& x = trial.Input(Role::kX, Vector(kN));
    Operand& y = trial.Input(Role::kY, Vector(kN));
    Operand& z = trial.Output(Role::kZ, Vector(kN));
    x.Poison();
    y.Poison();
    trial.Run(kAxpy, {kN, 0.0, x, z});
    trial.VerifyExact();
    trial.Run(kHad, {kN, 0.0, x, y, -2.0, z});
    for (size_t i = 0; i < kN; ++i) z(i) *= -2;
    trial.VerifyExact();

    Trial overwrite(setting, spacing);
    Operand& factor = overwrite.Input(Role::kX, Vector(kN));
    Operand& product = overwrite.Output(Role::kZ, Vector(kN));
    product.Poison();
    overwrite.Run(kHad, {kN, 1.0, factor, factor, 0.0, product});
    for (size_t i = 0; i < kN; ++i) product(i) = factor(i) * factor(i);
    overwrite.Verify(1);
  }
}

TIER_TEST("Scal by 0 multiplies", "SDH", kPlainTiers) {
  Trial trial(setting);
  Operand& x = trial.Output(Role::kX, Vector(3));
  x.FillByRows({kNan, 2, kInfinity});
  trial.Run(kScal, {3, 0.0, x});
  x.FillByRows({kNan, 0, kNan});
  trial.VerifyExact();
}

void CheckAxpyBatched(Setting& setting, size_t n, size_t batches, Spacing spacing) {
  Trial trial(setting, spacing, Queueing::kHeldOutOfOrder);
  Operand& x = trial.Input(Role::kX, Vector(n).AtOffsets(batches));
  Operand& y = trial.Output(Role::kY, Vector(n).AtOffsets(batches));
  std::vector<Number> alphas(batches);
  for (Number& alpha : alphas) alpha = trial.Scalar();
  // This one's x is not read.
  alphas.back() = 0;
  x(0, 0, batches - 1) = kNan;
  trial.Run(kAxpyBatched, {n, alphas, x, y, BatchCount(batches)});
  for (size_t i = 0; i + 1 < batches; ++i) cblas_zaxpy(Int(n), &alphas[i], x.data(i), x.inc(), y.data(i), y.inc());
  trial.Verify(1);
}

TIER_TEST("AxpyBatched gives each vector its own alpha and offsets", "SDCZH", kPlainTiers) {
  for (const Spacing spacing : kSpacings) {
    for (const size_t n : {1, 24, 9001}) CheckAxpyBatched(setting, n, 7, spacing);
  }
}

TIER_TEST("AxpyBatched takes more than 65535 vectors", "S", kPlainTiers) {
  CheckAxpyBatched(setting, 3, 70000, Spacing::kTight);
}

TIER_TEST("Axpy reaches beyond 2^31 elements", "S", kPlainTiers) {
  if (!FitsHugeBuffers(setting)) return Skip("the device cannot hold such a buffer");
  CheckAxpy(setting, {100, Spacing::kOdd, Vector(100).Spread(), Vector(100)});
  CheckAxpy(setting, {100, Spacing::kAligned, Vector(100), Vector(100).Far()});
}

DEVICE_TEST("Element-wise routines refuse each bad argument", "SZH") {
  Trial trial(setting);
  Operand& x = trial.Output(Role::kX, Vector(5));
  Operand& y = trial.Output(Role::kY, Vector(5));
  Operand& z = trial.Output(Role::kZ, Vector(5));
  trial.RequireStandardRefusals(kSwap, {5, x, y});
  trial.RequireStandardRefusals(kCopy, {5, x, y});
  trial.RequireStandardRefusals(kScal, {5, 2.0, x});
  trial.RequireStandardRefusals(kAxpy, {5, 0.0, x, y});
  trial.RequireStandardRefusals(kHad, {5, 2.0, x, y, 3.0, z});

  Trial batched(setting);
  Operand& xs = batched.Input(Role::kX, Vector(5).AtOffsets(3));
  Operand& ys = batched.Output(Role::kY, Vector(5).AtOffsets(3));
  batched.RequireStandardRefusals(kAxpyBatched, {5, std::vector<Number>{1, 2, 3}, xs, ys, BatchCount(3)});
}

DEVICE_TEST("Axpy refuses to write outside its buffer", "S") {
  Trial trial(setting, Spacing::kTight);
  Operand& x = trial.Input(Role::kX, Vector(4));
  Operand& y = trial.Output(Role::kY, Vector(4));
  const Argument buffer(Value::Kind::kBuffer, y.buffer().handle());
  trial.RequireRefusal(StatusCode::kInsufficientMemoryY, kAxpy, {4, 2.0, x, buffer, SIZE_MAX, 1});
  trial.RequireRefusal(StatusCode::kInsufficientMemoryY, kAxpy, {4, 2.0, x, buffer, 2, -1});
}

}  // namespace
}  // namespace twinblast::test
