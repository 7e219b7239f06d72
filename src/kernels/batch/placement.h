// Where the members of a batch lie. Host and kernels both read this file.

// In elements. Member i + inner o starts at offset + i stride + o outer_stride. If `list` is not negative, entry
// list + i of the launch's list takes the place of i stride.
struct Placement {
  Index offset, ld, stride;
  Index inner, outer_stride;
  Index list;
};

// One array of positions that MakeList copies: `count` from `first`, to entry `start`, divided by `unit`.
struct ListColumn {
  Index first, count, start, unit;
};
