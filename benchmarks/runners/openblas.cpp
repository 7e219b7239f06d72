// OpenBLAS's runner, on host memory.

#include <cblas.h>

#include <chrono>
#include <cstring>
#include <map>
#include <new>
#include <stdexcept>
#include <thread>

#include "runners/pointers.hpp"

#define PEER_S(name) cblas_s##name
#define PEER_D(name) cblas_d##name
#define PEER_C(name) cblas_c##name
#define PEER_Z(name) cblas_z##name

namespace twinblast::benchmark {
namespace {

using support::BufferHandle;

class Host final : public support::Device {
 public:
  // The back end is never asked for.
  Host() : Device({}) {
    facts_.name = std::to_string(openblas_get_num_threads()) + " threads";
    facts_.is_cpu = true;
  }

  std::unique_ptr<support::Lane> NewLane() override { throw std::logic_error("the host has nothing to copy to"); }
  void Finish() override {}

 private:
  static constexpr std::align_val_t kAlignment{128};

  static char* Memory(BufferHandle buffer) { return reinterpret_cast<char*>(buffer); }

  BufferHandle Allocate(size_t bytes) override {
    return reinterpret_cast<BufferHandle>(operator new(bytes, kAlignment));
  }
  void Free(BufferHandle buffer) noexcept override { operator delete(Memory(buffer), kAlignment); }
  void Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) override {
    std::memcpy(Memory(buffer) + offset, source, bytes);
  }
  void Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) override {
    std::memcpy(target, Memory(buffer) + offset, bytes);
  }
};

// CLBlast's enumerators have the values of CBLAS's.
struct Bound : PeerArguments {
  using PeerArguments::PeerArguments;

  CBLAS_TRANSPOSE a_op = static_cast<CBLAS_TRANSPOSE>(of.a_transpose);
  CBLAS_TRANSPOSE b_op = static_cast<CBLAS_TRANSPOSE>(of.b_transpose);
  CBLAS_SIDE side = static_cast<CBLAS_SIDE>(of.side);
  CBLAS_UPLO fill = static_cast<CBLAS_UPLO>(of.triangle);
};

// The reductions return their results.
#define REDUCTION(name, ...) [](const Bound& bound) { Store(bound.of.type, REAL(name, __VA_ARGS__)(bound), bound.c); }
#define TRIANGLE x.fill, x.a_op, CblasNonUnit, x.m

const std::map<std::string, void (*)(const Bound&)> kCalls = {
    {"axpy", EVERY(axpy, x.m, x.alpha, x.a, 1, x.c, 1)},
    {"copy", EVERY(copy, x.m, x.a, 1, x.c, 1)},
    {"scal", EVERY(scal, x.m, x.alpha, x.c, 1)},
    {"dot", REDUCTION(dot, x.m, x.a, 1, x.b, 1)},
    {"nrm2", REDUCTION(nrm2, x.m, x.a, 1)},
    {"asum", REDUCTION(asum, x.m, x.a, 1)},
    {"gemv", EVERY(gemv, CblasColMajor, x.a_op, x.m, x.n, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"symv", REAL(symv, CblasColMajor, x.fill, x.m, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"trmv", EVERY(trmv, CblasColMajor, TRIANGLE, x.a, x.lda, x.c, 1)},
    {"trsv", EVERY(trsv, CblasColMajor, TRIANGLE, x.a, x.lda, x.c, 1)},
    {"ger", REAL(ger, CblasColMajor, x.m, x.n, x.alpha, x.a, 1, x.b, 1, x.c, x.ldc)},
    {"gemm",
     EVERY(gemm, CblasColMajor, x.a_op, x.b_op, x.m, x.n, x.k, x.alpha, x.a, x.lda, x.b, x.ldb, x.beta, x.c, x.ldc)},
    {"symm", EVERY(symm, CblasColMajor, x.side, x.fill, x.m, x.n, x.alpha, x.a, x.lda, x.b, x.ldb, x.beta, x.c, x.ldc)},
    {"syrk", EVERY(syrk, CblasColMajor, x.fill, x.a_op, x.m, x.k, x.alpha, x.a, x.lda, x.beta, x.c, x.ldc)},
    {"trmm", EVERY(trmm, CblasColMajor, x.side, TRIANGLE, x.n, x.alpha, x.a, x.lda, x.c, x.ldc)},
    {"trsm", EVERY(trsm, CblasColMajor, x.side, TRIANGLE, x.n, x.alpha, x.a, x.lda, x.c, x.ldc)},
};

class OpenBlas final : public Library {
 public:
  support::Device& device() override { return host_; }
  std::string Origin() override { return FileDefining("cblas_sgemm") + ", " + openblas_get_config(); }

  CallOnCopy Bind(const Arguments& arguments) override {
    return [call = CallFor(kCalls, arguments), &arguments](size_t offset) { call(Bound(arguments, offset)); };
  }

  // Its threads spin for some 2^28 cycles at most after a call.
  void Rest() override {
    if (openblas_get_num_threads() > 1) std::this_thread::sleep_for(std::chrono::milliseconds(120));
  }

 private:
  Host host_;
};

}  // namespace
}  // namespace twinblast::benchmark

int main() {
  return twinblast::benchmark::Serve([] { return std::make_unique<twinblast::benchmark::OpenBlas>(); });
}
