// A CUDA stream whose work can be recorded and replayed.
#pragma once

#include <functional>
#include <memory>

#include "support/cuda_device.hpp"

namespace twinblast::benchmark {

// The device's context is current while it lives.
class RecordingStream {
 public:
  explicit RecordingStream(support::CudaDevice& device) : current_(device.context()), stream_(device.NewStream()) {}

  CUstream get() const { return stream_.get(); }

  // See Library::Record.
  std::function<void()> Record(const std::function<void()>& calls) const {
    TWINBLAST_CUDA(cuStreamBeginCapture, get(), CU_STREAM_CAPTURE_MODE_RELAXED);
    calls();
    CUgraph graph = nullptr;
    CUgraphExec ready = nullptr;
    TWINBLAST_CUDA(cuStreamEndCapture, get(), &graph);
    TWINBLAST_CUDA(cuGraphInstantiateWithFlags, &ready, graph, 0);
    TWINBLAST_CUDA(cuGraphDestroy, graph);
    const std::shared_ptr<CUgraphExec_st> owned(ready, support::CudaEntry<CUresult(CUgraphExec)>("cuGraphExecDestroy"));
    return [owned, stream = get()] { TWINBLAST_CUDA(cuGraphLaunch, owned.get(), stream); };
  }

 private:
  support::CurrentContext current_;
  std::shared_ptr<CUstream_st> stream_;
};

}  // namespace twinblast::benchmark
