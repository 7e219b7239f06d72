// A case is one call, written as text: "sgemm NT 4096x16x4096 batch=8". docs/benchmark.md has the grammar.
#pragma once

#include <string>
#include <vector>

#include "clblast/math_mode.h"
#include "clblast/operand.h"
#include "support/device.hpp"
#include "support/element.hpp"

namespace twinblast::benchmark {

using support::Number;
using support::Type;

// Unlike 1, no library has a short cut for it, and a routine that works in place can be repeated without overflow.
inline constexpr double kAlpha = -1;

// Of the routine "solver".
inline constexpr int kSolverIterations = 50;

struct Case {
  bool IsTf32() const { return math == clblast::MathMode::kTf32; }

  std::string text;   // Without the target.
  std::string group;  // With which it is summed up: a suite, or a suite and a part of it.
  Type type = Type::kS;
  std::string routine;  // In lower case, without the type's letter.
  clblast::Transpose a_transpose = clblast::Transpose::kNo;
  clblast::Transpose b_transpose = clblast::Transpose::kNo;
  clblast::Side side = clblast::Side::kLeft;
  clblast::Triangle triangle = clblast::Triangle::kLower;
  size_t m = 0;
  size_t n = 0;
  size_t k = 0;
  size_t batch = 1;
  size_t band = 32;   // Diagonals on each side of the main one.
  size_t window = 3;  // The side of a convolution's kernel.
  size_t offset = 0;  // Of every operand.
  size_t pad = 0;     // Added to every leading dimension.
  double beta = 0;
  double target = 0;  // The ratio to reach, or 0.
  std::string tier;
  clblast::MathMode math = clblast::MathMode::kExact;
  // Of a matmul. Its bias is the start of A, with an element for each row.
  bool has_bias = false;
  clblast::Activation activation = clblast::Activation::kNone;
  bool times_host = false;  // The clock stops when the calls have returned.
  bool is_warm = false;     // Each call has the same operands, and comes from the host.
};

// Both throw std::invalid_argument, quoting the text.
Case ParseCase(const std::string& text);
// A line may also be blank, end in a comment, or have * for the type's letter: one case for each of the routine's
// types.
std::vector<Case> ParseLine(const std::string& line);

}  // namespace twinblast::benchmark
