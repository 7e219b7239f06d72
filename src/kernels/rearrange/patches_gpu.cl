// Between images and their patches on a GPU.
#include "kernels/dialect/element.cl"
#include "kernels/rearrange/patch_arguments.h"

// These kernels are bound by their index arithmetic, so it has 32 bits wherever all indices fit.
#if SMALL_INDICES
typedef int Signed;
typedef uint Unsigned;
#else
typedef Index Signed;
typedef ulong Unsigned;
#endif

// Takes the lowest digit off a number whose digits have different bases.
INLINE Signed PopDigit(Unsigned* number, Unsigned base) {
  const Unsigned digit = *number % base;
  *number /= base;
  return digit;
}

// A work-item copies one output's element of RUN successive lines.
KERNEL void ToPatches(const struct PatchArguments p, GLOBAL const Storage* RESTRICT image,
                      GLOBAL Storage* RESTRICT patches) {
  const Signed height = p.y.pixels, width = p.x.pixels, taps_y = p.y.taps, taps_x = p.x.taps;
  const Signed lines = (Signed)p.channels * taps_y * taps_x;
  Unsigned rest = (Unsigned)GroupId() * GROUP_SIZE + LocalId();
  const Signed output_x = PopDigit(&rest, p.x.outputs);
  const Signed output_y = PopDigit(&rest, p.y.outputs);
  const Signed first_line = PopDigit(&rest, CEIL_DIV(lines, RUN)) * RUN;
  if (rest >= (Unsigned)p.batch) return;
  image += p.image_offset + rest * p.image_stride;
  patches += p.patches_offset + rest * p.patches_stride + first_line * p.patches_ld + output_y * p.x.outputs + output_x;

  rest = first_line;
  Signed tap_x = PopDigit(&rest, taps_x);
  Signed tap_y = PopDigit(&rest, taps_y);
  Signed channel_top = rest * height;
  const Signed step_y = p.flipped ? -p.y.dilation : p.y.dilation;
  const Signed step_x = p.flipped ? -p.x.dilation : p.x.dilation;
  const Signed top = (Signed)p.y.origin + output_y * (Signed)p.y.stride - (p.flipped ? (taps_y - 1) * step_y : 0);
  const Signed left = (Signed)p.x.origin + output_x * (Signed)p.x.stride - (p.flipped ? (taps_x - 1) * step_x : 0);
  const int count = MIN(lines - first_line, RUN);

  Storage run[RUN];
  UNROLL
  for (int i = 0; i < RUN; ++i) {
    const Unsigned y = top + tap_y * step_y;
    const Unsigned x = left + tap_x * step_x;
    run[i] = ToStorage(Zero());
    if (i < count && y < (Unsigned)height && x < (Unsigned)width) run[i] = image[(channel_top + y) * width + x];
    if (++tap_x == taps_x) {
      tap_x = 0;
      ++tap_y;
    }
    if (tap_y == taps_y) {
      tap_y = 0;
      channel_top += height;
    }
  }
  UNROLL
  for (int i = 0; i < RUN; ++i, patches += p.patches_ld) {
    if (i < count) *patches = run[i];
  }
}

// A distance in pixels as whole strides and a remainder. Subtracting these spares a division for each tap.
typedef struct {
  Signed strides, remainder;
} Distance;

INLINE Distance InStrides(Unsigned pixels, Unsigned stride) {
  Distance distance;
  distance.remainder = PopDigit(&pixels, stride);
  distance.strides = pixels;
  return distance;
}

INLINE void Subtract(Distance* a, Distance b, Signed stride) {
  const bool borrows = a->remainder < b.remainder;
  a->strides -= b.strides + borrows;
  a->remainder += (borrows ? stride : 0) - b.remainder;
}

INLINE bool IsOutput(Distance distance, Unsigned outputs) {
  return distance.remainder == 0 && (Unsigned)distance.strides < outputs;
}

// A work-item adds to one pixel every element of the patches that stands for it.
KERNEL void AddPatches(const struct PatchArguments p, GLOBAL Storage* RESTRICT image,
                       GLOBAL const Storage* RESTRICT patches) {
  const Unsigned pixel = (Unsigned)GroupId() * GROUP_SIZE + LocalId();
  Unsigned channel = pixel;
  const Signed x = PopDigit(&channel, p.x.pixels);
  const Signed y = PopDigit(&channel, p.y.pixels);
  if (channel >= (Unsigned)p.channels) return;
  const Signed taps_y = p.y.taps, taps_x = p.x.taps;
  const Signed tap_step = p.flipped ? -p.patches_ld : p.patches_ld;
  const Signed first_line = (channel + p.flipped) * taps_y * taps_x - p.flipped;
  patches += p.patches_offset + first_line * p.patches_ld;

  const Distance dilation_y = InStrides(p.y.dilation, p.y.stride);
  const Distance dilation_x = InStrides(p.x.dilation, p.x.stride);
  const Distance left = InStrides(x - p.x.origin, p.x.stride);
  Distance down = InStrides(y - p.y.origin, p.y.stride);
  Value sum = ToValue(image[p.image_offset + pixel]);
  for (Signed tap_y = 0; tap_y < taps_y; ++tap_y, Subtract(&down, dilation_y, p.y.stride)) {
    if (!IsOutput(down, p.y.outputs)) continue;
    Signed start = tap_y * taps_x * tap_step + down.strides * (Signed)p.x.outputs;
    Distance across = {left.strides, left.remainder};
    // Loads go out four at a time, ahead of the additions that wait for them.
    for (Signed tap_x = 0; tap_x < taps_x; tap_x += 4) {
      Storage terms[4];
      UNROLL
      for (int i = 0; i < 4; ++i) {
        terms[i] = ToStorage(Zero());
        if (tap_x + i < taps_x && IsOutput(across, p.x.outputs)) terms[i] = patches[start + across.strides];
        if (tap_x + i < taps_x) {
          start += tap_step;
          Subtract(&across, dilation_x, p.x.stride);
        }
      }
      UNROLL
      for (int i = 0; i < 4; ++i) sum = Add(sum, ToValue(terms[i]));
    }
  }
  image[p.image_offset + pixel] = ToStorage(sum);
}
