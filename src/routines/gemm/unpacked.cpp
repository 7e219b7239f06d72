#include "routines/gemm/unpacked.hpp"

#include "planning/gemm/tiers/decoding.hpp"
#include "routines/gemm/job.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

template <typename View>
bool IsRepeated(const View& view) {
  return view.spacing.IsEven() && view.spacing.stride == 0;
}

// One factor's way into scratch. Its lines are the rows of the matrices that it is given.
class Unpacker {
 public:
  Unpacker(const GemmProblem::Input& input, const BlockScales& blocks, const Vector& scales, Index batch, Index k)
      : input_(input),
        needs_range_(IsQuantized(input.type) || blocks.AreGiven()),
        copies_(input.repeated && IsRepeated(blocks.matrix) && IsRepeated(scales) ? 1 : batch),
        k_(k) {}

  bool IsNeeded() const { return IsEncoded(input_.type); }
  Index copies() const { return copies_; }

  // Returns whether there is scratch for so many lines.
  bool Reserve(Queue& queue, Element element, Index lines) {
    element_ = element;
    if (!IsNeeded()) return true;
    const double bytes = Elements(lines, UnpackedLd(k_) * SizeOf(element) + SizeOf(Element::kFloat), copies_);
    if (bytes > static_cast<double>(queue.device().max_allocation_bytes)) return false;
    try {
      scratch_ = queue.Borrow(static_cast<Index>(bytes));
    } catch (const Error& error) {
      if (!IsLackOfScratch(error)) throw;
      return false;
    }
    return true;
  }

  // Replaces the factor by its copy, and its scales by those that the copy needs.
  void Unpack(Queue& queue, Matrix& factor, BlockScales& blocks, Vector& scales) const {
    if (!IsNeeded()) return;
    const bool normalises = needs_range_ && element_ == Element::kHalf;
    const Index size = factor.rows * UnpackedLd(k_);
    MemberList members(copies_);
    UnpackArguments p{};
    p.source = members.Place(factor);
    p.blocks = BlockArgumentsOf(blocks, members);
    p.scales = members.Place(scales, scales.offset, scales.step);
    p.k = k_;
    p.lines = factor.rows;
    p.target_ld = UnpackedLd(k_);
    p.scales_offset = size * copies_ * SizeOf(element_) / SizeOf(Element::kFloat);
    p.k_major = factor.row_major;
    p.listed = !members.IsEmpty();
    p.has_scales = scales.size != 0;
    KernelSpec spec = UnpackSpec(input_, element_, normalises, queue.device());
    const Scratch list = members.Make(queue);
    queue.IntoScratch([&] {
      queue.Launch(members.Define(spec), factor.rows * copies_,
                   {p, factor.buffer, blocks.matrix.buffer, scales.buffer, scratch_.buffer(), list.buffer()});
    });

    const Index step = copies_ > 1 ? 1 : 0;
    if (normalises) scales = {Element::kFloat, scratch_.buffer(), p.scales_offset, p.lines, 1, false, {step * p.lines}};
    factor = Transposed(DenseMatrix(element_, scratch_.buffer(), k_, p.lines, p.target_ld));
    factor.spacing.stride = step * size;
    blocks = {};
  }

 private:
  GemmProblem::Input input_;
  // Plain FP8 is exact in half.
  bool needs_range_;
  Index copies_;
  Index k_;
  Element element_{};
  Scratch scratch_;
};

}  // namespace

BlockScaleArguments BlockArgumentsOf(const BlockScales& scales, MemberList& members) {
  static_assert(BlockScales::kSide == 1 << 7);
  const Matrix& matrix = scales.matrix;
  return {members.Place(matrix, matrix.offset, matrix.RowStep()), matrix.ColumnStep(), scales.first_line,
          scales.is_per_line ? 0 : 7, scales.AreGiven()};
}

bool RunsUnpacked(Queue& queue, Product product, Fusion fusion) {
  GemmProblem problem = MakeJob(product, &fusion).problem;
  if (WeightsAreB(problem)) {
    problem = Turned(problem);
    product = Transposed(product);
    fusion = Transposed(fusion);
  }
  Unpacker weights(problem.a, fusion.a_blocks, fusion.row_scale, product.batch, problem.k);
  Unpacker others(problem.b, fusion.b_blocks, fusion.column_scale, product.batch, problem.k);
  const std::optional<Unpacking> plan = PlanUnpacking(problem, weights.copies(), queue.device(), ForcedTier());
  if (!plan || !others.Reserve(queue, plan->element, product.b.columns)) return false;
  Index rows = weights.IsNeeded() ? plan->panel_rows : problem.m;
  while (!weights.Reserve(queue, plan->element, rows)) {
    if (rows <= kLeastPanelRows) return false;
    rows = RoundUp(rows / 2, kLeastPanelRows);
  }

  Matrix columns = Transposed(product.b);
  others.Unpack(queue, columns, fusion.b_blocks, fusion.column_scale);
  product.b = Transposed(columns);
  for (Index first = 0; first < problem.m; first += rows) {
    Product panel = product;
    Fusion terms = fusion;
    KeepRows(panel, terms, first, std::min(rows, problem.m - first));
    weights.Unpack(queue, panel.a, terms.a_blocks, terms.row_scale);
    Matmul(queue, panel, terms);
  }
  return true;
}

}  // namespace twinblast::TWINBLAST_BACKEND
