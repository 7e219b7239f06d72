// The OpenCL entry points, and ownership of the objects that they return.
#pragma once

#include <CL/opencl.h>

#include <memory>
#include <type_traits>

#include "core/system/shared_library.hpp"

#define TWINBLAST_OPENCL_ENTRIES(X) \
  X(clBuildProgram)                 \
  X(clCreateBuffer)                 \
  X(clCreateCommandQueue)           \
  X(clCreateContext)                \
  X(clCreateKernel)                 \
  X(clCreateProgramWithBinary)      \
  X(clCreateProgramWithSource)      \
  X(clCreateSubBuffer)              \
  X(clEnqueueMapBuffer)             \
  X(clEnqueueMarkerWithWaitList)    \
  X(clEnqueueNDRangeKernel)         \
  X(clEnqueueReadBuffer)            \
  X(clEnqueueReadBufferRect)        \
  X(clEnqueueUnmapMemObject)        \
  X(clEnqueueWriteBuffer)           \
  X(clEnqueueWriteBufferRect)       \
  X(clFinish)                       \
  X(clFlush)                        \
  X(clGetCommandQueueInfo)          \
  X(clGetContextInfo)               \
  X(clGetDeviceIDs)                 \
  X(clGetDeviceInfo)                \
  X(clGetKernelWorkGroupInfo)       \
  X(clGetMemObjectInfo)             \
  X(clGetPlatformIDs)               \
  X(clGetPlatformInfo)              \
  X(clGetProgramBuildInfo)          \
  X(clGetProgramInfo)               \
  X(clReleaseCommandQueue)          \
  X(clReleaseContext)               \
  X(clReleaseEvent)                 \
  X(clReleaseKernel)                \
  X(clReleaseMemObject)             \
  X(clReleaseProgram)               \
  X(clRetainCommandQueue)           \
  X(clRetainContext)                \
  X(clRetainEvent)                  \
  X(clSetKernelArg)                 \
  X(clWaitForEvents)

namespace twinblast::opencl_backend {

struct DriverTable {
  TWINBLAST_OPENCL_ENTRIES(TWINBLAST_DECLARE_ENTRY)
};

// Opens the OpenCL loader at first use.
const DriverTable& Driver();

// Throws if `status` is an error. OpenCL's error codes are StatusCode's.
void Check(cl_int status, const char* action);

struct Release {
  void operator()(cl_command_queue queue) const { Driver().clReleaseCommandQueue(queue); }
  void operator()(cl_context context) const { Driver().clReleaseContext(context); }
  void operator()(cl_event event) const { Driver().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { Driver().clReleaseKernel(kernel); }
  void operator()(cl_mem memory) const { Driver().clReleaseMemObject(memory); }
  void operator()(cl_program program) const { Driver().clReleaseProgram(program); }
};

// One reference to an OpenCL object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

// Reads a property of fixed size through one of the clGet*Info calls. Returns false if the driver refuses.
template <typename Getter, typename Object, typename T>
bool ReadInfo(Getter getter, Object object, cl_uint name, T& value) {
  return getter(object, name, sizeof(T), &value, nullptr) == CL_SUCCESS;  // NOLINT(bugprone-sizeof-expression)
}

}  // namespace twinblast::opencl_backend
