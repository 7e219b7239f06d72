// Products through cuBLASLt, and what its calls share with cuBLAS's.
#pragma once

// The name `half` is that of clblast_half.h here.
#define CUDA_NO_HALF
#include <cublasLt.h>
#include <cublas_v2.h>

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

class CublasLt {
 public:
  // The device's context is current.
  explicit CublasLt(support::Device& device);
  CublasLt(const CublasLt&) = delete;
  CublasLt& operator=(const CublasLt&) = delete;
  ~CublasLt() { cublasLtDestroy(handle_); }

  // By the algorithm that its heuristic puts first.
  std::function<void()> Bind(const Arguments& arguments);

 private:
  cublasLtHandle_t handle_ = nullptr;
  support::DeviceArray workspace_;
};

}  // namespace twinblast::benchmark
