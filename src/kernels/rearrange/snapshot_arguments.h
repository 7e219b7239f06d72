// What the snapshot kernel is told. Host and kernel both read this file.
//
// Element i of line j of member b goes from offset + i step + j ld + b stride to i + j copy_ld + b copy_stride, where
// -above <= i - j <= below. If `listed`, an array of offsets takes the stride's place.
struct SnapshotArguments {
  Index length, lines, members;
  Index below, above;
  Index offset, step, ld, stride;
  Index copy_ld, copy_stride;
  // A line is cut into `chunks` of `chunk` elements, and 2^items_log2 work-items share each.
  Index chunks, chunk;
  int items_log2;
  int listed;
};
