// Every level-2 routine against OpenBLAS, over its options and over shapes that reach each plan and each edge.

#include "level2/problem.hpp"

namespace twinblast::test {
namespace {

void CheckEachOption(Setting& setting, const Problem& problem) {
  for (const Problem& option : EachOption(problem)) Level2Trial(setting, option).Check();
}

// Each triangle, with each direction through its storage.
void CheckEachWalk(Setting& setting, const Problem& problem) {
  for (const Problem& option : EachOption(problem)) {
    if (option.layout == Layout::kRowMajor || option.transpose == Transpose::kYes) continue;
    if (option.diagonal == Diagonal::kNonUnit) Level2Trial(setting, option).Check();
  }
}

TIER_TEST("Each routine agrees with OpenBLAS over all its options", "SDCZH", kPlainTiers) {
  for (Problem problem : EachRoutine(setting.type, 77, 133, 37, 5)) {
    for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
      problem.spacing = spacing;
      CheckEachOption(setting, problem);
    }
  }
}

TIER_TEST("Each routine is right where its work is split", "SDCZH", kPlainTiers) {
  for (Problem problem : EachRoutine(setting.type, 531, 645, 150, 203)) {
    problem.spacing = problem.storage == Storage::kDense ? Spacing::kAligned : Spacing::kOdd;
    CheckEachWalk(setting, problem);
  }
}

TIER_TEST("Tiny matrices fit buffers that end with them and bands may be wider than they are", "SZ", kPlainTiers) {
  for (const auto [m, n, kl, ku] : {std::array<size_t, 4>{1, 1, 0, 0},
                                    {1, 1, 3, 2},
                                    {1, 9, 0, 2},
                                    {9, 1, 2, 0},
                                    {2, 3, 7, 11},
                                    {9, 8, 0, 0},
                                    {4, 17, 1, 1},
                                    {40, 35, 50, 60}}) {
    for (Problem problem : EachRoutine(setting.type, m, n, kl, ku)) {
      problem.spacing = Spacing::kTight;
      CheckEachOption(setting, problem);
    }
  }
}

TIER_TEST("Sizes around the edges of tiles and strips are right", "S", kPlainTiers) {
  for (const size_t edge : {64, 128, 256}) {
    for (size_t n = edge - 1; n <= edge + 1; ++n) {
      for (Problem problem : EachRoutine(setting.type, 2 * edge - n, n, n / 2, 1)) {
        problem.spacing = Spacing::kAligned;
        CheckEachWalk(setting, problem);
      }
    }
  }
}

TIER_TEST("Tall and wide matrices are right", "SZH", kPlainTiers) {
  for (const auto [m, n] :
       {std::array<size_t, 2>{20011, 3}, {3, 20011}, {9001, 64}, {64, 9001}, {1, 5000}, {5000, 1}}) {
    for (const Operation operation : {Operation::kGeneral, Operation::kOuter}) {
      CheckEachWalk(setting, {operation, Storage::kDense, m, n, 0, 0, m % 2 == 0 ? Spacing::kOdd : Spacing::kAligned});
    }
  }
}

TIER_TEST("Whole matrices are right on both sides of where tiles take over", "SH", kPlainTiers) {
  for (const auto [m, n] : {std::array<size_t, 2>{301, 807}, {1168, 2664}, {24, 66001}, {66001, 24}, {40, 4800}}) {
    for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
      CheckEachWalk(setting, {Operation::kGeneral, Storage::kDense, m, n, 0, 0, spacing});
    }
  }
}

TIER_TEST("Long bands are right at any width", "SZ", kPlainTiers) {
  for (const size_t k : {0, 2, 31, 70}) {
    for (Problem problem : EachRoutine(setting.type, 2500, 4300, k, k + 1)) {
      // With an ld of 1 modulo 4 and these offsets, a band's columns are aligned.
      if (k == 31) {
        problem.refine = [](Role role, const Shape& shape) {
          return role == Role::kA ? shape.Ld(65).Offset(0) : shape;
        };
      }
      if (problem.storage == Storage::kBand) CheckEachWalk(setting, problem);
    }
  }
}

TIER_TEST("Negative increments walk backwards", "SZ", kPlainTiers) {
  for (Problem problem : EachRoutine(setting.type, 77, 133, 37, 5)) {
    for (const ptrdiff_t x_inc : {-1, 2}) {
      problem.refine = [x_inc](Role role, const Shape& shape) {
        return role == Role::kA ? shape : shape.Inc(role == Role::kX ? x_inc : -3);
      };
      CheckEachWalk(setting, problem);
    }
  }
}

TIER_TEST("Operands may lie beyond 2^31 elements", "S", kPlainTiers) {
  if (!FitsHugeBuffers(setting)) return Skip("the device cannot hold such a buffer");
  for (Problem problem : EachRoutine(setting.type, 37, 45, 20, 5)) {
    for (const Role huge : {Role::kA, Role::kX, Role::kY}) {
      problem.refine = [huge](Role role, const Shape& shape) {
        if (role != huge) return shape;
        return shape.storage == Storage::kPacked ? shape.Far() : shape.Spread();
      };
      Level2Trial(setting, problem).Check();
    }
  }
}

TIER_TEST("Calls of several launches are right on an out-of-order queue", "S", kPlainTiers) {
  for (Problem problem : EachRoutine(setting.type, 531, 645, 150, 203)) {
    problem.queueing = Queueing::kHeldOutOfOrder;
    Level2Trial(setting, problem).Check();
  }
}

}  // namespace
}  // namespace twinblast::test
