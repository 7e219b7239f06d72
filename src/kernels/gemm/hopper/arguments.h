// What the hopper tier is told besides GemmArguments, whose tiles are those of a whole cluster. Host and kernel both
// read this file, after tensor.h.

enum { kMostStages = 16 };

// A cluster is groups on a rectangle of tiles, ranked down its columns, or groups on one tile, each with `depth` of k.
struct Sharing {
  int rows;  // Of a group's tile: TILE_M, or with ONLY_BOXES less by 16, 32 or 48, but at least 32.
  // No tile starts later. One that would is moved back, and some of D is stored twice with the same bits.
  int last_row;
  int cluster_m, cluster_n, cluster_k;
  int depth;
  // The lines of a box. Groups that share an operand each load an equal part of them.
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
