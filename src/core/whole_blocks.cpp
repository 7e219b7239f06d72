#include "core/whole_blocks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace twinblast {
namespace {

// The high byte of a half that is 1.
constexpr std::uint8_t kOne = 0x3c;

// The files under kernels/gemm/formats/ have the layouts. The block starts as zeros.
void PutWeight(Element format, std::uint8_t* block, int i, int number) {
  const auto put = [&](int byte, int shift, int bits) { block[byte] |= bits << shift; };
  switch (format) {
    case Element::kQ40: put(1, 0, kOne); return put(2 + i % 16, i / 16 * 4, number + 8);
    case Element::kQ80: put(1, 0, kOne); return put(2 + i, 0, number & 255);
    case Element::kQ4K: {
      // Each run has the scale 1 and the minimum 4.
      constexpr std::array<std::uint8_t, 16> kHead = {0, kOne, 0, kOne, 1, 1, 1, 1, 4, 4, 4, 4, 0x41, 0x41, 0x41, 0x41};
      std::copy(kHead.begin(), kHead.end(), block);
      return put(16 + i / 64 * 32 + i % 32, i / 32 % 2 * 4, number + 4);
    }
    case Element::kQ6K:
      put(209, 0, kOne);
      put(192 + i / 16, 0, 1);
      put(i / 128 * 64 + i % 64, i / 64 % 2 * 4, (number + 32) % 16);
      return put(128 + i / 128 * 32 + i % 32, i / 32 % 4 * 2, (number + 32) / 16);
    default:
      put(0, 0, 127);
      return put(1 + i % 16, i / 16 * 4, (number < 0 ? 8 : 0) + std::array{0, 2, 4, 5, 6}.at(std::abs(number)));
  }
}

}  // namespace

std::vector<std::uint8_t> EncodeWholeBlocks(Element format, const std::vector<short>& numbers) {
  const auto& row = RowOf(format);
  std::vector<std::uint8_t> bytes(numbers.size() / row.block * row.block_bytes);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    PutWeight(format, &bytes[i / row.block * row.block_bytes], static_cast<int>(i % row.block), numbers[i]);
  }
  return bytes;
}

}  // namespace twinblast
