#include "cublas/policy.hpp"

#include <algorithm>

namespace twinblast::cublas::faster {
namespace {

constexpr Index kManyMembers = 64;
constexpr Index kLong = 1024;

Element TypeOf(const CLBlastMatrixBatch& batch) { return static_cast<Element>(batch.base.type); }

bool IsSingle(Element element) { return RealElement(element) == Element::kFloat; }

}  // namespace

bool Product(const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b, const CLBlastMatrixBatch& c, bool may_round) {
  const auto m = static_cast<Index>(c.base.rows);
  const auto n = static_cast<Index>(c.base.columns);
  const auto k = static_cast<Index>(a.base.columns);
  const auto count = static_cast<Index>(c.members.count);
  const Index least = std::min({m, n, k});
  const Index most = std::max({m, n, k});
  const Element element = TypeOf(a);
  if (count >= kManyMembers && most <= 24) return element != Element::kInt8;
  // Members at pointers might not be aligned, so they cannot have our fastest kernels.
  if (c.members.batching == CLBlastBatchingPointers) return false;

  if (IsSingle(element)) {
    // These are bound by memory in both libraries.
    const bool is_thin = std::min(m, n) == 1 || (std::min(m, n) <= 32 && k <= 32);
    return !may_round && !is_thin && (count == 1 || least >= 64);
  }
  if (count > 1) return false;
  // Otherwise cuBLAS falls back to kernels for older cards.
  const bool is_aligned = HasAlignedLines(a) && HasAlignedLines(b) && HasAlignedLines(c);
  const bool is_k_major = a.base.row_major && !b.base.row_major;
  const bool is_update = k <= 64 && std::min(m, n) >= kLong;
  switch (element) {
    case Element::kDouble: return is_update || (!is_aligned && least >= kLong) || (std::max(m, n) <= 64 && k >= 16384);
    case Element::kComplexDouble: return is_update;
    case Element::kInt8: return !is_k_major && least >= 512;
    default: break;
  }
  // Splitting k gains where weights have too few rows to fill the card. With small ones, more tokens end the gain.
  const bool has_few_rows = m <= (IsFloat8(element) || k >= 2 * m ? 4096 : 3072);
  if (is_aligned) return is_k_major && has_few_rows && std::min(m, k) >= kLong && n <= (m * k >= 1 << 23 ? 64 : 16);
  return least >= 128 && static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k) >= 1e9;
}

bool StructuredProduct(Element element, Index m, Index n, bool may_round) {
  return IsSingle(element) && !may_round && std::min(m, n) >= kLong;
}

bool RankUpdate(Element element, Index n, Index k, bool may_round) {
  return n >= kLong && (IsSingle(element) ? !may_round : k <= 128);
}

bool Solve(Element element, Index side, bool may_round) { return side >= 128 && !(IsSingle(element) && may_round); }

bool SolveBatch(Index side, Index count) { return side <= 64 && count >= kManyMembers; }

bool Gemv(Element element, Index m, Index n) { return !IsComplex(element) && std::max(m, n) <= 512; }

bool StructuredMatvec(Index m, Index n) { return std::min(m, n) >= kLong; }

bool LargeMatvec(Element element, Index m, Index n) { return element == Element::kFloat && std::min(m, n) >= 8192; }

// A short one takes as long as its launch, and ours is no quicker.
bool Axpy(Index n) { return n >= 1 << 22; }

}  // namespace twinblast::cublas::faster
