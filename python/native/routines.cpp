#include "native/routines.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <map>

#include "clblast/entry_points.h"
#include "native/call.hpp"

namespace twinblast::python {
namespace {

using clblast::detail::Routine;

// Turns the arguments of one call into what an entry point takes, in their order.
class Arguments {
 public:
  Arguments(nb::handle place, const Routine& routine) : call_(place), routine_(routine) {}

  Call& call() { return call_; }

  template <typename Parameter>
  Parameter Take(nb::handle given) {
    if constexpr (std::is_same_v<Parameter, CLBlastSide>) {
      return static_cast<CLBlastSide>(nb::cast<int>(given));
    } else if constexpr (std::is_same_v<Parameter, CLBlastScalar>) {
      return call_.Scalar(NameOf(given, "name"), given.attr("value"));
    } else if constexpr (std::is_same_v<Parameter, CLBlastVector>) {
      Array vector = ArrayOf(given);
      if (vector.ndim() == 0) vector.Insert(-1);
      return VectorsOf(vector, call_.offsets()).base;
    } else if constexpr (std::is_same_v<Parameter, CLBlastMatrix>) {
      return Take<CLBlastMatrixBatch>(given).base;
    } else {
      return Matrices(given);
    }
  }

 private:
  // The operand keeps the string alive.
  static const char* NameOf(nb::handle operand, const char* field) {
    return nb::cast<const char*>(operand.attr(field));
  }

  // The first array decides the type.
  void CheckType(const Array& array) {
    if (leader_ != nullptr) return CheckSameType(array, element_, leader_);
    if (!IsIn(array.element, routine_.elements)) {
      RaiseTypeError(array.name + std::string(" has the dtype ") + DtypeName(array.element) +
                     ", which the routine does not take");
    }
    leader_ = array.name;
    element_ = array.element;
  }

  Array ArrayOf(nb::handle operand) {
    const auto form = nb::cast<Form>(operand.attr("form"));
    const auto shape = nb::cast<Dims>(operand.attr("shape"));
    std::optional<Array> array = call_.LookIfGiven(NameOf(operand, "name"), operand.attr("array"));
    if (array) CheckType(*array);
    if (!nb::cast<bool>(operand.attr("is_written"))) return call_.Input(std::move(array.value()), shape, form);
    const auto holds = nb::cast<std::string>(operand.attr("holds"));
    std::optional<Array> out = call_.LookIfGiven("out", operand.attr("out"));
    const Element data = holds == "any" && out ? out->element : element_;
    const Element element = holds == "index" ? Element::kInt64 : holds == "real" ? RealElement(data) : data;
    return call_.Output(
        {shape, element, form, std::move(out), std::move(array), nb::cast<bool>(operand.attr("is_partial"))});
  }

  CLBlastMatrixBatch Matrices(nb::handle operand) {
    Array array = ArrayOf(operand);
    const auto storage = nb::cast<CLBlastStorage>(operand.attr("storage"));
    if (storage == CLBlastStoragePacked) array.Insert(-2);
    CLBlastMatrixBatch batch = MatricesOf(array, call_.offsets());
    CLBlastMatrix& matrix = batch.base;
    matrix.triangle = nb::cast<int>(operand.attr("triangle"));
    matrix.unit_diagonal = nb::cast<bool>(operand.attr("unit_diagonal"));
    if (storage != CLBlastStorageDense) {
      // The array's rows are the columns of the storage.
      matrix.storage = storage;
      matrix.row_major = false;
      std::tie(matrix.rows, matrix.columns, matrix.below, matrix.above) =
          nb::cast<std::tuple<size_t, size_t, size_t, size_t>>(operand.attr("sides"));
    }
    const auto trans = nb::cast<std::string>(operand.attr("trans"));
    if (trans != "n") matrix = CLBlastTransposed(matrix);
    matrix.conjugated = trans == "c" && IsComplex(array.element);
    return batch;
  }

  Call call_;
  const Routine& routine_;
  const char* leader_ = nullptr;
  Element element_ = {};
};

template <typename Parameter>
constexpr bool kIsTaken =
    clblast::detail::kIsOneOf<Parameter, CLBlastSide, CLBlastScalar, CLBlastVector, CLBlastMatrix, CLBlastMatrixBatch>;

using Runner = std::function<std::vector<nb::object>(nb::handle, const nb::tuple&)>;

// Empty for an entry point with parameters that Python has no way to give.
template <typename... Parameters>
Runner RunnerOf([[maybe_unused]] const Routine& routine,
                [[maybe_unused]] CLBlastStatusCode (*entry)(CLBlastHandle, Parameters...)) {
  if constexpr ((kIsTaken<Parameters> && ...)) {
    return [&routine, entry](nb::handle place, const nb::tuple& given) {
      Arguments arguments(place, routine);
      auto next = [&, number = size_t{0}]() mutable { return nb::object(given[number++]); };
      // Braces take them from left to right.
      const std::tuple<Parameters...> taken = {arguments.Take<Parameters>(next())...};
      return arguments.call().Run([&](CLBlastHandle handle) {
        return std::apply([&](const Parameters&... each) { return entry(handle, each...); }, taken);
      });
    };
  } else {
    return {};
  }
}

}  // namespace

nb::list RunRoutine(nb::handle place, std::string_view routine, const nb::tuple& arguments) {
#define ROW(name, elements, count) {#name, RunnerOf(clblast::detail::k##name, CLBlast##name)},
  static const std::map<std::string_view, Runner> kRunners = {CLBLAST_HANDLE_ROUTINES(ROW)};
#undef ROW
  nb::list results;
  for (const nb::object& result : kRunners.at(routine)(place, arguments)) results.append(result);
  return results;
}

}  // namespace twinblast::python
