// Products through cuBLASLt, and what its calls share with cuBLAS's.
#pragma once

// The name `half` is that of clblast_half.h here.
#define CUDA_NO_HALF
#include <cublasLt.h>
#include <cublas_v2.h>

#include "runners/graphs.hpp"
#include "runners/pointers.hpp"

namespace twinblast::benchmark {

void Check(cublasStatus_t status);
cublasOperation_t Operation(clblast::Transpose transpose);

struct DataTypes {
  cudaDataType input;
  cudaDataType output;
  cublasComputeType_t sums;
};

// Half and bfloat16 are summed in float.
DataTypes DataTypesOf(const Case& c);

// What NVIDIA recommends for Hopper.
inline constexpr size_t kWorkspaceBytes = 32 << 20;

// What both of NVIDIA's libraries run on.
class NvidiaLibrary : public Library {
 public:
  support::Device& device() override { return device_; }
  std::function<void()> Record(const std::function<void()>& calls) override { return stream_.Record(calls); }

 protected:
  CUstream stream() const { return stream_.get(); }
  void* workspace() const { return reinterpret_cast<void*>(workspace_.handle()); }

 private:
  support::CudaDevice device_;
  RecordingStream stream_{device_};
  support::DeviceArray workspace_{device_, kWorkspaceBytes};
};

class CublasLt final : public NvidiaLibrary {
 public:
  CublasLt() { Check(cublasLtCreate(&handle_)); }
  ~CublasLt() override { cublasLtDestroy(handle_); }

  std::string Origin() override { return FileDefining("cublasLtCreate"); }
  // By the algorithm that its heuristic puts first.
  CallOnCopy Bind(const Arguments& arguments) override;

 private:
  cublasLtHandle_t handle_ = nullptr;
};

}  // namespace twinblast::benchmark
