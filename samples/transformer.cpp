// One block of a transformer in six products. Biases, the GELU, the residual sums, the scale of the scores and the
// split into heads are all part of those. Only layer norm and softmax are left, which a real program has kernels for;
// here they run on the host.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "device.hpp"

using Epilogue = clblast::Epilogue<Backend, float>;
using Floats = std::vector<float>;

constexpr size_t kSequences = 2, kTokens = 24, kHeads = 4, kHeadWidth = 16;
constexpr size_t kRows = kSequences * kTokens, kWidth = kHeads * kHeadWidth;

// y = x W^T + b, with the weights as frameworks store them: a row for each output.
struct Linear {
  Matrix weights;
  Vector bias;
};

struct Block {
  Linear qkv, projection, up, down;
};

Matrix NewRows(const Device& device, size_t rows, size_t columns) {
  return Transposed(NewMatrix(device, columns, rows));
}

Floats Get(Handle& blas, const Matrix& matrix) {
  Floats values(matrix.rows() * matrix.columns());
  Check(blas.GetMatrix(matrix, values.data()));
  Check(blas.Finish());
  return values;
}

void Set(Handle& blas, const Floats& values, const Matrix& matrix) {
  Check(blas.SetMatrix(values.data(), matrix));
  Check(blas.Finish());
}

Floats LayerNorm(Floats values) {
  for (auto row = values.begin(); row != values.end(); row += kWidth) {
    const float mean = std::accumulate(row, row + kWidth, 0.0F) / kWidth;
    std::for_each(row, row + kWidth, [&](float& value) { value -= mean; });
    const float deviation = std::sqrt(std::inner_product(row, row + kWidth, row, 0.0F) / kWidth);
    std::for_each(row, row + kWidth, [&](float& value) { value /= deviation; });
  }
  return values;
}

Floats Softmax(Floats values) {
  for (float& value : values) value = std::exp(value);
  for (auto row = values.begin(); row != values.end(); row += kTokens) {
    const float sum = std::accumulate(row, row + kTokens, 0.0F);
    std::for_each(row, row + kTokens, [&](float& value) { value /= sum; });
  }
  return values;
}

// The heads of each sequence, where they lie: side by side in the rows, from column `first` on.
auto Heads(const Matrix& rows, size_t first, bool transposed = false) {
  const Matrix head = rows.Block(0, first, kTokens, kHeadWidth);
  return Strided(Strided(transposed ? Transposed(head) : head, kHeadWidth, kHeads), kTokens * rows.ld(), kSequences);
}

// x has a row for each token, and is updated in place.
void Run(const Device& device, Handle& blas, const Block& block, const Matrix& x) {
  const Matrix normed = NewRows(device, kRows, kWidth), qkv = NewRows(device, kRows, 3 * kWidth);
  const Matrix mixed = NewRows(device, kRows, kWidth), hidden = NewRows(device, kRows, 4 * kWidth);
  const Matrix all_scores = NewRows(device, kRows * kHeads, kTokens);
  const auto scores = Strided(all_scores.Block(0, 0, kTokens, kTokens), kTokens * kTokens, kSequences * kHeads);
  const auto linear = [&](const Matrix& input, const Linear& layer, const Matrix& output, Epilogue epilogue = {}) {
    epilogue.bias = layer.bias;
    Check(blas.Matmul(input, Transposed(layer.weights), output, epilogue));
  };
  Epilogue scaled, residual, gelu;  // In C++20: {.c = x}, and so on.
  scaled.alpha = 1 / std::sqrt(kHeadWidth);
  residual.c = x;
  gelu.activation = clblast::Activation::kGelu;

  Set(blas, LayerNorm(Get(blas, x)), normed);
  linear(normed, block.qkv, qkv);
  Check(blas.Matmul(Heads(qkv, 0), Heads(qkv, kWidth, true), scores, scaled));
  Set(blas, Softmax(Get(blas, all_scores)), all_scores);
  Check(blas.Matmul(scores, Heads(qkv, 2 * kWidth), Heads(mixed, 0)));
  linear(mixed, block.projection, x, residual);

  Set(blas, LayerNorm(Get(blas, x)), normed);
  linear(normed, block.up, hidden, gelu);
  linear(hidden, block.down, x, residual);
}

// The same in plain loops.
Floats Expected(Handle& blas, const Block& block, Floats x) {
  const auto linear = [&](const Floats& input, const Linear& layer, Floats output = {}) {
    const size_t outputs = layer.weights.rows(), inputs = layer.weights.columns();
    const Floats weights = Get(blas, layer.weights), bias = Get(blas, {layer.bias.memory(), outputs, 1});
    output.resize(kRows * outputs);
    for (size_t i = 0; i < output.size(); ++i) {
      const float* row = &input[i / outputs * inputs];
      output[i] += std::inner_product(row, row + inputs, &weights[i % outputs * inputs], bias[i % outputs]);
    }
    return output;
  };
  const Floats qkv = linear(LayerNorm(x), block.qkv);
  Floats mixed(kRows * kWidth);
  for (size_t i = 0; i < kRows * kHeads; ++i) {
    const size_t row = i / kHeads, column = i % kHeads * kHeadWidth;
    const float* query = &qkv[row * 3 * kWidth + column];
    const auto key = [&](size_t token) {
      return &qkv[(row / kTokens * kTokens + token) * 3 * kWidth + kWidth + column];
    };
    Floats scores(kTokens);
    for (size_t t = 0; t < kTokens; ++t) {
      scores[t] = std::inner_product(query, query + kHeadWidth, key(t), 0.0F) / std::sqrt(float{kHeadWidth});
    }
    scores = Softmax(scores);
    for (size_t j = 0; j < kTokens * kHeadWidth; ++j) {
      mixed[i * kHeadWidth + j % kHeadWidth] += scores[j / kHeadWidth] * key(j / kHeadWidth)[kWidth + j % kHeadWidth];
    }
  }
  x = linear(mixed, block.projection, x);
  Floats hidden = linear(LayerNorm(x), block.up);
  for (float& value : hidden) value *= std::erfc(-value / std::sqrt(2.0F)) / 2;
  return linear(hidden, block.down, x);
}

int main() {
  const Device device;
  Handle blas(device.stream);
  auto draw = [engine = std::mt19937(1), normal = std::normal_distribution(0.0F, 0.1F)]() mutable {
    return normal(engine);
  };
  const auto random_rows = [&](size_t rows, size_t columns) {
    Floats values(rows * columns);
    std::generate(values.begin(), values.end(), std::ref(draw));
    const Matrix matrix = NewRows(device, rows, columns);
    Set(blas, values, matrix);
    return matrix;
  };
  const auto layer = [&](size_t outputs, size_t inputs) {
    return Linear{random_rows(outputs, inputs), random_rows(1, outputs).Row(0)};
  };
  const Block block = {layer(3 * kWidth, kWidth), layer(kWidth, kWidth), layer(4 * kWidth, kWidth),
                       layer(kWidth, 4 * kWidth)};
  const Matrix x = random_rows(kRows, kWidth);

  const Floats expected = Expected(blas, block, Get(blas, x));
  Run(device, blas, block, x);
  const Floats found = Get(blas, x);
  for (size_t i = 0; i < found.size(); ++i) Require(std::abs(found[i] - expected[i]) < 1e-4F, "The block is wrong.");
  std::cout << "The block is right.\n";
}
