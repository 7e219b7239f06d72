// A cuBLAS program's handle and arrays, beside what OpenBLAS makes of the same calls.
#pragma once

// Or they would define `half` again.
#define CUDA_NO_HALF
#include <cublasLt.h>
#include <cublas_v2.h>

#include <deque>

#include "cublas/mock/mock.h"
#include "cublas/mock/stand_in.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {

inline constexpr auto kForwarded = static_cast<cublasStatus_t>(kMockStatus);

// It converts to any of cuBLAS's pointers.
struct Address {
  template <typename T>
  operator T*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<T*>(address);
  }
  void* address;
};

struct DeviceData : Address {
  Type type;
  // What it should hold.
  std::vector<Number> values;

  Number* data(size_t offset = 0) { return values.data() + offset; }
  void Set(size_t index, Number value);
};

// An enumerator of cuBLAS's, with OpenBLAS's.
template <typename Cublas, typename Cblas>
struct Choice {
  Cublas cublas;
  Cblas cblas;
};
inline constexpr std::array<Choice<cublasOperation_t, CBLAS_TRANSPOSE>, 3> kOperations = {
    {{CUBLAS_OP_N, CblasNoTrans}, {CUBLAS_OP_T, CblasTrans}, {CUBLAS_OP_C, CblasConjTrans}}};
inline constexpr std::array<Choice<cublasFillMode_t, CBLAS_UPLO>, 2> kFills = {
    {{CUBLAS_FILL_MODE_LOWER, CblasLower}, {CUBLAS_FILL_MODE_UPPER, CblasUpper}}};
inline constexpr std::array<Choice<cublasSideMode_t, CBLAS_SIDE>, 2> kSideModes = {
    {{CUBLAS_SIDE_LEFT, CblasLeft}, {CUBLAS_SIDE_RIGHT, CblasRight}}};
inline constexpr std::array<Choice<cublasDiagType_t, CBLAS_DIAG>, 2> kDiagonalTypes = {
    {{CUBLAS_DIAG_NON_UNIT, CblasNonUnit}, {CUBLAS_DIAG_UNIT, CblasUnit}}};

cudaDataType DataTypeOf(Type type);

// Unless a child process has a role, the library takes all that it knows.
class Scene {
 public:
  explicit Scene(Type type = Type::kS, uint64_t seed = 1);
  explicit Scene(Setting& setting) : Scene(setting.type, setting.random.Between(0, 1 << 30)) {}
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  // Of small whole numbers, so that most results are exact.
  DeviceData& Random(size_t count, Type type);
  DeviceData& Random(size_t count) { return Random(count, type_); }
  // One that is not 0.
  DeviceData& Factor(Type type);
  DeviceData& Factor() { return Factor(type_); }
  // `count` matrices of `ld` x `ld` whose triangles are well conditioned.
  DeviceData& Triangles(int ld, int count = 1);
  // To `count` members that start `stride` apart, the last one first.
  Address Pointers(const DeviceData& array, size_t stride, size_t count);

  int Size() { return static_cast<int>(random_.Between(2, 7)); }
  template <typename Choices>
  auto Any(const Choices& choices) {
    return choices.at(random_.Between(0, choices.size() - 1));
  }

  // The call was ours, and every array holds its values.
  void RequireRight(cublasStatus_t status);

  cublasHandle_t handle = nullptr;
  StandIn& device = cublasStandIn();

 private:
  void* Allocate(size_t bytes);

  Type type_;
  support::Random random_;
  size_t used_ = 0;
  std::deque<DeviceData> arrays_;
};

// Calls cublas<letter><stem> for the letter of `type`.
#define CALL_OF(type, one, one_letter, other_letter, stem, ...) \
  ((type) == (one) ? cublas##one_letter##stem(__VA_ARGS__) : cublas##other_letter##stem(__VA_ARGS__))
#define CALL_SD(type, ...) CALL_OF(type, Type::kS, S, D, __VA_ARGS__)
#define CALL_CZ(type, ...) CALL_OF(type, Type::kC, C, Z, __VA_ARGS__)
#define CALL(type, ...) (IsComplex(type) ? CALL_CZ(type, __VA_ARGS__) : CALL_SD(type, __VA_ARGS__))

}  // namespace twinblast::test
