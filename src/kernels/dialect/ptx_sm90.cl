// Hopper's barriers and TMA. Local memory goes by its SharedAddress. With TWO_LEVELS tensors have four dimensions, not
// three.
#include "kernels/dialect/ptx_sm80.cl"
#include "kernels/dialect/tensor.h"

// True for one lane of a whole warp. Where the compiler does not know that a lane is alone, it wraps each use of the
// copy engine in a loop over lanes.
INLINE bool IsElected() {
  uint elected;
  asm volatile("{\n.reg .pred chosen;\nelect.sync _|chosen, 0xffffffff;\nselp.u32 %0, 1, 0, chosen;\n}"
               : "=r"(elected));
  return elected != 0;
}

// Orders this work-item's accesses to local memory before TMA's. Reads need it too: an arrival at a barrier can
// overtake those that wait behind the tensor cores' own, and TMA then overwrites what they have yet to read.
INLINE void FenceForTma() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

// A barrier is 8 bytes. A phase ends when it has had its arrivals, and the bytes that it was told to expect.

INLINE void InitBarrier(uint barrier_address, uint arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier_address), "r"(arrivals) : "memory");
}

INLINE void ArriveExpecting(uint barrier_address, uint bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier_address), "r"(bytes) : "memory");
}

INLINE void Arrive(uint barrier_address) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier_address) : "memory");
}

// Each try at a barrier sleeps a while. A wait of many seconds can only be a fault, and ends the kernel with an error
// rather than hanging the device.
#define MOST_TRIES "0x10000000"

// Waits for the end of a phase of this parity.
INLINE void WaitBarrier(uint barrier_address, uint parity) {
  asm volatile(
      "{\n"
      ".reg .pred done, more;\n"
      ".reg .u32 tries;\n"
      "mov.u32 tries, 0;\n"
      "again:\n"
      "mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1;\n"
      "@done bra passed;\n"
      "add.u32 tries, tries, 1;\n"
      "setp.lt.u32 more, tries, " MOST_TRIES
      ";\n"
      "@more bra again;\n"
      "trap;\n"
      "passed:\n"
      "}" ::"r"(barrier_address),
      "r"(parity)
      : "memory");
}

// Starts copying a multiple of 16 bytes to local memory. They count towards the barrier.
INLINE void LoadBytes(uint destination, ulong source, uint bytes, uint barrier_address) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               :
               : "r"(destination), "l"(source), "r"(bytes), "r"(barrier_address)
               : "memory");
}

// Which matrix of a Tensor.
typedef struct {
  int inner, outer;
} Member;

// The rank of tensors as an instruction's suffix, and that less one. Copies name the coordinates as %2 to %5.
#if TWO_LEVELS
#define TENSOR_RANK ".4d"
#define LAST_DIMENSION "3"
#define COORDINATES "{%2, %3, %4, %5}"
#else
#define TENSOR_RANK ".3d"
#define LAST_DIMENSION "2"
#define COORDINATES "{%2, %3, %4}"
#endif

#define MAP_BYTES 128

INLINE void PrefetchTensorMap(ulong map) { asm volatile("prefetch.tensormap [%0];" ::"l"(map) : "memory"); }

// Starts copying the box at (position, line) of a matrix to local memory. Its bytes count towards the barrier.
INLINE void LoadBox(uint destination, ulong map, int position, int line, const Member member, uint barrier_address) {
  asm volatile("cp.async.bulk.tensor" TENSOR_RANK
               ".shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, " COORDINATES "], [%6];"
               :
               : "r"(destination), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer),
                 "r"(barrier_address)
               : "memory");
}

// The same with a CachePolicy. Any policy at all slows a box that several units load, by as much as a quarter.
INLINE void LoadBoxWith(ulong policy, uint destination, ulong map, int position, int line, const Member member,
                        uint barrier_address) {
  asm volatile("cp.async.bulk.tensor" TENSOR_RANK
               ".shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint [%0], [%1, " COORDINATES
               "], [%6], %7;"
               :
               : "r"(destination), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer),
                 "r"(barrier_address), "l"(policy)
               : "memory");
}

// Starts bringing the box to the L2 cache. Since nothing is read, earlier kernels may still be writing there.
INLINE void PrefetchBox(ulong map, int position, int line, const Member member) {
  asm volatile("cp.async.bulk.prefetch.tensor" TENSOR_RANK ".L2.global [%1, " COORDINATES "];"
               :
               : "n"(0), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer)
               : "memory");
}

// How the cache should keep what a copy moves: as usual, or so that it leaves first.
INLINE ulong CachePolicy(bool leaves_first) {
  ulong usual, brief;
  asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(usual));
  asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(brief));
  return leaves_first ? brief : usual;
}

// Starts copying a box from local memory. What lies beyond the tensor's edges is dropped, but only in units of 16
// bytes.
INLINE void StoreBox(ulong map, int position, int line, const Member member, uint source, ulong policy) {
  asm volatile("cp.async.bulk.tensor" TENSOR_RANK ".global.shared::cta.bulk_group.L2::cache_hint [%1, " COORDINATES
               "], [%0], %6;"
               :
               : "r"(source), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer), "l"(policy)
               : "memory");
}

INLINE void CommitStores() { asm volatile("cp.async.bulk.commit_group;" ::: "memory"); }

// Waits until at most `pending` of this work-item's commits have yet to read their source.
#define AwaitStoreSources(pending) asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory")

// Stores four 8 x 8 matrices of 16-bit elements, whose lines lanes 0-7, 8-15, 16-23 and 24-31 point at.
INLINE void StoreMatrices(uint line, const uint* matrices, bool transposed) {
#define STORE_MATRICES(form)                                                                           \
  asm volatile("stmatrix.sync.aligned.m8n8.x4" form ".shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(line), \
               "r"(matrices[0]), "r"(matrices[1]), "r"(matrices[2]), "r"(matrices[3])                  \
               : "memory")
  if (transposed) {
    STORE_MATRICES(".trans");
  } else {
    STORE_MATRICES("");
  }
}

INLINE void StorePair(uint address, Real first, Real second) {
  asm volatile("st.shared.v2" ACC_TYPE " [%0], {%1, %2};" ::"r"(address), ACC_REGISTER(first), ACC_REGISTER(second)
               : "memory");
}

INLINE void LoadPair(Real* to, uint address) {
  asm volatile("ld.shared.v2" ACC_TYPE " {%0, %1}, [%2];"
               : "=" ACC_REGISTER(to[0]), "=" ACC_REGISTER(to[1])
               : "r"(address)
               : "memory");
}

INLINE void StoreValue(uint address, Real value) {
  asm volatile("st.shared" ACC_TYPE " [%0], %1;" ::"r"(address), ACC_REGISTER(value) : "memory");
}

INLINE void LoadLocalWords(uint* words, uint address) {
  asm volatile("ld.shared.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(address)
               : "memory");
}

INLINE void LoadFourValues(Real* to, uint address) {
  asm volatile("ld.shared.v4" ACC_TYPE " {%0, %1, %2, %3}, [%4];"
               : "=" ACC_REGISTER(to[0]), "=" ACC_REGISTER(to[1]), "=" ACC_REGISTER(to[2]), "=" ACC_REGISTER(to[3])
               : "r"(address)
               : "memory");
}

INLINE Real LoadValue(uint address) {
  Real value;
  asm volatile("ld.shared" ACC_TYPE " %0, [%1];" : "=" ACC_REGISTER(value) : "r"(address) : "memory");
  return value;
}

// Two or four words at once. The compiler splits a plain access whose words meet a branch.
INLINE void LoadWords(uint* words, ulong from, int count) {
  if (count == 2) {
    asm volatile("ld.global.v2.b32 {%0, %1}, [%2];" : "=r"(words[0]), "=r"(words[1]) : "l"(from) : "memory");
    return;
  }
  asm volatile("ld.global.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "l"(from)
               : "memory");
}

INLINE void StoreWords(ulong to, const uint* words, int count) {
  if (count == 2) {
    asm volatile("st.global.v2.b32 [%0], {%1, %2};" ::"l"(to), "r"(words[0]), "r"(words[1]) : "memory");
    return;
  }
  asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(words[0]), "r"(words[1]), "r"(words[2]),
               "r"(words[3])
               : "memory");
}
