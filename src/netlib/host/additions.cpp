#include "netlib/host/additions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

#include "netlib/host/errors.hpp"

namespace twinblast::netlib {
namespace {

using clblast::KernelMode;

// CLBlast's own header gives cross-correlation this value.
constexpr int kOtherCrossCorrelation = 141;

// CBLAS passes a complex scalar by pointer.
template <typename T>
using Passed = std::conditional_t<std::is_floating_point_v<T>, T, const T*>;

template <typename T>
T ValueOf(Passed<T> scalar) {
  if constexpr (std::is_floating_point_v<T>) {
    return scalar;
  } else {
    return *scalar;
  }
}

template <typename T>
void Refuse(const char* stem, int position) {
  ReportInvalid("cblas_" + std::string(1, LetterOf(ElementOf<T>()) - 'A' + 'a') + stem, position);
}

void Xerbla(int position, const char* routine, const char* format, ...) {
  std::fprintf(stderr, "Parameter %d to routine %s was incorrect\n", position, routine);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::exit(EXIT_FAILURE);
}

template <typename Real>
Real Abs1(const std::complex<Real>* z) {
  return std::abs(z->real()) + std::abs(z->imag());
}

// OpenBLAS adds the imaginary parts in.
template <typename Real>
Real SumOfRealParts(int n, const std::complex<Real>* x, int increment) {
  double sum = 0;
  for (Index i = 0; i < n && increment > 0; ++i) sum += x[i * increment].real();
  return static_cast<Real>(sum);
}

// There is no agreed order of complex numbers.
template <typename Real, bool kGreatest>
size_t Search(int n, const std::complex<Real>* x, int increment) {
  Index best = 0;
  for (Index i = 1; i < n && increment > 0; ++i) {
    const Real size = Abs1(x + i * increment);
    const Real record = Abs1(x + best * increment);
    if (kGreatest ? size > record : size < record) best = i;
  }
  return best;
}

template <typename T>
void Had(int n, Passed<T> passed_alpha, const T* x, int x_inc, const T* y, int y_inc, Passed<T> passed_beta, T* z,
         int z_inc) {
  if (z_inc == 0) return Refuse<T>("had", 9);
  if (n <= 0) return;
  const T alpha = ValueOf<T>(passed_alpha);
  const T beta = ValueOf<T>(passed_beta);
  for (Index i = 0; i < n; ++i) {
    const auto at = [&](Index increment) { return (increment < 0 ? i + 1 - n : i) * increment; };
    const T product = alpha == T{0} ? T{0} : alpha * x[at(x_inc)] * y[at(y_inc)];
    z[at(z_inc)] = beta == T{0} ? product : product + beta * z[at(z_inc)];
  }
}

// One axis of a sliding window.
struct Axis {
  Index Outputs() const { return std::max<Index>(side + 2 * pad - dilation * (kernel - 1) - 1, 0) / stride + 1; }
  // Where in the image a tap of the kernel lies for an output, or -1 in the padding.
  Index Place(Index tap, Index output) const {
    const Index place = output * stride + tap * dilation - pad;
    return place >= 0 && place < side ? place : -1;
  }

  Index side, kernel, pad, stride, dilation;
};

// Im2col, or its adjoint.
template <typename T, bool kToImage>
void MoveWindows(int mode, int channels, int height, int width, int kernel_h, int kernel_w, int pad_h, int pad_w,
                 int stride_h, int stride_w, int dilation_h, int dilation_w, const T* source, T* target) {
  const bool flips = mode == static_cast<int>(KernelMode::kConvolution);
  const std::array<bool, 12> valid = {
      flips || mode == static_cast<int>(KernelMode::kCrossCorrelation) || mode == kOtherCrossCorrelation,
      channels >= 0,
      height >= 0,
      width >= 0,
      kernel_h > 0,
      kernel_w > 0,
      pad_h >= 0,
      pad_w >= 0,
      stride_h > 0,
      stride_w > 0,
      dilation_h > 0,
      dilation_w > 0};
  if (const auto* invalid = std::find(valid.begin(), valid.end(), false); invalid != valid.end()) {
    return Refuse<T>(kToImage ? "col2im" : "im2col", invalid - valid.begin() + 1);
  }
  if (height == 0 || width == 0) return;

  const Axis down = {height, kernel_h, pad_h, stride_h, dilation_h};
  const Axis across = {width, kernel_w, pad_w, stride_w, dilation_w};
  const Index taps = down.kernel * across.kernel;
  const Index output_rows = down.Outputs();
  const Index output_columns = across.Outputs();
  const Index image_size = Index{channels} * height * width;
  const Index col_size = channels * taps * output_rows * output_columns;
  const Index source_size = kToImage ? col_size : image_size;
  std::vector<T> copy;
  if (const std::less<const T*> is_before;
      is_before(source, target + (kToImage ? image_size : col_size)) && is_before(target, source + source_size)) {
    copy.assign(source, source + source_size);
    source = copy.data();
  }

  Index col = 0;
  for (Index plane = 0; plane < channels * taps; ++plane) {
    const Index tap = flips ? taps - 1 - plane % taps : plane % taps;
    for (Index output_row = 0; output_row < output_rows; ++output_row) {
      const Index row = down.Place(tap / kernel_w, output_row);
      for (Index output_column = 0; output_column < output_columns; ++output_column, ++col) {
        const Index column = across.Place(tap % kernel_w, output_column);
        const Index pixel = (plane / taps * height + row) * width + column;
        const bool is_inside = row >= 0 && column >= 0;
        if (!kToImage) target[col] = is_inside ? source[pixel] : T{0};
        if (kToImage && is_inside) target[pixel] += source[col];
      }
    }
  }
}

template <typename Typed>
Function Untyped(Typed* function) {
  return reinterpret_cast<Function>(function);
}

template <typename T>
Function OfEveryType(std::string_view stem) {
  if (stem == "had") return Untyped(Had<T>);
  if (stem == "im2col") return Untyped(MoveWindows<T, false>);
  return stem == "col2im" ? Untyped(MoveWindows<T, true>) : nullptr;
}

}  // namespace

Function Addition(std::string_view name) {
  const std::pair<std::string_view, Function> functions[] = {
      {"cblas_xerbla", Untyped(Xerbla)},
      {"cblas_scabs1", Untyped(Abs1<float>)},
      {"cblas_dcabs1", Untyped(Abs1<double>)},
      {"cblas_scsum", Untyped(SumOfRealParts<float>)},
      {"cblas_dzsum", Untyped(SumOfRealParts<double>)},
      {"cblas_icmax", Untyped(Search<float, true>)},
      {"cblas_izmax", Untyped(Search<double, true>)},
      {"cblas_icmin", Untyped(Search<float, false>)},
      {"cblas_izmin", Untyped(Search<double, false>)},
  };
  for (const auto& [known, function] : functions) {
    if (known == name) return function;
  }
  const std::string_view prefix = name.substr(0, std::size("cblas_"));
  name.remove_prefix(prefix.size());
  if (prefix == "cblas_s") return OfEveryType<float>(name);
  if (prefix == "cblas_d") return OfEveryType<double>(name);
  if (prefix == "cblas_c") return OfEveryType<ComplexFloat>(name);
  return prefix == "cblas_z" ? OfEveryType<ComplexDouble>(name) : nullptr;
}

}  // namespace twinblast::netlib
