#include "routines/gemm/job.hpp"

#include <algorithm>

namespace twinblast::TWINBLAST_BACKEND {
namespace {

GemmProblem::Input DescribeInput(const Matrix& matrix, Element type, bool k_major) {
  const Spacing& spacing = matrix.spacing;
  // TMA's strides lie between 16 and 2^40 bytes. An operand with others goes the way of a misaligned one.
  const bool reachable = matrix.ld != 0 && std::max({matrix.ld, spacing.stride, spacing.outer_stride}) < Index{1} << 36;
  const Index start = matrix.buffer.Misalignment() / SizeOf(matrix.element) + matrix.offset;
  return {type, k_major, reachable && IsAligned(matrix), spacing.IsEven() && spacing.stride == 0,
          IsStaggered(matrix.element, matrix.ld, start)};
}

template <typename... Views>
void NoteSpacings(GemmProblem& problem, const Views&... views) {
  problem.is_listed = (problem.is_listed || ... || (views.spacing.positions != nullptr));
  problem.has_two_levels = (problem.has_two_levels || ... || (views.spacing.inner != 0));
}

// Whether every line starts at an even address.
bool IsPaired(const Matrix& matrix) {
  const Spacing& spacing = matrix.spacing;
  const Index steps = matrix.buffer.Misalignment() | matrix.offset | matrix.ld | spacing.stride | spacing.outer_stride;
  if (steps % 2 != 0 || spacing.positions == nullptr) return steps % 2 == 0;
  const std::vector<Index>& offsets = spacing.positions->offsets;
  return spacing.IsOnDevice()
             ? spacing.positions->aligned
             : std::all_of(offsets.begin(), offsets.end(), [](Index offset) { return offset % 2 == 0; });
}

void DescribeEncoded(GemmProblem& problem, const Product& product, const Fusion& fusion) {
  problem.is_encoded = true;
  const auto describe = [](GemmProblem::Input& input, const Matrix& factor, const BlockScales& blocks) {
    input.type = factor.element;
    input.is_odd = IsQuantized(input.type) && !IsPaired(factor) ? 1 : 0;
    if (blocks.AreGiven()) input.lines_per_scale = blocks.is_per_line ? 1 : BlockScales::kSide;
  };
  describe(problem.a, product.a, fusion.a_blocks);
  describe(problem.b, product.b, fusion.b_blocks);
  NoteSpacings(problem, fusion.a_blocks.matrix, fusion.b_blocks.matrix);
}

// A range of columns may start anywhere, and the lines of a B that is not K-major with it.
void DescribeGroups(GemmProblem& problem) {
  problem.grouped_n = problem.n;
  problem.n = CeilDiv(problem.n, problem.batch);
  problem.b.aligned = problem.b.aligned && problem.b.k_major;
}

GemmProblem::Epilogue DescribeEpilogue(const Fusion& fusion) {
  using Axis = GemmProblem::Axis;
  const auto is_like_d = [](const Matrix& other) { return other.rows == 0 || (!other.row_major && IsAligned(other)); };
  GemmProblem::Epilogue epilogue;
  epilogue.is_fused = true;
  epilogue.activation = static_cast<std::uint8_t>(fusion.activation);
  if (fusion.bias.size != 0) epilogue.bias = fusion.bias_is_per_row ? Axis::kRows : Axis::kColumns;
  epilogue.scales_rows = fusion.row_scale.size != 0;
  epilogue.scales_columns = fusion.column_scale.size != 0;
  epilogue.reads_c = fusion.HasC();
  epilogue.stores_preactivation = fusion.HasPreactivation();
  epilogue.others_aligned = is_like_d(fusion.c) && is_like_d(fusion.preactivation);
  return epilogue;
}

}  // namespace

int TriangleSign(const Matrix& matrix) {
  if (matrix.above == 0) return 1;
  return matrix.below == 0 ? -1 : 0;
}

GemmJob MakeJob(const Product& product, const Fusion* fusion) {
  GemmJob job = {product.c.row_major ? Transposed(product) : product, fusion, {}};
  const auto& [alpha, a, b, beta, d, batch, math, scalars] = job.product;
  const Element type = math == MathMode::kTf32 ? Element::kTf32 : a.element;
  GemmProblem& problem = job.problem;
  problem.m = d.rows;
  problem.n = d.columns;
  problem.k = alpha.IsZero() ? 0 : a.columns;
  problem.batch = batch;
  problem.a = DescribeInput(a, type, a.row_major);
  problem.b = DescribeInput(b, type, !b.row_major);
  problem.d = {d.element, AlignmentPeriod(d.element, d.ld), IsAligned(d), TriangleSign(d) != 0};
  problem.epilogue.reads_c = !beta.IsZero();
  if (math == MathMode::kFast) problem.pieces = 2;
  problem.is_listed = scalars != nullptr;
  NoteSpacings(problem, a, b, d);
  if (fusion != nullptr) {
    problem.epilogue = DescribeEpilogue(*fusion);
    NoteSpacings(problem, fusion->c, fusion->preactivation, fusion->bias, fusion->row_scale, fusion->column_scale);
    if (HasEncodedFactor(product)) DescribeEncoded(problem, job.product, *fusion);
    if (fusion->IsGrouped()) DescribeGroups(problem);
  }
  return job;
}

}  // namespace twinblast::TWINBLAST_BACKEND
