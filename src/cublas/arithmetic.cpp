#include "cublas/arithmetic.hpp"

#include <cstdint>

namespace twinblast::cublas {
namespace {

bool HasWholeWords(const CLBlastMatrixBatch& int8) {
  return (reinterpret_cast<std::uintptr_t>(int8.base.memory) | int8.base.ld | int8.members.stride) % 4 == 0;
}

}  // namespace

Arithmetic ArithmeticOf(Call& call, ComputeType compute, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                        const CLBlastMatrixBatch& c) {
  if (!call.Require(a.base.type == b.base.type && !IsFloat8(static_cast<Element>(a.base.type)))) return {};
  const auto factors = static_cast<Element>(a.base.type);
  const auto output = static_cast<Element>(c.base.type);
  const Element sums = ValueElement(factors);
  const bool is_float_sum = RealElement(sums) == Element::kFloat;
  switch (compute) {
    case ComputeType::k16F: call.Require(factors == Element::kHalf && output == factors); return {factors, false};
    case ComputeType::k32F: call.Require(is_float_sum && (output == factors || output == sums)); return {sums, false};
    case ComputeType::k64F: call.Require(IsDouble(factors) && output == factors); return {sums, false};
    case ComputeType::k32I:
      call.Require(factors == Element::kInt8 && output == sums && HasWholeWords(a) && HasWholeWords(b));
      return {sums, false};
    case ComputeType::kFast16F:
    case ComputeType::kFast16Bf:
    case ComputeType::kFastTf32: call.Require(is_float_sum && factors == sums && output == sums); return {sums, true};
  }
  call.Require(false);
  return {};
}

ComputeType ComputeTypeOf(Element element) {
  if (element == Element::kHalf) return ComputeType::k16F;
  return IsDouble(element) ? ComputeType::k64F : ComputeType::k32F;
}

}  // namespace twinblast::cublas
