#include "native/matmul.hpp"

#include <nanobind/stl/string.h>

#include <algorithm>

#include "clblast/entry_points.h"
#include "native/factor.hpp"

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
  Term c, bias, scale_a, scale_b, a_blocks, b_blocks;
  bool bias_is_per_row = false;
};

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

// An FP8 factor's scales for blocks of k, if `given` has their shape and no vector's. The factor's k is the axis
// `along`.
Term BlocksTerm(Call& call, const char* name, nb::handle given, const Array& factor, Index along, const Dims& batch) {
  constexpr Index kSide = 128;
  if (!IsFloat8(factor.element) || factor.ndim() < 2 || !call.IsArray(given)) return std::nullopt;
  const Array array = call.Look(name, given);
  if (array.ndim() < 2 || array.size(along) != CeilDiv(factor.size(along), kSide)) return std::nullopt;
  const Index across = array.size(-3 - along);
  if (array.size(along) == 1 && (across == 1 || across == factor.size(-3 - along))) return std::nullopt;
  CheckSameType(array, Element::kFloat, "the sums");
  Array blocks = call.Input(array, array.shape, Form::kMatrix);
  Dims shape = batch;
  shape.insert(shape.end(), {array.size(-2), array.size(-1)});
  blocks.BroadcastTo(shape);
  return blocks;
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
  while (!operands.a_blocks && !operands.b_blocks && operands.d.ndim() > 2 && !operands.d.IsEmpty()) {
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

// The type that stands for both factors.
Element FactorType(const Array& a, const Array& b) {
  if (!IsIn(a.element, clblast::detail::kFactors | clblast::detail::kEncoded)) {
    RaiseTypeError(std::string("a has the dtype ") + DtypeName(a.element) + ", which matmul does not take");
  }
  const Element factor = clblast::detail::FactorOf(a.element, b.element);
  if (factor != Element()) return factor;
  if (!IsEncoded(a.element) && !IsEncoded(b.element)) CheckSameType(b, a.element, "a");
  RaiseTypeError(std::string("b holds ") + DtypeName(b.element) + ", which cannot be multiplied with the " +
                 DtypeName(a.element) + " of a");
}

Element ResultType(const Array& a, const Array& b, const Term& out, nb::handle out_dtype, const char* fused_term) {
  using clblast::detail::IsFusedProductOf;
  using clblast::detail::IsProductOf;
  const Element factor = FactorType(a, b);
  const std::string named = out_dtype.is_none() ? "" : nb::cast<std::string>(out_dtype);
  const Element plain = !IsEncoded(a.element) ? a.element : !IsEncoded(b.element) ? b.element : factor;
  const Element usual = !IsInteger(factor) ? plain : fused_term != nullptr ? Element::kFloat : Element::kInt32;
  const Element element = !named.empty() ? ElementNamed(named) : out ? out->element : usual;
  if (IsFusedProductOf(element, factor)) return element;
  if (!IsProductOf(element, factor)) {
    RaiseTypeError((named.empty() ? std::string("out has the dtype ") + DtypeName(element) : "out_dtype is " + named) +
                   ", which a product of " + DtypeName(a.element) + " cannot have");
  }
  if (fused_term != nullptr)
    RaiseTypeError(fused_term + std::string(" does not apply to a result of ") + DtypeName(element));
  return element;
}

CLBlastVector EndsOf(Call& call, nb::handle given, const Array& a, const Array& b) {
  const Array ends = call.Look("ends", given);
  if (ends.element != Element::kInt64) CheckSameType(ends, Element::kInt32, "an index");
  if (a.ndim() != 2 || b.ndim() != 3 || ends.shape != Dims{b.shape[0]}) {
    RaiseValueError("a, b and ends have the shapes " + Describe(a.shape) + ", " + Describe(b.shape) + " and " +
                    Describe(ends.shape) + "; they must be (rows, k), (groups, k, n) and (groups,)");
  }
  return VectorsOf(call.Input(ends, ends.shape, Form::kVector), call.offsets()).base;
}

bool IsZero(const CLBlastScalar& scalar) { return !scalar.on_device && scalar.number[0] == 0 && scalar.number[1] == 0; }

}  // namespace

nb::object Matmul(nb::handle place, nb::handle a, nb::handle b, nb::handle ends, nb::handle alpha, nb::handle beta,
                  nb::handle c, nb::handle bias, CLBlastActivation activation, nb::handle scale_a, nb::handle scale_b,
                  nb::handle out, nb::handle out_dtype, CLBlastMathMode math) {
  Call call(place);
  const Factor left(call, a, true);
  const Factor right(call, b, false);
  const Array& first = left.seen();
  const Array& second = right.seen();
  const bool is_grouped = !ends.is_none();
  const CLBlastVector ends_view = is_grouped ? EndsOf(call, ends, first, second) : CLBlastVector();
  Term given_out = call.LookIfGiven("out", out);
  const char* fused_term = !bias.is_none()                       ? "bias"
                           : activation != CLBlastActivationNone ? "activation"
                           : !scale_a.is_none()                  ? "scale_a"
                           : !scale_b.is_none()                  ? "scale_b"
                           : is_grouped                          ? "ends"
                                                                 : nullptr;
  const Element element = ResultType(first, second, given_out, out_dtype, fused_term);
  // The groups are a batch for b, the bias and the scales, and none for a, c and the result.
  const Shapes shapes(first, second, is_grouped ? std::nullopt : given_out);
  const Dims result(shapes.result.begin() + (is_grouped ? 1 : 0), shapes.result.end());

  CLBlastEpilogue epilogue = {};
  epilogue.alpha = call.Scalar("alpha", alpha);
  epilogue.beta = call.Scalar("beta", beta);
  epilogue.activation = activation;
  Term addend = call.LookIfGiven("c", c);
  if (addend) {
    CheckSameType(*addend, element, "the result");
    Array(*addend).BroadcastTo(result);
  }
  if (IsZero(epilogue.beta)) {
    addend.reset();
  } else if (!addend) {
    RaiseValueError("beta is not 0, but there is no c");
  }

  // Complex and integer results have no epilogue, so they start as a copy of C.
  const bool is_fused = clblast::detail::IsFusedProductOf(element, FactorType(first, second));
  Target target = {result, element, is_grouped ? Form::kAdjacent : shapes.form(), std::move(given_out)};
  if (!is_fused) std::swap(target.initial, addend);
  // Rows after the last group are not written.
  if (is_grouped) target.initial = target.out;
  target.is_partial = is_grouped;
  Operands operands = {left.Input(call, is_grouped ? Dims() : shapes.batch),
                       right.Input(call, shapes.batch),
                       shapes.AsMatrices(call.Output(std::move(target))),
                       {},
                       {},
                       {},
                       {},
                       {},
                       {}};
  if (addend) operands.c = shapes.AsMatrices(call.Input(*addend, result, shapes.form()));
  if (const Term given = call.LookIfGiven("bias", bias)) {
    if (given->element != element) CheckSameType(*given, ValueElement(element), "the sums");
    operands.bias = VectorTerm(call, *given, shapes);
    operands.bias_is_per_row = VariesAlong(*operands.bias, -2);
    if (operands.bias_is_per_row && VariesAlong(*operands.bias, -1)) {
      RaiseValueError("bias has the shape " + Describe(given->shape) +
                      "; it must be one row or one column. Give a whole matrix as c, with beta=1");
    }
  }
  operands.a_blocks = BlocksTerm(call, "scale_a", scale_a, first, -1, shapes.batch);
  operands.b_blocks = BlocksTerm(call, "scale_b", scale_b, second, -2, shapes.batch);
  if (!operands.a_blocks) operands.scale_a = ScaleTerm(call, "scale_a", scale_a, shapes, -2, epilogue.scale_a);
  if (!operands.b_blocks) operands.scale_b = ScaleTerm(call, "scale_b", scale_b, shapes, -1, epilogue.scale_b);
  for (const Term* scale : {&operands.scale_a, &operands.scale_b}) {
    if (*scale) CheckSameType(**scale, ValueElement(element), "the sums");
  }
  FoldBatchIntoRows(operands);

  Offsets& offsets = call.offsets();
  const CLBlastMatrixBatch a_view = left.ViewOf(operands.a, offsets);
  const CLBlastMatrixBatch b_view = right.ViewOf(operands.b, offsets);
  const CLBlastMatrixBatch d_view = MatricesOf(operands.d, offsets);
  if (operands.c) epilogue.c = MatricesOf(*operands.c, offsets);
  epilogue.bias_is_per_row = operands.bias_is_per_row;
  epilogue.bias = VectorsAlong(std::move(operands.bias), operands.bias_is_per_row ? -2 : -1, offsets);
  epilogue.scale_a.vector = VectorsAlong(std::move(operands.scale_a), -2, offsets);
  epilogue.scale_b.vector = VectorsAlong(std::move(operands.scale_b), -1, offsets);
  if (operands.a_blocks) epilogue.scale_a.blocks = MatricesOf(*operands.a_blocks, offsets);
  if (operands.b_blocks) epilogue.scale_b.blocks = MatricesOf(*operands.b_blocks, offsets);
  const bool is_empty = operands.d.IsEmpty();
  return call
      .Run([&](CLBlastHandle handle) {
        if (is_empty) return CLBlastSuccess;
        CLBlastSetMathMode(handle, math);
        if (is_grouped) return CLBlastGroupedMatmul(handle, a_view.base, b_view, ends_view, d_view.base, &epilogue);
        return is_fused ? CLBlastMatmul(handle, a_view, b_view, d_view, &epilogue)
                        : CLBlastGemmBatched(handle, epilogue.alpha, a_view, b_view, epilogue.beta, d_view);
      })
      .front();
}

}  // namespace twinblast::python
