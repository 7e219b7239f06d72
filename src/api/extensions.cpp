// The functions of clblast/extensions.h.
#include <vector>

#include "api/window.hpp"
#include "routines/map/map.hpp"
#include "routines/rearrange/copy.hpp"

namespace clblast {

template <typename T>
StatusCode Had(size_t n, T alpha, Memory x_buffer, size_t x_offset, size_t x_inc, Memory y_buffer, size_t y_offset,
               size_t y_inc, T beta, Memory z_buffer, size_t z_offset, size_t z_inc, QUEUE_PARAMETERS) {
  return Run<T>("Had", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckSizes({{"n", n}});
    const Vector x = call.Strided(kX, n, x_buffer, x_offset, x_inc);
    const Vector y = call.Strided(kY, n, y_buffer, y_offset, y_inc);
    const Vector z = call.Strided(kZ, n, z_buffer, z_offset, z_inc);
    routines::Had(call.queue(), Scalar::Of(alpha), x, y, Scalar::Of(beta), z);
  });
}
INSTANTIATE_SDCZH(Had);

template <typename T>
StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, Memory a_buffer, size_t a_offset,
                    size_t a_ld, Memory b_buffer, size_t b_offset, size_t b_ld, QUEUE_PARAMETERS) {
  return Run<T>("Omatcopy", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckSizes({{"m", m}, {"n", n}});
    const auto [rows, columns] = IsTransposed(a_transpose) ? std::pair(n, m) : std::pair(m, n);
    const Matrix a = call.Dense(kA, {layout, a_transpose, rows, columns, a_ld}, a_buffer, a_offset);
    const Matrix b = call.Dense(kB, {layout, Transpose::kNo, rows, columns, b_ld}, b_buffer, b_offset);
    routines::Omatcopy(call.queue(), Scalar::Of(alpha), a, b);
  });
}
INSTANTIATE_SDCZH(Omatcopy);

template <typename T>
StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h,
                  size_t dilation_w, Memory im_buffer, size_t im_offset, Memory col_buffer, size_t col_offset,
                  QUEUE_PARAMETERS) {
  return Run<T>("Im2col", QUEUE_ARGUMENTS, [&](Call& call) {
    const SlidingWindow sliding = CheckWindow(kernel_mode, channels, {height, kernel_h, pad_h, stride_h, dilation_h},
                                              {width, kernel_w, pad_w, stride_w, dilation_w});
    const Vector image = CheckImages(call, sliding, im_buffer, im_offset, 1);
    const Matrix patches = CheckColumns(call, kCol, sliding.outputs, sliding.taps, col_buffer, col_offset);
    routines::Im2col(call.queue(), sliding.window, image, patches);
  });
}
INSTANTIATE_SDCZH(Im2col);

template <typename T>
StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h,
                  size_t dilation_w, Memory col_buffer, size_t col_offset, Memory im_buffer, size_t im_offset,
                  QUEUE_PARAMETERS) {
  return Run<T>("Col2im", QUEUE_ARGUMENTS, [&](Call& call) {
    const SlidingWindow sliding = CheckWindow(kernel_mode, channels, {height, kernel_h, pad_h, stride_h, dilation_h},
                                              {width, kernel_w, pad_w, stride_w, dilation_w});
    const Vector image = CheckImages(call, sliding, im_buffer, im_offset, 1);
    const Matrix patches = CheckColumns(call, kCol, sliding.outputs, sliding.taps, col_buffer, col_offset);
    routines::Col2im(call.queue(), sliding.window, patches, image);
  });
}
INSTANTIATE_SDCZH(Col2im);

template <typename T>
StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                    size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h,
                    size_t dilation_w, size_t num_kernels, size_t batch_count, Memory im_buffer, size_t im_offset,
                    Memory kernel_buffer, size_t kernel_offset, Memory result_buffer, size_t result_offset,
                    QUEUE_PARAMETERS) {
  return Run<T>("Convgemm", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckBatchCount(batch_count);
    const SlidingWindow sliding = CheckWindow(kernel_mode, channels, {height, kernel_h, pad_h, stride_h, dilation_h},
                                              {width, kernel_w, pad_w, stride_w, dilation_w});
    CheckSizes({{"num_kernels", num_kernels}});
    const Vector images = CheckImages(call, sliding, im_buffer, im_offset, batch_count);
    const Matrix kernels = CheckColumns(call, kKernel, sliding.taps, num_kernels, kernel_buffer, kernel_offset);
    const Matrix results =
        CheckColumns(call, kResult, sliding.outputs, num_kernels, result_buffer, result_offset, batch_count);
    routines::Convgemm(call.queue(), sliding.window, images, kernels, results, static_cast<Index>(batch_count));
  });
}
INSTANTIATE_SDH(Convgemm);

template <typename T>
StatusCode AxpyBatched(size_t n, const T* alphas, Memory x_buffer, const size_t* x_offsets, size_t x_inc,
                       Memory y_buffer, const size_t* y_offsets, size_t y_inc, size_t batch_count, QUEUE_PARAMETERS) {
  return Run<T>("AxpyBatched", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckBatchCount(batch_count);
    CheckSizes({{"n", n}});
    CheckHostArray("alphas", alphas);
    CheckHostArray("x_offsets", x_offsets);
    CheckHostArray("y_offsets", y_offsets);
    const Vector x = call.Listed(kX, n, x_buffer, x_offsets, x_inc, batch_count);
    const Vector y = call.Listed(kY, n, y_buffer, y_offsets, y_inc, batch_count);
    routines::AxpyBatched(call.queue(), call.element(), alphas, x, y, static_cast<Index>(batch_count));
  });
}
INSTANTIATE_SDCZH(AxpyBatched);

}  // namespace clblast
