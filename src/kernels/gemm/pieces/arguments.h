// Where the pieces of A and B lie in scratch. Host and kernels both read this file.

enum {
  // A block has so many real lines, and so much of each line's real k. A strip is the blocks of the same lines.
  kBlockLines = 128,
  kBlockDepth = 64,
  kPlaneBytes = kBlockLines * kBlockDepth * 2,
  kLineScalesBytes = kBlockLines * 4,
  // Sums start afresh after a stretch of so many blocks, and are added to the tile's totals. One sum over a long k
  // would
  // be rounded too often.
  kStretchBlocks = 64,
};

// The strips of all A's copies come before those of B's. A panel is the blocks along k that are in scratch at once.
struct PieceArguments {
  // In bytes. A range for each block of each strip comes first, then the totals, then the sums that a panel leaves
  // within a stretch, and then the panel, strip by strip.
  Index totals_start, sums_start, panel_start;
  // Of one matrix, and how many matrices differ.
  int a_strips, b_strips, a_copies, b_copies;
  // Along all of k. With none, every tile is exceptional.
  int blocks;
  int first_block, panel_blocks;
  int padding;
};
