#include "api/handle/request.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "api/level2_operands.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

using clblast::Layout;
using clblast::detail::Storage;

std::string Describe(const NamedOperand& named) {
  const Operand& operand = named.operand;
  const std::string rows = std::to_string(operand.rows);
  return named.role.name + (operand.storage == Storage::kVector
                                ? " has " + rows + " elements"
                                : " is " + rows + " x " + std::to_string(operand.columns));
}

[[noreturn]] void Refuse(const NamedOperand& named, const char* reason) {
  Fail(named.role.bad_buffer, "%s cannot be used: %s", named.role.name, reason);
}

bool IsEmpty(const Operand& operand) { return operand.rows == 0 || operand.columns == 0 || operand.count == 0; }

// The operand as CLBlast's interface would pass it. `reach` elements of it lie below its first, which for a pointer is
// before the memory that was named.
Place PlaceOf(const Operand& operand, Extent reach) {
  const auto step = static_cast<size_t>(operand.step);
  if (!kMemoryIsAddress || operand.memory == 0)
    return {MemoryOf(operand.memory), static_cast<size_t>(operand.offset), step};
  return {MemoryOf(operand.memory + (operand.offset - reach.count()) * SizeOf(ElementOf(operand))), reach.count(),
          step};
}

// Checks the last member of a batch too, by check(place).
template <typename Check>
auto CheckMembers(const NamedOperand& named, const Place& first, const Check& check) {
  const Operand& operand = named.operand;
  Extent last = Extent(operand.count - 1) * operand.stride;
  if (operand.batching == Batching::kHostOffsets) {
    const auto* offsets = static_cast<const size_t*>(operand.host);
    if (offsets == nullptr) Refuse(named, "its offsets are null");
    last = *std::max_element(offsets, offsets + operand.count);
  }
  if (last.count() != 0) check(Place{first.memory, (last + first.offset).count(), first.step});
  auto view = check(first);
  view.stride = operand.count == 1 ? 0 : static_cast<Index>(operand.stride);
  return view;
}

// `number`, rounded to `element`. Rounding may lose digits of a floating-point number, and nothing else.
ComplexDouble CheckedNumber(const char* name, ComplexDouble number, Element element) {
  if (!IsComplex(element) && number.imag() != 0) {
    Fail(StatusCode::kInvalidValue, "%s has the imaginary part %g; it must be real", name, number.imag());
  }
  ComplexDouble stored;
  Encode(element, number, &stored);
  const ComplexDouble rounded = Decode(element, &stored);
  if (rounded == number) return number;
  if (element == Element::kInt32) {
    Fail(StatusCode::kInvalidValue, "%s is %.17g; it must be an integer that int32 holds", name, number.real());
  }
  const bool overflows = (std::isinf(rounded.real()) && std::isfinite(number.real())) ||
                         (std::isinf(rounded.imag()) && std::isfinite(number.imag()));
  if (overflows || rounded == 0.0) {
    Fail(StatusCode::kInvalidValue, "%s has the magnitude %g, which is too %s for float", name, std::abs(number),
         overflows ? "large" : "small");
  }
  return rounded;
}

void CheckAccepted(const NamedOperand& named, unsigned accepts) {
  const Operand& operand = named.operand;
  const auto refuse_unless = [&](Accepts flag, bool has, const char* reason) {
    if (has && (accepts & flag) == 0) Refuse(named, reason);
  };
  const bool one_sided = operand.below == 0 || operand.above == 0;
  refuse_unless(kBanded, operand.storage == Storage::kBand, "the routine takes no band storage there");
  refuse_unless(kPacked, operand.storage == Storage::kPacked, "the routine takes no packed storage there");
  refuse_unless(kTriangle, one_sided && operand.storage != Storage::kBand,
                "it is a triangle, and must be a whole matrix");
  refuse_unless(kWhole, !one_sided, "it must be a triangle: see Lower and Upper");
  refuse_unless(kUnit, operand.unit_diagonal, "the routine takes no unit diagonal there");
  refuse_unless(kConjugate, operand.conjugated, "it is conjugated, which only an input matrix may be");
  if ((accepts & kTriangle) != 0 && operand.rows != operand.columns) {
    Fail(StatusCode::kInvalidDimension, "%s; a triangle must be square", Describe(named).c_str());
  }
}

}  // namespace

Element ElementOf(const Operand& operand) {
  namespace detail = clblast::detail;
  switch (operand.type) {
    case detail::kDouble: return Element::kDouble;
    case detail::kComplexFloat: return Element::kComplexFloat;
    case detail::kComplexDouble: return Element::kComplexDouble;
    case detail::kHalf: return Element::kHalf;
    case detail::kBFloat16: return Element::kBFloat;
    case detail::kInt8: return Element::kInt8;
    case detail::kInt32: return Element::kInt32;
    case detail::kInt64: return Element::kInt64;
    default: return Element::kFloat;
  }
}

NamedOperand Request::At(size_t position, const Role& role) const {
  const NamedOperand named = {*operands[position], role};
  if (named.operand.fault != nullptr) Refuse(named, named.operand.fault);
  return named;
}

bool Request::IsLeftAt(size_t position) const {
  return IsLeft(static_cast<clblast::Side>(operands[position]->value.real()));
}

Scalar Request::FactorAt(size_t position, const char* name, Element element) const {
  const Operand& operand = *operands[position];
  if (operand.storage == Storage::kHost) {
    const Element given = ElementOf(At(position, ScalarRole(name)).operand);
    return {element, CheckedNumber(name, Decode(given, operand.number), ValueElement(element))};
  }
  const Vector place = ResultAt(position, name);
  const Scalar scalar = Scalar::OnDevice(element, place.element, place.buffer, place.offset);
  return operand.negated ? scalar.Negated() : scalar;
}

Vector Request::VectorOf(const NamedOperand& named) const {
  const Operand& operand = named.operand;
  const Call call(queue, ElementOf(operand));
  if (operand.conjugated) Refuse(named, "it is conjugated, which only an input matrix may be");
  if (IsEmpty(operand)) return {call.element(), {}};
  const Extent reach = operand.step < 0 ? Extent(operand.rows - 1) * (0 - static_cast<size_t>(operand.step)) : 0;
  CheckedBytes(named.role, 0, reach, SizeOf(call.element()));
  return CheckMembers(named, PlaceOf(operand, reach), [&](const Place& place) {
    return call.Strided(named.role, operand.rows, place.memory, place.offset, place.step);
  });
}

Matrix Request::MatrixOf(const NamedOperand& named, unsigned accepts) const {
  const Operand& operand = named.operand;
  const Call call(queue, ElementOf(operand));
  CheckAccepted(named, accepts);
  const Layout layout = operand.row_major ? Layout::kRowMajor : Layout::kColMajor;
  const DenseForm form = {layout, clblast::Transpose::kNo, operand.rows, operand.columns,
                          static_cast<size_t>(operand.step)};
  Matrix view =
      DenseMatrix(call.element(), {}, static_cast<Index>(operand.rows), static_cast<Index>(operand.columns), 0);
  if (IsEmpty(operand)) return view;

  const auto check = [&](const Place& place) {
    if (operand.storage == Storage::kBand)
      return Band(call, layout, operand.rows, operand.columns, operand.below, operand.above, place);
    if (operand.storage == Storage::kPacked) {
      return PackedTriangle(call, layout, operand.above == 0 ? clblast::Triangle::kLower : clblast::Triangle::kUpper,
                            operand.rows, place);
    }
    return call.Dense(named.role, form, place.memory, place.offset);
  };
  if (operand.batching == Batching::kPointers) {
    if (operand.memory != 0 || operand.offset != 0)
      Refuse(named, "its members are at pointers, so its own must be null");
    const DenseShape shape = CheckDenseForm(call.element(), named.role, form);
    CheckedBytes(named.role, 0, shape.span, SizeOf(call.element()));
    view = shape.view;
  } else {
    view = CheckMembers(named, PlaceOf(operand, 0), check);
  }
  if (operand.storage == Storage::kDense && operand.above == 0) view.above = 0;
  if (operand.storage == Storage::kDense && operand.below == 0) view.below = 0;
  if (operand.unit_diagonal) view.structure = Structure::kUnitDiagonal;
  view.conjugate = operand.conjugated;
  return view;
}

void CheckShapes(bool agree, const NamedOperand& first, const NamedOperand& second) {
  if (agree) return;
  Fail(StatusCode::kInvalidDimension, "the shapes do not agree: %s and %s", Describe(first).c_str(),
       Describe(second).c_str());
}

void CheckSameShape(const NamedOperand& first, const NamedOperand& second) {
  CheckShapes(first.operand.rows == second.operand.rows && first.operand.columns == second.operand.columns, first,
              second);
}

Index CheckBatches(std::initializer_list<NamedOperand> batches, std::initializer_list<Batching> kinds) {
  const NamedOperand& output = *std::prev(batches.end());
  const Operand& model = output.operand;
  if (std::count(kinds.begin(), kinds.end(), model.batching) == 0)
    Refuse(output, "the routine takes no batch of this kind");
  for (const NamedOperand& batch : batches) {
    if (batch.operand.batching != model.batching) Refuse(batch, "it is another kind of batch than the output");
    if (batch.operand.count == model.count) continue;
    Fail(StatusCode::kInvalidBatchCount, "the batches do not agree: %s has %zu members and %s has %zu", batch.role.name,
         batch.operand.count, output.role.name, model.count);
  }
  if (model.batching == Batching::kStride && model.count > 1 && model.stride == 0 && !IsEmpty(model)) {
    Refuse(output, "its stride is 0, so its members would overlap");
  }
  return static_cast<Index>(model.count);
}

void Serve(const Request& request) {
  if (request.operation < Operation::kSwap) return ServeTransfer(request);
  if (request.operation < Operation::kGemv) return ServeLevel1(request);
  if (request.operation < Operation::kGemm) return ServeLevel2(request);
  if (request.operation < Operation::kOmatcopy) return ServeLevel3(request);
  ServeExtension(request);
}

}  // namespace twinblast::TWINBLAST_BACKEND
