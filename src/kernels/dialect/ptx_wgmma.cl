// Hopper's warpgroup products: four warps add a product of 64 x WGMMA_N, 32 bytes deep, to their accumulators. Both
// factors are in local memory, and only 16-bit ones may run across k.
//
// Warp w holds rows 16w to 16w + 15. With g = lane / 4 and t = lane % 4, acc[4j] and acc[4j + 1] are columns 8j + 2t
// and the next in the warp's row g, and acc[4j + 2] and acc[4j + 3] the same in row g + 8. The including file sets
// WGMMA_N, and WGMMA_LEFT_K_MAJOR and WGMMA_RIGHT_K_MAJOR.
#include "kernels/dialect/ptx_sm80.cl"

// Describes an operand as TMA leaves it: blocks of 64 lines of 128 bytes, swizzled. Eight lines are 1,024
// bytes; where k runs across the lines, the next 64 of the side are a block further on.
INLINE ulong DescribeOperand(uint address) {
  return (ulong)(address >> 4 & 0x3fff) | (ulong)(8192 >> 4) << 16 | (ulong)(1024 >> 4) << 32 | (ulong)1 << 62;
}

#define NUMBERS_32                                                       \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15" \
  ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NUMBERS_64                                                                   \
  NUMBERS_32                                                                         \
  ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
  ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define NUMBERS_96                                                                   \
  NUMBERS_64                                                                         \
  ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79" \
  ", %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define NUMBERS_128                                                                              \
  NUMBERS_96                                                                                     \
  ", %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111" \
  ", %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"

#define ACC_4(i) \
  "+" ACC_REGISTER(acc[i]), "+" ACC_REGISTER(acc[i + 1]), "+" ACC_REGISTER(acc[i + 2]), "+" ACC_REGISTER(acc[i + 3])
#define ACC_16(i) ACC_4(i), ACC_4(i + 4), ACC_4(i + 8), ACC_4(i + 12)
#define ACC_32(i) ACC_16(i), ACC_16(i + 16)
#define ACC_64(i) ACC_32(i), ACC_32(i + 32)

// Whether to add to the accumulators, then the factors' signs, then which of them are transposed.
#if IS_INT8
#define WGMMA_OPTIONS(transposes) ", 1;"
#elif IS_TF32
#define WGMMA_OPTIONS(transposes) ", 1, 1, 1;"
#else
#define WGMMA_OPTIONS(transposes) ", 1, 1, 1, " transposes ";"
#endif

#if WGMMA_N == 64
#define WGMMA_ACC ACC_32(0)
#define WGMMA_TEXT "m64n64" NARROW_PRODUCT("") " {" NUMBERS_32 "}, %32, %33" WGMMA_OPTIONS("%34, %35")
#elif WGMMA_N == 128
#define WGMMA_ACC ACC_64(0)
#define WGMMA_TEXT "m64n128" NARROW_PRODUCT("") " {" NUMBERS_64 "}, %64, %65" WGMMA_OPTIONS("%66, %67")
#elif WGMMA_N == 192
#define WGMMA_ACC ACC_64(0), ACC_32(64)
#define WGMMA_TEXT "m64n192" NARROW_PRODUCT("") " {" NUMBERS_96 "}, %96, %97" WGMMA_OPTIONS("%98, %99")
#else
#define WGMMA_ACC ACC_64(0), ACC_64(64)
#define WGMMA_TEXT "m64n256" NARROW_PRODUCT("") " {" NUMBERS_128 "}, %128, %129" WGMMA_OPTIONS("%130, %131")
#endif

INLINE void BeginProducts() { asm volatile(SM90A("wgmma.fence.sync.aligned;")::: "memory"); }

INLINE void StartProduct(Value* acc, ulong left, ulong right) {
  asm volatile(SM90A("wgmma.mma_async.sync.aligned." WGMMA_TEXT)
               : WGMMA_ACC
               : "l"(left), "l"(right), "n"(1 - WGMMA_LEFT_K_MAJOR), "n"(1 - WGMMA_RIGHT_K_MAJOR));
}

INLINE void CommitProducts() { asm volatile(SM90A("wgmma.commit_group.sync.aligned;")::: "memory"); }

INLINE void AwaitAllButLatestProducts() { asm volatile(SM90A("wgmma.wait_group.sync.aligned 1;")::: "memory"); }

// Names the accumulators, so that the compiler reads none of them earlier.
INLINE void AwaitProducts(Value* acc) { asm volatile(SM90A("wgmma.wait_group.sync.aligned 0;") : WGMMA_ACC::"memory"); }
