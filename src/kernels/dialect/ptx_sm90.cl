// Hopper's barriers and TMA. Local memory goes by its SharedAddress. It takes
//   TWO_LEVELS         tensors have four dimensions, not three
//   MAP_STRIDE_BYTES   the unit in which the assembler takes a tensor map's strides
#include "kernels/dialect/ptx_sm80.cl"

INLINE void SyncWarp() { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

// The whole warp must call it.
INLINE uint ValueOfLane(uint value, uint lane) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
  return value;
}

// Lane 0's value, which the compiler then knows to be the same throughout the warp.
INLINE uint WarpUniform(uint value) { return ValueOfLane(value, 0); }

// True for one lane of a whole warp. Where the compiler does not know that a lane is alone, it wraps each use of the
// copy engine in a loop over lanes.
INLINE bool IsElected() {
  uint elected;
  asm volatile("{\n.reg .pred chosen;\nelect.sync _|chosen, 0xffffffff;\nselp.u32 %0, 1, 0, chosen;\n}"
               : "=r"(elected));
  return elected != 0;
}

// Makes this work-item's writes to local memory visible to TMA.
INLINE void FenceForTma() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

// A barrier is 8 bytes. A phase ends when it has had its arrivals, and the bytes that it was told to expect.

INLINE void InitBarrier(uint barrier_address, uint arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier_address), "r"(arrivals) : "memory");
}

INLINE void Arrive(uint barrier_address) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier_address) : "memory");
}

INLINE void ArriveExpecting(uint barrier_address, uint bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier_address), "r"(bytes) : "memory");
}

// Waits for the end of a phase of this parity. Each try sleeps a while; a wait of many seconds can only be a fault, and
// ends the kernel with an error rather than hanging the device.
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
      "setp.lt.u32 more, tries, 0x10000000;\n"
      "@more bra again;\n"
      "trap;\n"
      "passed:\n"
      "}" ::"r"(barrier_address),
      "r"(parity)
      : "memory");
}

// A batch of matrices as lines, and the box of 128 bytes by `box_lines` that one copy moves.
typedef struct {
  ulong address;
  uint length, lines, inner, outer;
  ulong line_bytes, inner_bytes, outer_bytes;
  uint box_lines, element_bytes;
  bool rounds_to_tf32;
} Tensor;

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
// The operands of an instruction may name the value as %1 if it has 32 bits, or as %2 if it has 64.
#define SET_MAP_FIELD(field, bits, operands, value)                                                                    \
  asm volatile(SM90A("tensormap.replace.tile." field ".shared::cta.b1024.b" #bits " [%0], " operands ";")::"r"(draft), \
               "r"((uint)(value)), "l"((ulong)(value))                                                                 \
               : "memory")

// The warp describes `tensor` to TMA in the global `map`, by way of 128 aligned local bytes at `draft`. The
// device does it because a cl_mem has no address on the host.
INLINE void BuildTensorMap(ulong map, uint draft, const Tensor tensor) {
  const uint lane = LocalId() % 32;
  asm volatile("st.shared.u32 [%0], 0;" ::"r"(draft + 4 * lane) : "memory");
  SyncWarp();
  if (lane == 0) {
    SET_MAP_FIELD("global_address", 64, "%2", tensor.address);
    SET_MAP_FIELD("rank", 32, LAST_DIMENSION, 0);
    SET_MAP_FIELD("box_dim", 32, "0, %1", 128 / tensor.element_bytes);
    SET_MAP_FIELD("box_dim", 32, "1, %1", tensor.box_lines);
    SET_MAP_FIELD("box_dim", 32, "2, 1", 0);
    SET_MAP_FIELD("global_dim", 32, "0, %1", tensor.length);
    SET_MAP_FIELD("global_dim", 32, "1, %1", tensor.lines);
    SET_MAP_FIELD("global_dim", 32, "2, %1", tensor.inner);
    SET_MAP_FIELD("global_stride", 64, "0, %2", tensor.line_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("global_stride", 64, "1, %2", tensor.inner_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("element_stride", 32, "0, 1", 0);
    SET_MAP_FIELD("element_stride", 32, "1, 1", 0);
    SET_MAP_FIELD("element_stride", 32, "2, 1", 0);
#if TWO_LEVELS
    SET_MAP_FIELD("box_dim", 32, "3, 1", 0);
    SET_MAP_FIELD("global_dim", 32, "3, %1", tensor.outer);
    SET_MAP_FIELD("global_stride", 64, "2, %2", tensor.outer_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("element_stride", 32, "3, 1", 0);
#endif
    if (tensor.rounds_to_tf32) {
      SET_MAP_FIELD("elemtype", 32, "11", 0);  // Floats, which the copy rounds.
    } else if (tensor.element_bytes == 4) {
      SET_MAP_FIELD("elemtype", 32, "2", 0);
    } else if (tensor.element_bytes == 2) {
      SET_MAP_FIELD("elemtype", 32, "1", 0);
    } else {
      SET_MAP_FIELD("elemtype", 32, "0", 0);
    }
    SET_MAP_FIELD("interleave_layout", 32, "0", 0);  // None.
    SET_MAP_FIELD("swizzle_mode", 32, "3", 0);       // 128 bytes.
    SET_MAP_FIELD("fill_mode", 32, "0", 0);          // Zeros beyond the edges.
  }
  SyncWarp();
  asm volatile(
      SM90A("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%0], [%1], 128;")::
          "l"(map),
      "r"(draft)
      : "memory");
}

// A work-item of the warp that built the map calls this. After a barrier, the whole group may copy through it.
INLINE void AcquireTensorMap(ulong map) {
  asm volatile(SM90A("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;")::"l"(map) : "memory");
}

// Starts copying the box at (position, line) of a matrix to local memory. Its bytes count towards the barrier.
INLINE void LoadBox(uint destination, ulong map, int position, int line, const Member member, uint barrier_address) {
  asm volatile("cp.async.bulk.tensor" TENSOR_RANK
               ".shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, " COORDINATES "], [%6];"
               :
               : "r"(destination), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer),
                 "r"(barrier_address)
               : "memory");
}

// How the cache should keep what a copy writes: as usual, or so that it leaves first.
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
  asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

// Waits until at most `pending` of this work-item's stores have yet to read their source.
#define AwaitStoreSources(pending) asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory")

// Stores four 8 x 8 matrices of 16-bit elements, whose lines lanes 0-7, 8-15, 16-23 and 24-31 point at.
INLINE void StoreMatrices(uint line, const uint* matrices) {
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(line), "r"(matrices[0]),
               "r"(matrices[1]), "r"(matrices[2]), "r"(matrices[3])
               : "memory");
}

INLINE void StorePair(uint address, Value first, Value second) {
  asm volatile("st.shared.v2" ACC_TYPE " [%0], {%1, %2};" ::"r"(address), ACC_REGISTER(first), ACC_REGISTER(second)
               : "memory");
}

INLINE void LoadPair(Value* to, uint address) {
  asm volatile("ld.shared.v2" ACC_TYPE " {%0, %1}, [%2];"
               : "=" ACC_REGISTER(to[0]), "=" ACC_REGISTER(to[1])
               : "r"(address)
               : "memory");
}

INLINE void StoreValue(uint address, Value value) {
  asm volatile("st.shared" ACC_TYPE " [%0], %1;" ::"r"(address), ACC_REGISTER(value) : "memory");
}

INLINE void LoadFourValues(Value* to, uint address) {
  asm volatile("ld.shared.v4" ACC_TYPE " {%0, %1, %2, %3}, [%4];"
               : "=" ACC_REGISTER(to[0]), "=" ACC_REGISTER(to[1]), "=" ACC_REGISTER(to[2]), "=" ACC_REGISTER(to[3])
               : "r"(address)
               : "memory");
}

INLINE Value LoadValue(uint address) {
  Value value;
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
