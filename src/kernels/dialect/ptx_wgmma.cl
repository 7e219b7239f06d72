// Hopper's warpgroup products: four warps add a product of 64 x WGMMA_N at most, 32 bytes deep, to their accumulators.
// Of factors in local memory, only 16-bit ones may run across k.
//
// Warp w holds rows 16w to 16w + 15. With g = lane / 4 and t = lane % 4, acc[4j] and acc[4j + 1] are columns 8j + 2t
// and the next in the warp's row g, and acc[4j + 2] and acc[4j + 3] the same in row g + 8. The including file sets
// WGMMA_N, WGMMA_LEFT_K_MAJOR and WGMMA_RIGHT_K_MAJOR. With a WGMMA_N of 192 it may set WGMMA_BLOCKS to 2: acc then
// goes on with the sums of a second left factor, which lies WGMMA_BLOCK_STEP blocks after the first.
#include "kernels/dialect/ptx_sm80.cl"

// Describes an operand as TMA leaves it: blocks of 64 lines of 128 bytes, swizzled. Eight lines are 1,024
// bytes; where k runs across the lines, the next 64 of the side are a block further on.
// This is the description's lower half, to which a distance in local memory adds a sixteenth of itself.
INLINE uint DescribeOperand(uint address) { return (address >> 4 & 0x3fff) | (8192 >> 4) << 16; }
#define UPPER_HALF 0x40000040

// The operands that hold the accumulators of each width.
#define NUMBERS_8 "%0, %1, %2, %3"
#define NUMBERS_16 NUMBERS_8 ", %4, %5, %6, %7"
#define NUMBERS_24 NUMBERS_16 ", %8, %9, %10, %11"
#define NUMBERS_32 NUMBERS_24 ", %12, %13, %14, %15"
#define NUMBERS_40 NUMBERS_32 ", %16, %17, %18, %19"
#define NUMBERS_48 NUMBERS_40 ", %20, %21, %22, %23"
#define NUMBERS_56 NUMBERS_48 ", %24, %25, %26, %27"
#define NUMBERS_64 NUMBERS_56 ", %28, %29, %30, %31"
#define NUMBERS_72 NUMBERS_64 ", %32, %33, %34, %35"
#define NUMBERS_80 NUMBERS_72 ", %36, %37, %38, %39"
#define NUMBERS_88 NUMBERS_80 ", %40, %41, %42, %43"
#define NUMBERS_96 NUMBERS_88 ", %44, %45, %46, %47"
#define NUMBERS_104 NUMBERS_96 ", %48, %49, %50, %51"
#define NUMBERS_112 NUMBERS_104 ", %52, %53, %54, %55"
#define NUMBERS_120 NUMBERS_112 ", %56, %57, %58, %59"
#define NUMBERS_128 NUMBERS_120 ", %60, %61, %62, %63"
#define NUMBERS_136 NUMBERS_128 ", %64, %65, %66, %67"
#define NUMBERS_144 NUMBERS_136 ", %68, %69, %70, %71"
#define NUMBERS_152 NUMBERS_144 ", %72, %73, %74, %75"
#define NUMBERS_160 NUMBERS_152 ", %76, %77, %78, %79"
#define NUMBERS_168 NUMBERS_160 ", %80, %81, %82, %83"
#define NUMBERS_176 NUMBERS_168 ", %84, %85, %86, %87"
#define NUMBERS_184 NUMBERS_176 ", %88, %89, %90, %91"
#define NUMBERS_192 NUMBERS_184 ", %92, %93, %94, %95"
#define NUMBERS_200 NUMBERS_192 ", %96, %97, %98, %99"
#define NUMBERS_208 NUMBERS_200 ", %100, %101, %102, %103"
#define NUMBERS_216 NUMBERS_208 ", %104, %105, %106, %107"
#define NUMBERS_224 NUMBERS_216 ", %108, %109, %110, %111"
#define NUMBERS_232 NUMBERS_224 ", %112, %113, %114, %115"
#define NUMBERS_240 NUMBERS_232 ", %116, %117, %118, %119"
#define NUMBERS_248 NUMBERS_240 ", %120, %121, %122, %123"
#define NUMBERS_256 NUMBERS_248 ", %124, %125, %126, %127"

// Those of a second block, after a first of 192.
#define SECOND_8 "%96, %97, %98, %99"
#define SECOND_16 SECOND_8 ", %100, %101, %102, %103"
#define SECOND_24 SECOND_16 ", %104, %105, %106, %107"
#define SECOND_32 SECOND_24 ", %108, %109, %110, %111"
#define SECOND_40 SECOND_32 ", %112, %113, %114, %115"
#define SECOND_48 SECOND_40 ", %116, %117, %118, %119"
#define SECOND_56 SECOND_48 ", %120, %121, %122, %123"
#define SECOND_64 SECOND_56 ", %124, %125, %126, %127"
#define SECOND_72 SECOND_64 ", %128, %129, %130, %131"
#define SECOND_80 SECOND_72 ", %132, %133, %134, %135"
#define SECOND_88 SECOND_80 ", %136, %137, %138, %139"
#define SECOND_96 SECOND_88 ", %140, %141, %142, %143"
#define SECOND_104 SECOND_96 ", %144, %145, %146, %147"
#define SECOND_112 SECOND_104 ", %148, %149, %150, %151"
#define SECOND_120 SECOND_112 ", %152, %153, %154, %155"
#define SECOND_128 SECOND_120 ", %156, %157, %158, %159"
#define SECOND_136 SECOND_128 ", %160, %161, %162, %163"
#define SECOND_144 SECOND_136 ", %164, %165, %166, %167"
#define SECOND_152 SECOND_144 ", %168, %169, %170, %171"
#define SECOND_160 SECOND_152 ", %172, %173, %174, %175"
#define SECOND_168 SECOND_160 ", %176, %177, %178, %179"
#define SECOND_176 SECOND_168 ", %180, %181, %182, %183"
#define SECOND_184 SECOND_176 ", %184, %185, %186, %187"
#define SECOND_192 SECOND_184 ", %188, %189, %190, %191"

#define ACC_4(i) \
  "+" ACC_REGISTER(acc[i]), "+" ACC_REGISTER(acc[i + 1]), "+" ACC_REGISTER(acc[i + 2]), "+" ACC_REGISTER(acc[i + 3])
#define ACC_16(i) ACC_4(i), ACC_4(i + 4), ACC_4(i + 8), ACC_4(i + 12)
#define ACC_32(i) ACC_16(i), ACC_16(i + 16)
#define ACC_64(i) ACC_32(i), ACC_32(i + 32)

// The factors' signs, then which of them are transposed.
#define QUOTED(value) #value
#define TEXT_OF(value) QUOTED(value)
#if IS_INT8
#define WGMMA_OPTIONS ";"
#elif IS_TF32 || IS_FLOAT8(FACTOR_TYPE)
#define WGMMA_OPTIONS ", 1, 1;"
#else
#define WGMMA_OPTIONS ", 1, 1, 1 - " TEXT_OF(WGMMA_LEFT_K_MAJOR) ", 1 - " TEXT_OF(WGMMA_RIGHT_K_MAJOR) ";"
#endif

// The accumulators, and the numbers of the operands after them.
#define WGMMA_SUMS (CEIL_DIV(WGMMA_N, 64) * 32)
#if WGMMA_N <= 64
#define WGMMA_ACC ACC_32(0)
#define WGMMA_LATER(X) X(32, 33, 34, 35, 36, 37, 38, 39, 40)
#elif WGMMA_N <= 128
#define WGMMA_ACC ACC_64(0)
#define WGMMA_LATER(X) X(64, 65, 66, 67, 68, 69, 70, 71, 72)
#elif WGMMA_N == 192 && WGMMA_BLOCKS == 2
#define WGMMA_ACC ACC_64(0), ACC_64(64), ACC_64(128)
#define WGMMA_LATER(X) X(192, 193, 194, 195, 196, 197, 198, 199, 200)
#elif WGMMA_N <= 192
#define WGMMA_ACC ACC_64(0), ACC_32(64)
#define WGMMA_LATER(X) X(96, 97, 98, 99, 100, 101, 102, 103, 104)
#else
#define WGMMA_ACC ACC_64(0), ACC_64(64)
#define WGMMA_LATER(X) X(128, 129, 130, 131, 132, 133, 134, 135, 136)
#endif

// One product, which `adds` to the accumulators or replaces them. Its depth adds 32 bytes along a line to an operand's
// description, or 16 lines.
// clang-format off
#define BLOCK_PRODUCT(width, numbers, left, adds) \
  SM90A("wgmma.mma_async.sync.aligned.m64n" #width NARROW_PRODUCT("") " {" numbers "}, " left ", y, " #adds WGMMA_OPTIONS)
#if WGMMA_BLOCKS == 2
#define SECOND_PRODUCT(width, adds) "add.s64 z, x, " TEXT_OF(WGMMA_BLOCK_STEP) " * 8192 / 16;\n" BLOCK_PRODUCT(width, SECOND_##width, "z", adds)
#else
#define SECOND_PRODUCT(width, adds)
#endif
#define PRODUCT(width, adds)                                                   \
  BLOCK_PRODUCT(width, NUMBERS_##width, "x", adds) SECOND_PRODUCT(width, adds) \
  "add.s64 x, x, 128 - 126 * " TEXT_OF(WGMMA_LEFT_K_MAJOR) ";\n"               \
  "add.s64 y, y, 128 - 126 * " TEXT_OF(WGMMA_RIGHT_K_MAJOR) ";\n"

// The products of a line of 128 bytes, for the first `width` columns. It is text for an asm statement that has the
// descriptions' lower halves in `left` and `right`, and `x`, `y` and `z` of 64 bits.
#define DESCRIBE_LINE \
  "mov.b64 x, {left, " TEXT_OF(UPPER_HALF) "};\nmov.b64 y, {right, " TEXT_OF(UPPER_HALF) "};\n"
#define LINE_PRODUCTS(width, adds) \
  DESCRIBE_LINE PRODUCT(width, adds) PRODUCT(width, 1) PRODUCT(width, 1) PRODUCT(width, 1)

// Products start after a fence, and run in groups that a commit ends.
#define FENCE_PRODUCTS SM90A("wgmma.fence.sync.aligned;")
#define COMMIT_PRODUCTS SM90A("wgmma.commit_group.sync.aligned;")
#define AWAIT_PRODUCTS(pending) SM90A("wgmma.wait_group.sync.aligned " #pending ";")

#define TAKE_DESCRIPTIONS(a, b, c, d, e, f, g, h, i) "mov.b32 left, %" #a ";\nmov.b32 right, %" #b ";\n"
#define START_LINE(width, adds)                                                                                    \
  asm volatile("{\n.reg .b64 x, y;\n.reg .b32 left, right;\n" WGMMA_LATER(TAKE_DESCRIPTIONS)                       \
               LINE_PRODUCTS(width, adds) "}" : WGMMA_ACC : "r"(left), "r"(right) : "memory")
// clang-format on

INLINE void StartLine(Real* acc, uint left, uint right, bool adds) {
  if (adds) {
    START_LINE(WGMMA_N, 1);
  } else {
    START_LINE(WGMMA_N, 0);
  }
}

// The same for a group of its own, with a left factor of 16 bits in registers. Those are laid out as for MmaNarrow, and
// must keep their values until the group has ended.
// clang-format off
#define TAKE_FRAGMENT(a, b, c, d, e, f, g, h, i) \
  "{%" #a ", %" #b ", %" #c ", %" #d "}, %" #e ", 1, 1, 1, 0;"
#define FROM_REGISTERS(width) \
  SM90A("wgmma.mma_async.sync.aligned.m64n" #width NARROW_PRODUCT("") " {" NUMBERS_##width "}, " WGMMA_LATER(TAKE_FRAGMENT))
#define FRAGMENT(i) "+r"(left[i][0]), "+r"(left[i][1]), "+r"(left[i][2]), "+r"(left[i][3])
#define WIDEST_FROM_REGISTERS(width) FROM_REGISTERS(width)
// clang-format on

INLINE void StartFromRegisters(Real* acc, uint left[4][4], uint right) {
  asm volatile(FENCE_PRODUCTS : FRAGMENT(0), FRAGMENT(1), FRAGMENT(2), FRAGMENT(3)::"memory");
  UNROLL
  for (int i = 0; i < 4; ++i) {
    asm volatile(WIDEST_FROM_REGISTERS(WGMMA_N)
                 : WGMMA_ACC
                 : "r"(left[i][0]), "r"(left[i][1]), "r"(left[i][2]), "r"(left[i][3]),
                   "l"((ulong)UPPER_HALF << 32 | (right + 2 * i))
                 : "memory");
  }
  asm volatile(COMMIT_PRODUCTS ::: "memory");
}

INLINE void FenceProducts() { asm volatile(FENCE_PRODUCTS ::: "memory"); }
INLINE void CommitProducts() { asm volatile(COMMIT_PRODUCTS ::: "memory"); }
#define AwaitAllProductsBut(pending) asm volatile(AWAIT_PRODUCTS(pending)::: "memory")

// Names the accumulators, so that the compiler reads none of them earlier.
INLINE void AwaitProducts(Real* acc) { asm volatile(AWAIT_PRODUCTS(0) : WGMMA_ACC::"memory"); }
