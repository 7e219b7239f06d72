#include "core/statistics.hpp"
#include "harness/gemm_trial.hpp"

namespace twinblast::test {
namespace {

using Batching = Shape::Batching;
constexpr std::array kBatchings = {Batching::kStride, Batching::kOffsets};

Product Batch(Product product, Batching batching, size_t batches) {
  product.batching = batching;
  product.batches = batches;
  return product;
}

TIER_TEST("Batched products are right", "SDCZH", kAllTiers) {
  const Product aligned{72, 56, 88};
  const Product misaligned{71, 53, 85, Transpose::kYes, Transpose::kConjugate, Spacing::kOdd, Layout::kRowMajor};
  for (const Batching batching : kBatchings) {
    for (const Product& product : {aligned, misaligned}) {
      GemmTrial(setting, Batch(product, batching, 5)).Check();
      if (batching == Batching::kOffsets && setting.tier == "hopper") continue;
      setting.RequireForcedTierRan();
    }
    GemmTrial(setting, Batch(aligned, batching, 1)).Check();
  }
}

TIER_TEST("Batched products are right when only the stride is misaligned", "SH", kAllTiers) {
  for (const Batching batching : kBatchings) {
    Product product = Batch({72, 56, 88}, batching, 3);
    product.refine = [](Role /*role*/, const Shape& shape) { return shape.Stride(12001); };
    GemmTrial(setting, product).Check();
  }
}

TIER_TEST("Batched products are right for a long k", "SH", kAllTiers) {
  for (const Batching batching : kBatchings)
    GemmTrial(setting, Batch({24, 20, 6000, Transpose::kYes}, batching, 2)).Check();
}

// A prime count leaves the last group of matrices partly filled.
TIER_TEST("Batches of tiny matrices are right", "SDCZH", "default portable") {
  const Product cube{8, 8, 8, Transpose::kNo, Transpose::kNo, Spacing::kTight};
  const Product ragged{5, 12, 7, Transpose::kConjugate, Transpose::kYes, Spacing::kOdd};
  GemmTrial(setting, Batch(cube, Batching::kStride, 1009)).Check();
  for (const Batching batching : kBatchings) GemmTrial(setting, Batch(ragged, batching, 211)).Check();
}

TIER_TEST("Random batches of tiny matrices are right and share a few kernels", "SZH", "portable") {
  const auto compiled = programs_compiled.load();
  for (int round = 0; round < RandomRounds(); ++round) {
    const auto side = [&] { return setting.random.Between(1, round % 3 == 0 ? 4 : 24); };
    const auto transpose = [&] {
      return setting.random.Pick({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
    };
    const Product product{side(),      side(),      side(),
                          transpose(), transpose(), setting.random.Pick({Spacing::kTight, Spacing::kOdd})};
    GemmTrial(setting, Batch(product, Batching::kStride, setting.random.Between(64, 300))).Check();
  }
  CHECK(programs_compiled - compiled <= 4);
}

TIER_TEST("Random batches of small matrices are right on tensor cores and share a few kernels", "SDCZH", "mma") {
  const auto compiled = programs_compiled.load();
  for (int round = 0; round < RandomRounds(); ++round) {
    // Larger ones take the usual tiles.
    const size_t limit = IsDouble(setting.type) ? 24 : setting.type == Type::kH ? 50 : 63;
    const size_t largest = std::array<size_t, 3>{16, 24, limit}.at(round % 3);
    const auto side = [&] { return setting.random.Between(9, largest); };
    const auto transpose = [&] {
      return setting.random.Pick({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
    };
    const Product product{side(), side(), side() - 8, transpose(), transpose(), Spacing::kOdd};
    const Batching batching = round % 2 == 0 ? Batching::kStride : Batching::kOffsets;
    GemmTrial(setting, Batch(product, batching, setting.random.Between(64, 99))).Check();
    setting.RequireForcedTierRan();
  }
  CHECK(programs_compiled - compiled <= 4);
}

TIER_TEST("More than 65535 batches work", "S", "default portable") {
  for (const Batching batching : kBatchings) {
    GemmTrial(setting, Batch({2, 3, 2, Transpose::kNo, Transpose::kNo, Spacing::kTight}, batching, 70001)).Check();
  }
}

// Too tall for the kernel of tiny matrices. A is shared, which keeps the test small.
TIER_TEST("More than 65535 batches of larger matrices work", "H", kAllTiers) {
  Product product = Batch({40, 1, 8, Transpose::kNo, Transpose::kNo, Spacing::kTight}, Batching::kStride, 65541);
  product.refine = [](Role role, const Shape& shape) { return role == Role::kA ? shape.Stride(0) : shape; };
  GemmTrial(setting, product).Check();
}

TIER_TEST("A stride of 0 repeats A or B", "SH", kAllTiers) {
  for (const Role repeated : {Role::kA, Role::kB}) {
    for (Product product : {Batch({72, 56, 88}, Batching::kStride, 3), Batch({8, 8, 8}, Batching::kStride, 101)}) {
      product.refine = [=](Role role, const Shape& shape) { return role == repeated ? shape.Stride(0) : shape; };
      GemmTrial(setting, product).Check();
    }
  }
}

TIER_TEST("The matrices of a batch may interleave", "SH", kAllTiers) {
  Product product = Batch({72, 56, 88}, Batching::kStride, 3);
  product.refine = [](Role /*role*/, const Shape& shape) { return shape.Ld(3 * 96).Stride(96); };
  GemmTrial(setting, product).Check();
}

TIER_TEST("Each batch has its own zero scalars", "SZH", kAllTiers) {
  for (const Product& product : {Product{72, 56, 88}, Product{8, 8, 8}, Product{12, 12, 12}}) {
    GemmTrial gemm(setting, Batch(product, Batching::kOffsets, 101));
    gemm.alphas[1] = gemm.betas[2] = 0;
    gemm.a(0, 0, 1) = gemm.b(1, 1, 1) = gemm.c(2, 2, 2) = kNan;
    gemm.Run();
    gemm.a(0, 0, 1) = gemm.b(1, 1, 1) = gemm.c(2, 2, 2) = 0;
    gemm.RunReference();
    gemm.trial.Verify(product.k);
  }
}

TIER_TEST("A strided batch does not read what a zero scalar multiplies", "SH", kAllTiers) {
  for (const Product& product : {Product{72, 56, 88}, Product{8, 8, 8}, Product{12, 12, 12}}) {
    GemmTrial gemm(setting, Batch(product, Batching::kStride, 101));
    gemm.SetScalars(1, 0);
    gemm.c.Poison();
    gemm.Check();
    gemm.SetScalars(0, 0);
    gemm.a.Poison();
    gemm.b.Poison();
    gemm.Check();
  }
}

TIER_TEST("GemmBatched accepts columns of A and B that overlap", "SH", kAllTiers) {
  Product product = Batch({40, 36, 33}, Batching::kOffsets, 2);
  product.refine = [](Role role, const Shape& shape) {
    return role == Role::kC ? shape : shape.Ld(role == Role::kA ? 8 : 1);
  };
  GemmTrial gemm(setting, product);
  gemm.Run();
  for (size_t batch = 0; batch < product.batches; ++batch) {
    for (size_t i = 0; i < product.m; ++i) {
      for (size_t j = 0; j < product.n; ++j) {
        Number sum = 0;
        for (size_t l = 0; l < product.k; ++l) sum += gemm.a(i, l, batch) * gemm.b(l, j, batch);
        gemm.c(i, j, batch) = gemm.alphas[batch] * sum + gemm.betas[batch] * gemm.c(i, j, batch);
      }
    }
  }
  gemm.trial.Verify(product.k);
}

TIER_TEST("Batches reach elements beyond 2^31", "H", kAllTiers) {
  if (!FitsHugeBuffers(setting)) return Skip("the device cannot hold such a buffer");
  for (const Role huge : {Role::kA, Role::kB, Role::kC}) {
    for (const Batching batching : kBatchings) {
      for (Product product : {Batch({72, 56, 88}, batching, 3), Batch({8, 8, 8}, batching, 101)}) {
        product.refine = [=](Role role, const Shape& shape) { return role == huge ? shape.Spread() : shape; };
        GemmTrial(setting, product).Check();
      }
    }
  }
}

}  // namespace
}  // namespace twinblast::test
