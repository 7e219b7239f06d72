// A call that writes an array, in a form that is the same for CBLAS and Fortran and for every type.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "clblast/common.h"
#include "core/element.hpp"
#include "core/index.hpp"
#include "netlib/entry/frame.hpp"
#include "netlib/region.hpp"

namespace twinblast::netlib {

using clblast::Diagonal;
using clblast::Layout;
using clblast::Side;
using clblast::Transpose;
using clblast::Triangle;

// Those from kGemm on may run on the device.
enum class Routine : std::uint8_t {
  kOther,
  kLevel1,
  kLevel2,
  kGemmtr,
  kGemm,
  kSymm,
  kHemm,
  kSyrk,
  kHerk,
  kSyr2k,
  kHer2k,
  kTrmm,
  kTrsm,
};

// What a name says of its function. It is one word, which threads read and write whole.
struct alignas(8) Signature {
  static Signature Of(std::string_view name);

  bool IsKnown() const { return routine != Routine::kOther; }
  bool IsOffloaded() const { return routine >= Routine::kGemm; }

  // No less than Call::Flops, from the sizes alone.
  double MostFlops(const Frame& frame) const {
    const auto size = [&](int word) -> double {
      return is_fortran ? *reinterpret_cast<const int*>(frame.Word(word)) : static_cast<int>(frame.Word(word));
    };
    const double first = size(first_size);
    const double second = size(first_size + 1);
    if (routine == Routine::kGemm) return 8 * first * second * size(first_size + 2);
    return 8 * first * second * std::max(first, second);
  }

  // Whether the arguments are valid, and the output is not empty and overlaps no input. It is quicker than a Call.
  bool IsOrdinary(const Frame& frame) const;

  Routine routine;
  // In the table of call.cpp.
  std::uint8_t row;
  // In kElements.
  std::uint8_t type;
  // The word at which the two or three sizes begin.
  std::uint8_t first_size;
  bool is_fortran;
  bool is_prepared;
  // Whether we look at the arguments of every call, and whether we count the calls.
  bool is_checked;
  bool is_counted;
};

// An operand in the caller's memory. It has `rows` and `columns` once it is transposed as the call says. A
// vector, a band and a packed triangle are given as the matrix that stores them.
struct Matrix {
  std::byte* data = nullptr;
  Index ld = 0;
  Index rows = 0;
  Index columns = 0;
  Transpose transpose = Transpose::kNo;
  // Whether only the call's triangle is there.
  bool is_triangle = false;
  // Which word of the frame points to it.
  int word = 0;
};

// Memory that a call reads, and the word of the frame that points to it.
struct Input {
  Region region;
  int word = 0;
};

struct Call {
  Call() = default;
  // Reads and checks the arguments.
  Call(Signature signature, const Frame& frame, int integer_bytes);

  // Whether the matrix's rows are what lies `ld` apart.
  bool HasRowsAsLines(const Matrix& matrix) const {
    return (layout == Layout::kRowMajor) != (matrix.transpose != Transpose::kNo);
  }
  Region RegionOf(const Matrix& matrix) const;
  // Whether the output may share an element with an input.
  bool HasOverlap() const;
  // Those that the routine lacks, or takes by value, are empty.
  std::array<Input, 4> Inputs() const {
    return {{{RegionOf(a), a.word}, {RegionOf(b), b.word}, scalars[0], scalars[1]}};
  }

  // Real operations, and the bytes that have to reach the device or come back.
  double Flops() const;
  double Bytes() const;
  bool ReadsOutput() const { return beta != 0.0 || routine == Routine::kTrmm || routine == Routine::kTrsm; }

  Matrix Block(const Matrix& matrix, Index row, Index rows, Index column, Index columns) const;
  // The general product that gives a block of this product's C.
  Call Part(Index row, Index rows, Index column, Index columns) const;

  Routine routine = Routine::kGemm;
  Element element = Element::kFloat;
  bool is_fortran = false;
  Layout layout = Layout::kColMajor;
  Side side = Side::kLeft;
  Triangle triangle = Triangle::kUpper;
  Diagonal diagonal = Diagonal::kNonUnit;
  // Of level 3 alone.
  ComplexDouble alpha, beta;
  std::array<Input, 2> scalars;
  // C is the output, whatever the routine calls it. An operand that the routine lacks is empty.
  Matrix a, b, c;
  // Of the first invalid argument, counted from 1; or 0.
  int invalid_position = 0;
  // Those of the frame that the arguments fill, without the lengths of Fortran's strings.
  int words = 0;
};

}  // namespace twinblast::netlib
