// A call of each routine that has one output, on operands of random shapes.
#pragma once

#include "operands/stage.hpp"

namespace twinblast::test {

struct Row {
  std::string_view name;
  // How far two right results may differ in float, as a share of the largest.
  double tolerance = 0;
  // Whether the routine exists for half.
  bool takes_narrow = true;
};

inline constexpr std::array<Row, 28> kRows = {{{"Scal"},
                                               {"Copy"},
                                               {"Axpy"},
                                               {"AxpyBatched"},
                                               {"Had"},
                                               {"Dot"},
                                               {"Sum"},
                                               {"Gemv"},
                                               {"GemvStridedBatched"},
                                               {"Symv"},
                                               {"Trmv"},
                                               {"Trsv", 1e-3, false},
                                               {"Ger"},
                                               {"Syr"},
                                               {"Syr2"},
                                               {"Gemm"},
                                               {"GemmStridedBatched"},
                                               {"GemmBatched"},
                                               {"Symm"},
                                               {"Syrk"},
                                               {"Syr2k"},
                                               {"Trmm"},
                                               {"Trmm into C"},
                                               {"Trsm", 1e-3, false},
                                               {"Omatcopy"},
                                               {"Geam"},
                                               {"Im2col or Col2im"},
                                               {"Convgemm"}}};

inline bool Exists(const Row& row, Type type) {
  return IsComplex(type) ? row.name != "Convgemm" : row.takes_narrow || support::SizeOf(type) > 2;
}

// Makes the call through a handle, with a workspace of the size that it asks for or with none, and returns the buffer
// of the output.
std::vector<Number> Play(support::Device& device, const Row& row, Type type, Staging staging, uint64_t seed);

}  // namespace twinblast::test
