#include "cublas/float8.hpp"

#include "cublas/policy.hpp"

namespace twinblast::cublas {
namespace {

constexpr Index kBlock = 128;

// For a factor of `lines` x k.
CLBlastScale ScaleOf(Call& call, const ScaleDescription& given, Index lines, Index k) {
  CLBlastScale scale{};
  const auto blocks = [&](Operation operation, Index rows, Index ld) {
    call.Require(lines % 4 == 0 && reinterpret_cast<std::uintptr_t>(given.values) % kWideBytes == 0);
    scale.blocks = CLBlastSingle(call.Matrix(Element::kFloat, given.values, operation, rows, CeilDiv(k, kBlock), ld));
  };
  switch (given.mode) {
    case ScaleMode::kTensor:
    case ScaleMode::kLines:
      call.Require(given.values != nullptr || given.mode == ScaleMode::kTensor);
      if (given.values == nullptr) break;
      scale.vector.base = CLBlastVectorOf(CLBlastTypeFloat, given.values, given.mode == ScaleMode::kLines ? lines : 1);
      scale.vector.members = CLBlastSingle({}).members;
      break;
    case ScaleMode::kRuns: blocks(Operation::kNone, lines, lines); break;
    case ScaleMode::kSquares:
      blocks(Operation::kTranspose, CeilDiv(lines, kBlock), RoundUp(CeilDiv(k, kBlock), 4));
      break;
    default: call.Require(false);
  }
  return scale;
}

}  // namespace

Arithmetic Float8ArithmeticOf(Call& call, ComputeType compute, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                              const CLBlastMatrixBatch& d) {
  const auto left = static_cast<Element>(a.base.type);
  const auto right = static_cast<Element>(b.base.type);
  call.Require(compute == ComputeType::k32F && IsFloat8(right) &&
               IsIn(static_cast<Element>(d.base.type), clblast::detail::SetOf("SHB")));
  call.Require(left == Element::kE4M3 || right == Element::kE4M3);
  call.Require(a.base.row_major && !b.base.row_major && !d.base.row_major && d.members.count == 1);
  call.Require(HasAlignedLines(a) && HasAlignedLines(b) && HasAlignedLines(d) && a.base.columns % kWideBytes == 0);
  return {Element::kFloat, false};
}

void SetScales(Call& call, const ScaleDescription& of_a, const ScaleDescription& of_b, Index m, Index n, Index k,
               CLBlastEpilogue& epilogue) {
  const auto is_blocked = [](ScaleMode mode) { return mode == ScaleMode::kRuns || mode == ScaleMode::kSquares; };
  call.Require(of_a.mode == of_b.mode ? of_a.mode != ScaleMode::kSquares
                                      : is_blocked(of_a.mode) && is_blocked(of_b.mode));
  epilogue.scale_a = ScaleOf(call, of_a, m, k);
  epilogue.scale_b = ScaleOf(call, of_b, n, k);
  epilogue.scale_b.blocks.base = CLBlastTransposed(epilogue.scale_b.blocks.base);
}

}  // namespace twinblast::cublas
