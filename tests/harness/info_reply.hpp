// Answers a query in the place of an OpenCL driver.
#pragma once

#include <cstring>

#include "backend_opencl/driver.hpp"

namespace twinblast::test {

// The last three parameters of clGetDeviceInfo and its like.
struct InfoReply {
  cl_int Bytes(const void* first, size_t count) const {
    if (value != nullptr && room < count) return CL_INVALID_VALUE;
    if (size != nullptr) *size = count;
    if (value != nullptr) std::memcpy(value, first, count);
    return CL_SUCCESS;
  }
  cl_int Text(const char* words) const { return Bytes(words, std::strlen(words) + 1); }
  template <typename T>
  cl_int Number(T number) const {
    return Bytes(&number, sizeof number);
  }

  size_t room;
  void* value;
  size_t* size;
};

}  // namespace twinblast::test
