// General matrix products, in S, D, C, Z and H. Part of clblast.h and clblast_cuda.h: see routines.h.

namespace clblast {

/// C = alpha op(A) op(B) + beta C, where op(A) is m x k, op(B) is k x n and C is m x n.
/// If `temp_buffer` is given, it must hold what GemmTempBufferSize asks for. No other scratch memory is then used,
/// except to copy a factor that overlaps C.
template <typename T>
CLBLAST_API StatusCode Gemm(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k,
                            T alpha, CLBLAST_BUFFER a_buffer, size_t a_offset, size_t a_ld, CLBLAST_BUFFER b_buffer,
                            size_t b_offset, size_t b_ld, T beta, CLBLAST_BUFFER c_buffer, size_t c_offset, size_t c_ld,
                            CLBLAST_QUEUE, CLBLAST_BUFFER temp_buffer = {});

/// The bytes of `temp_buffer` that Gemm needs for these arguments, often 0.
template <typename T>
CLBLAST_API StatusCode GemmTempBufferSize(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m,
                                          size_t n, size_t k, size_t a_offset, size_t a_ld, size_t b_offset,
                                          size_t b_ld, size_t c_offset, size_t c_ld, CLBLAST_QUERY_TARGET,
                                          size_t& temp_buffer_size);

/// `batch_count` products of one shape, each with its own scalars and offsets. Those are host arrays, which may be
/// freed on return. `a_ld` and `b_ld` may be below the usual minimum, so that columns overlap. Outputs that
/// overlap each other are refused.
template <typename T>
CLBLAST_API StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                                   size_t k, const T* alphas, CLBLAST_BUFFER a_buffer, const size_t* a_offsets,
                                   size_t a_ld, CLBLAST_BUFFER b_buffer, const size_t* b_offsets, size_t b_ld,
                                   const T* betas, CLBLAST_BUFFER c_buffer, const size_t* c_offsets, size_t c_ld,
                                   size_t batch_count, CLBLAST_QUEUE);

/// `batch_count` products of one shape whose operands lie a stride apart. A stride of 0 repeats A or B.
template <typename T>
CLBLAST_API StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m,
                                          size_t n, size_t k, T alpha, CLBLAST_BUFFER a_buffer, size_t a_offset,
                                          size_t a_ld, size_t a_stride, CLBLAST_BUFFER b_buffer, size_t b_offset,
                                          size_t b_ld, size_t b_stride, T beta, CLBLAST_BUFFER c_buffer,
                                          size_t c_offset, size_t c_ld, size_t c_stride, size_t batch_count,
                                          CLBLAST_QUEUE);

}  // namespace clblast
