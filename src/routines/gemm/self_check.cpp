#include "routines/gemm/self_check.hpp"

#include <cstddef>
#include <cstring>
#include <deque>
#include <numeric>
#include <vector>

#include "core/whole_blocks.hpp"
#include "planning/gemm/kernels.hpp"
#include "routines/gemm/launch.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Ragged, and long enough in k to go round the stages of any tile.
constexpr Index kM = 72;
constexpr Index kN = 40;
constexpr Index kDepthBytes = 1072;

// All operands hold small integers, whose sums are exact in any order and in every type.
constexpr int kValues = 4;
using Numbers = std::vector<short>;

// From `least` to `most`, which is below kValues.
Numbers Draw(Index count, int least, int most) {
  Numbers numbers(count);
  auto state = static_cast<unsigned>(count + most);
  for (short& number : numbers) {
    state = state * 1103515245 + 12345;
    number = static_cast<short>(least + (state >> 16) % (most - least + 1));
  }
  return numbers;
}

// The operands on the device.
class Stage {
 public:
  explicit Stage(Queue& queue) : queue_(queue) {}

  Vector Put(Element element, const Numbers& numbers) {
    const std::size_t size = SizeOf(element);
    std::vector<std::byte> encoded(kValues * size);
    for (int value = 0; value < kValues; ++value) Encode(element, value, &encoded[value * size]);
    std::vector<std::byte> bytes(numbers.size() * size);
    for (std::size_t i = 0; i < numbers.size(); ++i) std::memcpy(&bytes[i * size], &encoded[numbers[i] * size], size);
    const Buffer buffer = memory_.emplace_back(queue_.Upload(bytes.data(), static_cast<Index>(bytes.size()))).buffer();
    return {element, buffer, 0, static_cast<Index>(numbers.size())};
  }

  Vector PutEnd(std::int32_t end) {
    return {Element::kInt32, memory_.emplace_back(queue_.Upload(&end, sizeof end)).buffer(), 0, 1};
  }

  // `numbers` are its columns in turn. A quantised one is column-major.
  Matrix Put(Element element, const Numbers& numbers, Index rows, bool row_major) {
    const Index columns = static_cast<Index>(numbers.size()) / rows;
    if (IsQuantized(element)) {
      const std::vector<std::uint8_t> blocks = EncodeWholeBlocks(element, numbers);
      const auto bytes = static_cast<Index>(blocks.size());
      return DenseMatrix(element, memory_.emplace_back(queue_.Upload(blocks.data(), bytes)).buffer(), rows, columns,
                         bytes / columns);
    }
    Matrix matrix = DenseMatrix(element, {}, rows, columns, row_major ? columns : rows);
    matrix.row_major = row_major;
    Numbers stored(numbers.size());
    for (Index j = 0; j < columns; ++j) {
      for (Index i = 0; i < rows; ++i) stored[i * matrix.RowStep() + j * matrix.ColumnStep()] = numbers[i + j * rows];
    }
    matrix.buffer = Put(element, stored).buffer;
    return matrix;
  }

 private:
  Queue& queue_;
  std::deque<Scratch> memory_;
};

// The numbers of a product, with ones and zeros for the terms that it lacks.
struct Operands {
  Operands(const GemmProblem::Epilogue& epilogue, Index depth)
      : k(depth),
        rows(Draw(kM * k, 0, 2)),
        columns(Draw(kN * k, 0, 1)),
        c(Draw(kM * kN, 0, !epilogue.is_fused || epilogue.reads_c ? 3 : 0)),
        row_bias(Draw(kM, 0, epilogue.bias == GemmProblem::Axis::kRows ? 3 : 0)),
        column_bias(Draw(kN, 0, epilogue.bias == GemmProblem::Axis::kColumns ? 3 : 0)),
        row_scale(Draw(kM, 1, epilogue.scales_rows ? 2 : 1)),
        column_scale(Draw(kN, 1, epilogue.scales_columns ? 2 : 1)) {}

  std::vector<std::byte> Expected(Element output) const {
    std::vector<std::byte> bytes(kM * kN * SizeOf(output));
    for (Index j = 0; j < kN; ++j) {
      for (Index i = 0; i < kM; ++i) {
        const int sum = std::inner_product(&rows[i * k], &rows[i * k] + k, &columns[j * k], 0);
        Encode(output, row_scale[i] * column_scale[j] * sum + c[i + j * kM] + row_bias[i] + column_bias[j],
               &bytes[(i + j * kM) * SizeOf(output)]);
      }
    }
    return bytes;
  }

  Index k;
  Numbers rows, columns;  // Of A and of B.
  Numbers c, row_bias, column_bias, row_scale, column_scale;
};

Fusion PutFusion(Stage& stage, const GemmProblem& problem, const Operands& operands, Element scale) {
  const GemmProblem::Epilogue& epilogue = problem.epilogue;
  Fusion fusion;
  if (epilogue.reads_c) fusion.c = stage.Put(problem.d.type, operands.c, kM, false);
  if (epilogue.stores_preactivation) fusion.preactivation = stage.Put(problem.d.type, operands.c, kM, false);
  fusion.bias_is_per_row = epilogue.bias == GemmProblem::Axis::kRows;
  fusion.bias = stage.Put(scale, fusion.bias_is_per_row ? operands.row_bias : operands.column_bias);
  fusion.row_scale = stage.Put(scale, operands.row_scale);
  fusion.column_scale = stage.Put(scale, operands.column_scale);
  if (problem.is_grouped()) fusion.ends = stage.PutEnd(kN);
  return fusion;
}

}  // namespace

SelfCheck::SelfCheck(const GemmJob& job, const GemmPlan& plan, const KernelSpec& main_loop, const KernelSpec& launched)
    : problem_(job.problem),
      method_(plan.method),
      tile_(plan.tile),
      main_loop_(main_loop),
      has_device_scalars_(!(launched == main_loop)) {
  problem_.d.type = MainLoopOutput(job.problem, plan);
  if (IsUnfinished(job.problem, plan)) problem_.epilogue = {};
}

bool SelfCheck::operator()(Queue& own) const {
  const std::size_t bytes = kM * kN * SizeOf(problem_.d.type);
  Bytes d(bytes);
  Bytes preactivation(problem_.epilogue.stores_preactivation ? bytes : 0);
  const Bytes expected = Enqueue(own, d, preactivation);
  own.Finish();
  return d == expected && (preactivation.empty() || preactivation == expected);
}

SelfCheck::Bytes SelfCheck::Enqueue(Queue& own, Bytes& d, Bytes& preactivation) const {
  const bool tf32 = problem_.element() == Element::kTf32;
  const auto stored = [&](const GemmProblem::Input& input) { return tf32 ? Element::kFloat : input.type; };
  const Element element = stored(problem_.b);
  const bool is_fused = problem_.epilogue.is_fused;
  const Element scale = is_fused && IsInteger(element) ? Element::kFloat : ValueElement(element);
  const Operands operands(problem_.epilogue, RoundUp(kDepthBytes / SizeOf(element), RowOf(problem_.a.type).block));

  Stage stage(own);
  const Scalar one(scale, 1);
  const Product product = {has_device_scalars_ ? Scalar::OnDevice(scale, scale, stage.Put(scale, {1}).buffer, 0) : one,
                           Transposed(stage.Put(stored(problem_.a), operands.rows, operands.k, !problem_.a.k_major)),
                           stage.Put(element, operands.columns, operands.k, !problem_.b.k_major),
                           one,
                           stage.Put(problem_.d.type, operands.c, kM, false),
                           1,
                           tf32 ? MathMode::kTf32 : MathMode::kExact};
  const Fusion fusion = is_fused ? PutFusion(stage, problem_, operands, scale) : Fusion();
  GemmPlan whole;
  whole.method = method_;
  whole.tile = tile_;
  whole.split_k = RoundUp(operands.k, tile_.k);
  whole.panel = {kM, kN, whole.split_k};

  GemmJob job = MakeJob(product, is_fused ? &fusion : nullptr);
  job.problem.b.type = problem_.b.type;
  job.problem.is_encoded = problem_.is_encoded;
  job.problem.pieces = problem_.pieces;
  job.problem.has_two_levels = problem_.has_two_levels;  // The kernel takes tensor maps of that rank.

  const auto bytes = static_cast<Index>(d.size());
  own.Perform([&] {
    LaunchOnTrial(own, job, whole, main_loop_);
    own.Copy(product.c.buffer, {true, d.data(), bytes, 0, bytes, bytes, 1});
    if (!fusion.HasPreactivation()) return;
    own.Copy(fusion.preactivation.buffer, {true, preactivation.data(), bytes, 0, bytes, bytes, 1});
  });
  return operands.Expected(problem_.d.type);
}

}  // namespace twinblast::TWINBLAST_BACKEND
