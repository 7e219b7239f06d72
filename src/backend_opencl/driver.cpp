#include "backend_opencl/driver.hpp"

#include "core/error.hpp"

namespace twinblast::opencl_backend {

const DriverTable& Driver() {
  // Not const, so that a test may stand in for the driver.
  static DriverTable entries = [] {
    const SharedLibrary library(OpenClLoader());
    DriverTable table;
    TWINBLAST_OPENCL_ENTRIES(TWINBLAST_BIND_ENTRY)
    return table;
  }();
  return entries;
}

void Check(cl_int status, const char* action) {
  if (status != CL_SUCCESS) Fail(static_cast<StatusCode>(status), "%s failed with OpenCL error %d", action, status);
}

}  // namespace twinblast::opencl_backend
