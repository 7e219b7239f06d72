#include "race/sweep.hpp"

#include <cmath>

#include "support/random.hpp"

namespace twinblast::benchmark {
namespace {

using support::Random;

size_t PrimeUpTo(size_t limit) {
  for (size_t factor = 2; factor * factor <= limit; ++factor) {
    if (limit % factor == 0) return PrimeUpTo(limit - 1);
  }
  return limit;
}

// From 1 to 10,000. Half are spread evenly and half by their logarithm; a third each are primes, multiples of 8 and
// left as they come.
size_t Size(Random& random) {
  constexpr size_t kLargest = 10'000;
  size_t size = random.Between(1, kLargest);
  if (random.Between(0, 1) == 0) size = std::lround(std::pow(kLargest, static_cast<double>(size) / kLargest));
  const size_t kind = random.Between(0, 2);
  if (kind == 0) return PrimeUpTo(size);
  return kind == 1 ? (size + 7) / 8 * 8 : size;
}

std::string Sizes(std::initializer_list<size_t> sizes) {
  std::string text;
  for (const size_t size : sizes) text += (text.empty() ? ' ' : 'x') + std::to_string(size);
  return text;
}

std::string AnyProduct(Random& random, char letter) {
  std::string line = letter + std::string("gemm ");
  const bool is_complex = letter == 'c' || letter == 'z';
  for (int operand = 0; operand < 2; ++operand) line += "NTC"[random.Between(0, is_complex ? 2 : 1)];
  line += Sizes({Size(random), Size(random), Size(random)});
  if (random.Between(0, 3) == 0) line += " offset=" + std::to_string(random.Pick({1, 3, 8, 64}));
  if (random.Between(0, 3) == 0) line += " pad=" + std::to_string(random.Pick({1, 5, 8, 32}));
  if (random.Between(0, 2) == 0) line += " beta=0.5";
  return line;
}

// A layer of a model, forward or backward.
std::string Layer(Random& random) {
  const auto width = [&] { return 128 * static_cast<size_t>(std::lround(std::pow(2, random.Between(26, 72) / 10.0))); };
  const size_t outputs = width();
  const size_t inputs = std::min<size_t>(width(), (size_t{1} << 27) / outputs / 128 * 128);
  const std::string routine = random.Pick({"bgemm", "bgemm", "hgemm"});
  const size_t kind = random.Between(0, 5);
  const size_t tokens = kind < 2   ? random.Pick<size_t>({1, 2, 7, 8, 16, 24, 32, 48, 96, 128})
                        : kind < 4 ? random.Between(129, 4096)
                                   : 512 * random.Between(1, 8);
  if (kind < 4) return routine + " TN" + Sizes({outputs, tokens, inputs});
  return kind == 4 ? routine + " NN" + Sizes({inputs, tokens, outputs})
                   : routine + " NT" + Sizes({inputs, outputs, tokens}) + " beta=1";
}

// A step of a factorisation, or a batch of small problems.
std::string SolverStep(Random& random) {
  const std::string type = random.Pick({"s", "d", "z"});
  const size_t side = 8 * random.Between(100, 800);
  const size_t rank = size_t{32} << random.Between(0, 4);
  const size_t small = random.Between(2, 64);
  const std::string batch = " batch=" + std::to_string(4'000'000 / (small * small + 64));
  switch (random.Between(0, 4)) {
    case 0: return type + "gemm " + random.Pick({"NN", "NT"}) + Sizes({side, side, rank}) + " beta=1";
    case 1: return type + "gemm TN" + Sizes({rank, rank, 16 * side});
    case 2: return type + "trsm" + (random.Between(0, 1) == 0 ? Sizes({rank, side}) : Sizes({side, small}));
    case 3: return type + "gemm NN" + Sizes({small}) + batch;
    default: return type + "trsm" + Sizes({small, random.Pick({size_t{1}, small})}) + batch;
  }
}

}  // namespace

std::vector<std::string> SweepLines(uint64_t seed) {
  Random random(seed);
  std::vector<std::string> lines = {"[any]"};
  for (const char letter : {'s', 'd', 'c', 'z', 'h'}) {
    for (int i = 0; i < 20; ++i) lines.push_back(AnyProduct(random, letter));
  }
  lines.emplace_back("[models]");
  for (int i = 0; i < 60; ++i) lines.push_back(Layer(random));
  lines.emplace_back("[solvers]");
  for (int i = 0; i < 40; ++i) lines.push_back(SolverStep(random));
  return lines;
}

}  // namespace twinblast::benchmark
