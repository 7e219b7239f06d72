// All that the choice of a product's kernels depends on, apart from the device.
#pragma once

#include <cstdint>
#include <numeric>
#include <type_traits>
#include <utility>

#include "core/element.hpp"
#include "core/index.hpp"

namespace twinblast {

// A column-major D of m x n, from an A of m x k and a B of k x n. k is 0 where nothing is to be read. Its bytes are the
// key of the plan cache, so the compiler must add no padding.
struct GemmProblem {
  struct Input {
    Element type = Element::kFloat;
    bool k_major = false;    // k is the contiguous dimension.
    bool aligned = true;     // Every line starts at a multiple of kWideBytes.
    bool repeated = false;   // The whole batch uses one matrix.
    bool staggered = false;  // See IsStaggered.
    // If it has scales for blocks along k, the lines that share one.
    std::int16_t lines_per_scale = 0;
    // It is quantised, and some line starts at an odd address.
    std::int16_t is_odd = 0;
  };

  // D. C and the value before the activation have its type.
  struct Output {
    Element type = Element::kFloat;
    std::int16_t period = 1;   // See AlignmentPeriod.
    bool aligned = true;       // Every column starts at a multiple of kWideBytes.
    bool is_triangle = false;  // Only one triangle of a square D is computed.
  };

  enum class Axis : std::uint8_t { kNone, kRows, kColumns };

  // D = activation(alpha row_scale column_scale A B + beta C + bias). Unless it is fused, only alpha and beta are left
  // of that, and C is D. Where beta is known to be 0, C is not read.
  struct Epilogue {
    bool is_fused = false;
    std::uint8_t activation = 0;  // A clblast::Activation.
    Axis bias = Axis::kNone;      // It has an element for each of these.
    bool scales_rows = false;
    bool scales_columns = false;
    bool reads_c = false;
    bool stores_preactivation = false;
    // C and the preactivation, if they are used, are column-major and aligned as Output::aligned says.
    bool others_aligned = true;
  };

  // The type that the main loop is compiled for.
  Element element() const { return is_encoded && !is_float8() ? Element::kFloat : a.type; }
  bool is_float8() const { return IsFloat8(a.type) && IsFloat8(b.type); }
  bool is_grouped() const { return grouped_n != 0; }
  // Of B and D as they lie in memory.
  Index all_columns() const { return is_grouped() ? grouped_n : n; }

  Index m = 0;
  Index n = 0;
  Index k = 0;
  Index batch = 1;
  // If not 0, D has this many columns, which the members share out on the device. Then n is their mean.
  Index grouped_n = 0;
  Input a;
  Input b;
  Output d;
  Epilogue epilogue;
  // Some members lie at offsets, or have scalars, that kernels read from a list.
  bool is_listed = false;
  // Some operand has a second stride after each so many members.
  bool has_two_levels = false;
  // It is the transpose of the caller's product, so D is row-major after all, and `d` describes its rows.
  bool is_turned = false;
  // A or B is quantised or FP8, and the main loop takes it as it is. The epilogue is fused.
  bool is_encoded = false;
  // If not 0, only the part of A to one side of its diagonal blocks of this side is used, and the accumulators are
  // stored as they are.
  std::int16_t a_block = 0;
  // If floats are cut into pieces, how many: three hold them exactly, and two about 22 bits.
  std::int16_t pieces = 3;
};
static_assert(std::has_unique_object_representations_v<GemmProblem>);

// Aligned operands of one type, neither of them K-major, with the plain epilogue.
inline GemmProblem PlainProblem(Element element, Index m, Index n, Index k, Index batch = 1) {
  const bool is_stored = element != Element::kInt8 && element != Element::kTf32;
  return {m, n, k, batch, 0, {element}, {element}, {is_stored ? element : ValueElement(element)}, {}};
}

inline GemmProblem Turned(GemmProblem problem) {
  using Axis = GemmProblem::Axis;
  GemmProblem::Epilogue& epilogue = problem.epilogue;
  std::swap(problem.m, problem.n);
  std::swap(problem.a, problem.b);
  std::swap(epilogue.scales_rows, epilogue.scales_columns);
  if (epilogue.bias != Axis::kNone) epilogue.bias = epilogue.bias == Axis::kRows ? Axis::kColumns : Axis::kRows;
  problem.is_turned = !problem.is_turned;
  return problem;
}

// Whether lines that lie `ld` apart start within the sectors of a GPU's cache, which slows their loading. The first is
// `start` elements from the start of a sector.
inline bool IsStaggered(Element element, Index ld, Index start = 0) {
  return (ld | start) % kSectorBytes * SizeOf(element) % kSectorBytes != 0;
}

// Lines that lie `ld` apart start at the same place within kWideBytes after so many.
inline std::int16_t AlignmentPeriod(Element element, Index ld) {
  const Index wide = kWideBytes / SizeOf(element);
  return static_cast<std::int16_t>(wide / std::gcd(wide, ld));
}

// Overlapping operands can describe more elements than an Index counts, so sizes that only meet a limit are doubles.
inline double Elements(Index rows, Index columns, Index copies) {
  return static_cast<double>(rows) * static_cast<double>(columns) * static_cast<double>(copies);
}

// The size of A or B, whose side is m or n.
inline double BytesOf(const GemmProblem& problem, const GemmProblem::Input& input, Index side) {
  return Elements(side, problem.k, input.repeated ? 1 : problem.batch) * SizeOf(input.type);
}

// The size of one copy of A and B, and of a D of their type.
inline double OperandBytes(const GemmProblem& problem) {
  return BytesOf(problem, problem.a, problem.m) + BytesOf(problem, problem.b, problem.n) +
         Elements(problem.m, problem.n, problem.batch) * SizeOf(problem.element());
}

}  // namespace twinblast
