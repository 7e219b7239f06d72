// One call of the handle API: checks the public operands, and turns them into the routines' views.
//
// A view that comes out may be empty, and its buffer is then null.
#pragma once

#include <forward_list>
#include <functional>

#include "api/call.hpp"
#include "clblast/entry_points.h"

namespace twinblast::TWINBLAST_BACKEND {

using clblast::detail::Batching;
using clblast::detail::FactorOperand;
using clblast::detail::kOneMember;
using clblast::detail::MatrixOperand;
using clblast::detail::Members;
using clblast::detail::VectorOperand;
using OwnHandle = clblast::StreamHandle<Backend>;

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
  Request(Queue& queue, std::forward_list<Positions>& positions, Element element, bool allows_tf32)
      : queue_(queue), positions_(positions), element_(element), allows_tf32_(allows_tf32) {}

  Queue& queue() const { return queue_; }
  // The type that operands must have.
  Element element() const { return element_; }
  bool allows_tf32() const { return allows_tf32_; }
  // For the operands of another type.
  Request As(Element element) const { return {queue_, positions_, element, allows_tf32_}; }

  // Only an input may be broadcast, and only an input matrix conjugated.
  Vector Input(const VectorOperand& operand, const Role& role, const Members& members = kOneMember) const;
  Vector Output(const VectorOperand& operand, const Role& role, const Members& members = kOneMember) const;
  Matrix Input(const MatrixOperand& operand, const Role& role, unsigned accepts = kWhole,
               const Members& members = kOneMember) const;
  Matrix Output(const MatrixOperand& operand, const Role& role, unsigned accepts = kWhole,
                const Members& members = kOneMember) const;
  // One element.
  Vector Single(const VectorOperand& operand, const char* name) const;

  Scalar Factor(const FactorOperand& operand, const char* name) const;
  // One that must be real, also where the data is complex.
  Scalar RealFactor(const FactorOperand& operand, const char* name) const;

 private:
  Scalar FactorFor(Element data, const FactorOperand& operand, const char* name) const;

  // Of members that have been checked.
  Spacing SpacingOf(const Members& members, const Role& role) const;

  Queue& queue_;
  std::forward_list<Positions>& positions_;
  Element element_;
  bool allows_tf32_;
};

[[noreturn]] void Refuse(const Role& role, const char* reason);

// Refuses a type that is unknown or not in `elements`.
void CheckElement(const char* name, Element element, clblast::detail::ElementSet elements);

// A host number, rounded to `element`. Rounding may lose digits of a floating-point number, and nothing else.
ComplexDouble CheckedNumber(const FactorOperand& operand, const char* name, Element element);
ComplexDouble CheckedNumber(ComplexDouble number, const char* name, Element element);

// An operand's shape, with the name that messages give it. A view that could not be made has none, and is refused.
struct NamedShape {
  NamedShape(const VectorOperand& operand, const Role& role);
  NamedShape(const MatrixOperand& operand, const Role& role);

  const char* name;
  size_t rows, columns;
  bool is_vector;
};

// Refuses the call, naming both shapes, unless `agree`.
void CheckShapes(bool agree, const NamedShape& first, const NamedShape& second);
// The same for operands that must have one shape.
void CheckSameShape(const NamedShape& first, const NamedShape& second);

struct NamedMembers {
  const Members& members;
  const Role& role;
};

inline size_t CountOf(const Members& members) { return (Extent(members.count) * members.outer_count).count(); }

// The size that the batches must all have. The last is the output.
Index CheckBatches(std::initializer_list<NamedMembers> batches);

inline bool LieOnDevice(const Members& members) {
  return members.batching == Batching::kDeviceOffsets || members.batching == Batching::kPointers;
}

}  // namespace twinblast::TWINBLAST_BACKEND

namespace clblast::detail {

template <>
struct Calls<routines::Backend> {
  static StatusCode Run(OwnHandle& handle, const Routine& routine, Element element,
                        const std::function<void(const Request&)>& body);
};

// Runs body(request) as a call of `routine` on data of type `element`.
template <typename Body>
StatusCode Serve(OwnHandle& handle, const Routine& routine, Element element, const Body& body) {
  return Calls<routines::Backend>::Run(handle, routine, element, std::cref(body));
}

}  // namespace clblast::detail
