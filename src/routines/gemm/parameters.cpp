#include "routines/gemm/parameters.hpp"

#include <array>
#include <cstddef>
#include <vector>

#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "routines/batch/member_list.hpp"
#include "routines/gemm/self_check.hpp"
#include "routines/gemm/tensors.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Each product's alpha and beta as Values, with which the list begins.
std::vector<Index> EncodedScalars(const Product& product) {
  if (product.scalars == nullptr) return {};
  const Element stored = product.scalars->stored;
  const Element value = ValueElement(product.a.element);
  std::vector<Index> words(product.batch * 2 * SizeOf(value) / sizeof(Index));
  auto* next = reinterpret_cast<std::byte*>(words.data());
  for (Index member = 0; member < product.batch; ++member) {
    const auto own = [&](const void* all) {
      return Decode(stored, static_cast<const std::byte*>(all) + member * SizeOf(stored));
    };
    for (const ComplexDouble scalar :
         {product.alpha.IsZero() ? 0 : own(product.scalars->alphas), own(product.scalars->betas)}) {
      Encode(value, scalar, std::exchange(next, next + SizeOf(value)));
    }
  }
  return words;
}

GemmArguments ArgumentsOf(const GemmJob& job, const GemmPlan& plan, MemberList& members) {
  const GemmProblem& problem = job.problem;
  const Product& product = job.product;
  GemmArguments p{};
  p.m = problem.m;
  p.n = problem.n;
  p.k = problem.k;
  p.batch = problem.batch;
  p.a = members.Place(product.a);
  p.b = members.Place(product.b);
  p.d = members.Place(product.c);
  p.split_k = problem.k;
  p.splits = 1;
  p.unfinished = IsUnfinished(problem, plan);
  p.listed = problem.is_listed;
  p.lists_scalars = product.scalars != nullptr;
  p.conjugate_a = product.a.conjugate;
  p.conjugate_b = product.b.conjugate;
  p.a_aligned = problem.a.aligned;
  p.b_aligned = problem.b.aligned;
  p.d_aligned = problem.d.aligned && (!problem.is_turned || MapsAllOperands(plan));
  p.d_triangle = TriangleSign(product.c);
  p.hermitian = product.c.structure == Structure::kHermitian;
  p.a_triangle = problem.a_block != 0 ? TriangleSign(product.a) : 0;
  p.a_block = problem.a_block;
  p.a_k_major = problem.a.k_major;
  p.b_k_major = problem.b.k_major;
  if (plan.method == GemmPlan::Method::kTiny) {
    p.tiles = plan.tile.grid_m;
    p.tiles_n = plan.tile.grid_n;
    return p;
  }

  const GemmTile span = plan.Span();
  const auto [tiles_m, tiles_n] = TileGrid(problem, span);
  p.tile_m = span.m;
  p.tile_n = span.n;
  p.tiles_m = static_cast<int>(tiles_m);
  p.tiles_n = static_cast<int>(tiles_n);
  p.tiles = static_cast<int>(TileCount(problem, span));
  p.splits = static_cast<int>(plan.splits);
  p.split_k = plan.split_k;
  p.partials_offset = plan.partials_start / ValueSizeOf(problem.element());
  return p;
}

FusedArguments FusedArgumentsOf(const GemmJob& job, MemberList& members) {
  const Fusion& fusion = *job.fusion;
  const auto matrix = [&](const Matrix& term) {
    return TermArguments{members.Place(term, term.offset, term.ColumnStep()), term.RowStep()};
  };
  const auto vector = [&](const Vector& term, bool per_row) {
    return TermArguments{members.Place(term, term.offset, per_row ? 0 : term.step), per_row ? term.step : 0};
  };
  FusedArguments extra{};
  extra.c = matrix(fusion.c);
  extra.preactivation = matrix(fusion.preactivation);
  extra.bias = vector(fusion.bias, fusion.bias_is_per_row);
  extra.row_scale = vector(fusion.row_scale, true);
  extra.column_scale = vector(fusion.column_scale, false);
  extra.bias_is_output = fusion.bias.element == job.product.c.element;
  extra.aligned = job.problem.d.aligned && job.problem.epilogue.others_aligned;
  extra.activates = 1;
  return extra;
}

}  // namespace

Parameters::Parameters(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch)
    : queue_(queue), job_(job), plan_(plan), scratch_(scratch) {
  MemberList members(job.problem.batch, EncodedScalars(job.product));
  p_ = ArgumentsOf(job, plan, members);
  if (job.fusion != nullptr) extra_ = FusedArgumentsOf(job, members);
  if (job.problem.is_encoded) {
    const auto place = [&](const BlockScales& scales) {
      return Blocks{BlockArgumentsOf(scales, members), scales.matrix.buffer};
    };
    blocks_.emplace();
    if (job.fusion != nullptr) blocks_ = {place(job.fusion->a_blocks), place(job.fusion->b_blocks)};
  }
  list_ = members.Make(queue);
  // The accumulators of an off-diagonal product go where C points.
  partials_ = job.problem.a_block != 0 ? job.product.c.buffer : scratch;
}

template <typename Launcher>
Queue::Variant& Parameters::WithOthers(const KernelLaunch& kernel, const GemmArguments& p, Buffer d,
                                       const Launcher& launch) const {
  if (plan_.method == GemmPlan::Method::kPieces || plan_.method == GemmPlan::Method::kSpare)
    return launch(pieces_, scratch_);
  const auto with_maps = [&](const auto&... first) -> Queue::Variant& {
    if (!TakesTensorMaps(plan_)) return launch(first...);
    return WithMaps(kernel, p, d, [&](const auto&... maps) -> Queue::Variant& { return launch(first..., maps...); });
  };
  const auto with_blocks = [&](const auto&... first) -> Queue::Variant& {
    if (!blocks_) return with_maps(first...);
    const auto& [of_a, of_b] = *blocks_;
    return with_maps(first..., of_a.arguments, of_a.buffer, of_b.arguments, of_b.buffer);
  };
  if (!job_.problem.is_grouped()) return with_blocks();
  const Vector& ends = job_.fusion->ends;
  return with_blocks(
      GroupArguments{ends.offset, ends.step, static_cast<int>(job_.problem.grouped_n), ends.element == Element::kInt64},
      ends.buffer);
}

template <typename Launcher>
Queue::Variant& Parameters::WithMaps(const KernelLaunch& kernel, const GemmArguments& p, Buffer d,
                                     const Launcher& launch) const {
  const GemmProblem& problem = job_.problem;
  const bool has_preactivation = p.unfinished == 0 && problem.epilogue.stores_preactivation && extra_->aligned != 0;
  const Sharing sharing = SharingOf(problem, plan_, queue_.device());
  const Tensors tensors =
      TensorsOf(problem, plan_, sharing, {p.a, p.b, p.d, has_preactivation ? extra_->preactivation.place : p.d});
  std::array<TensorMap, 4> maps{};
  if (!queue_.device().has_host_maps) {
    const Scratch room = queue_.Borrow(kernel.groups * static_cast<Index>(sizeof maps));
    return launch(sharing, tensors, room.buffer());
  }
  maps[1] = queue_.Encode(job_.product.b.buffer, tensors.b);
  if (!MapsAllOperands(plan_)) return launch(sharing, maps);
  maps[0] = queue_.Encode(job_.product.a.buffer, tensors.a);
  if (p.d_aligned != 0) maps[2] = queue_.Encode(d, tensors.d);
  if (has_preactivation) maps[3] = queue_.Encode(job_.fusion->preactivation.buffer, tensors.preactivation);
  return launch(sharing, maps);
}

template <typename... More>
Queue::Variant& Parameters::Launch(const KernelLaunch& kernel, const GemmArguments& p, const Scalar& alpha,
                                   const Scalar& beta, Buffer d, const More&... more) const {
  return queue_.Launch(
      kernel.spec, {kernel.groups, kernel.cluster},
      {p, alpha, beta, job_.product.a.buffer, job_.product.b.buffer, d, partials_, list_.buffer(), more...});
}

template <typename... More>
Queue::Variant& Parameters::Finishing(const KernelLaunch& kernel, const GemmArguments& p, const More&... more) const {
  const Product& product = job_.product;
  if (!extra_) return Launch(kernel, p, product.alpha, product.beta, product.c.buffer, more...);
  const Fusion& fusion = *job_.fusion;
  return Launch(kernel, p, product.alpha, product.beta, product.c.buffer, *extra_, fusion.c.buffer,
                fusion.preactivation.buffer, fusion.bias.buffer, fusion.row_scale.buffer, fusion.column_scale.buffer,
                more...);
}

Queue::Variant& Parameters::LaunchMainLoop(const KernelLaunch& kernel) const {
  const Product& product = job_.product;
  if (p_.unfinished == 0) {
    return WithOthers(kernel, p_, product.c.buffer,
                      [&](const auto&... more) -> Queue::Variant& { return Finishing(kernel, p_, more...); });
  }
  // All that is left of alpha is whether anything is read, and integers always may be.
  const Element element = job_.problem.element();
  const Scalar alpha = IsInteger(element) ? Scalar(element, 1) : product.alpha.Gate(1);
  const Scalar beta(ValueElement(element), 0);
  GemmArguments p = p_;
  Buffer d = product.c.buffer;
  if (MapsAllOperands(plan_)) {
    p.d = {p.partials_offset, p.m, p.m * p.n, p.batch * p.splits, 0, -1};
    p.d_aligned = IsWideMultiple(ValueElement(element), p.m);
    d = partials_;
  }
  return WithOthers(kernel, p, d,
                    [&](const auto&... more) -> Queue::Variant& { return Launch(kernel, p, alpha, beta, d, more...); });
}

void Parameters::LaunchCheckedMainLoop() const {
  const KernelLaunch main_loop = MainLoopLaunch(job_.problem, plan_, queue_.device());
  Queue::Variant& variant = LaunchMainLoop(main_loop);
  if (variant.is_ready || !FactsOf(plan_.tile.tier).uses_tensor_cores) return;
  queue_.RequireSelfCheck(variant, SelfCheck(job_, plan_, main_loop.spec, variant.spec));
}

void Parameters::LaunchReduction() const {
  GemmArguments p = p_;
  p.unfinished = 0;
  p.slices = ReductionSlices(plan_, queue_.device());
  Finishing(ReductionLaunch(job_.problem, plan_, queue_.device()), p);
}

void Parameters::LaunchCutting() const {
  const Index strips = Index{pieces_.a_strips} * pieces_.a_copies + Index{pieces_.b_strips} * pieces_.b_copies;
  queue_.Launch(CutSpec(job_.problem), strips * pieces_.panel_blocks,
                {p_, pieces_, job_.product.a.buffer, job_.product.b.buffer, list_.buffer(), scratch_});
}

}  // namespace twinblast::TWINBLAST_BACKEND
