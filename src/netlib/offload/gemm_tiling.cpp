#include "netlib/offload/gemm_tiling.hpp"

#include <algorithm>

#include "netlib/region.hpp"

namespace twinblast::netlib {
namespace {

// Only the first upload and the last download do not overlap work, so a few pieces a side gain nearly all there is.
constexpr Index kPiecesForOverlap = 4;
// Smaller tiles would not fill a large GPU.
constexpr Index kMinSide = 1024;
constexpr Index kMinDepth = 8192;
// The kernels' largest tile.
constexpr Index kWholeTiles = 256;

Cut Divided(Index size, Index pieces) {
  const Index piece = CeilDiv(size, pieces);
  return {size, std::min(size, piece > 2 * kWholeTiles ? RoundUp(piece, kWholeTiles) : piece)};
}

Cut ForOverlap(Index size, Index least) { return Divided(size, std::clamp<Index>(size / least, 1, kPiecesForOverlap)); }

// Enough for a tile in either orientation.
Index TileBytes(const Cut& rows, const Cut& columns, int element_size) {
  return std::max(Region{nullptr, element_size, rows.piece, columns.piece}.bytes(),
                  Region{nullptr, element_size, columns.piece, rows.piece}.bytes());
}

}  // namespace

std::optional<GemmTiling> TileGemm(Index m, Index n, Index k, int element_size, Index max_bytes,
                                   Index max_buffer_bytes) {
  GemmTiling tiling = {ForOverlap(m, kMinSide), ForOverlap(n, kMinSide), {k, k}};
  if (tiling.steps() == 1) tiling.k = ForOverlap(k, kMinDepth);
  // This keeps the sums below from overflowing.
  max_buffer_bytes = std::min(max_buffer_bytes, Region::kFar / 8);
  while (true) {
    tiling.a = {std::min<Index>(2, tiling.m.count() * tiling.k.count()), TileBytes(tiling.m, tiling.k, element_size)};
    tiling.b = {std::min<Index>(2, tiling.n.count() * tiling.k.count()), TileBytes(tiling.k, tiling.n, element_size)};
    tiling.c = {std::min<Index>(3, tiling.m.count() * tiling.n.count()), TileBytes(tiling.m, tiling.n, element_size)};
    const Index largest = std::max({tiling.a.bytes, tiling.b.bytes, tiling.c.bytes});
    if (largest <= max_buffer_bytes && tiling.bytes() <= max_bytes) break;
    // A shallow tile costs no more traffic, and a small tile of C does, so k goes first among equals.
    Cut& longest = *std::max({&tiling.k, &tiling.n, &tiling.m}, [](Cut* a, Cut* b) { return a->piece < b->piece; });
    if (longest.piece == 1) return std::nullopt;
    longest.piece = Divided(longest.piece, 2).piece;
  }

  const auto grow = [&](TileBuffers& buffers, Index count) {
    if (count - buffers.count <= (max_bytes - tiling.bytes()) / buffers.bytes) buffers.count = count;
  };
  if (tiling.m.count() > 1) grow(tiling.b, std::min<Index>(2, tiling.n.count()) * tiling.k.count());
  if (tiling.n.count() > 1) grow(tiling.a, tiling.m.count() * tiling.k.count());
  return tiling;
}

}  // namespace twinblast::netlib
