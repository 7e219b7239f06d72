// What the hopper tier is told besides GemmArguments, whose tiles are those of a whole cluster. Host and kernel both
// read this file, after tensor.h.

enum { kMostStages = 16, kFractionBits = 16 };

// The warps that load: one for A, and one for B.
enum { kLoaders = 2 };

// Whether a group's sums fill more than half of its unit's registers.
#define IS_LARGE(teams, m, n) ((teams) * (m) * (n) > 256 * 128)

// A tile of m x n is narrowed until a smaller one takes over, which for the largest is 128 rows on. See NARROWER.
#define LEAST_ROWS(m, n, step) ((m) == 64 ? 32 : (m) - ((m) == 192 && (n) == 256 ? 128 : 64) + (step))

// The lines of a box of a turned D. TMA cannot end a box at a tile's edge.
enum { kTurnedLines = 8 };

// A cluster is groups on a rectangle of tiles, ranked down its columns, or groups on one tile, each with `depth` of k.
struct Sharing {
  int rows;  // Of a group's tile: TILE_M, or less by a multiple of NARROWING_STEP.
  // No tile starts later. One that would is moved back, and some of D is stored twice with the same bits.
  int last_row;
  int cluster_m, cluster_n, cluster_k;
  int per_cluster;  // One over its size, rounded up to kFractionBits.
  int depth;
  // The lines of a box. Groups that share an operand each load an equal part of them, which may start on any line: the
  // swizzle follows the address in local memory.
  int a_lines, b_lines;
  // D is row-major and has 16 bits. Only with ONLY_BOXES, and with no C, preactivation or split of k.
  int is_turned;
  // No other group reads the same part of the operand.
  int streams_a, streams_b;
  // The ring. A stage has A and then B. It reaches into the slots only where a group has one tile, and reads no C.
  int stages, stage_bytes, a_bytes;
};

struct Tensors {
  struct Tensor a, b, d, preactivation;
};
