// The public functions that name no device.
#include "api/common/c_calls.hpp"
#include "clblast/c_common.h"
#include "clblast/common.h"
#include "core/compile/binary_cache.hpp"
#include "core/error.hpp"

#if TWINBLAST_HAS_OPENCL
#include "backend_opencl/context.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "backend_cuda/context.hpp"
#endif

namespace clblast {

StatusCode ClearCache() {
  return twinblast::Guarded("ClearCache", [] {
#if TWINBLAST_HAS_OPENCL
    twinblast::opencl_backend::Context::ClearAll();
#endif
#if TWINBLAST_HAS_CUDA
    twinblast::cuda_backend::Context::ClearAll();
#endif
    twinblast::ClearBinaries();
  });
}

const char* LastError() { return twinblast::LastErrorMessage(); }

}  // namespace clblast

CLBlastStatusCode CLBlastClearCache() { return twinblast::ToC(clblast::ClearCache()); }

const char* CLBlastLastError() { return clblast::LastError(); }
