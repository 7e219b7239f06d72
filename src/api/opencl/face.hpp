// The names under which api/ defines clblast.h's functions. cuda/face.hpp has the same for clblast_cuda.h.
#pragma once

#include "backend.hpp"
#include "clblast.h"
#include "clblast/operand.h"

#define QUEUE_PARAMETERS cl_command_queue *queue, cl_event *event
#define QUEUE_ARGUMENTS queue, event
#define QUERY_PARAMETER cl_command_queue* queue
#define QUERY_DEVICE Queue(queue, nullptr).device()

namespace twinblast::opencl_backend {
using Memory = cl_mem;
using Backend = clblast::OpenCL;
constexpr bool kMemoryIsAddress = false;
inline Memory MemoryOf(const void* memory) { return static_cast<Memory>(const_cast<void*>(memory)); }
}  // namespace twinblast::opencl_backend
