// One call of the handle API: checks the public operands, and turns them into the routines' views.
//
// A view that comes out may be empty. Its buffer is null then, and also where its members are at pointers.
#pragma once

#include <forward_list>
#include <functional>

#include "api/call.hpp"
#include "api/common/handle.hpp"
#include "clblast/math_mode.h"

namespace twinblast::TWINBLAST_BACKEND {

using clblast::detail::kOneMember;
using clblast::detail::TypeOf;

// What a routine accepts of a matrix: any of these, joined by |.
enum Accepts : unsigned {
  kWhole = 1,     // A dense or band matrix, with all that it stores.
  kTriangle = 2,  // A triangle, which must be square unless whole matrices are accepted too.
  kBanded = 4,    // Band storage.
  kPacked = 8,    // Packed storage.
  kUnit = 16,     // A unit diagonal.
};

class Request {
 public:
  // The views' positions are kept in `positions`.
  Request(Queue& queue, std::forward_list<Positions>& positions, Element element, clblast::MathMode math)
      : queue_(queue), positions_(positions), element_(element), math_(math) {}

  Queue& queue() const { return queue_; }
  // The type that operands must have.
  Element element() const { return element_; }
  // The handle's mode, where it applies to a product of these types.
  clblast::MathMode MathFor(Element a, Element b) const {
    const bool applies = a == Element::kFloat || (a == Element::kComplexFloat && math_ != clblast::MathMode::kTf32);
    return applies && a == b ? math_ : clblast::MathMode::kExact;
  }
  // For the operands of another type.
  Request As(Element element) const { return {queue_, positions_, element, math_}; }

  // Only an input may be broadcast, and only an input matrix conjugated.
  Vector Input(const CLBlastVector& operand, const Role& role, const CLBlastMembers& members = kOneMember) const;
  Vector Output(const CLBlastVector& operand, const Role& role, const CLBlastMembers& members = kOneMember) const;
  Matrix Input(const CLBlastMatrix& operand, const Role& role, unsigned accepts = kWhole,
               const CLBlastMembers& members = kOneMember) const;
  Matrix Output(const CLBlastMatrix& operand, const Role& role, unsigned accepts = kWhole,
                const CLBlastMembers& members = kOneMember) const;
  // One element.
  Vector Single(const CLBlastVector& operand, const char* name) const;

  Scalar Factor(const CLBlastScalar& operand, const char* name) const;
  // One that must be real, also where the data is complex.
  Scalar RealFactor(const CLBlastScalar& operand, const char* name) const;

 private:
  Scalar FactorFor(Element data, const CLBlastScalar& operand, const char* name) const;

  // Of members that have been checked.
  Spacing SpacingOf(const CLBlastMembers& members, const Role& role) const;

  Queue& queue_;
  std::forward_list<Positions>& positions_;
  Element element_;
  clblast::MathMode math_;
};

[[noreturn]] void Refuse(const Role& role, const char* reason);

// Refuses a type that is unknown or not in `elements`.
void CheckElement(const char* name, Element element, clblast::detail::ElementSet elements);

// A host number, rounded to `element`. Rounding may lose digits of a floating-point number, and nothing else.
ComplexDouble CheckedNumber(const CLBlastScalar& operand, const char* name, Element element);
ComplexDouble CheckedNumber(ComplexDouble number, const char* name, Element element);

// An operand's shape, with the name that messages give it. A view that could not be made has none, and is refused.
struct NamedShape {
  NamedShape(const CLBlastVector& operand, const Role& role);
  NamedShape(const CLBlastMatrix& operand, const Role& role);

  const char* name;
  size_t rows, columns;
  bool is_vector;
};

// Refuses the call, naming both shapes, unless `agree`.
void CheckShapes(bool agree, const NamedShape& first, const NamedShape& second);
// The same for operands that must have one shape.
void CheckSameShape(const NamedShape& first, const NamedShape& second);

struct NamedMembers {
  const CLBlastMembers& members;
  const Role& role;
};

inline size_t CountOf(const CLBlastMembers& members) { return (Extent(members.count) * members.outer_count).count(); }

// The size that the batches must all have. The last is the output.
Index CheckBatches(std::initializer_list<NamedMembers> batches);

inline bool IsEmpty(const Matrix& matrix) { return matrix.rows == 0 || matrix.columns == 0; }

inline bool LieOnDevice(const CLBlastMembers& members) {
  return members.batching == CLBlastBatchingDeviceOffsets || members.batching == CLBlastBatchingPointers;
}

}  // namespace twinblast::TWINBLAST_BACKEND

// The entry points have the public names. `routines::` names an internal function that one of those hides.
namespace twinblast::TWINBLAST_BACKEND::entry {

using namespace clblast::detail;  // NOLINT(google-build-using-namespace)
namespace routines = TWINBLAST_BACKEND;
using clblast::Side;
using OwnHandle = CLBlastHandle_;

StatusCode ServeAny(OwnHandle& handle, const Routine& routine, Element element,
                    const std::function<void(const Request&)>& body);

// Runs body(request) as a call of `routine` on data of `type`.
template <typename Body>
StatusCode Serve(OwnHandle& handle, const Routine& routine, CLBlastType type, const Body& body) {
  return ServeAny(handle, routine, static_cast<Element>(type), std::cref(body));
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
