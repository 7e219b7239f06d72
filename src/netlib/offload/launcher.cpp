#include "netlib/offload/launcher.hpp"

#include "clblast_handle.h"
#include "core/error.hpp"
#include "netlib/region.hpp"
#if TWINBLAST_HAS_OPENCL
#include "support/opencl_device.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "support/cuda_device.hpp"
#endif

namespace twinblast::netlib {
namespace {

void Check(StatusCode status) {
  if (status != StatusCode::kSuccess) throw Error(status, clblast::LastError());
}

// `Memory` is what the back end's views are made from.
template <typename Backend, typename Memory>
class HandleLauncher final : public Launcher {
 public:
  using Stream = std::shared_ptr<std::remove_pointer_t<typename Backend::Stream>>;

  explicit HandleLauncher(Stream stream) : stream_(std::move(stream)), blas_(stream_.get()) {}

  void Run(const Call& call, const Images& images) override {
    if (IsComplex(call.element)) {
      Check(IsDouble(call.element) ? Enqueue<ComplexDouble>(call, images) : Enqueue<ComplexFloat>(call, images));
    } else {
      Check(IsDouble(call.element) ? Enqueue<double>(call, images) : Enqueue<float>(call, images));
    }
    Check(blas_.Finish());
  }

 private:
  template <typename T>
  static clblast::MatrixView<Backend, T> View(const Call& call, const Matrix& matrix, support::BufferHandle buffer) {
    const bool is_transposed = matrix.transpose != Transpose::kNo;
    // NOLINTNEXTLINE(google-readability-casting): one of the two is a pointer.
    clblast::MatrixView<Backend, T> view((Memory)buffer, is_transposed ? matrix.columns : matrix.rows,
                                         is_transposed ? matrix.rows : matrix.columns, call.RegionOf(matrix).pitch(),
                                         call.layout);
    if (matrix.is_triangle) view = view.Only(call.triangle);
    if (matrix.is_triangle && call.diagonal == Diagonal::kUnit) view = UnitDiagonal(view);
    if (!is_transposed) return view;
    return matrix.transpose == Transpose::kConjugate ? Adjoint(view) : Transposed(view);
  }

  template <typename T>
  static T Narrowed(ComplexDouble scalar) {
    T narrow;
    Encode(ElementOf<T>(), scalar, &narrow);
    return narrow;
  }

  template <typename T>
  StatusCode Enqueue(const Call& call, const Images& images) {
    const auto a = View<T>(call, call.a, images.a);
    const auto b = View<T>(call, call.b, images.b);
    const auto c = View<T>(call, call.c, images.c);
    const T alpha = Narrowed<T>(call.alpha);
    const T beta = Narrowed<T>(call.beta);
    if constexpr (IsComplex(ElementOf<T>())) {
      if (call.routine == Routine::kHemm) return blas_.Hemm(call.side, alpha, a, b, beta, c);
      if (call.routine == Routine::kHerk) return blas_.Herk(alpha.real(), a, beta.real(), c);
      if (call.routine == Routine::kHer2k) return blas_.Her2k(alpha, a, b, beta.real(), c);
    }
    switch (call.routine) {
      case Routine::kSymm: return blas_.Symm(call.side, alpha, a, b, beta, c);
      case Routine::kSyrk: return blas_.Syrk(alpha, a, beta, c);
      case Routine::kSyr2k: return blas_.Syr2k(alpha, a, b, beta, c);
      case Routine::kTrmm: return blas_.Trmm(call.side, alpha, a, c);
      case Routine::kTrsm: return blas_.Trsm(call.side, alpha, a, c);
      default: return blas_.Gemm(alpha, a, b, beta, c);
    }
  }

  Stream stream_;
  clblast::Handle<Backend> blas_;
};

}  // namespace

std::unique_ptr<Launcher> Launcher::For(support::Device& device) {
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == support::Backend::kOpenCl) {
    return std::make_unique<HandleLauncher<clblast::OpenCL, cl_mem>>(support::AsOpenCl(device).NewQueue());
  }
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == support::Backend::kCuda) {
    return std::make_unique<HandleLauncher<clblast::Cuda, CUdeviceptr>>(support::AsCuda(device).NewStream());
  }
#endif
  throw support::NoDevice("this build lacks the device's back end");
}

}  // namespace twinblast::netlib
