// How a group shares out the loading of one operand's tile.
//
// In memory the tile is lines of contiguous elements: TILE_K lines as long as its side, or the other way round where
// the operand is K-major. Neighbouring work-items take neighbouring chunks of a line, and the group makes several
// passes. Every argument that describes the tile is a constant, so all of this folds away.
#include "kernels/dialect/element.cl"

#define LINE_LENGTH(side, k_major) ((k_major) ? TILE_K : (side))
#define LINE_COUNT(side, k_major) ((k_major) ? (side) : TILE_K)
#define PASSES(side, chunk) CEIL_DIV((side)*TILE_K / (chunk), GROUP_SIZE)

// What is left of an operand from the corner of the current tile, clamped to a tile.
typedef struct {
  GLOBAL const Storage* corner;
  Index ld;
  int side_left;
} Source;

INLINE Source SourceAt(GLOBAL const Storage* matrix, Index ld, bool k_major, int side, Index start, Index extent,
                       Index k) {
  Source source;
  source.corner = matrix + (k_major ? start * ld + k : k * ld + start);
  source.ld = ld;
  source.side_left = (int)MAX(MIN(extent - start, side), 0);
  return source;
}

INLINE void Advance(Source* source, bool k_major) { source->corner += k_major ? TILE_K : TILE_K * source->ld; }

typedef struct {
  int line, position;  // In the tile.
  bool in_tile;        // A small tile has fewer chunks than the group has work-items.
  int valid;           // How many of the chunk's elements the operand has.
  GLOBAL const Storage* address;
} Chunk;

INLINE Chunk ChunkAt(const Source source, bool k_major, int side, int chunk, uint pass, int k_left) {
  const uint per_line = LINE_LENGTH(side, k_major) / chunk;
  const uint lanes = MIN(per_line, GROUP_SIZE);
  const int own_line = LocalId() / lanes;
  const int own_position = LocalId() % lanes * chunk;
  const int pass_line = pass / (per_line / lanes) * (GROUP_SIZE / lanes);
  const int pass_position = pass % (per_line / lanes) * lanes * chunk;

  Chunk result;
  result.line = own_line + pass_line;
  result.position = own_position + pass_position;
  result.in_tile = side * TILE_K / chunk >= GROUP_SIZE || result.line < LINE_COUNT(side, k_major);
  const int lines_left = k_major ? source.side_left : k_left;
  const int length_left = (k_major ? k_left : source.side_left) - result.position;
  result.valid = result.line < lines_left ? MAX(MIN(length_left, chunk), 0) : 0;
  result.address = source.corner + (own_line * source.ld + own_position) + (pass_line * source.ld + pass_position);
  return result;
}

// The elements from a work-item's chunk in one pass to its chunk in the next.
INLINE Index StepToNextPass(const Source source, bool k_major, int side, int chunk, int pass) {
  const int length = LINE_LENGTH(side, k_major);
  const int from = pass * GROUP_SIZE * chunk;
  const int to = from + GROUP_SIZE * chunk;
  return (to / length - from / length) * source.ld + (to % length - from % length);
}
