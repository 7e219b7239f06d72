#include "cases/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace twinblast::benchmark {
namespace {

using clblast::Transpose;

bool IsLeft(const Case& c) { return c.side == clblast::Side::kLeft; }
bool IsLower(const Case& c) { return c.triangle == clblast::Triangle::kLower; }

// The stored form of a matrix that is rows x columns after `transpose`.
Extent Dense(const Case& c, size_t rows, size_t columns, Transpose transpose = Transpose::kNo) {
  return transpose == Transpose::kNo ? Extent{rows + c.pad, columns} : Extent{columns + c.pad, rows};
}
Extent Square(const Case& c) { return Dense(c, c.m, c.m); }
Extent HalfBand(const Case& c) { return Dense(c, c.band + 1, c.m); }
Extent Packed(const Case& c) { return {c.m * (c.m + 1) / 2}; }

template <Shape (*Base)(const Case&), bool Shape::*Flag>
Shape With(const Case& c) {
  Shape shape = Base(c);
  shape.*Flag = true;
  return shape;
}

Shape Triangular(Shape shape, size_t order, std::function<size_t(size_t)> diagonal) {
  shape.diagonal_length = order;
  shape.diagonal = std::move(diagonal);
  return shape;
}
Shape DenseTriangular(const Shape& shape) {
  return Triangular(shape, shape.a.columns, [ld = shape.a.ld](size_t j) { return j * (ld + 1); });
}

Shape Scale(const Case& c) { return {{}, {}, {c.m}}; }
Shape Map(const Case& c) { return {{c.m}, {}, {c.m}}; }
Shape MapTwo(const Case& c) { return {{c.m}, {c.m}, {c.m}}; }
Shape Exchange(const Case& c) { return {{}, {c.m}, {c.m}}; }
Shape Reduce(const Case& c) { return {{c.m}, {}, {1}, c.m}; }
Shape Dot(const Case& c) { return {{c.m}, {c.m}, {1}, c.m}; }
// The scalars lie side by side.
Shape MakeRotation(const Case& /*c*/) { return {{}, {}, {9}}; }
// The diagonal's value is also the flag of a full 2 x 2 matrix.
Shape Rotm(const Case& c) {
  return Triangular({{5}, {c.m}, {c.m}}, 1, [](size_t j) { return j; });
}

Shape MatrixVector(const Case& c, Extent a, size_t terms) {
  return c.a_transpose == Transpose::kNo ? Shape{a, {c.n}, {c.m}, terms} : Shape{a, {c.m}, {c.n}, terms};
}
Shape Gemv(const Case& c) { return MatrixVector(c, Dense(c, c.m, c.n), c.a_transpose == Transpose::kNo ? c.n : c.m); }
Shape Gbmv(const Case& c) { return MatrixVector(c, Dense(c, 2 * c.band + 1, c.n), 2 * c.band + 1); }
Shape Symv(const Case& c) { return {Square(c), {c.m}, {c.m}, c.m}; }
Shape Sbmv(const Case& c) { return {HalfBand(c), {c.m}, {c.m}, 2 * c.band + 1}; }
Shape Spmv(const Case& c) { return {Packed(c), {c.m}, {c.m}, c.m}; }
Shape Trmv(const Case& c) { return DenseTriangular({Square(c), {}, {c.m}, c.m}); }
Shape Tbmv(const Case& c) {
  return Triangular({HalfBand(c), {}, {c.m}, c.band + 1}, c.m,
                    [c](size_t j) { return j * HalfBand(c).ld + (IsLower(c) ? 0 : c.band); });
}
Shape Tpmv(const Case& c) {
  return Triangular({Packed(c), {}, {c.m}, c.m}, c.m,
                    [c](size_t j) { return IsLower(c) ? j * (2 * c.m + 1 - j) / 2 : j * (j + 3) / 2; });
}
// A x = b, where C holds x, the residual and its norm.
Shape Solver(const Case& c) { return DenseTriangular({Square(c), {c.m}, {c.m, 3}, c.m}); }
Shape Ger(const Case& c) { return {{c.m}, {c.n}, Dense(c, c.m, c.n)}; }
Shape Syr(const Case& c) { return {{c.m}, {c.m}, Square(c)}; }
Shape Spr(const Case& c) { return {{c.m}, {c.m}, Packed(c)}; }

Shape Product(Extent a, Extent b, Extent c, size_t terms) {
  Shape shape{a, b, c, terms};
  shape.uses_gemm = true;
  return shape;
}
Shape Gemm(const Case& c) {
  return Product(Dense(c, c.m, c.k, c.a_transpose), Dense(c, c.k, c.n, c.b_transpose), Dense(c, c.m, c.n), c.k);
}
Shape Symm(const Case& c) {
  const size_t order = IsLeft(c) ? c.m : c.n;
  return Product(Dense(c, order, order), Dense(c, c.m, c.n), Dense(c, c.m, c.n), order);
}
Shape Syrk(const Case& c) {
  return Product(Dense(c, c.m, c.k, c.a_transpose), Dense(c, c.m, c.k, c.a_transpose), Square(c), 2 * c.k);
}
Shape Trmm(const Case& c) {
  Shape shape = DenseTriangular(Symm(c));
  shape.b = {};
  return shape;
}
Shape Omatcopy(const Case& c) { return {Dense(c, c.m, c.n), {}, Dense(c, c.m, c.n, c.a_transpose)}; }

// Images are m x m with k channels, and are not padded. There are n kernels.
size_t Pixels(const Case& c) {
  if (c.window > c.m) throw std::invalid_argument("the window is larger than the image");
  return (c.m - c.window + 1) * (c.m - c.window + 1);
}
size_t Patch(const Case& c) { return c.window * c.window * c.k; }
Shape Im2col(const Case& c) { return {{c.m * c.m, c.k}, {}, {Pixels(c), Patch(c)}}; }
Shape Col2im(const Case& c) { return {{Pixels(c), Patch(c)}, {}, {c.m * c.m, c.k}, c.window * c.window}; }
Shape Convgemm(const Case& c) { return Product({c.m * c.m, c.k}, {Patch(c), c.n}, {Pixels(c), c.n}, Patch(c)); }

struct Routine {
  std::string_view types;
  Shape (*shape)(const Case&);
};

const Routine& Find(const std::string& name) {
  constexpr std::string_view kAll = "SDCZH";
  constexpr Routine kSearch = {kAll, With<Reduce, &Shape::writes_index>};
  static const std::map<std::string, Routine> kRoutines = {
      {"rotg", {"SD", MakeRotation}},
      {"rotmg", {"SD", MakeRotation}},
      {"rot", {"SD", With<Exchange, &Shape::writes_b>}},
      {"rotm", {"SD", With<Rotm, &Shape::writes_b>}},
      {"swap", {kAll, With<Exchange, &Shape::writes_b>}},
      {"scal", {kAll, Scale}},
      {"copy", {kAll, Map}},
      {"axpy", {kAll, Map}},
      {"axpybatched", {kAll, With<Map, &Shape::is_batched>}},
      {"had", {kAll, MapTwo}},
      {"dot", {"SDH", Dot}},
      {"dotu", {"CZ", Dot}},
      {"dotc", {"CZ", Dot}},
      {"nrm2", {kAll, Reduce}},
      {"asum", {kAll, Reduce}},
      {"sum", {kAll, Reduce}},
      {"amax", kSearch},
      {"amin", kSearch},
      {"max", kSearch},
      {"min", kSearch},
      {"gemv", {kAll, Gemv}},
      {"gbmv", {kAll, Gbmv}},
      {"symv", {"SDH", Symv}},
      {"sbmv", {"SDH", Sbmv}},
      {"spmv", {"SDH", Spmv}},
      {"hemv", {"CZ", Symv}},
      {"hbmv", {"CZ", Sbmv}},
      {"hpmv", {"CZ", Spmv}},
      {"trmv", {kAll, Trmv}},
      {"tbmv", {kAll, Tbmv}},
      {"tpmv", {kAll, Tpmv}},
      {"trsv", {"SDCZ", Trmv}},
      {"tbsv", {"SDCZ", Tbmv}},
      {"tpsv", {"SDCZ", Tpmv}},
      {"ger", {"SDH", Ger}},
      {"geru", {"CZ", Ger}},
      {"gerc", {"CZ", Ger}},
      {"syr", {"SDH", Syr}},
      {"spr", {"SDH", Spr}},
      {"syr2", {"SDH", Syr}},
      {"spr2", {"SDH", Spr}},
      {"her", {"CZ", Syr}},
      {"hpr", {"CZ", Spr}},
      {"her2", {"CZ", Syr}},
      {"hpr2", {"CZ", Spr}},
      {"solver", {"SD", Solver}},
      {"gemm", {support::kTypeLetters, Gemm}},
      {"matmul", {"SDHB", Gemm}},
      {"gemmbatched", {kAll, With<Gemm, &Shape::is_batched>}},
      {"gemmstridedbatched", {support::kTypeLetters, With<Gemm, &Shape::is_batched>}},
      {"symm", {kAll, Symm}},
      {"hemm", {"CZ", Symm}},
      {"syrk", {kAll, Syrk}},
      {"herk", {"CZ", Syrk}},
      {"syr2k", {kAll, Syrk}},
      {"her2k", {"CZ", Syrk}},
      {"trmm", {kAll, Trmm}},
      {"trsm", {"SDCZ", Trmm}},
      {"trsmstridedbatched", {"SDCZ", With<Trmm, &Shape::is_batched>}},
      {"omatcopy", {kAll, Omatcopy}},
      {"im2col", {kAll, Im2col}},
      {"col2im", {kAll, Col2im}},
      {"convgemm", {"SDH", With<Convgemm, &Shape::is_batched>}},
  };
  const auto found = kRoutines.find(name);
  if (found == kRoutines.end()) throw std::invalid_argument("there is no routine '" + name + "'");
  return found->second;
}

}  // namespace

std::string_view TypesOf(const std::string& routine) { return Find(routine).types; }

Shape ShapeOf(const Case& c) {
  Shape shape = Find(c.routine).shape(c);
  if (c.batch > 1 && !shape.is_batched) throw std::invalid_argument(c.routine + " takes no batch");
  for (const Extent& extent : {shape.a, shape.b, shape.c}) {
    if (1.0 * extent.ld * extent.columns * c.batch > 0x1p40) throw std::invalid_argument("it has over 2^40 elements");
  }
  return shape;
}

double Tolerance(const Case& c, double typical) {
  if (c.type == Type::kInt8) return 0;
  const Shape shape = ShapeOf(c);
  const double root = std::sqrt(shape.terms);
  // Terms may cancel, so the scale is at least that of a typical sum of them.
  const double scale = std::max(typical, shape.diagonal_length > 0 ? 0 : root / 3);
  return 16 * scale * (StorageRoundoff(c.IsTf32() ? Type::kH : c.type) + root * ArithmeticRoundoff(c.type));
}

double Flops(const Case& c) {
  const bool is_product = c.routine.rfind("gemm", 0) == 0 || c.routine == "matmul";
  return is_product ? (IsComplex(c.type) ? 8.0 : 2.0) * c.m * c.n * c.k * c.batch : 0;
}

}  // namespace twinblast::benchmark
