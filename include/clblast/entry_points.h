// The routines of clblast_handle_c.h, with the types that each exists for. The library checks those when it is called,
// and handle.h when it is compiled.
#ifndef CLBLAST_ENTRY_POINTS_H_
#define CLBLAST_ENTRY_POINTS_H_

#include "epilogue.h"

namespace clblast::detail {

// A routine's name in messages, and the types that it exists for.
struct Routine {
  const char* name;
  ElementSet elements;
};

// The types of A and B in a product, and whether C may have the type `c` then.
inline constexpr ElementSet kFactors = kFloating | SetOf("I");
constexpr bool IsProductOf(Element c, Element factor) {
  return c == RowOf(factor).value || (c == factor && !RowOf(factor).is_integer);
}

// The types that Fill takes, and that Copy converts between. A complex type becomes only a complex one.
inline constexpr ElementSet kFilled = kFloating | SetOf("IJ");
inline constexpr ElementSet kConverted = kFilled | kFloat8;
constexpr bool IsCopyOf(Element to, Element from) {
  return to == from || (IsIn(from, kConverted) && IsIn(to, IsComplex(from) ? kComplexes : kConverted));
}

// X(name, types, the count of its parameters after the handle)
#define CLBLAST_HANDLE_ROUTINES(X)        \
  X(SetVector, kStored, 3)                \
  X(GetVector, kStored, 3)                \
  X(SetMatrix, kStored, 3)                \
  X(GetMatrix, kStored, 3)                \
  X(Swap, kFloating, 2)                   \
  X(Scal, kFloating, 2)                   \
  X(Fill, kFilled, 2)                     \
  X(FillMatrix, kFilled, 2)               \
  X(Copy, kStored, 2)                     \
  X(CopyMatrix, kStored, 2)               \
  X(Axpy, kFloating, 3)                   \
  X(Axpby, kFloating, 4)                  \
  X(AxpyBatched, kFloating, 3)            \
  X(Had, kFloating, 5)                    \
  X(Divide, kFloating, 3)                 \
  X(DivideOrZero, kFloating, 4)           \
  X(Dot, kReals, 3)                       \
  X(Dotu, kComplexes, 3)                  \
  X(Dotc, kComplexes, 3)                  \
  X(Nrm2, kFloating, 2)                   \
  X(Asum, kFloating, 2)                   \
  X(Sum, kFloating, 2)                    \
  X(Amax, kFloating, 2)                   \
  X(Amin, kFloating, 2)                   \
  X(Max, kFloating, 2)                    \
  X(Min, kFloating, 2)                    \
  X(Rotg, SetOf("SD"), 4)                 \
  X(Rotmg, SetOf("SD"), 5)                \
  X(Rot, SetOf("SD"), 4)                  \
  X(Rotm, SetOf("SD"), 3)                 \
  X(Gemv, kFloating, 5)                   \
  X(Gbmv, kFloating, 5)                   \
  X(GemvStridedBatched, kFloating, 5)     \
  X(Symv, kReals, 5)                      \
  X(Sbmv, kReals, 5)                      \
  X(Spmv, kReals, 5)                      \
  X(Hemv, kComplexes, 5)                  \
  X(Hbmv, kComplexes, 5)                  \
  X(Hpmv, kComplexes, 5)                  \
  X(Trmv, kFloating, 2)                   \
  X(Tbmv, kFloating, 2)                   \
  X(Tpmv, kFloating, 2)                   \
  X(Trsv, SetOf("SDCZ"), 2)               \
  X(Tbsv, SetOf("SDCZ"), 2)               \
  X(Tpsv, SetOf("SDCZ"), 2)               \
  X(Ger, kReals, 4)                       \
  X(Geru, kComplexes, 4)                  \
  X(Gerc, kComplexes, 4)                  \
  X(Syr, kReals, 3)                       \
  X(Spr, kReals, 3)                       \
  X(Her, kComplexes, 3)                   \
  X(Hpr, kComplexes, 3)                   \
  X(Syr2, kReals, 4)                      \
  X(Spr2, kReals, 4)                      \
  X(Her2, kComplexes, 4)                  \
  X(Hpr2, kComplexes, 4)                  \
  X(Gemm, kFactors, 5)                    \
  X(GemmStridedBatched, kFactors, 5)      \
  X(GemmBatched, kFactors, 5)             \
  X(GemmListed, kFactors, 5)              \
  X(Matmul, kFusedFactors, 4)             \
  X(GroupedMatmul, kFusedFactors, 5)      \
  X(Symm, kFloating, 6)                   \
  X(Hemm, kComplexes, 6)                  \
  X(Syrk, kFloating, 4)                   \
  X(Herk, kComplexes, 4)                  \
  X(Syrkx, kFloating, 5)                  \
  X(Syr2k, kFloating, 5)                  \
  X(Her2k, kComplexes, 5)                 \
  X(Trmm, kFloating, 4)                   \
  X(TrmmInto, kFloating, 5)               \
  X(Trsm, SetOf("SDCZ"), 4)               \
  X(TrsmStridedBatched, SetOf("SDCZ"), 4) \
  X(Omatcopy, kFloating, 3)               \
  X(Geam, kFloating, 5)                   \
  X(Im2col, kFloating, 3)                 \
  X(Col2im, kFloating, 3)                 \
  X(Convgemm, kReals, 4)

#define CLBLAST_ROUTINE(name, elements, count) inline constexpr Routine k##name = {#name, elements};
CLBLAST_HANDLE_ROUTINES(CLBLAST_ROUTINE)
#undef CLBLAST_ROUTINE

}  // namespace clblast::detail

#endif  // CLBLAST_ENTRY_POINTS_H_
