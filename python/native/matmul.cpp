#include "native/matmul.hpp"

#include <nanobind/stl/string.h>

#include <algorithm>

#include "clblast/entry_points.h"
#include "native/call.hpp"

namespace twinblast::python {
namespace {

using Term = std::optional<Array>;

// The shapes of a product. A factor with one axis stands for a row or a column, which the result then lacks.
struct Shapes {
  Shapes(const Array& a, const Array& b, const Term& out) : has_rows(a.ndim() > 1), has_columns(b.ndim() > 1) {
    for (const Array* factor : {&a, &b}) {
      if (factor->ndim() == 0) RaiseValueError(factor->name + std::string(" has no axes; it needs at least one"));
    }
    if (a.size(-1) != b.size(has_columns ? -2 : -1)) {
      RaiseValueError("the shapes do not agree: a has " + Describe(a.shape) + " and b has " + Describe(b.shape));
    }
    BroadcastInto(result, a, 2);
    BroadcastInto(result, b, 2);
    if (out) BroadcastInto(result, *out, core());
    batch = result;
    if (has_rows) result.push_back(a.size(-2));
    if (has_columns) result.push_back(b.size(-1));
  }

  Index core() const { return Index{has_rows} + Index{has_columns}; }
  Form form() const { return core() == 2 ? Form::kMatrix : core() == 1 ? Form::kLine : Form::kVector; }

  // Gives an array of the result's shape both of a matrix's axes.
  Array AsMatrices(Array array) const {
    if (!has_columns) array.Insert(-1);
    if (!has_rows) array.Insert(-2);
    return array;
  }

  bool has_rows, has_columns;
  Dims batch, result;
};

// Every operand has the batch's axes and two more.
struct Operands {
  Array a, b, d;
  Term c, bias, scale_a, scale_b;
  bool bias_is_per_row = false;
};

Array Factor(Call& call, const Array& given, const Dims& batch, Index missing_axis) {
  const bool is_matrix = given.ndim() > 1;
  Array factor = call.Input(given, given.shape, is_matrix ? Form::kMatrix : Form::kLine);
  if (!is_matrix) factor.Insert(missing_axis);
  Dims shape = batch;
  shape.insert(shape.end(), {factor.size(-2), factor.size(-1)});
  factor.BroadcastTo(shape);
  return factor;
}

// A bias or a scale, which broadcasts against the result. One axis may stand for the rows rather than for the last.
Array VectorTerm(Call& call, const Array& given, const Shapes& shapes, bool line_is_column = false) {
  Array term = call.Input(given, given.shape, Form::kVector);
  if (line_is_column && term.ndim() == 1 && shapes.core() == 2) term.Insert(-1);
  term.BroadcastTo(shapes.result);
  return shapes.AsMatrices(std::move(term));
}

bool VariesAlong(const Array& term, Index axis) { return !term.IsEmpty() && term.stride(axis) != 0; }

// A scale that is an array has one element, or one for each index of the result's `axis`.
Term ScaleTerm(Call& call, const char* name, nb::handle given, const Shapes& shapes, Index axis, CLBlastScale& scale) {
  if (given.is_none()) return std::nullopt;
  if (!call.IsArray(given)) {
    scale.number = call.Scalar(name, given);
    return std::nullopt;
  }
  const Array array = call.Look(name, given);
  Array term = VectorTerm(call, array, shapes, axis == -2);
  if (VariesAlong(term, -3 - axis)) {
    RaiseValueError(name + (" has the shape " + Describe(array.shape)) + "; it may vary only with the " +
                    (axis == -2 ? "rows of a" : "columns of b"));
  }
  return term;
}

// Makes the batch's last axis a part of the rows, if the strides allow that.
bool FoldInto(Array& array, bool follows_rows) {
  const Index rows = array.size(-2);
  if (follows_rows && array.size(-3) > 1) {
    if (rows > 1 && array.stride(-3) != rows * array.stride(-2)) return false;
    if (rows == 1) array.strides[array.ndim() - 2] = array.stride(-3);
    array.shape[array.ndim() - 2] *= array.size(-3);
  } else if (array.stride(-3) != 0) {
    return false;
  }
  array.shape.erase(array.shape.end() - 3);
  array.strides.erase(array.strides.end() - 3);
  return true;
}

// One tall product is faster than a batch whose members share B, as a layer's sequences do.
void FoldBatchIntoRows(Operands& operands) {
  while (operands.d.ndim() > 2 && !operands.d.IsEmpty()) {
    Operands folded = operands;
    const auto matrix = [](Array& array) { return FoldInto(array, true) && Fits(array, Form::kMatrix, false); };
    const auto vector = [](Term& term, bool follows_rows) { return !term || FoldInto(*term, follows_rows); };
    if (!(matrix(folded.a) && FoldInto(folded.b, false) && matrix(folded.d) && (!folded.c || matrix(*folded.c)) &&
          vector(folded.bias, folded.bias_is_per_row) && vector(folded.scale_a, true) &&
          vector(folded.scale_b, false))) {
      return;
    }
    operands = std::move(folded);
  }
}

// The vectors of a term that varies along one of the matrix's axes at most.
CLBlastVectorBatch VectorsAlong(Term term, Index axis, Offsets& offsets) {
  if (!term) return {};
  const Index other = term->ndim() - 3 - axis;
  term->shape.erase(term->shape.begin() + other);
  term->strides.erase(term->strides.begin() + other);
  if (!VariesAlong(*term, -1)) term->shape.back() = std::min<Index>(term->size(-1), 1);
  return VectorsOf(*term, offsets);
}

Element ResultType(const Array& a, const Term& out, nb::handle out_dtype, const char* fused_term) {
  using clblast::detail::IsFusedProductOf;
  using clblast::detail::IsProductOf;
  if (!IsIn(a.element, clblast::detail::kFactors)) {
    RaiseTypeError(std::string("a has the dtype ") + DtypeName(a.element) + ", which matmul does not take");
  }
  const std::string named = out_dtype.is_none() ? "" : nb::cast<std::string>(out_dtype);
  const Element usual = !IsInteger(a.element) ? a.element : fused_term != nullptr ? Element::kFloat : Element::kInt32;
  const Element element = !named.empty() ? ElementNamed(named) : out ? out->element : usual;
  if (IsFusedProductOf(element, a.element)) return element;
  if (!IsProductOf(element, a.element)) {
    RaiseTypeError((named.empty() ? std::string("out has the dtype ") + DtypeName(element) : "out_dtype is " + named) +
                   ", which a product of " + DtypeName(a.element) + " cannot have");
  }
  if (fused_term != nullptr)
    RaiseTypeError(fused_term + std::string(" does not apply to a result of ") + DtypeName(element));
  return element;
}

bool IsZero(const CLBlastScalar& scalar) { return !scalar.on_device && scalar.number[0] == 0 && scalar.number[1] == 0; }

}  // namespace

nb::object Matmul(nb::handle place, nb::handle a, nb::handle b, nb::handle alpha, nb::handle beta, nb::handle c,
                  nb::handle bias, CLBlastActivation activation, nb::handle scale_a, nb::handle scale_b, nb::handle out,
                  nb::handle out_dtype, CLBlastMathMode math) {
  Call call(place);
  const Array first = call.Look("a", a);
  const Array second = call.Look("b", b);
  Term given_out = call.LookIfGiven("out", out);
  const char* fused_term = !bias.is_none()                       ? "bias"
                           : activation != CLBlastActivationNone ? "activation"
                           : !scale_a.is_none()                  ? "scale_a"
                           : !scale_b.is_none()                  ? "scale_b"
                                                                 : nullptr;
  const Element element = ResultType(first, given_out, out_dtype, fused_term);
  CheckSameType(second, first.element, "a");
  const Shapes shapes(first, second, given_out);

  CLBlastEpilogue epilogue = {};
  epilogue.alpha = call.Scalar("alpha", alpha);
  epilogue.beta = call.Scalar("beta", beta);
  epilogue.activation = activation;
  Term addend = call.LookIfGiven("c", c);
  if (addend) {
    CheckSameType(*addend, element, "the result");
    Array(*addend).BroadcastTo(shapes.result);
  }
  if (IsZero(epilogue.beta)) {
    addend.reset();
  } else if (!addend) {
    RaiseValueError("beta is not 0, but there is no c");
  }

  // Complex and integer results have no epilogue, so they start as a copy of C.
  const bool is_fused = clblast::detail::IsFusedProductOf(element, first.element);
  Target target = {shapes.result, element, shapes.form(), std::move(given_out)};
  if (!is_fused) std::swap(target.initial, addend);
  Operands operands = {Factor(call, first, shapes.batch, -2),
                       Factor(call, second, shapes.batch, -1),
                       shapes.AsMatrices(call.Output(std::move(target))),
                       {},
                       {},
                       {},
                       {}};
  if (addend) operands.c = shapes.AsMatrices(call.Input(*addend, shapes.result, shapes.form()));
  if (const Term given = call.LookIfGiven("bias", bias)) {
    if (given->element != element) CheckSameType(*given, ValueElement(element), "the sums");
    operands.bias = VectorTerm(call, *given, shapes);
    operands.bias_is_per_row = VariesAlong(*operands.bias, -2);
    if (operands.bias_is_per_row && VariesAlong(*operands.bias, -1)) {
      RaiseValueError("bias has the shape " + Describe(given->shape) +
                      "; it must be one row or one column. Give a whole matrix as c, with beta=1");
    }
  }
  operands.scale_a = ScaleTerm(call, "scale_a", scale_a, shapes, -2, epilogue.scale_a);
  operands.scale_b = ScaleTerm(call, "scale_b", scale_b, shapes, -1, epilogue.scale_b);
  for (const Term* scale : {&operands.scale_a, &operands.scale_b}) {
    if (*scale) CheckSameType(**scale, ValueElement(element), "the sums");
  }
  FoldBatchIntoRows(operands);

  Offsets& offsets = call.offsets();
  const CLBlastMatrixBatch a_view = MatricesOf(operands.a, offsets);
  const CLBlastMatrixBatch b_view = MatricesOf(operands.b, offsets);
  const CLBlastMatrixBatch d_view = MatricesOf(operands.d, offsets);
  if (operands.c) epilogue.c = MatricesOf(*operands.c, offsets);
  epilogue.bias_is_per_row = operands.bias_is_per_row;
  epilogue.bias = VectorsAlong(std::move(operands.bias), operands.bias_is_per_row ? -2 : -1, offsets);
  epilogue.scale_a.vector = VectorsAlong(std::move(operands.scale_a), -2, offsets);
  epilogue.scale_b.vector = VectorsAlong(std::move(operands.scale_b), -1, offsets);
  const bool is_empty = operands.d.IsEmpty();
  return call
      .Run([&](CLBlastHandle handle) {
        if (is_empty) return CLBlastSuccess;
        CLBlastSetMathMode(handle, math);
        return is_fused ? CLBlastMatmul(handle, a_view, b_view, d_view, &epilogue)
                        : CLBlastGemmBatched(handle, epilogue.alpha, a_view, b_view, epilogue.beta, d_view);
      })
      .front();
}

}  // namespace twinblast::python
