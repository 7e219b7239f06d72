// The dialect's names in OpenCL C 1.2. cuda.cl defines the same names; docs/architecture.md explains them.

#if IS_DOUBLE || NVIDIA_SM > 0
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// NVIDIA's assembler ignores a cap on the registers of a kernel that declares its group's size.
#ifdef REGISTERS_CAPPED
#define KERNEL __kernel
#else
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#endif
// Mesa 25.0 overlooks that a memcpy reads its source, and drops a store to that if another follows. So kernels never
// assign a struct or a union. For Mesa, Clang does not optimise, and its inliner would add a memcpy for each one that
// is passed by value; Mesa's own inliner does not.
#ifdef __SPIRV64__
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local __attribute__((aligned(16)))
#define SHARED_POOL(name) __local __attribute__((aligned(128))) uint4 name[POOL_BYTES / 16]
#define RESTRICT restrict
#define NO_UNROLL _Pragma("unroll 1")

// ON_CPU marks a GPU's kernel that a CPU runs as a fallback. Unrolled, it takes many seconds to compile there. Its
// loops also stay scalar: for AVX2, Intel's runtime 2026.22 vectorises GEMM's rolled stores so that rows change places.
#if ON_CPU
#define UNROLL _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define UNROLL _Pragma("unroll")
#endif

#define asm __asm__
// The compiler refuses these instructions, so they pass through it as comments: see core/compile/sm90a_ptx.hpp.
#define SM90A(instruction) "//sm_90a:" instruction "\n"

typedef long Index;

// Unsigned, so that dividing them by a power of two is a shift.
INLINE uint LocalId() { return (uint)get_local_id(0); }
INLINE uint GroupId() { return (uint)get_group_id(0); }
INLINE uint GroupCount() { return (uint)get_num_groups(0); }

#define AwaitEarlierKernels()
#define AdmitLaterKernels()

// 16 bytes. Intel's compiler leaves a union in scratch memory if its array is narrower than its vector's elements.
#if NVIDIA_SM == 0 && STORAGE_BYTES == 1
typedef uchar16 WideBits;
#elif NVIDIA_SM == 0 && STORAGE_BYTES == 2
typedef ushort8 WideBits;
#else
typedef uint4 WideBits;
#endif

// How far a pointer is past a multiple of 16 bytes. Vulkan has no addresses, so there nothing is known to be aligned.
#ifdef VULKAN
#define KNOWS_ADDRESSES 0
#define BytesPastWide(pointer) 0
#else
#define KNOWS_ADDRESSES 1
#define BytesPastWide(pointer) ((size_t)(pointer) % 16)
#endif

INLINE void StoreBits(GLOBAL void* pointer, WideBits bits) { *(GLOBAL WideBits*)pointer = bits; }

// Waits for the group, and orders its accesses to local memory, or to local and global memory.
#define Barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define GlobalBarrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// The address that PTX instructions take for local memory, and back. NVIDIA only.
#define LocalAt(address) ((LOCAL void*)(size_t)(address))
#define SharedAddress(pointer) ((uint)(size_t)(pointer))
