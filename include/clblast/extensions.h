// Routines that the BLAS lacks, in S, D, C, Z and H unless they name their types. Part of clblast.h and clblast_cuda.h:
// see routines.h.

namespace clblast {

/// z[i] = alpha x[i] y[i] + beta z[i]. z may be the same vector as x or y.
template <typename T>
CLBLAST_API StatusCode Had(size_t n, T alpha, CLBLAST_BUFFER x_buffer, size_t x_offset, size_t x_inc,
                           CLBLAST_BUFFER y_buffer, size_t y_offset, size_t y_inc, T beta, CLBLAST_BUFFER z_buffer,
                           size_t z_offset, size_t z_inc, CLBLAST_QUEUE);

/// B = alpha op(A), where A is m x n.
template <typename T>
CLBLAST_API StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha,
                                CLBLAST_BUFFER a_buffer, size_t a_offset, size_t a_ld, CLBLAST_BUFFER b_buffer,
                                size_t b_offset, size_t b_ld, CLBLAST_QUEUE);

/// Copies every position of a window that slides over the image [channel][row][column] to col, which is
/// [channel][kernel row][kernel column][output row][output column]. Padding counts as zeros. An output side is (side +
/// 2 pad - dilation (kernel - 1) - 1) / stride + 1, or 1 where the window does not fit. kConvolution flips the window.
template <typename T>
CLBLAST_API StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                              size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                              size_t dilation_h, size_t dilation_w, CLBLAST_BUFFER im_buffer, size_t im_offset,
                              CLBLAST_BUFFER col_buffer, size_t col_offset, CLBLAST_QUEUE);

/// Adds each element of col to the pixel that Im2col would take it from.
template <typename T>
CLBLAST_API StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                              size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                              size_t dilation_h, size_t dilation_w, CLBLAST_BUFFER col_buffer, size_t col_offset,
                              CLBLAST_BUFFER im_buffer, size_t im_offset, CLBLAST_QUEUE);

/// Convolves the images [batch][channel][row][column] with the kernels [kernel][channel][row][column], and overwrites
/// the result [batch][kernel][output row][output column]. The window is as for Im2col. In S, D and H.
template <typename T>
CLBLAST_API StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                                size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                                size_t dilation_h, size_t dilation_w, size_t num_kernels, size_t batch_count,
                                CLBLAST_BUFFER im_buffer, size_t im_offset, CLBLAST_BUFFER kernel_buffer,
                                size_t kernel_offset, CLBLAST_BUFFER result_buffer, size_t result_offset,
                                CLBLAST_QUEUE);

/// `batch_count` times y = alpha x + y, each with its own alpha and offsets. Those are host arrays, which may be freed
/// on return. Outputs that overlap each other are refused.
template <typename T>
CLBLAST_API StatusCode AxpyBatched(size_t n, const T* alphas, CLBLAST_BUFFER x_buffer, const size_t* x_offsets,
                                   size_t x_inc, CLBLAST_BUFFER y_buffer, const size_t* y_offsets, size_t y_inc,
                                   size_t batch_count, CLBLAST_QUEUE);

}  // namespace clblast
