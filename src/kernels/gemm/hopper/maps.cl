// The tensor maps of the hopper tier's kernels, which take `const Sharing s, MAP_PARAMETERS` last. With HOST_MAPS they
// come ready, and otherwise each group builds its own.
#include "kernels/dialect/ptx_tensor_map.cl"
#include "kernels/gemm/epilogue/fused.cl"
#include "kernels/gemm/hopper/arguments.h"

typedef struct Sharing Sharing;

enum { kMapOfA, kMapOfB, kMapOfD, kMapOfPreactivation, kMaps };

#if HOST_MAPS
typedef struct __align__(64) {
  uchar bytes[kMaps * MAP_BYTES];
}
TensorMaps;
#define MAP_PARAMETERS const __grid_constant__ TensorMaps tensor_maps
#define OWN_MAPS ((ulong)&tensor_maps)
#else
// There is room for each group's maps.
#define MAP_PARAMETERS const struct Tensors tensors, GLOBAL uchar *tensor_maps
#define OWN_MAPS ((ulong)tensor_maps + GroupId() * kMaps * MAP_BYTES)

INLINE struct Tensor TensorOfMap(const struct Tensors tensors, uint map) {
  if (map == kMapOfA) return tensors.a;
  if (map == kMapOfB) return tensors.b;
  if (PREACTIVATION && map != kMapOfD) return tensors.preactivation;
  return tensors.d;
}
#endif

// Along a level of its batch with a stride of 0, a tensor has one matrix.
INLINE Member MemberOf(const struct Placement place, uint member) {
  const uint outer = TWO_LEVELS ? member / (uint)place.inner : 0;
  const Member coordinates = {place.stride == 0 ? 0 : (int)(member - outer * (uint)place.inner),
                              place.outer_stride == 0 ? 0 : (int)outer};
  return coordinates;
}

// A triangle's squares can hold tiles that start beyond the side.
INLINE int BoxCount(bool k_major, int lines, int side, int left) {
  return k_major && lines != 64 ? 1 : CEIL_DIV(MAX(MIN(left, side), 1), 64);
}
