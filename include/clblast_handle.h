// BLAS on a stream of the caller's, for CUDA and OpenCL alike: operands are views, scalars may lie on the device, and
// calls only enqueue. It needs C++17, and neither back end's headers. docs/handle.md is the manual.
//
//   clblast::CudaHandle blas(stream);
//   clblast::CudaMatrix<float> a(a_pointer, m, k), b(b_pointer, n, k), c(c_pointer, m, n);
//   blas.Gemm(1, a, Transposed(b), 0, c);
#ifndef CLBLAST_CLBLAST_HANDLE_H_
#define CLBLAST_CLBLAST_HANDLE_H_

#include "clblast/flow.h"
#include "clblast/handle.h"

namespace clblast {

using CudaHandle = Handle<Cuda>;
using CudaFlow = Flow<Cuda>;
template <typename T>
using CudaScalar = ScalarView<Cuda, T>;
template <typename T>
using CudaVector = VectorView<Cuda, T>;
template <typename T>
using CudaMatrix = MatrixView<Cuda, T>;
using CudaQuantized = QuantizedView<Cuda>;
template <typename D>
using CudaEpilogue = Epilogue<Cuda, D>;

using OpenCLHandle = Handle<OpenCL>;
using OpenCLFlow = Flow<OpenCL>;
template <typename T>
using OpenCLScalar = ScalarView<OpenCL, T>;
template <typename T>
using OpenCLVector = VectorView<OpenCL, T>;
template <typename T>
using OpenCLMatrix = MatrixView<OpenCL, T>;
using OpenCLQuantized = QuantizedView<OpenCL>;
template <typename D>
using OpenCLEpilogue = Epilogue<OpenCL, D>;

}  // namespace clblast

#endif  // CLBLAST_CLBLAST_HANDLE_H_
