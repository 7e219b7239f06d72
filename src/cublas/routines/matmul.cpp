// cublasLtMatmul, with a bias, ReLU, GELU and the scales of FP8.
#include <cstdint>

#include "cublas/arithmetic.hpp"
#include "cublas/descriptors.hpp"
#include "cublas/float8.hpp"
#include "cublas/policy.hpp"
#include "cublas/route.hpp"

namespace twinblast::cublas {
namespace {

// What cuBLASLt asks of a workspace.
constexpr size_t kWorkspaceAlignment = 256;

CLBlastMatrixBatch ViewOf(Call& call, const void* memory, Descriptor descriptor,
                          Operation operation = Operation::kNone) {
  const Layout layout = LayoutOf(call, descriptor);
  const CLBlastMatrix stored =
      call.Matrix(layout.element, memory, layout.is_row_major ? Operation::kTranspose : Operation::kNone, layout.rows,
                  layout.columns, layout.ld);
  return Batch::Strided(call, layout.stride, layout.count).Of(call.After(operation, stored));
}

bool HaveOneShape(const CLBlastMatrixBatch& c, const CLBlastMatrixBatch& d) {
  return c.base.type == d.base.type && c.base.row_major == d.base.row_major && c.base.rows == d.base.rows &&
         c.base.columns == d.base.columns && c.members.count == d.members.count;
}

bool IsZero(const CLBlastScalar& scalar) {
  return !scalar.on_device && Decode(static_cast<Element>(scalar.type), scalar.number) == 0.0;
}

// The algorithm only says which of cuBLASLt's kernels would run.
void Matmul(Call& call, Descriptor product, const void* alpha, const void* a, Descriptor a_layout, const void* b,
            Descriptor b_layout, const void* beta, const void* c, Descriptor c_layout, void* d, Descriptor d_layout,
            const void* /*algorithm*/, void* workspace, size_t workspace_bytes, Stream stream) {
  const ProductDescription description = ProductOf(call, product);
  const CLBlastMatrixBatch left = ViewOf(call, a, a_layout, description.of_a);
  const CLBlastMatrixBatch right = ViewOf(call, b, b_layout, description.of_b);
  const CLBlastMatrixBatch output = ViewOf(call, d, d_layout);
  const bool is_float8 = IsFloat8(static_cast<Element>(left.base.type));
  const Arithmetic arithmetic =
      (is_float8 ? Float8ArithmeticOf : ArithmeticOf)(call, description.compute, left, right, output);
  if (!call.Require(reinterpret_cast<std::uintptr_t>(workspace) % kWorkspaceAlignment == 0)) return;
  Modes modes = {true, false, false, stream, Workspace{workspace, workspace_bytes}};
  call.set_modes(modes);
  if (!call.Takes(faster::Product(left, right, output, arithmetic.may_round))) return;

  const EpilogueDescription terms = EpilogueOf(call, product);
  const CLBlastMatrixBatch addend = ViewOf(call, c != nullptr ? c : d, c_layout);
  if (!call.Require(terms.scalars == arithmetic.scalars && HaveOneShape(addend, output) &&
                    left.members.count == output.members.count && right.members.count == output.members.count)) {
    return;
  }
  RequirePlainProduct(call, product);
  for (Descriptor layout : {a_layout, b_layout, c_layout, d_layout}) RequirePlainLayout(call, layout);
  modes.scalars_on_device = terms.scalars_on_device;
  call.set_modes(modes);

  CLBlastEpilogue epilogue{};
  epilogue.alpha = call.Scalar(terms.scalars, alpha);
  epilogue.beta = call.Scalar(terms.scalars, beta);
  if (is_float8) {
    SetScales(call, terms.scale_a, terms.scale_b, static_cast<Index>(output.base.rows),
              static_cast<Index>(output.base.columns), static_cast<Index>(left.base.columns), epilogue);
    // Beside a float output the bias has another type.
    call.Require(terms.bias == nullptr || output.base.type != CLBlastTypeFloat);
  } else {
    call.Require(!terms.scale_a.is_given() && !terms.scale_b.is_given() && !terms.allows_short_sums);
  }
  if (!call.is_known()) return;
  const bool adds = !IsZero(epilogue.beta);
  const bool is_in_place = c == d && addend.base.ld == output.base.ld && addend.members.stride == output.members.stride;
  call.Require(!adds || (c != nullptr && (c != d || is_in_place)));
  const bool is_plain = !is_float8 && terms.bias == nullptr && terms.activation == CLBlastActivationNone;
  if (is_plain && (!adds || is_in_place)) {
    return call.Run(CLBlastGemmStridedBatched, epilogue.alpha, left, right, epilogue.beta, output);
  }

  // Only Gemm is for complex and integer outputs, and cuBLASLt has no epilogue for a row-major one.
  const auto element = static_cast<Element>(output.base.type);
  call.Require(!IsComplex(element) && !IsInteger(element) && (is_plain || !output.base.row_major));
  if (adds) epilogue.c = addend;
  epilogue.activation = terms.activation;
  if (terms.bias != nullptr) {
    call.Require(terms.bias_element == Element() || terms.bias_element == element);
    epilogue.bias = Batch::Strided(call, terms.bias_stride, static_cast<Index>(output.members.count))
                        .Of(CLBlastVectorOf(output.base.type, terms.bias, output.base.rows));
    epilogue.bias_is_per_row = true;
  }
  call.Run(CLBlastMatmul, left, right, output, &epilogue);
}

}  // namespace

ROUTE_IN(libcublasLt, cublasLtMatmul, Index, Matmul, 15, Element())

}  // namespace twinblast::cublas
