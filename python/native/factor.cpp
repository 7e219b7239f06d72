#include "native/factor.hpp"

namespace twinblast::python {
namespace {

const char* FactorName(bool is_a) { return is_a ? "a" : "b"; }

}  // namespace

Factor::Factor(Call& call, nb::handle given, bool is_a)
    : is_a_(is_a),
      bytes_(nb::isinstance<nb::tuple>(given) && nb::hasattr(given, "blocks")
                 ? std::optional(call.Look(FactorName(is_a), given.attr("blocks"), true))
                 : std::nullopt),
      seen_(bytes_ ? *bytes_ : call.Look(FactorName(is_a), given)) {
  if (!bytes_) return;
  if (nb::cast<bool>(given.attr("is_transposed")) == is_a) {
    RaiseValueError(seen_.name + std::string(" is quantised, and its blocks must run along k: use its .T"));
  }
  seen_.element = static_cast<Element>(nb::cast<CLBlastType>(given.attr("type")));
  seen_.shape.back() = nb::cast<Index>(given.attr("k"));
  if (!is_a) std::iter_swap(seen_.shape.end() - 2, seen_.shape.end() - 1);
}

Array Factor::Input(Call& call, const Dims& batch) const {
  const Array& given = bytes_ ? *bytes_ : seen_;
  const bool is_matrix = given.ndim() > 1;
  Array input = call.Input(given, given.shape, bytes_ ? Form::kAdjacent : is_matrix ? Form::kMatrix : Form::kLine);
  if (!is_matrix) input.Insert(is_a_ ? -2 : -1);
  Dims shape = batch;
  shape.insert(shape.end(), {input.size(-2), input.size(-1)});
  input.BroadcastTo(shape);
  return input;
}

CLBlastMatrixBatch Factor::ViewOf(const Array& input, Offsets& offsets) const {
  CLBlastMatrixBatch view = MatricesOf(input, offsets);
  if (!bytes_) return view;
  view.base.type = static_cast<CLBlastType>(seen_.element);
  view.base.columns = seen_.size(is_a_ ? -1 : -2);
  if (!is_a_) view.base = CLBlastTransposed(view.base);
  return view;
}

nb::dict QuantizedFormats() {
  nb::dict formats;
  for (const auto& row : clblast::detail::kElementTable) {
    if (IsQuantized(row.element))
      formats[row.name] = nb::make_tuple(static_cast<CLBlastType>(row.element), row.block, row.block_bytes);
  }
  return formats;
}

}  // namespace twinblast::python
