// Weights in GGUF's block formats, read where they lie.
#ifndef CLBLAST_QUANTIZED_H_
#define CLBLAST_QUANTIZED_H_

#include "views.h"

namespace clblast {

// NOLINTBEGIN(readability-identifier-naming): GGUF's names
enum class Quantization {
  kQ4_0 = CLBlastTypeQ4_0,
  kQ8_0 = CLBlastTypeQ8_0,
  kQ4_K = CLBlastTypeQ4_K,
  kQ6_K = CLBlastTypeQ6_K,
  kMXFP4 = CLBlastTypeMXFP4,
};
// NOLINTEND(readability-identifier-naming)

/// A factor of Matmul, each of whose rows is whole blocks. Its offset and the strides of a batch of it count bytes.
template <typename Backend>
class QuantizedView : public detail::View<Backend, const detail::Blocks, CLBlastMatrix> {
  using Base = detail::View<Backend, const detail::Blocks, CLBlastMatrix>;
  using Base::operand_;

 public:
  /// The rows start `row_bytes` apart, or by default have no gaps between them.
  QuantizedView(Location<Backend, const void> first, Quantization format, std::size_t rows, std::size_t columns,
                std::size_t row_bytes = 0)
      : Base(CLBlastQuantized(static_cast<CLBlastType>(format), first.memory, rows, columns, row_bytes)) {
    const auto element = static_cast<detail::Element>(format);
    detail::Advance(operand_, first.offset, 1);
    detail::Require(operand_, IsIn(element, detail::kQuantized), "its format is no Quantization");
    if (row_bytes == 0 && operand_.fault == nullptr) {
      operand_.ld = columns / RowOf(element).block * RowOf(element).block_bytes;
    }
  }
  explicit QuantizedView(const CLBlastMatrix& operand) : Base(operand) {}

  std::size_t rows() const { return operand_.rows; }
  std::size_t columns() const { return operand_.columns; }
  /// The bytes from one row of the weights as they are stored to the next.
  std::size_t ld() const { return operand_.ld; }
};

template <typename Backend>
QuantizedView<Backend> Transposed(const QuantizedView<Backend>& weights) {
  return QuantizedView<Backend>(CLBlastTransposed(weights.operand()));
}

}  // namespace clblast

#endif  // CLBLAST_QUANTIZED_H_
