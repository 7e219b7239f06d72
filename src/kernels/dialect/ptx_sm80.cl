// The instructions of NVIDIA's sm_80 and later that the mma tier uses, and what stands for them on sm_75. Local memory
// goes by its SharedAddress.
#include "kernels/dialect/bytes.cl"
#include "kernels/dialect/element.cl"

// What tensor cores take of the narrow types: the depth of one product, the types of its accumulators and factors, and
// the constraint for a register of accumulators. The factors have FACTOR_TYPE, and for FP8 the first has B_TYPE.
#ifndef FACTOR_TYPE
#define FACTOR_TYPE ELEMENT
#endif
#if IS_INT8
#define NARROW_PRODUCT(layout) "k32" layout ".s32.s8.s8"
#define ACC_TYPE ".s32"
#define ACC_REGISTER "r"
#else
#if IS_TF32
#define NARROW_PRODUCT(layout) "k8" layout ".f32.tf32.tf32"
#elif IS_FLOAT8(FACTOR_TYPE)
#if B_TYPE == ELEMENT_E4M3
#define FIRST_FLOAT8 ".f32.e4m3"
#else
#define FIRST_FLOAT8 ".f32.e5m2"
#endif
#if FACTOR_TYPE == ELEMENT_E4M3
#define NARROW_PRODUCT(layout) "k32" layout FIRST_FLOAT8 ".e4m3"
#else
#define NARROW_PRODUCT(layout) "k32" layout FIRST_FLOAT8 ".e5m2"
#endif
#elif FACTOR_TYPE == ELEMENT_BFLOAT16
#define NARROW_PRODUCT(layout) "k16" layout ".f32.bf16.bf16"
#else
#define NARROW_PRODUCT(layout) "k16" layout ".f32.f16.f16"
#endif
#define ACC_TYPE ".f32"
#define ACC_REGISTER "f"
#endif

// Returns `value`, of which the compiler then knows nothing.
INLINE ulong Opaque(ulong value) {
  asm volatile("" : "+l"(value));
  return value;
}

INLINE void SyncWarp() { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

// The whole warp must call it.
INLINE uint ValueOfLane(uint value, uint lane) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
  return value;
}

// Lane 0's value, which the compiler then knows to be the same throughout the warp.
INLINE uint WarpUniform(uint value) { return ValueOfLane(value, 0); }

INLINE void StoreFourValues(uint address, const float* values) {
  asm volatile("st.shared.v4.f32 [%0], {%1, %2, %3, %4};" ::"r"(address), "f"(values[0]), "f"(values[1]),
               "f"(values[2]), "f"(values[3])
               : "memory");
}

// Four words from a multiple of 16 bytes, or zeros unless it `reads`. With no branch, several can be in flight.
INLINE void LoadFourWordsOrZeros(uint* words, ulong address, bool reads) {
  words[0] = words[1] = words[2] = words[3] = 0;
  asm volatile("{\n.reg .pred reads;\nsetp.ne.u32 reads, %5, 0;\n@reads ld.global.v4.b32 {%0, %1, %2, %3}, [%4];\n}"
               : "+r"(words[0]), "+r"(words[1]), "+r"(words[2]), "+r"(words[3])
               : "l"(address), "r"((uint)reads)
               : "memory");
}

INLINE void StoreLocalWords(uint address, const uint* words) {
  asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(address), "r"(words[0]), "r"(words[1]), "r"(words[2]),
               "r"(words[3])
               : "memory");
}

#if NVIDIA_SM >= 80
// Starts copying `valid` bytes to local memory, and zeros after them up to `bytes`: 4, 8 or 16.
INLINE void CopyAsync(uint destination, ulong source, int bytes, int valid) {
#define COPY_ASYNC(form, size) \
  asm volatile("cp.async." form " [%0], [%1], " size ", %2;" ::"r"(destination), "l"(source), "r"(valid) : "memory")
  if (bytes == 16) COPY_ASYNC("cg.shared.global.L2::128B", "16");
  if (bytes == 8) COPY_ASYNC("ca.shared.global", "8");
  if (bytes == 4) COPY_ASYNC("ca.shared.global", "4");
}

// The same for 16 bytes, or zeros unless it `reads`. This takes one instruction, and a count of bytes several.
INLINE void CopyAsyncOrZeros(uint destination, ulong source, bool reads) {
  asm volatile(
      "{\n"
      ".reg .pred ignores;\n"
      "setp.eq.u32 ignores, %2, 0;\n"
      "cp.async.cg.shared.global.L2::128B [%0], [%1], 16, ignores;\n"
      "}" ::"r"(destination),
      "l"(source), "r"((uint)reads)
      : "memory");
}

INLINE void CommitCopies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits until at most `pending` of this work-item's commits are unfinished.
#define AwaitCopies(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")
#else
// These copy at once, through registers, and only whole chunks.
INLINE void CopyAsyncOrZeros(uint destination, ulong source, bool reads) {
  uint words[4];
  LoadFourWordsOrZeros(words, source, reads);
  StoreLocalWords(destination, words);
}

INLINE void CopyAsync(uint destination, ulong source, int bytes, int valid) {
  CopyAsyncOrZeros(destination, source, valid == 16);
  NO_UNROLL
  for (int at = 0; at < valid % 16; ++at) {
    asm volatile("st.shared.u8 [%0], %1;" ::"r"(destination + at), "r"((uint)((GLOBAL const uchar*)source)[at])
                 : "memory");
  }
}

#define CommitCopies()
#define AwaitCopies(pending)
#endif

INLINE void PrefetchToL2(ulong address) { asm volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

// As LoadFourWordsOrZeros, for eight.
INLINE void LoadWordsOrZeros(uint* words, ulong address, bool reads) {
  UNROLL
  for (int w = 0; w < 8; ++w) words[w] = 0;
  asm volatile(
      "{\n"
      ".reg .pred reads;\n"
      "setp.ne.u32 reads, %9, 0;\n"
      "@reads ld.global.v4.b32 {%0, %1, %2, %3}, [%8];\n"
      "@reads ld.global.v4.b32 {%4, %5, %6, %7}, [%8 + 16];\n"
      "}"
      : "+r"(words[0]), "+r"(words[1]), "+r"(words[2]), "+r"(words[3]), "+r"(words[4]), "+r"(words[5]), "+r"(words[6]),
        "+r"(words[7])
      : "l"(address), "r"((uint)reads)
      : "memory");
}

INLINE void LoadTwoLocalWords(uint* words, uint address) {
  asm volatile("ld.shared.v2.b32 {%0, %1}, [%2];" : "=r"(words[0]), "=r"(words[1]) : "r"(address) : "memory");
}

// A Barrier, which returns whether the condition holds for any of the group.
INLINE bool AnyInGroup(bool condition) {
  uint any = condition;
  asm volatile(
      "{\n.reg .pred own, all;\nsetp.ne.u32 own, %0, 0;\nbar.red.or.pred all, 0, own;\nselp.u32 %0, 1, 0, all;\n}"
      : "+r"(any)
      :
      : "memory");
  return any != 0;
}

// Two floats as 16-bit numbers in one register, `low` first in memory.
INLINE uint PackPair(int type, float low, float high) {
  uint pair;
  if (type == ELEMENT_BFLOAT16) {
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
  } else {
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
  }
  return pair;
}

// Loads four matrices of 8 lines of 16 bytes, which lanes 0-7, 8-15, 16-23 and 24-31 point at.
INLINE void LoadMatrices(uint* matrices, uint line, bool transposed) {
#define LOAD_MATRICES(form)                                                                 \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];"   \
               : "=r"(matrices[0]), "=r"(matrices[1]), "=r"(matrices[2]), "=r"(matrices[3]) \
               : "r"(line)                                                                  \
               : "memory")
  if (transposed) {
    LOAD_MATRICES(".trans");
  } else {
    LOAD_MATRICES("");
  }
#if IS_TF32
  // The tensor cores would truncate.
  UNROLL
  for (int i = 0; i < 4; ++i) asm("cvt.rna.tf32.f32 %0, %0;" : "+r"(matrices[i]));
#endif
}

// Of one such matrix, whose lines are with four lanes each.
INLINE uint TransposedMatrix(uint pair) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair));
  return pair;
}

// The warp adds a product to 16 x 8 accumulators. With g = lane / 4 and t = lane % 4, a lane holds columns 2t and 2t +
// 1 of row g in `upper`, and of row g + 8 in `lower`.

// 32 bytes deep, from the matrices of LoadMatrices.
#if NVIDIA_SM < 80
INLINE void MmaNarrow(Real* upper, Real* lower, const uint* a, const uint* b) {
  UNROLL
  for (int i = 0; i < 2; ++i) {
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+f"(upper[0]), "+f"(upper[1]), "+f"(lower[0]), "+f"(lower[1])
                 : "r"(a[2 * i]), "r"(a[2 * i + 1]), "r"(b[i]));
  }
}
#elif IS_NARROW || IS_TF32
INLINE void MmaNarrow(Real* upper, Real* lower, const uint* a, const uint* b) {
  asm volatile("mma.sync.aligned.m16n8" NARROW_PRODUCT(".row.col") ACC_TYPE
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+" ACC_REGISTER(upper[0]), "+" ACC_REGISTER(upper[1]), "+" ACC_REGISTER(lower[0]),
                 "+" ACC_REGISTER(lower[1])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
#endif

// 16 x 4 by 4 x 8 in double. A lane gives A(g, t), A(g + 8, t) and B(t, g).
INLINE void MmaDouble(double* upper, double* lower, double a_upper, double a_lower, double b) {
#if NVIDIA_SM >= 90
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
#else
  asm volatile(
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};\n"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
#endif
               : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
               : "d"(a_upper), "d"(a_lower), "d"(b));
}

#if NVIDIA_SM >= 90
// Two of those in one instruction, with `a` as upper, lower, upper, lower. It is up to 5% faster but needs some thirty
// registers more, and a build of it that spilled gave wrong results with CUDA 13.0.
INLINE void MmaDoubleTwice(double* upper, double* lower, const double* a, double b_first, double b_second) {
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
      : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b_first), "d"(b_second));
}
#endif
