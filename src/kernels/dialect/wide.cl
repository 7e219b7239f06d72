// Accesses of 16 bytes, to addresses that are multiples of 16.
#include "kernels/dialect/element.cl"

// Elements in one access.
#define WIDE (16 / STORAGE_BYTES)
#define WIDE_VALUES (16 / VALUE_BYTES)

// They move as a native vector, since compilers may copy a struct piece by piece.
typedef union {
  WideBits bits;
  Storage at[WIDE];
} Wide;

typedef union {
  WideBits bits;
  Value at[WIDE_VALUES];
} WideValues;

#define IsWideAligned(pointer) (KNOWS_ADDRESSES && BytesPastWide(pointer) == 0)

// The 16 bytes at a pointer: `wide.bits = GLOBAL_BITS(x + i)`. Local ones may be assigned; global ones take StoreBits.
#define GLOBAL_BITS(pointer) (*(GLOBAL const WideBits*)(pointer))
#define LOCAL_BITS(pointer) (*(LOCAL WideBits*)(pointer))
