// The fused product: D = activation(alpha row_scale column_scale A B + beta C + bias), rounded once.
#pragma once

#include <utility>

#include "clblast/operand.h"
#include "routines/gemm/gemm.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// An FP8 factor's scales, which are floats: a row for each line of the factor or for each 128, and a column for each
// 128 of k.
struct BlockScales {
  static constexpr int kSide = 128;

  bool AreGiven() const { return matrix.rows != 0; }

  Matrix matrix;
  bool is_per_line = true;
  // Where the factor is a panel of a larger one.
  Index first_line = 0;
};

// What the formula has besides a Product, whose C is then D. An operand with no elements is absent. Each has the
// product's batch, and a vector may have a step of 0.
struct Fusion {
  bool HasC() const { return c.rows != 0; }
  bool IsGrouped() const { return ends.size != 0; }
  bool HasPreactivation() const { return preactivation.rows != 0; }

  // These have D's shape and type. The second is an output: the value before the activation.
  Matrix c;
  Matrix preactivation;
  // It holds D's type or the scales'.
  Vector bias;
  bool bias_is_per_row = false;
  // These hold the type that the formula is computed in, as do the product's scalars: double, or else float.
  Vector row_scale;
  Vector column_scale;
  clblast::Activation activation = clblast::Activation::kNone;
  BlockScales a_blocks;
  BlockScales b_blocks;
  // With these the product is grouped: each member computes the rows of a row-major D up to its end, which is an int32
  // or an int64. All members then have the same A, C, D and preactivation.
  Vector ends;
};

// That of the Transposed product.
inline Fusion Transposed(Fusion fusion) {
  fusion.c = Transposed(fusion.c);
  fusion.preactivation = Transposed(fusion.preactivation);
  fusion.bias_is_per_row = !fusion.bias_is_per_row;
  std::swap(fusion.row_scale, fusion.column_scale);
  std::swap(fusion.a_blocks, fusion.b_blocks);
  return fusion;
}

// Leaves so many rows of a general D, and what belongs to them.
void KeepRows(Product& product, Fusion& fusion, Index first, Index count);

// A and B are real, and either may be encoded. D is general, and holds double if they do, and otherwise half, bfloat16
// or float. Without a C, beta is 0.
void Matmul(Queue& queue, Product product, Fusion fusion);

}  // namespace twinblast::TWINBLAST_BACKEND
