// Compiling ahead of time. Part of clblast.h and clblast_cuda.h: see routines.h.

namespace clblast {

/// Compiles the kernels that common calls need on `device`, in those of the five BLAS types that it has, and keeps them
/// in memory and on disk. Unusual shapes may still compile a kernel at their first call.
CLBLAST_API StatusCode FillCache(CLBLAST_DEVICE_ID device);

}  // namespace clblast
