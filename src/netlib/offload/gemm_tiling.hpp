// How a product is cut into tiles, so that transfers overlap work and the operands need not fit the device.
//
// Steps run through k fastest, then down a column of C's tiles, then across. While one step multiplies, the next step's
// tiles arrive and the previous step's finished tile of C leaves. That takes two buffers for A, two for B and three for
// C. Memory beyond that keeps B's tiles for their whole column, and then all of A's, so that each is sent only once.
#pragma once

#include <optional>

#include "core/index.hpp"

namespace twinblast::netlib {

// A side of the product, cut into `count` pieces.
struct Cut {
  Index size;
  Index piece;

  Index count() const { return CeilDiv(size, piece); }
  Index SizeOf(Index number) const { return number + 1 < count() ? piece : size - number * piece; }
};

// The buffers of one operand, which its tiles take in turn.
struct TileBuffers {
  Index count;
  Index bytes;
};

struct GemmTiling {
  Cut m, n, k;
  TileBuffers a{}, b{}, c{};

  Index steps() const { return m.count() * n.count() * k.count(); }
  Index bytes() const { return a.count * a.bytes + b.count * b.bytes + c.count * c.bytes; }
};

// Nothing if not even tiles of one element fit.
std::optional<GemmTiling> TileGemm(Index m, Index n, Index k, int element_size, Index max_bytes,
                                   Index max_buffer_bytes);

}  // namespace twinblast::netlib
