// One call of Matmul on seeded operands, checked against the formula in double.
#pragma once

#include <ostream>

#include "clblast_handle.h"
#include "core/element.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {

using clblast::Activation;

// Where an operand's members lie. The nested kinds have two levels.
enum class Members { kStrided, kSingle, kNested, kHostOffsets, kDeviceOffsets, kNestedDeviceOffsets };
enum class BiasKind { kNone, kColumns, kRows };
enum class ScaleKind { kNone, kNumber, kScalar, kVector };
enum class Addend { kNone, kApart, kInPlace, kTransposed, kOneLine };

struct MatmulCase {
  Element factor, output;
  size_t m, n, k;
  size_t inner = 1, outer = 1;
  bool a_by_rows = false, b_by_rows = false, d_by_rows = false;
  size_t pad = 0;  // After each line.
  Activation activation = Activation::kNone;
  BiasKind bias = BiasKind::kNone;
  bool bias_is_output = true;
  ScaleKind scale_a = ScaleKind::kNone, scale_b = ScaleKind::kNone;
  Addend addend = Addend::kNone;
  bool preactivation = false;
  bool device_scalars = false;
  bool tf32 = false;
  Members a = Members::kStrided, b = Members::kStrided, d = Members::kStrided, vectors = Members::kSingle;
};

std::ostream& operator<<(std::ostream& out, const MatmulCase& given);

// With a random epilogue.
MatmulCase AnyEpilogue(Setting& setting, MatmulCase given);

double Activate(Activation activation, double x);

// What a result may differ from `exact` by, where it is stored as `output`.
double Tolerance(Element output, double exact);

// With device scalars on CUDA, the call is captured and replayed.
void CheckMatmul(Setting& setting, const MatmulCase& given);

}  // namespace twinblast::test
