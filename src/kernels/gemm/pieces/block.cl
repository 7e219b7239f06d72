// A block in scratch is PIECES planes of 16-bit elements, each as the tensor cores read it from local memory.
//
// Three are bfloat16 and add up to the floats exactly. Two are half, of lines that were scaled by a power of two to fit
// it, and the factors that undo that follow them. The most significant plane comes last, and the least before it.
#include "kernels/gemm/pieces/ranges.cl"

#define HAS_LINE_SCALES (PIECES == 2)
#define HIGH (PIECES - 1)
#define LOW (PIECES - 2)
#define MIDDLE 0
#define PIECE_BLOCK_BYTES (PIECES * kPlaneBytes + (HAS_LINE_SCALES ? kLineScalesBytes : 0))

// `block` counts from the start of k.
INLINE Index BlockStart(const Pieces s, int strip, int block) {
  return s.panel_start + ((Index)strip * s.panel_blocks + (block - s.first_block)) * PIECE_BLOCK_BYTES;
}

// The row of A in a line of a plane. In this order a lane's accumulators are runs of four neighbouring rows.
INLINE uint RowInLine(uint line) { return line / 16 * 16 + line % 8 / 2 * 4 + line / 8 % 2 * 2 + line % 2; }
