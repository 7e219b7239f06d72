#include "api/handle/request.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "api/level2_operands.hpp"
#include "clblast/factor.h"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

using clblast::Layout;
using clblast::detail::Magnitude;

constexpr const char* kOnlyInputsConjugate = "it is conjugated, which only an input matrix may be";

std::string Describe(const NamedShape& shape) {
  const std::string rows = std::to_string(shape.rows);
  return shape.name +
         (shape.is_vector ? " has " + rows + " elements" : " is " + rows + " x " + std::to_string(shape.columns));
}

template <typename Operand>
void CheckFault(const Operand& operand, const Role& role) {
  if (operand.fault != nullptr) Refuse(role, operand.fault);
}

template <typename Operand>
void CheckOperand(const Operand& operand, const Role& role, Element element) {
  CheckFault(operand, role);
  if (TypeOf(operand) == element) return;
  CheckElement(role.name, TypeOf(operand), clblast::detail::kStored);
  Fail(role.bad_buffer, "%s holds %s; it must hold %s", role.name, NameOf(TypeOf(operand)), NameOf(element));
}

// The operand as CLBlast's interface would pass it. `reach` elements of it lie below its first, which for a pointer is
// before the memory that was named.
template <typename Operand>
Place PlaceOf(const Operand& operand, size_t step, size_t reach) {
  if (!kMemoryIsAddress || operand.memory == nullptr)
    return {MemoryOf(operand.memory), static_cast<size_t>(operand.offset), step};
  const auto lowest =
      reinterpret_cast<std::uintptr_t>(operand.memory) + (operand.offset - reach) * SizeOf(TypeOf(operand));
  return {MemoryOf(reinterpret_cast<const void*>(lowest)), reach, step};
}

const size_t* HostOffsets(const CLBlastMembers& members) { return static_cast<const size_t*>(members.positions); }

// Checks an operand whose members are at pointers, and span `span` elements each.
template <typename Operand>
void CheckAtPointers(const Operand& operand, const Role& role, const CLBlastMembers& members, Extent span) {
  if (!kMemoryIsAddress) Refuse(role, "its members are at pointers, which OpenCL does not have");
  if (operand.memory != nullptr || operand.offset != 0)
    Refuse(role, "its members are at pointers, so its own must be null");
  CheckedBytes(role, 0, span + Extent(members.outer_count - 1) * members.outer_stride, SizeOf(TypeOf(operand)));
}

// Checks the last member of a batch too, by check(place).
template <typename Check>
auto CheckMembers(const CLBlastMembers& members, const Role& role, const Place& first, const Check& check) {
  const bool is_strided = members.batching == CLBlastBatchingStride;
  Extent last = is_strided ? Extent(members.count - 1) * members.stride : 0;
  if (members.batching == CLBlastBatchingHostOffsets) {
    if (HostOffsets(members) == nullptr) Refuse(role, "its offsets are null");
    last = *std::max_element(HostOffsets(members), HostOffsets(members) + members.count);
  }
  last = last + Extent(members.outer_count - 1) * members.outer_stride;
  if (last.count() != 0) check(Place{first.memory, (last + first.offset).count(), first.step});
  return check(first);
}

void CheckMembersApart(const CLBlastMembers& members, const Role& role) {
  const bool repeats = members.batching == CLBlastBatchingStride && members.count > 1 && members.stride == 0;
  if (repeats || (members.outer_count > 1 && members.outer_stride == 0))
    Refuse(role, "its stride is 0, so its members would overlap");
}

void CheckAccepted(const CLBlastMatrix& operand, const Role& role, unsigned accepts) {
  const auto refuse_unless = [&](Accepts flag, bool has, const char* reason) {
    if (has && (accepts & flag) == 0) Refuse(role, reason);
  };
  const bool is_band = operand.storage == CLBlastStorageBand;
  const bool one_sided = is_band ? operand.below == 0 || operand.above == 0 : operand.triangle != 0;
  const bool is_packed = operand.storage == CLBlastStoragePacked;
  if (operand.storage != CLBlastStorageDense && !is_band && !is_packed)
    Refuse(role, "its storage is neither dense, band nor packed");
  if (operand.triangle != 0 && operand.triangle != CLBlastTriangleLower && operand.triangle != CLBlastTriangleUpper)
    Refuse(role, "its triangle is neither kUpper nor kLower");
  if (is_band ? operand.triangle != 0 : operand.below != 0 || operand.above != 0)
    Refuse(role, "band storage has `below` and `above`, and the others have `triangle`");
  if (is_packed && !one_sided) Refuse(role, "it is packed, and is no triangle");
  refuse_unless(kBanded, is_band, "the routine takes no band storage there");
  refuse_unless(kPacked, is_packed, "the routine takes no packed storage there");
  refuse_unless(kTriangle, one_sided && !is_band, "it is a triangle, and must be a whole matrix");
  refuse_unless(kWhole, !one_sided, "it must be a triangle: see Lower and Upper");
  refuse_unless(kUnit, operand.unit_diagonal, "the routine takes no unit diagonal there");
  if (((accepts & kWhole) == 0 || is_packed) && operand.rows != operand.columns) {
    Fail(StatusCode::kInvalidDimension, "%s; a triangle must be square", Describe({operand, role}).c_str());
  }
}

}  // namespace

void Refuse(const Role& role, const char* reason) { Fail(role.bad_buffer, "%s cannot be used: %s", role.name, reason); }

void CheckElement(const char* name, Element element, clblast::detail::ElementSet elements) {
  if (IsIn(element, elements)) return;
  if (!IsElement(element))
    Fail(StatusCode::kInvalidValue, "%s has the type %d, which is unknown", name, static_cast<int>(element));
  Fail(StatusCode::kNotImplemented, "%s holds %s, for which the routine does not exist", name, NameOf(element));
}

ComplexDouble CheckedNumber(const CLBlastScalar& operand, const char* name, Element element) {
  CheckFault(operand, ScalarRole(name));
  CheckElement(name, TypeOf(operand), clblast::detail::kStored);
  const ComplexDouble number = Decode(TypeOf(operand), operand.number);
  return TypeOf(operand) == element ? number : CheckedNumber(number, name, element);
}

ComplexDouble CheckedNumber(ComplexDouble number, const char* name, Element element) {
  if (!IsComplex(element) && number.imag() != 0) {
    Fail(StatusCode::kInvalidValue, "%s has the imaginary part %g; it must be real", name, number.imag());
  }
  const ComplexDouble rounded = Rounded(element, number);
  if (IsInteger(element) && rounded != number) {
    Fail(StatusCode::kInvalidValue, "%s is %.17g; it must be an integer that %s holds", name, number.real(),
         NameOf(element));
  }
  const bool overflows = (std::isinf(rounded.real()) && std::isfinite(number.real())) ||
                         (std::isinf(rounded.imag()) && std::isfinite(number.imag()));
  if (overflows || (rounded == 0.0 && number != 0.0)) {
    Fail(StatusCode::kInvalidValue, "%s has the magnitude %g, which is too %s for %s", name, std::abs(number),
         overflows ? "large" : "small", NameOf(RealElement(element)));
  }
  return rounded;
}

// NOLINTNEXTLINE(misc-no-recursion): the array of positions is no batch
Spacing Request::SpacingOf(const CLBlastMembers& members, const Role& role) const {
  Spacing spacing;
  const auto count = static_cast<Index>(members.count);
  if (members.outer_count > 1) {
    spacing.inner = count;
    spacing.outer_stride = static_cast<Index>(members.outer_stride);
  }
  if (members.batching == CLBlastBatchingStride) {
    spacing.stride = count > 1 ? static_cast<Index>(members.stride) : 0;
    if (count == 1) return {spacing.outer_stride};
    return spacing.outer_stride == count * spacing.stride ? Spacing{spacing.stride} : spacing;
  }
  if (members.batching == CLBlastBatchingHostOffsets) {
    std::vector<Index> offsets(CountOf(members));
    for (size_t outer = 0; outer < members.outer_count; ++outer) {
      std::transform(
          HostOffsets(members), HostOffsets(members) + count, &offsets[outer * count],
          [start = outer * members.outer_stride](size_t offset) { return static_cast<Index>(start + offset); });
    }
    return {0, &positions_.emplace_front(HostPositions(element_, std::move(offsets)))};
  }
  const Vector array = As(Element::kInt64)
                           .Input(CLBlastVector{CLBlastTypeInt64, false, false, members.positions,
                                                members.positions_offset, members.count, 1, nullptr},
                                  Named("positions", role));
  spacing.positions = &positions_.emplace_front(
      Positions{{}, array.buffer, array.offset, members.batching == CLBlastBatchingPointers, members.aligned});
  return spacing;
}

// NOLINTNEXTLINE(misc-no-recursion)
Vector Request::Input(const CLBlastVector& operand, const Role& role, const CLBlastMembers& members) const {
  CheckOperand(operand, role, element_);
  const Call call(queue_, element_);
  if (operand.conjugated) Refuse(role, kOnlyInputsConjugate);
  if (operand.size == 0 || CountOf(members) == 0) return {element_, {}};
  // A broadcast vector needs one element of memory, but its size must still be an Index.
  const bool is_broadcast = operand.increment == 0;
  const Extent reach = operand.increment < 0 ? Extent(operand.size - 1) * Magnitude(operand.increment) : 0;
  CheckedBytes(role, 0, is_broadcast ? operand.size : reach, SizeOf(element_));
  if (is_broadcast && !operand.may_repeat) Fail(role.bad_step, "%s_inc is 0, and may_repeat is not set", role.name);
  Vector view = {element_, {}, 0, 0, is_broadcast ? 1 : operand.increment};
  if (members.batching == CLBlastBatchingPointers) {
    CheckAtPointers(operand, role, members, Extent(operand.size) * Magnitude(operand.increment));
  } else {
    view = CheckMembers(members, role, PlaceOf(operand, view.step, reach.count()), [&](const Place& place) {
      return call.Strided(role, is_broadcast ? 1 : operand.size, place.memory, place.offset, place.step);
    });
  }
  view.size = static_cast<Index>(operand.size);
  view.spacing = SpacingOf(members, role);
  if (is_broadcast && view.size > 1) view.step = 0;
  return view;
}

Vector Request::Output(const CLBlastVector& operand, const Role& role, const CLBlastMembers& members) const {
  const Vector view = Input(operand, role, members);
  if (view.size == 0) return view;
  if (operand.increment == 0) Fail(role.bad_step, "%s_inc is 0, which only an input's may be", role.name);
  CheckMembersApart(members, role);
  return view;
}

Vector Request::Single(const CLBlastVector& operand, const char* name) const {
  const Vector view = Input(operand, ScalarRole(name));
  if (view.size != 1) Fail(StatusCode::kInvalidDimension, "%s has %jd elements; it must have 1", name, view.size);
  return view;
}

Matrix Request::Input(const CLBlastMatrix& operand, const Role& role, unsigned accepts,
                      const CLBlastMembers& members) const {
  CheckOperand(operand, role, element_);
  const Call call(queue_, element_);
  CheckAccepted(operand, role, accepts);
  Matrix view = DenseMatrix(element_, {}, static_cast<Index>(operand.rows), static_cast<Index>(operand.columns), 0);
  if (operand.rows == 0 || operand.columns == 0 || CountOf(members) == 0) return view;

  const Layout layout = operand.row_major ? Layout::kRowMajor : Layout::kColMajor;
  const bool is_dense = operand.storage == CLBlastStorageDense;
  const bool is_broadcast = is_dense && operand.ld == 0;
  if (is_broadcast && !operand.may_repeat) Fail(role.bad_step, "%s_ld is 0, and may_repeat is not set", role.name);
  if (is_broadcast) CheckedBytes(role, 0, Extent(operand.rows) * operand.columns, SizeOf(element_));
  const DenseForm form = {layout, clblast::Transpose::kNo, operand.rows, operand.columns, operand.ld, is_broadcast};
  const auto check = [&](const Place& place) {
    if (is_dense) return call.Dense(role, form, place.memory, place.offset);
    if (operand.storage == CLBlastStorageBand)
      return Band(call, layout, operand.rows, operand.columns, operand.below, operand.above, place);
    return PackedTriangle(call, layout, static_cast<clblast::Triangle>(operand.triangle), operand.rows, place);
  };
  if (members.batching == CLBlastBatchingPointers) {
    if (!is_dense) Refuse(role, "its members are at pointers, so they must be in dense storage");
    const DenseShape shape = CheckDenseForm(element_, role, form);
    CheckAtPointers(operand, role, members, shape.span);
    view = shape.view;
  } else {
    view = CheckMembers(members, role, PlaceOf(operand, operand.ld, 0), check);
  }
  view.spacing = SpacingOf(members, role);
  if (is_dense && operand.triangle == CLBlastTriangleLower) view.above = 0;
  if (is_dense && operand.triangle == CLBlastTriangleUpper) view.below = 0;
  if (operand.unit_diagonal) view.structure = Structure::kUnitDiagonal;
  if (operand.conjugated) view = Conjugated(view);
  return view;
}

Matrix Request::Output(const CLBlastMatrix& operand, const Role& role, unsigned accepts,
                       const CLBlastMembers& members) const {
  const Matrix view = Input(operand, role, accepts, members);
  if (operand.conjugated) Refuse(role, kOnlyInputsConjugate);
  if (view.rows == 0 || view.columns == 0 || CountOf(members) == 0) return view;
  if (operand.storage == CLBlastStorageDense && operand.ld == 0)
    Fail(role.bad_step, "%s_ld is 0, which only an input's may be", role.name);
  CheckMembersApart(members, role);
  return view;
}

Scalar Request::Factor(const CLBlastScalar& operand, const char* name) const {
  return FactorFor(element_, operand, name);
}

Scalar Request::RealFactor(const CLBlastScalar& operand, const char* name) const {
  return FactorFor(RealElement(element_), operand, name);
}

Scalar Request::FactorFor(Element data, const CLBlastScalar& operand, const char* name) const {
  if (!operand.on_device) return {element_, CheckedNumber(operand, name, ValueElement(data))};
  const Element stored = CanScale(TypeOf(operand), data) ? TypeOf(operand) : data;
  const Vector place =
      As(stored).Single({operand.type, false, false, operand.memory, operand.offset, 1, 1, operand.fault}, name);
  Scalar scalar = Scalar::OnDevice(element_, stored, place.buffer, place.offset);
  if (operand.conjugated) scalar = scalar.Conjugate();
  return operand.negated ? scalar.Negated() : scalar;
}

NamedShape::NamedShape(const CLBlastVector& operand, const Role& role)
    : name(role.name), rows(operand.size), columns(1), is_vector(true) {
  CheckFault(operand, role);
}

NamedShape::NamedShape(const CLBlastMatrix& operand, const Role& role)
    : name(role.name), rows(operand.rows), columns(operand.columns), is_vector(false) {
  CheckFault(operand, role);
}

void CheckShapes(bool agree, const NamedShape& first, const NamedShape& second) {
  if (agree) return;
  Fail(StatusCode::kInvalidDimension, "the shapes do not agree: %s and %s", Describe(first).c_str(),
       Describe(second).c_str());
}

void CheckSameShape(const NamedShape& first, const NamedShape& second) {
  CheckShapes(first.rows == second.rows && first.columns == second.columns, first, second);
}

Index CheckBatches(std::initializer_list<NamedMembers> batches) {
  const NamedMembers& output = *std::prev(batches.end());
  for (const auto& [members, role] : batches) {
    if (members.batching != CLBlastBatchingStride && members.batching != CLBlastBatchingHostOffsets &&
        !LieOnDevice(members))
      Refuse(role, "its kind of batch is unknown");
    if (!members.nested && members.outer_stride != 0) Refuse(role, "it has an outer stride, and is not nested");
    if (CountOf(members) == CountOf(output.members)) continue;
    Fail(StatusCode::kInvalidBatchCount, "the batches do not agree: %s has %zu members and %s has %zu", role.name,
         CountOf(members), output.role.name, CountOf(output.members));
  }
  CheckedBytes(output.role, 0, CountOf(output.members), 1);
  return static_cast<Index>(CountOf(output.members));
}

}  // namespace twinblast::TWINBLAST_BACKEND
