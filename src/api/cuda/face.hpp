// The names under which api/ defines clblast_cuda.h's functions. opencl/face.hpp has the same for clblast.h.
#pragma once

#include "backend.hpp"
#include "clblast/operand.h"
#include "clblast_cuda.h"

#define QUEUE_PARAMETERS CUcontext context, CUdevice device
#define QUEUE_ARGUMENTS context, device
#define QUERY_PARAMETER CUdevice device
#define QUERY_DEVICE DescribeDevice(device)

namespace twinblast::cuda_backend {
using Memory = CUdeviceptr;
using Backend = clblast::Cuda;
constexpr bool kMemoryIsAddress = true;
inline Memory MemoryOf(const void* memory) { return reinterpret_cast<Memory>(memory); }
}  // namespace twinblast::cuda_backend
