#include "routines/gemm/gemm.hpp"

#include <array>
#include <cstddef>
#include <cstring>

#include "core/log.hpp"
#include "planning/gemm/recent_plans.hpp"
#include "planning/tuning/overrides.hpp"
#include "routines/gemm/job.hpp"
#include "routines/gemm/overlap.hpp"
#include "routines/matvec/matvec.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

GemmLimits DefaultLimits() {
  GemmLimits limits;
  limits.forced = ForcedTier();
  return limits;
}

// The best plan whose tier works in this context.
GemmPlan ProvenPlan(Queue& queue, const GemmJob& job, GemmLimits limits) {
  while (true) {
    const GemmPlan plan = PlanOverriddenGemm(job.shape, queue.device(), limits);
    const Tier tier = plan.tile.tier;
    const auto check = [&] {
      queue.CompileAhead();
      return PassesSelfCheck(queue, job, plan);
    };
    if (tier < Tier::kMma || queue.IsRehearsal() || queue.health().Prove(tier, check)) return plan;
    limits.failed.set(static_cast<std::size_t>(tier));
  }
}

void Launch(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  const GemmShape& shape = job.shape;
  const GemmTile& tile = plan.tile;
  if (LogLevel() > 0 && !queue.IsRehearsal()) {
    Log("%cgemm %ld x %ld x %ld, batch %ld: tier %s, tile %d x %d x %d, %ld splits, %ld bytes of scratch",
        LetterOf(shape.element), shape.m, shape.n, shape.k, shape.batch, TierName(tile.tier), tile.m, tile.n, tile.k,
        plan.splits, plan.scratch_bytes);
  }
  SetLastGemmTier(tile.tier);
  LaunchGemm(queue, job, plan, scratch);
}

// Whether rounding the job's floats to TF32 makes it faster.
bool GainsByTf32(const DeviceInfo& device, GemmShape shape, const GemmLimits& limits) {
  const GemmPlan rounded = RecentPlan(shape, device, limits);
  if (rounded.tile.tier < Tier::kMma) return false;
  shape.element = Element::kFloat;
  return limits.forced || rounded.nanoseconds < RecentPlan(shape, device, limits).nanoseconds;
}

void Run(Queue& queue, GemmJob job) {
  GemmLimits limits = DefaultLimits();
  if (job.product.tf32 && !GainsByTf32(queue.device(), job.shape, limits)) {
    job.product.tf32 = false;
    job.shape.element = Element::kFloat;
  }
  GemmPlan plan = ProvenPlan(queue, job, limits);
  Scratch scratch;
  try {
    scratch = queue.Borrow(plan.scratch_bytes);
  } catch (const Error& error) {
    if (error.status() != StatusCode::kTempBufferAllocFailure &&
        error.status() != StatusCode::kInsufficientMemoryTemp) {
      throw;
    }
    limits.scratch_bytes = 0;
    plan = ProvenPlan(queue, job, limits);
  }
  Launch(queue, job, plan, scratch.buffer());
}

// A GPU's tiles would be all but empty for a C of one column. Returns whether the matvec family took the product.
bool RunsAsMatvec(Queue& queue, const Product& product) {
  const auto& [alpha, a, b, beta, c, batch, tf32] = product;
  const bool is_plain = c.below != 0 && c.above != 0 && !b.conjugate && a.columns > 0;
  const bool has_matvec = a.element == c.element && a.element != Element::kBFloat;
  if (!is_plain || !has_matvec || queue.device().is_cpu || ForcedTier()) return false;
  Matvec(queue, alpha, a, FirstColumn(b), beta, FirstColumn(c), batch);
  return true;
}

Index ListedBytes(Element element) { return 2 * ValueSizeOf(element) + 3 * Index{sizeof(Index)}; }

// The list as kernels/gemm/product.cl reads it. `swap` exchanges A and B, for a product that MakeJob transposes.
std::vector<std::byte> EncodeList(Element element, const std::vector<ListedProduct>& list, bool swap) {
  const int size = ValueSizeOf(element);
  std::vector<std::byte> bytes(list.size() * ListedBytes(element));
  std::byte* next = bytes.data();
  for (const ListedProduct& product : list) {
    for (const ComplexDouble scalar : {product.alpha, product.beta}) {
      Encode(ValueElement(element), scalar, next);
      next += size;
    }
  }
  for (const ListedProduct& product : list) {
    const std::array offsets = {swap ? product.b_offset : product.a_offset, swap ? product.a_offset : product.b_offset,
                                product.c_offset};
    std::memcpy(next, offsets.data(), sizeof offsets);
    next += sizeof offsets;
  }
  return bytes;
}

// A view that is aligned only if the matrix is at each of the listed offsets.
Matrix AtWorstOffset(Matrix matrix, const std::vector<ListedProduct>& list, Index ListedProduct::*offset) {
  matrix.offset = list.front().*offset;
  matrix.stride = kWideBytes;
  for (const ListedProduct& product : list) {
    if (!IsWideMultiple(matrix.element, product.*offset - matrix.offset)) matrix.stride = 1;
  }
  return matrix;
}

}  // namespace

void Gemm(Queue& queue, const Product& given) {
  OverlapGuard guard(queue);
  const Product product = ReadFirst(guard, given);
  if (product.c.rows == 1 || product.c.columns == 1) {
    if (RunsAsMatvec(queue, product.c.columns == 1 ? product : Transposed(product))) return;
  }
  Run(queue, MakeJob(product));
}

void Gemm(Queue& queue, const Product& product, const Workspace& offered) {
  OverlapGuard guard(queue);
  const GemmJob job = MakeJob(ReadFirst(guard, product));
  const Workspace workspace = Beside(product, offered);
  GemmLimits limits = DefaultLimits();
  limits.scratch_bytes = workspace.buffer.Misalignment() % kWideBytes == 0 ? workspace.bytes : 0;
  Launch(queue, job, ProvenPlan(queue, job, limits), workspace.buffer);
}

Index GemmWorkspaceBytes(const DeviceInfo& device, const Product& product) {
  const GemmShape shape = MakeJob(product).shape;
  return PlanOverriddenGemm(shape, device, DefaultLimits()).scratch_bytes;
}

void GemmListed(Queue& queue, Matrix a, Matrix b, const Matrix& c, std::vector<ListedProduct> list, bool tf32) {
  OverlapGuard guard(queue);
  ReadFirst(guard, a, b, c, list);
  const Scalar one(a.element, 1);
  GemmJob job =
      MakeJob({one, AtWorstOffset(a, list, &ListedProduct::a_offset), AtWorstOffset(b, list, &ListedProduct::b_offset),
               one, AtWorstOffset(c, list, &ListedProduct::c_offset), static_cast<Index>(list.size()), tf32});
  const std::vector<std::byte> bytes = EncodeList(a.element, list, c.row_major);
  const Scratch uploaded = queue.Upload(bytes.data(), static_cast<Index>(bytes.size()));
  job.shape.listed = true;
  job.list = uploaded.buffer();
  Run(queue, job);
}

void GemmIndirect(Queue& queue, const Product& product, const std::array<Positions, 3>& positions) {
  OverlapGuard guard(queue);
  ReadFirst(guard, product, positions);
  Product unplaced = product;
  unplaced.a.stride = positions[0].aligned ? kWideBytes : 1;
  unplaced.b.stride = positions[1].aligned ? kWideBytes : 1;
  unplaced.c.stride = positions[2].aligned ? kWideBytes : 1;
  GemmJob job = MakeJob(unplaced);
  const Element element = product.a.element;
  const Scratch list = queue.Borrow(product.batch * ListedBytes(element));

  const Positions& a = positions[product.c.row_major ? 1 : 0];
  const Positions& b = positions[product.c.row_major ? 0 : 1];
  const Positions& c = positions[2];
  KernelSpec spec("kernels/gemm/make_list.cl", "MakeList", element, PlainGroupSize(queue.device()));
  spec.Define("VALUE_OUTPUT", job.shape.value_output).Define("ADDRESSES", c.are_addresses);
  queue.Launch(spec, CeilDiv(product.batch, spec.group_size()),
               {DescribeJob(job), product.alpha, product.beta, a.buffer, a.offset, b.buffer, b.offset, c.buffer,
                c.offset, list.buffer()});
  job.product.alpha = job.product.beta = Scalar(element, 1);
  job.shape.listed = true;
  job.list = list.buffer();
  Run(queue, job);
}

void GemmOffDiagonal(Queue& queue, const Matrix& a, int block, const Matrix& b, Buffer sums) {
  GemmJob job = MakeJob(
      {Scalar(a.element, 1), a, b, Scalar(a.element, 0), DenseMatrix(a.element, sums, a.rows, b.columns, a.rows)});
  job.shape.a_block = block;
  Run(queue, job);
}

}  // namespace twinblast::TWINBLAST_BACKEND
