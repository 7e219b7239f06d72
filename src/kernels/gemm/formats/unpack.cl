// Decodes lines of FORMAT into aligned, K-major lines of ELEMENT, which any tier can multiply. A group takes one line.
//
// With NORMALISES it scales the line by a power of two so that its largest finite element lies just under half's limit,
// and writes the scale that undoes this, times the caller's.
#include "kernels/dialect/narrow8.cl"
#include "kernels/dialect/wide.cl"
#include "kernels/gemm/formats/line.cl"

#define DECODED(part, lane) DecodeAt(line, (ulong)(part) / BLOCK_PARTS, (uint)(part) % BLOCK_PARTS, lane, k)

INLINE float OwnLargest(const Line line, Index k) {
  Floats largest = 0;
  for (Index part = LocalId(); part * PART < k; part += GROUP_SIZE) {
    UNROLL
    for (int lane = 0; lane < PART_STEPS; ++lane) {
      const Floats magnitude = fabs(DECODED(part, lane));
      largest = magnitude > largest && magnitude < INFINITY ? magnitude : largest;
    }
  }
  return GreatestLane(largest);
}

INLINE void StorePart(GLOBAL Storage* target, const Line line, Index part, Index k, float factor) {
#if VECTORS && IS_NARROW
  const Floats values = DECODED(part, 0) * factor;
  StoreBits(target, Narrow8(values.lo));
  StoreBits(target + WIDE, Narrow8(values.hi));
#elif VECTORS
  vstore16(DECODED(part, 0), 0, target);
#else
  UNROLL
  for (int first = 0; first < PART; first += WIDE) {
    Wide run;
    UNROLL
    for (int i = 0; i < WIDE; ++i) run.at[i] = ToStorage(DECODED(part, first + i) * factor);
    StoreBits(target + first, run.bits);
  }
#endif
}

KERNEL void Unpack(const struct UnpackArguments p, GLOBAL const uchar* source, GLOBAL const float* blocks,
                   GLOBAL const float* scales, GLOBAL Storage* target, GLOBAL const Index* list) {
  AwaitEarlierKernels();
  SHARED float largest[GROUP_SIZE];
  const Index member = GroupId() / (uint)p.lines;
  const Index number = GroupId() % (uint)p.lines;
  const Factor factor = FactorAt(FORMAT, source, p.source, p.k_major, blocks, p.blocks, p.listed, list, member);
  Line line;
  PlaceLine(&line, FORMAT, factor, p.blocks, number);

  int shift = 0;
#if NORMALISES
  largest[LocalId()] = OwnLargest(line, p.k);
  for (uint count = GROUP_SIZE / 2; count > 0; count /= 2) {
    Barrier();
    if (LocalId() < count) largest[LocalId()] = MAX(largest[LocalId()], largest[LocalId() + count]);
  }
  Barrier();
  shift = MIN(127 + 14 - (int)(BitsOfFloat(largest[0]) >> 23), 126);
  if (LocalId() == 0) {
    const float given =
        p.has_scales ? scales[MemberOffset(p.scales, p.listed, list, member) + number * p.scales.ld] : 1;
    ((GLOBAL float*)target)[p.scales_offset + GroupId()] = given * FloatOfBits((127 - shift) << 23);
  }
#endif
  for (Index part = LocalId(); part * PART < p.k; part += GROUP_SIZE) {
    StorePart(target + (GroupId() * p.target_ld + part * PART), line, part, p.k, FloatOfBits((127 + shift) << 23));
  }
}
