// The tensor-core tiers lean on behaviour that NVIDIA does not document, so each proves itself before its first use.
#include <cstddef>
#include <numeric>
#include <vector>

#include "core/log.hpp"
#include "planning/gemm/kernels.hpp"
#include "routines/gemm/job.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Ragged, and long enough in k to go round the stages of any tile.
constexpr Index kM = 72;
constexpr Index kN = 40;
constexpr Index kDepthBytes = 1072;

// Small integers, whose sums are exact in any order and in every type. Row i of A is followed by row i + 1, and column
// j of B by column j + 1.
std::vector<short> Factor(Index side, Index depth, unsigned values) {
  std::vector<short> lines(side * depth);
  unsigned state = values;
  for (short& element : lines) {
    state = state * 1103515245 + 12345;
    element = static_cast<short>((state >> 16) % values);
  }
  return lines;
}

Matrix Shaped(Element element, Index rows, Index columns, bool row_major) {
  Matrix matrix = DenseMatrix(element, {}, rows, columns, row_major ? columns : rows);
  matrix.row_major = row_major;
  return matrix;
}

template <typename At>
std::vector<std::byte> Contents(const Matrix& matrix, const At& at) {
  const int size = SizeOf(matrix.element);
  std::vector<std::byte> bytes(matrix.rows * matrix.columns * size);
  for (Index j = 0; j < matrix.columns; ++j) {
    for (Index i = 0; i < matrix.rows; ++i) {
      Encode(matrix.element, at(i, j), &bytes[(i * matrix.RowStep() + j * matrix.ColumnStep()) * size]);
    }
  }
  return bytes;
}

template <typename At>
Scratch Fill(Queue& queue, Matrix& matrix, const At& at) {
  const std::vector<std::byte> bytes = Contents(matrix, at);
  Scratch memory = queue.Upload(bytes.data(), static_cast<Index>(bytes.size()));
  matrix.buffer = memory.buffer();
  return memory;
}

bool GivesRightProduct(Queue& queue, const GemmJob& job, const GemmPlan& plan) {
  const Element element = job.product.a.element;
  const Index k = kDepthBytes / SizeOf(element);
  const std::vector<short> rows = Factor(kM, k, 3);
  const std::vector<short> columns = Factor(kN, k, 2);

  // The very variant that the caller is about to use, so that the check compiles nothing more.
  Product product = {Scalar(element, 1),
                     Shaped(element, kM, k, job.shape.a.along_k || plan.a_copy.transposed),
                     Shaped(element, k, kN, !job.shape.b.along_k && !plan.b_copy.transposed),
                     Scalar(element, 0),
                     Shaped(StoresValues(job.shape, plan) ? ValueElement(element) : element, kM, kN, false),
                     1,
                     job.product.tf32};
  const Scratch a = Fill(queue, product.a, [&](Index i, Index at) { return rows[i * k + at]; });
  const Scratch b = Fill(queue, product.b, [&](Index at, Index j) { return columns[j * k + at]; });
  const Scratch c = Fill(queue, product.c, [](Index /*i*/, Index /*j*/) { return -1; });
  GemmJob small = MakeJob(product);
  small.shape.a.aligned = job.shape.a.aligned || plan.a_copy.ld != 0;
  small.shape.b.aligned = job.shape.b.aligned || plan.b_copy.ld != 0;
  small.shape.c_aligned = StoresWideRuns(job.shape, plan);
  GemmPlan whole;
  whole.tile = plan.tile;
  whole.split_k = RoundUp(k, plan.tile.k);
  LaunchGemm(queue, small, whole, {});

  const std::vector<std::byte> expected = Contents(product.c, [&](Index i, Index j) {
    return std::inner_product(&rows[i * k], &rows[i * k] + k, &columns[j * k], 0);
  });
  std::vector<std::byte> actual(expected.size());
  queue.Download(product.c.buffer, actual.data(), static_cast<Index>(actual.size()));
  return actual == expected;
}

}  // namespace

bool PassesSelfCheck(const Queue& queue, const GemmJob& job, const GemmPlan& plan) {
  const char* tier = TierName(plan.tile.tier);
  try {
    Queue own = queue.Private();
    if (GivesRightProduct(own, job, plan)) return true;
    Log("the %s tier is off: its self-check gave a wrong product", tier);
  } catch (const Error& error) {
    Log("the %s tier is off: %s", tier, error.what());
  }
  return false;
}

}  // namespace twinblast::TWINBLAST_BACKEND
