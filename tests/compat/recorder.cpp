#include "compat/recorder.hpp"

#if TWINBLAST_HAS_OPENCL

#include <cstdint>
#include <set>
#include <sstream>
#include <utility>

#include "backend_opencl/driver.hpp"
#include "clblast.h"

namespace twinblast::test {
namespace {

using opencl_backend::DriverTable;

DriverTable& Table() { return const_cast<DriverTable&>(opencl_backend::Driver()); }

DriverTable real;
std::ostringstream record;
bool is_recording = false;
std::function<void(size_t)> observer;
// The library's own buffers, whose handles differ from call to call.
std::set<cl_mem> scratch;

void WriteBytes(const void* data, size_t size) {
  // A search uploads whole matrices, which nobody asks for.
  if (!is_recording) return;
  for (size_t i = 0; i < size; ++i) record << std::hex << int{static_cast<const unsigned char*>(data)[i]} << '.';
  record << ' ';
}

// The library makes each variant of a kernel once, so a handle stands for the variant.
template <typename Handle, typename... Arguments>
Handle Invent(Arguments... /*unused*/) {
  static std::uintptr_t last = 0;
  return reinterpret_cast<Handle>(++last);
}

template <cl_int Status, typename... Arguments>
cl_int Return(Arguments... /*unused*/) {
  return Status;
}

cl_mem CreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* contents, cl_int* status) {
  if (contents != nullptr) WriteBytes(contents, size);
  return *scratch.insert(clCreateBuffer(context, flags, size, contents, status)).first;
}

cl_int SetKernelArg(cl_kernel /*kernel*/, cl_uint /*position*/, size_t size, const void* value) {
  if (size == sizeof(void*) && scratch.count(*static_cast<const cl_mem*>(value)) != 0) {
    record << "scratch ";
  } else {
    WriteBytes(value, size);
  }
  return CL_SUCCESS;
}

cl_int Enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint /*dimensions*/, const size_t* /*offset*/,
               const size_t* items, const size_t* group, cl_uint waits, const cl_event* after, cl_event* event) {
  record << "kernel " << kernel << " of " << *items << " items on " << queue << '\n';
  if (observer) observer(*group);
  return clEnqueueMarkerWithWaitList(queue, waits, after, event);
}

}  // namespace

Recorder::Recorder(std::function<void(size_t)> on_launch) {
  observer = std::move(on_launch);
  clblast::ClearCache();
  DriverTable& table = Table();
  real = table;
  table.clCreateProgramWithSource = Invent<cl_program>;
  table.clCreateProgramWithBinary = Invent<cl_program>;
  table.clCreateKernel = Invent<cl_kernel>;
  table.clBuildProgram = Return<CL_SUCCESS>;
  table.clReleaseProgram = Return<CL_SUCCESS>;
  table.clReleaseKernel = Return<CL_SUCCESS>;
  // With no binary to give, nothing reaches the cache on disk.
  table.clGetProgramInfo = Return<CL_INVALID_PROGRAM>;
  table.clGetKernelWorkGroupInfo = Return<CL_INVALID_KERNEL>;
  table.clCreateBuffer = CreateBuffer;
  table.clSetKernelArg = SetKernelArg;
  table.clEnqueueNDRangeKernel = Enqueue;
}

Recorder::~Recorder() {
  clblast::ClearCache();
  Table() = real;
  scratch.clear();
}

std::string Recorder::Record(const std::function<void()>& call) const {
  record.str("");
  is_recording = true;
  call();
  is_recording = false;
  return record.str();
}

}  // namespace twinblast::test

#endif
