// The functions of clblast/gemm.h.
#include "routines/gemm/gemm.hpp"

#include "api/call.hpp"

namespace clblast {

namespace {

constexpr Role kTemp = {"temp", StatusCode::kInvalidValue, StatusCode::kInvalidMemObject,
                        StatusCode::kInsufficientMemoryTemp};

struct Forms {
  DenseForm a;
  DenseForm b;
  DenseForm c;
};

Forms CheckShape(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k, size_t a_ld,
                 size_t b_ld, size_t c_ld) {
  CheckSizes({{"m", m}, {"n", n}, {"k", k}});
  return {{layout, a_transpose, m, k, a_ld}, {layout, b_transpose, k, n, b_ld}, {layout, Transpose::kNo, m, n, c_ld}};
}

// What GemmTempBufferSize answers. It sees neither the scalars nor the buffers, which it takes to be aligned.
Index TempBytes(const DeviceInfo& device, Element element, const Forms& forms, size_t a_offset, size_t b_offset,
                size_t c_offset) {
  const auto view = [&](const Role& role, const DenseForm& form, size_t offset) {
    DenseShape shape = CheckDenseForm(element, role, form);
    CheckedBytes(role, offset, shape.span, SizeOf(element));
    shape.view.offset = static_cast<Index>(offset);
    return shape.view;
  };
  const Scalar one(element, 1);
  return GemmWorkspaceBytes(
      device, {one, view(kA, forms.a, a_offset), view(kB, forms.b, b_offset), one, view(kC, forms.c, c_offset)});
}

}  // namespace

template <typename T>
StatusCode Gemm(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k, T alpha,
                Memory a_buffer, size_t a_offset, size_t a_ld, Memory b_buffer, size_t b_offset, size_t b_ld, T beta,
                Memory c_buffer, size_t c_offset, size_t c_ld, QUEUE_PARAMETERS, Memory temp_buffer) {
  return Run<T>("Gemm", QUEUE_ARGUMENTS, [&](Call& call) {
    const Forms forms = CheckShape(layout, a_transpose, b_transpose, m, n, k, a_ld, b_ld, c_ld);
    const Product product = {Scalar::Of(alpha), call.Dense(kA, forms.a, a_buffer, a_offset),
                             call.Dense(kB, forms.b, b_buffer, b_offset), Scalar::Of(beta),
                             call.Dense(kC, forms.c, c_buffer, c_offset)};
    if (Buffer(temp_buffer).IsNull()) return routines::Gemm(call.queue(), product);
    const Index bytes = TempBytes(call.queue().device(), call.element(), forms, a_offset, b_offset, c_offset);
    routines::Gemm(call.queue(), product, {call.Holding(kTemp, temp_buffer, 0, bytes, 1), bytes});
  });
}
INSTANTIATE_SDCZH(Gemm);

template <typename T>
StatusCode GemmTempBufferSize(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k,
                              size_t a_offset, size_t a_ld, size_t b_offset, size_t b_ld, size_t c_offset, size_t c_ld,
                              QUERY_PARAMETER, size_t& temp_buffer_size) {
  return Guarded("GemmTempBufferSize", [&] {
    const DeviceInfo info = QUERY_DEVICE;
    CheckPrecision(info, ElementOf<T>());
    const Forms forms = CheckShape(layout, a_transpose, b_transpose, m, n, k, a_ld, b_ld, c_ld);
    temp_buffer_size = TempBytes(info, ElementOf<T>(), forms, a_offset, b_offset, c_offset);
  });
}
INSTANTIATE_SDCZH(GemmTempBufferSize);

template <typename T>
StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k,
                       const T* alphas, Memory a_buffer, const size_t* a_offsets, size_t a_ld, Memory b_buffer,
                       const size_t* b_offsets, size_t b_ld, const T* betas, Memory c_buffer, const size_t* c_offsets,
                       size_t c_ld, size_t batch_count, QUEUE_PARAMETERS) {
  return Run<T>("GemmBatched", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckBatchCount(batch_count);
    Forms forms = CheckShape(layout, a_transpose, b_transpose, m, n, k, a_ld, b_ld, c_ld);
    forms.a.lines_may_overlap = forms.b.lines_may_overlap = true;
    CheckHostArray("alphas", alphas);
    CheckHostArray("betas", betas);
    CheckHostArray("a_offsets", a_offsets);
    CheckHostArray("b_offsets", b_offsets);
    CheckHostArray("c_offsets", c_offsets);
    const Matrix a = call.Listed(kA, forms.a, a_buffer, a_offsets, batch_count);
    const Matrix b = call.Listed(kB, forms.b, b_buffer, b_offsets, batch_count);
    const Matrix c = call.Listed(kC, forms.c, c_buffer, c_offsets, batch_count);
    const MemberScalars scalars = {call.element(), alphas, betas};
    const Scalar one(call.element(), 1);
    routines::Gemm(call.queue(), {one, a, b, one, c, static_cast<Index>(batch_count), MathMode::kExact, &scalars});
  });
}
INSTANTIATE_SDCZH(GemmBatched);

template <typename T>
StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k,
                              T alpha, Memory a_buffer, size_t a_offset, size_t a_ld, size_t a_stride, Memory b_buffer,
                              size_t b_offset, size_t b_ld, size_t b_stride, T beta, Memory c_buffer, size_t c_offset,
                              size_t c_ld, size_t c_stride, size_t batch_count, QUEUE_PARAMETERS) {
  return Run<T>("GemmStridedBatched", QUEUE_ARGUMENTS, [&](Call& call) {
    CheckBatchCount(batch_count);
    const Forms forms = CheckShape(layout, a_transpose, b_transpose, m, n, k, a_ld, b_ld, c_ld);
    CheckSizes({{"c_stride", c_stride}});
    routines::Gemm(call.queue(), {Scalar::Of(alpha), call.Dense(kA, forms.a, a_buffer, a_offset, a_stride, batch_count),
                                  call.Dense(kB, forms.b, b_buffer, b_offset, b_stride, batch_count), Scalar::Of(beta),
                                  call.Dense(kC, forms.c, c_buffer, c_offset, c_stride, batch_count),
                                  static_cast<Index>(batch_count)});
  });
}
INSTANTIATE_SDCZH(GemmStridedBatched);

}  // namespace clblast
