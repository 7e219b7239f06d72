// Each function of the C API does what its routine of the C++ API does, on arguments that all differ.

#include <cstring>
#include <optional>
#include <set>
#include <tuple>

#include "compat/recorder.hpp"
#include "harness/harness.hpp"

#if TWINBLAST_HAS_OPENCL

#include "clblast_c.h"
#include "support/opencl_device.hpp"

namespace twinblast::test {
namespace {

using S = float;
using D = double;
using C = std::complex<float>;
using Z = std::complex<double>;
using H = cl_half;

// The C++ API's type for a parameter of the C API.
template <typename Same>
struct InCpp {
  using Type = Same;
};
// clang-format off
template <> struct InCpp<CLBlastLayout> { using Type = Layout; };
template <> struct InCpp<CLBlastTranspose> { using Type = Transpose; };
template <> struct InCpp<CLBlastTriangle> { using Type = Triangle; };
template <> struct InCpp<CLBlastDiagonal> { using Type = Diagonal; };
template <> struct InCpp<CLBlastSide> { using Type = Side; };
template <> struct InCpp<CLBlastKernelMode> { using Type = KernelMode; };
template <> struct InCpp<cl_float2> { using Type = C; };
template <> struct InCpp<cl_double2> { using Type = Z; };
template <> struct InCpp<const cl_float2*> { using Type = const C*; };
template <> struct InCpp<const cl_double2*> { using Type = const Z*; };
// clang-format on
template <typename T>
using Cpp = typename InCpp<T>::Type;

// Outputs this far apart share no element.
constexpr size_t kApart = 1301;

// What the calls point to.
struct Fixture {
  explicit Fixture(support::Device& device) : queue(support::AsOpenCl(device).queue()) {
    for (int i = 0; i < 5; ++i) buffers.emplace_back(device, size_t{1} << 22);
    for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = kApart * i;
    // Every type reads these as finite numbers.
    for (size_t i = 0; i < scalars.size(); ++i) scalars[i] = static_cast<H>(0x3c00 + i);
  }

  cl_command_queue queue;
  cl_event event = nullptr;
  std::vector<support::DeviceArray> buffers;
  std::array<size_t, 128> offsets{};
  alignas(Z) std::array<H, 1024> scalars{};
};

// Deals out valid arguments for any routine, no two alike. Each `turn` has other options. With a `spoiler`, one in six
// is instead drawn at random, and may be invalid.
class Dealer {
 public:
  Dealer(Fixture& fixture, int turn, std::optional<support::Random> spoiler = std::nullopt)
      : fixture_(fixture), turn_(turn), spoiler_(spoiler) {}

  template <typename T>
  T Next() {
    const T valid = NextValid<T>();
    has_arrays_ |= std::is_same_v<T, const size_t*>;
    if (!spoiler_ || spoiler_->Between(0, 5) != 0) return valid;
    if constexpr (std::is_same_v<T, size_t>) {
      // No library can check a batch count against the arrays that come before it.
      const size_t small = spoiler_->Between(0, 60);
      return has_arrays_ ? small : spoiler_->Pick({size_t{0}, small, small, small << 40, SIZE_MAX - small});
    } else if constexpr (std::is_same_v<T, cl_mem> || std::is_enum_v<T>) {
      return T();
    } else {
      return valid;
    }
  }

 private:
  template <typename T>
  T NextValid() {
    using Kind = Cpp<T>;
    ++dealt_;
    const H* scalars = &fixture_.scalars.at(dealt_ * sizeof(Z) / sizeof(H));
    if constexpr (std::is_same_v<T, size_t>) {
      // Dimensions come before the first buffer. A buffer is followed by its offset, leading dimension and stride.
      if (buffers_ == 0) return 21 - dealt_;
      const bool is_stride = !has_arrays_ && dealt_ == last_buffer_ + 3;
      return (is_stride ? kApart : 40) + dealt_;
    } else if constexpr (std::is_same_v<T, cl_mem>) {
      last_buffer_ = dealt_;
      return fixture_.buffers.at(buffers_++);
    } else if constexpr (std::is_same_v<T, cl_command_queue*>) {
      return &fixture_.queue;
    } else if constexpr (std::is_same_v<T, cl_event*>) {
      return &fixture_.event;
    } else if constexpr (std::is_same_v<T, const size_t*>) {
      return &fixture_.offsets.at(dealt_);
    } else if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(scalars);
    } else if constexpr (std::is_enum_v<T>) {
      const size_t choices = std::is_same_v<Kind, Transpose> ? 3 : 2;
      return static_cast<T>(First(Kind()) + (turn_ + dealt_) % choices);
    } else {
      T scalar{};
      std::memcpy(static_cast<void*>(&scalar), scalars, sizeof scalar);
      return scalar;
    }
  }

  static int First(Layout /*kind*/) { return CLBlastLayoutRowMajor; }
  static int First(Transpose /*kind*/) { return CLBlastTransposeNo; }
  static int First(Triangle /*kind*/) { return CLBlastTriangleUpper; }
  static int First(Diagonal /*kind*/) { return CLBlastDiagonalNonUnit; }
  static int First(Side /*kind*/) { return CLBlastSideLeft; }
  static int First(KernelMode /*kind*/) { return CLBlastKernelModeCrossCorrelation; }

  Fixture& fixture_;
  size_t turn_;
  std::optional<support::Random> spoiler_;
  bool has_arrays_ = false;
  size_t dealt_ = 0;
  size_t buffers_ = 0;
  size_t last_buffer_ = 0;
};

// A function of any signature, as a call on dealt arguments.
struct Dealt {
  template <typename Status, typename... Parameters>
  explicit Dealt(Status (*typed)(Parameters...)) : function(reinterpret_cast<void (*)()>(typed)) {
    call = [](void (*erased)(), Dealer dealer) {
      // Braces evaluate from left to right.
      const auto result = Invoke<Status, Parameters...>{erased, dealer.Next<Parameters>()...};
      return result.status;
    };
  }

  template <typename Status, typename... Parameters>
  struct Invoke {
    explicit Invoke(void (*erased)(), Parameters... arguments)
        : status(static_cast<int>(reinterpret_cast<Status (*)(Parameters...)>(erased)(arguments...))) {}
    int status;
  };

  void (*function)();
  int (*call)(void (*)(), Dealer) = nullptr;
};

struct Pair {
  // This compiles only if the two signatures match.
  template <typename... Parameters>
  Pair(const char* c_name, CLBlastStatusCode (*in_c)(Parameters...), StatusCode (*in_cpp)(Cpp<Parameters>...))
      : name(c_name), c(in_c), cpp(in_cpp) {}

  const char* name;
  Dealt c;
  Dealt cpp;
};

template <typename T, typename... Parameters>
StatusCode PlainGemm(Parameters... arguments) {
  return clblast::Gemm<T>(arguments...);
}

#define PAIR(c, ...) Pair(#c, c, __VA_ARGS__)

std::vector<Pair> AllPairs() {
  using namespace clblast;  // NOLINT(google-build-using-namespace)
  // clang-format off
  return {
    PAIR(CLBlastSrotg, Rotg<S>), PAIR(CLBlastDrotg, Rotg<D>), PAIR(CLBlastSrotmg, Rotmg<S>),
    PAIR(CLBlastDrotmg, Rotmg<D>), PAIR(CLBlastSrot, Rot<S>), PAIR(CLBlastDrot, Rot<D>), PAIR(CLBlastSrotm, Rotm<S>),
    PAIR(CLBlastDrotm, Rotm<D>), PAIR(CLBlastSswap, Swap<S>), PAIR(CLBlastDswap, Swap<D>), PAIR(CLBlastCswap, Swap<C>),
    PAIR(CLBlastZswap, Swap<Z>), PAIR(CLBlastHswap, Swap<H>), PAIR(CLBlastScopy, Copy<S>), PAIR(CLBlastDcopy, Copy<D>),
    PAIR(CLBlastCcopy, Copy<C>), PAIR(CLBlastZcopy, Copy<Z>), PAIR(CLBlastHcopy, Copy<H>), PAIR(CLBlastSscal, Scal<S>),
    PAIR(CLBlastDscal, Scal<D>), PAIR(CLBlastCscal, Scal<C>), PAIR(CLBlastZscal, Scal<Z>), PAIR(CLBlastHscal, Scal<H>),
    PAIR(CLBlastSaxpy, Axpy<S>), PAIR(CLBlastDaxpy, Axpy<D>), PAIR(CLBlastCaxpy, Axpy<C>), PAIR(CLBlastZaxpy, Axpy<Z>),
    PAIR(CLBlastHaxpy, Axpy<H>), PAIR(CLBlastSdot, Dot<S>), PAIR(CLBlastDdot, Dot<D>), PAIR(CLBlastHdot, Dot<H>),
    PAIR(CLBlastCdotu, Dotu<C>), PAIR(CLBlastZdotu, Dotu<Z>), PAIR(CLBlastCdotc, Dotc<C>), PAIR(CLBlastZdotc, Dotc<Z>),
    PAIR(CLBlastSnrm2, Nrm2<S>), PAIR(CLBlastDnrm2, Nrm2<D>), PAIR(CLBlastScnrm2, Nrm2<C>),
    PAIR(CLBlastDznrm2, Nrm2<Z>), PAIR(CLBlastHnrm2, Nrm2<H>), PAIR(CLBlastSasum, Asum<S>),
    PAIR(CLBlastDasum, Asum<D>), PAIR(CLBlastScasum, Asum<C>), PAIR(CLBlastDzasum, Asum<Z>),
    PAIR(CLBlastHasum, Asum<H>), PAIR(CLBlastSsum, Sum<S>), PAIR(CLBlastDsum, Sum<D>), PAIR(CLBlastScsum, Sum<C>),
    PAIR(CLBlastDzsum, Sum<Z>), PAIR(CLBlastHsum, Sum<H>), PAIR(CLBlastiSamax, Amax<S>), PAIR(CLBlastiDamax, Amax<D>),
    PAIR(CLBlastiCamax, Amax<C>), PAIR(CLBlastiZamax, Amax<Z>), PAIR(CLBlastiHamax, Amax<H>),
    PAIR(CLBlastiSamin, Amin<S>), PAIR(CLBlastiDamin, Amin<D>), PAIR(CLBlastiCamin, Amin<C>),
    PAIR(CLBlastiZamin, Amin<Z>), PAIR(CLBlastiHamin, Amin<H>), PAIR(CLBlastiSmax, Max<S>), PAIR(CLBlastiDmax, Max<D>),
    PAIR(CLBlastiCmax, Max<C>), PAIR(CLBlastiZmax, Max<Z>), PAIR(CLBlastiHmax, Max<H>), PAIR(CLBlastiSmin, Min<S>),
    PAIR(CLBlastiDmin, Min<D>), PAIR(CLBlastiCmin, Min<C>), PAIR(CLBlastiZmin, Min<Z>), PAIR(CLBlastiHmin, Min<H>),
    PAIR(CLBlastSgemv, Gemv<S>), PAIR(CLBlastDgemv, Gemv<D>), PAIR(CLBlastCgemv, Gemv<C>), PAIR(CLBlastZgemv, Gemv<Z>),
    PAIR(CLBlastHgemv, Gemv<H>), PAIR(CLBlastSgbmv, Gbmv<S>), PAIR(CLBlastDgbmv, Gbmv<D>), PAIR(CLBlastCgbmv, Gbmv<C>),
    PAIR(CLBlastZgbmv, Gbmv<Z>), PAIR(CLBlastHgbmv, Gbmv<H>), PAIR(CLBlastSsymv, Symv<S>), PAIR(CLBlastDsymv, Symv<D>),
    PAIR(CLBlastHsymv, Symv<H>), PAIR(CLBlastChemv, Hemv<C>), PAIR(CLBlastZhemv, Hemv<Z>), PAIR(CLBlastSsbmv, Sbmv<S>),
    PAIR(CLBlastDsbmv, Sbmv<D>), PAIR(CLBlastHsbmv, Sbmv<H>), PAIR(CLBlastChbmv, Hbmv<C>), PAIR(CLBlastZhbmv, Hbmv<Z>),
    PAIR(CLBlastSspmv, Spmv<S>), PAIR(CLBlastDspmv, Spmv<D>), PAIR(CLBlastHspmv, Spmv<H>), PAIR(CLBlastChpmv, Hpmv<C>),
    PAIR(CLBlastZhpmv, Hpmv<Z>), PAIR(CLBlastStrmv, Trmv<S>), PAIR(CLBlastDtrmv, Trmv<D>), PAIR(CLBlastCtrmv, Trmv<C>),
    PAIR(CLBlastZtrmv, Trmv<Z>), PAIR(CLBlastHtrmv, Trmv<H>), PAIR(CLBlastStrsv, Trsv<S>), PAIR(CLBlastDtrsv, Trsv<D>),
    PAIR(CLBlastCtrsv, Trsv<C>), PAIR(CLBlastZtrsv, Trsv<Z>), PAIR(CLBlastStbmv, Tbmv<S>), PAIR(CLBlastDtbmv, Tbmv<D>),
    PAIR(CLBlastCtbmv, Tbmv<C>), PAIR(CLBlastZtbmv, Tbmv<Z>), PAIR(CLBlastHtbmv, Tbmv<H>), PAIR(CLBlastStbsv, Tbsv<S>),
    PAIR(CLBlastDtbsv, Tbsv<D>), PAIR(CLBlastCtbsv, Tbsv<C>), PAIR(CLBlastZtbsv, Tbsv<Z>), PAIR(CLBlastStpmv, Tpmv<S>),
    PAIR(CLBlastDtpmv, Tpmv<D>), PAIR(CLBlastCtpmv, Tpmv<C>), PAIR(CLBlastZtpmv, Tpmv<Z>), PAIR(CLBlastHtpmv, Tpmv<H>),
    PAIR(CLBlastStpsv, Tpsv<S>), PAIR(CLBlastDtpsv, Tpsv<D>), PAIR(CLBlastCtpsv, Tpsv<C>), PAIR(CLBlastZtpsv, Tpsv<Z>),
    PAIR(CLBlastSger, Ger<S>), PAIR(CLBlastDger, Ger<D>), PAIR(CLBlastHger, Ger<H>), PAIR(CLBlastCgeru, Geru<C>),
    PAIR(CLBlastZgeru, Geru<Z>), PAIR(CLBlastCgerc, Gerc<C>), PAIR(CLBlastZgerc, Gerc<Z>), PAIR(CLBlastSsyr, Syr<S>),
    PAIR(CLBlastDsyr, Syr<D>), PAIR(CLBlastHsyr, Syr<H>), PAIR(CLBlastCher, Her<S>), PAIR(CLBlastZher, Her<D>),
    PAIR(CLBlastSspr, Spr<S>), PAIR(CLBlastDspr, Spr<D>), PAIR(CLBlastHspr, Spr<H>), PAIR(CLBlastChpr, Hpr<S>),
    PAIR(CLBlastZhpr, Hpr<D>), PAIR(CLBlastSsyr2, Syr2<S>), PAIR(CLBlastDsyr2, Syr2<D>), PAIR(CLBlastHsyr2, Syr2<H>),
    PAIR(CLBlastCher2, Her2<C>), PAIR(CLBlastZher2, Her2<Z>), PAIR(CLBlastSspr2, Spr2<S>), PAIR(CLBlastDspr2, Spr2<D>),
    PAIR(CLBlastHspr2, Spr2<H>), PAIR(CLBlastChpr2, Hpr2<C>), PAIR(CLBlastZhpr2, Hpr2<Z>),
    PAIR(CLBlastSgemm, PlainGemm<S>), PAIR(CLBlastDgemm, PlainGemm<D>), PAIR(CLBlastCgemm, PlainGemm<C>),
    PAIR(CLBlastZgemm, PlainGemm<Z>), PAIR(CLBlastHgemm, PlainGemm<H>), PAIR(CLBlastSgemmWithTempBuffer, Gemm<S>),
    PAIR(CLBlastDgemmWithTempBuffer, Gemm<D>), PAIR(CLBlastCgemmWithTempBuffer, Gemm<C>),
    PAIR(CLBlastZgemmWithTempBuffer, Gemm<Z>), PAIR(CLBlastHgemmWithTempBuffer, Gemm<H>), PAIR(CLBlastSsymm, Symm<S>),
    PAIR(CLBlastDsymm, Symm<D>), PAIR(CLBlastCsymm, Symm<C>), PAIR(CLBlastZsymm, Symm<Z>), PAIR(CLBlastHsymm, Symm<H>),
    PAIR(CLBlastChemm, Hemm<C>), PAIR(CLBlastZhemm, Hemm<Z>), PAIR(CLBlastSsyrk, Syrk<S>), PAIR(CLBlastDsyrk, Syrk<D>),
    PAIR(CLBlastCsyrk, Syrk<C>), PAIR(CLBlastZsyrk, Syrk<Z>), PAIR(CLBlastHsyrk, Syrk<H>), PAIR(CLBlastCherk, Herk<S>),
    PAIR(CLBlastZherk, Herk<D>), PAIR(CLBlastSsyr2k, Syr2k<S>), PAIR(CLBlastDsyr2k, Syr2k<D>),
    PAIR(CLBlastCsyr2k, Syr2k<C>), PAIR(CLBlastZsyr2k, Syr2k<Z>), PAIR(CLBlastHsyr2k, Syr2k<H>),
    PAIR(CLBlastCher2k, Her2k<C, S>), PAIR(CLBlastZher2k, Her2k<Z, D>), PAIR(CLBlastStrmm, Trmm<S>),
    PAIR(CLBlastDtrmm, Trmm<D>), PAIR(CLBlastCtrmm, Trmm<C>), PAIR(CLBlastZtrmm, Trmm<Z>), PAIR(CLBlastHtrmm, Trmm<H>),
    PAIR(CLBlastStrsm, Trsm<S>), PAIR(CLBlastDtrsm, Trsm<D>), PAIR(CLBlastCtrsm, Trsm<C>), PAIR(CLBlastZtrsm, Trsm<Z>),
    PAIR(CLBlastShad, Had<S>), PAIR(CLBlastDhad, Had<D>), PAIR(CLBlastChad, Had<C>), PAIR(CLBlastZhad, Had<Z>),
    PAIR(CLBlastHhad, Had<H>), PAIR(CLBlastSomatcopy, Omatcopy<S>), PAIR(CLBlastDomatcopy, Omatcopy<D>),
    PAIR(CLBlastComatcopy, Omatcopy<C>), PAIR(CLBlastZomatcopy, Omatcopy<Z>), PAIR(CLBlastHomatcopy, Omatcopy<H>),
    PAIR(CLBlastSim2col, Im2col<S>), PAIR(CLBlastDim2col, Im2col<D>), PAIR(CLBlastCim2col, Im2col<C>),
    PAIR(CLBlastZim2col, Im2col<Z>), PAIR(CLBlastHim2col, Im2col<H>), PAIR(CLBlastScol2im, Col2im<S>),
    PAIR(CLBlastDcol2im, Col2im<D>), PAIR(CLBlastCcol2im, Col2im<C>), PAIR(CLBlastZcol2im, Col2im<Z>),
    PAIR(CLBlastHcol2im, Col2im<H>), PAIR(CLBlastSconvgemm, Convgemm<S>), PAIR(CLBlastDconvgemm, Convgemm<D>),
    PAIR(CLBlastHconvgemm, Convgemm<H>), PAIR(CLBlastSaxpyBatched, AxpyBatched<S>),
    PAIR(CLBlastDaxpyBatched, AxpyBatched<D>), PAIR(CLBlastCaxpyBatched, AxpyBatched<C>),
    PAIR(CLBlastZaxpyBatched, AxpyBatched<Z>), PAIR(CLBlastHaxpyBatched, AxpyBatched<H>),
    PAIR(CLBlastSgemmBatched, GemmBatched<S>), PAIR(CLBlastDgemmBatched, GemmBatched<D>),
    PAIR(CLBlastCgemmBatched, GemmBatched<C>), PAIR(CLBlastZgemmBatched, GemmBatched<Z>),
    PAIR(CLBlastHgemmBatched, GemmBatched<H>), PAIR(CLBlastSgemmStridedBatched, GemmStridedBatched<S>),
    PAIR(CLBlastDgemmStridedBatched, GemmStridedBatched<D>), PAIR(CLBlastCgemmStridedBatched, GemmStridedBatched<C>),
    PAIR(CLBlastZgemmStridedBatched, GemmStridedBatched<Z>), PAIR(CLBlastHgemmStridedBatched, GemmStridedBatched<H>),
  };
  // clang-format on
}

OPENCL_TEST("Each C routine launches what its C++ routine launches", "D", "portable") {
  Fixture fixture(setting.device);
  const Recorder recorder;
  const auto record = [&](const Dealt& dealt, int turn) {
    return recorder.Record([&] {
      fixture.event = nullptr;
      const int status = dealt.call(dealt.function, Dealer(fixture, turn));
      INFO(CLBlastLastError());
      REQUIRE(status == 0);
      REQUIRE(clReleaseEvent(fixture.event) == CL_SUCCESS);
    });
  };
  std::set<std::string> names;
  for (const Pair& pair : AllPairs()) {
    CAPTURE(pair.name);
    names.insert(pair.name);
    for (int turn = 0; turn < 3; ++turn) {
      record(pair.cpp, turn);  // A first call may also set up scratch.
      const std::string expected = record(pair.cpp, turn);
      REQUIRE(expected.find("kernel") != std::string::npos);
      CHECK(record(pair.c, turn) == expected);
    }
  }
  // Of the 235, the five size queries and three calls that are no routines have tests of their own.
  CHECK(names.size() == 227);
}

OPENCL_TEST("Random calls of each C routine launch what its C++ routine launches or are refused alike", "D",
            "portable") {
  Fixture fixture(setting.device);
  const Recorder recorder;
  std::set<int> statuses;
  const auto outcome = [&](const Dealt& dealt, const Dealer& dealer) {
    int status = 0;
    fixture.event = nullptr;
    const std::string launches = recorder.Record([&] { status = dealt.call(dealt.function, dealer); });
    const support::Owned<cl_event> event(fixture.event);
    REQUIRE((status == 0 ? event != nullptr : event == nullptr && launches.empty()));
    statuses.insert(status);
    return std::to_string(status) + ' ' + CLBlastLastError() + '\n' + launches;
  };
  for (const Pair& pair : AllPairs()) {
    for (int round = 0; round < RandomRounds() / 3; ++round) {
      const size_t seed = setting.random.Between(0, UINT32_MAX);
      CAPTURE(pair.name, round, seed);
      const Dealer dealer(fixture, round, support::Random(seed));
      outcome(pair.cpp, dealer);  // A first call may also set up scratch.
      const std::string expected = outcome(pair.cpp, dealer);
      REQUIRE(outcome(pair.c, dealer) == expected);
    }
  }
  CHECK(statuses.count(0) == 1);
  CHECK(statuses.size() > 15);
}

OPENCL_TEST("Each C routine returns the status and the message of its C++ routine", "D", "default") {
  Fixture fixture(setting.device);
  fixture.queue = nullptr;
  for (const Pair& pair : AllPairs()) {
    CAPTURE(pair.name);
    pair.cpp.call(pair.cpp.function, Dealer(fixture, 0));
    const std::string expected = clblast::LastError();
    CHECK(pair.c.call(pair.c.function, Dealer(fixture, 0)) == CLBlastInvalidCommandQueue);
    CHECK(CLBlastLastError() == expected);
  }
}

}  // namespace
}  // namespace twinblast::test

#endif
