#include "api/handle/factors.hpp"

#include "api/handle/epilogue.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

using clblast::detail::FactorOf;

// It is checked as the matrix of bytes that it is.
Matrix QuantizedInput(const Request& request, CLBlastMatrixBatch factor, const Role& role, bool is_a) {
  CLBlastMatrix& bytes = factor.base;
  const auto& format = RowOf(TypeOf(bytes));
  if (bytes.row_major != is_a) {
    Fail(role.bad_buffer, "%s holds %s, whose blocks must run along k: transpose it", role.name, format.name);
  }
  size_t& k = is_a ? bytes.columns : bytes.rows;
  if (k % format.block != 0) {
    Fail(StatusCode::kInvalidDimension, "%s holds %s, so k must be a multiple of %d; it is %zu", role.name, format.name,
         format.block, k);
  }
  CheckedBytes(role, 0, k, 1);
  const auto weights = static_cast<Index>(std::exchange(k, (Extent(k / format.block) * format.block_bytes).count()));
  bytes.type = CLBlastTypeInt8;
  Matrix view = request.As(Element::kInt8).Input(bytes, role, kWhole, factor.members);
  view.element = format.element;
  (is_a ? view.columns : view.rows) = weights;
  return view;
}

}  // namespace

CLBlastType ServedType(const CLBlastMatrix& a, const CLBlastMatrix& b) {
  return IsEncoded(TypeOf(a)) || FactorOf(TypeOf(a), TypeOf(b)) == Element::kFloat ? CLBlastTypeFloat : a.type;
}

Matrix FactorInput(const Request& request, const CLBlastMatrixBatch& factor, const CLBlastMatrix& other,
                   const Role& role, bool is_a) {
  const Element element = TypeOf(factor.base);
  if (!IsEncoded(element) && !IsEncoded(TypeOf(other))) return request.Input(factor.base, role, kWhole, factor.members);
  CheckElement(role.name, element, ~clblast::detail::SetOf("T"));
  if (!is_a && FactorOf(TypeOf(other), element) == Element()) {
    Fail(StatusCode::kNotImplemented, "a holds %s and b holds %s, for which the routine does not exist",
         NameOf(TypeOf(other)), NameOf(element));
  }
  return IsQuantized(element) ? QuantizedInput(request, factor, role, is_a)
                              : request.As(element).Input(factor.base, role, kWhole, factor.members);
}

BlockScales BlockScalesOf(const Request& request, const CLBlastMatrixBatch& given, const Matrix& factor, bool is_a,
                          const CLBlastMembers& members) {
  if (TypeOf(given.base) == Element()) return {};
  const Role role = Named(is_a ? "scale_a" : "scale_b", kA);
  if (!IsFloat8(factor.element)) Refuse(role, "it is a matrix, which only the scales of FP8 may be");
  const CLBlastMatrixBatch batch = Broadcast(given, members);
  CheckBatches({{batch.members, role}, {members, kD}});
  const Matrix input = request.As(Element::kFloat).Input(batch.base, role, kWhole, batch.members);
  const Matrix scales = is_a ? input : Transposed(input);
  const Matrix lines = is_a ? factor : Transposed(factor);
  const Index blocks = CeilDiv(lines.rows, BlockScales::kSide);
  const Index depth = CeilDiv(lines.columns, BlockScales::kSide);
  if (scales.columns != depth || (scales.rows != lines.rows && scales.rows != blocks)) {
    Fail(StatusCode::kInvalidDimension, "%s is %jd x %jd; it must have %jd along k, and %jd or %jd across", role.name,
         input.rows, input.columns, depth, lines.rows, blocks);
  }
  return IsEmpty(scales) ? BlockScales() : BlockScales{scales, scales.rows == lines.rows};
}

}  // namespace twinblast::TWINBLAST_BACKEND
