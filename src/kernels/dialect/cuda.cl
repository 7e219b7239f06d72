// The dialect's names in CUDA C++, as NVRTC compiles it. opencl.cl defines the same names.

#define KERNEL extern "C" __global__ __launch_bounds__(GROUP_SIZE, RESIDENT)
#define INLINE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define SHARED __shared__ __align__(16)
#define SHARED_POOL(name) extern __shared__ __align__(128) uint4 name[]
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define SM90A(instruction) instruction "\n"

// The compiler would be free to read through such a pointer before AwaitEarlierKernels.
#if STARTS_EARLY && NVIDIA_SM >= 90
#define RESTRICT
#else
#define RESTRICT __restrict__
#endif

#define INFINITY __int_as_float(0x7f800000)

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
// On Windows a long has 32 bits.
typedef unsigned long long ulong;
typedef long long Index;

INLINE uint LocalId() { return threadIdx.x; }
INLINE uint GroupId() { return blockIdx.x; }
INLINE uint GroupCount() { return gridDim.x; }

// See KernelSpec::StartsEarly.
INLINE void AwaitEarlierKernels() {
#if NVIDIA_SM >= 90
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Once all groups have called this or ended, the next kernel may begin, up to its AwaitEarlierKernels.
INLINE void AdmitLaterKernels() {
#if NVIDIA_SM >= 90
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

typedef uint4 WideBits;

#define KNOWS_ADDRESSES 1
#define BytesPastWide(pointer) ((size_t)(pointer) % 16)

// Here uint4 is a struct, and NVRTC 13.0 often splits its assignment into stores of single elements.
INLINE void StoreBits(void* pointer, WideBits bits) {
  asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(__cvta_generic_to_global(pointer)), "r"(bits.x),
               "r"(bits.y), "r"(bits.z), "r"(bits.w)
               : "memory");
}

#define Barrier() __syncthreads()
#define GlobalBarrier() __syncthreads()

#define LocalAt(address) __cvta_shared_to_generic(address)
#define SharedAddress(pointer) ((uint)__cvta_generic_to_shared(pointer))
