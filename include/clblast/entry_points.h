// What the library exports for the handle: a function for each routine and back end, on plain data. Each checks all
// that it is given, types included. handle.h says what they compute.
#ifndef CLBLAST_ENTRY_POINTS_H_
#define CLBLAST_ENTRY_POINTS_H_

#include "epilogue.h"
#include "stream_handle.h"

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

// The types that Copy converts between. A complex type becomes only a complex one.
inline constexpr ElementSet kConverted = kFloating | SetOf("IJ");
constexpr bool IsCopyOf(Element to, Element from) {
  return to == from || (IsIn(from, kConverted) && IsIn(to, IsComplex(from) ? kComplexes : kConverted));
}

// A routine, and an entry point that is another form of one: it has that routine's name in messages, and its types.
#define CLBLAST_FORM(name, ...)                                  \
  CLBLAST_API StatusCode name(StreamHandle<Cuda>&, __VA_ARGS__); \
  CLBLAST_API StatusCode name(StreamHandle<OpenCL>&, __VA_ARGS__)
#define CLBLAST_ROUTINE(name, elements, ...)            \
  inline constexpr Routine k##name = {#name, elements}; \
  CLBLAST_FORM(name, __VA_ARGS__)

CLBLAST_ROUTINE(SetVector, kStored, const void* host, const VectorOperand& x, std::ptrdiff_t host_increment);
CLBLAST_ROUTINE(GetVector, kStored, const VectorOperand& x, void* host, std::ptrdiff_t host_increment);
CLBLAST_ROUTINE(SetMatrix, kStored, const void* host, const MatrixOperand& a, std::size_t host_ld);
CLBLAST_ROUTINE(GetMatrix, kStored, const MatrixOperand& a, void* host, std::size_t host_ld);

// Level 1.
CLBLAST_ROUTINE(Swap, kFloating, const VectorOperand& x, const VectorOperand& y);
CLBLAST_ROUTINE(Scal, kFloating, const FactorOperand& alpha, const VectorOperand& x);
CLBLAST_ROUTINE(Fill, kConverted, const FactorOperand& value, const VectorOperand& x);
CLBLAST_FORM(FillMatrix, const FactorOperand& value, const MatrixOperand& a);
CLBLAST_ROUTINE(Copy, kStored, const VectorOperand& x, const VectorOperand& y);
CLBLAST_FORM(CopyMatrix, const MatrixOperand& a, const MatrixOperand& b);
CLBLAST_ROUTINE(Axpy, kFloating, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y);
CLBLAST_ROUTINE(Axpby, kFloating, const FactorOperand& alpha, const VectorOperand& x, const FactorOperand& beta,
                const VectorOperand& y);
CLBLAST_ROUTINE(AxpyBatched, kFloating, const void* alphas, const VectorBatch& x, const VectorBatch& y);
CLBLAST_ROUTINE(Had, kFloating, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const FactorOperand& beta, const VectorOperand& z);
CLBLAST_ROUTINE(Divide, kFloating, const FactorOperand& dividend, const FactorOperand& divisor,
                const VectorOperand& quotient);
CLBLAST_ROUTINE(DivideOrZero, kFloating, const FactorOperand& dividend, const FactorOperand& divisor,
                const VectorOperand& quotient, const FactorOperand& threshold);
CLBLAST_ROUTINE(Dot, kReals, const VectorOperand& x, const VectorOperand& y, const VectorOperand& result);
CLBLAST_ROUTINE(Dotu, kComplexes, const VectorOperand& x, const VectorOperand& y, const VectorOperand& result);
CLBLAST_ROUTINE(Dotc, kComplexes, const VectorOperand& x, const VectorOperand& y, const VectorOperand& result);
CLBLAST_ROUTINE(Nrm2, kFloating, const VectorOperand& x, const VectorOperand& result);
CLBLAST_ROUTINE(Asum, kFloating, const VectorOperand& x, const VectorOperand& result);
CLBLAST_ROUTINE(Sum, kFloating, const VectorOperand& x, const VectorOperand& result);
CLBLAST_ROUTINE(Amax, kFloating, const VectorOperand& x, const VectorOperand& index);
CLBLAST_ROUTINE(Amin, kFloating, const VectorOperand& x, const VectorOperand& index);
CLBLAST_ROUTINE(Max, kFloating, const VectorOperand& x, const VectorOperand& index);
CLBLAST_ROUTINE(Min, kFloating, const VectorOperand& x, const VectorOperand& index);
CLBLAST_ROUTINE(Rotg, SetOf("SD"), const VectorOperand& a, const VectorOperand& b, const VectorOperand& cos,
                const VectorOperand& sin);
CLBLAST_ROUTINE(Rotmg, SetOf("SD"), const VectorOperand& d1, const VectorOperand& d2, const VectorOperand& x1,
                const VectorOperand& y1, const VectorOperand& parameters);
CLBLAST_ROUTINE(Rot, SetOf("SD"), const VectorOperand& x, const VectorOperand& y, const FactorOperand& cos,
                const FactorOperand& sin);
CLBLAST_ROUTINE(Rotm, SetOf("SD"), const VectorOperand& x, const VectorOperand& y, const VectorOperand& parameters);

// Level 2.
CLBLAST_ROUTINE(Gemv, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Gbmv, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(GemvStridedBatched, kFloating, const FactorOperand& alpha, const MatrixBatch& a, const VectorBatch& x,
                const FactorOperand& beta, const VectorBatch& y);
CLBLAST_ROUTINE(Symv, kReals, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Sbmv, kReals, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Spmv, kReals, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Hemv, kComplexes, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Hbmv, kComplexes, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Hpmv, kComplexes, const FactorOperand& alpha, const MatrixOperand& a, const VectorOperand& x,
                const FactorOperand& beta, const VectorOperand& y);
CLBLAST_ROUTINE(Trmv, kFloating, const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Tbmv, kFloating, const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Tpmv, kFloating, const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Trsv, SetOf("SDCZ"), const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Tbsv, SetOf("SDCZ"), const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Tpsv, SetOf("SDCZ"), const MatrixOperand& a, const VectorOperand& x);
CLBLAST_ROUTINE(Ger, kReals, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Geru, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Gerc, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Syr, kReals, const FactorOperand& alpha, const VectorOperand& x, const MatrixOperand& a);
CLBLAST_ROUTINE(Spr, kReals, const FactorOperand& alpha, const VectorOperand& x, const MatrixOperand& a);
CLBLAST_ROUTINE(Her, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const MatrixOperand& a);
CLBLAST_ROUTINE(Hpr, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const MatrixOperand& a);
CLBLAST_ROUTINE(Syr2, kReals, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Spr2, kReals, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Her2, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);
CLBLAST_ROUTINE(Hpr2, kComplexes, const FactorOperand& alpha, const VectorOperand& x, const VectorOperand& y,
                const MatrixOperand& a);

// Level 3.
CLBLAST_ROUTINE(Gemm, kFactors, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(GemmStridedBatched, kFactors, const FactorOperand& alpha, const MatrixBatch& a, const MatrixBatch& b,
                const FactorOperand& beta, const MatrixBatch& c);
CLBLAST_ROUTINE(GemmBatched, kFactors, const FactorOperand& alpha, const MatrixBatch& a, const MatrixBatch& b,
                const FactorOperand& beta, const MatrixBatch& c);
CLBLAST_FORM(GemmListed, const void* alphas, const MatrixBatch& a, const MatrixBatch& b, const void* betas,
             const MatrixBatch& c);
CLBLAST_ROUTINE(Matmul, kFusedFactors, const MatrixBatch& a, const MatrixBatch& b, const MatrixBatch& d,
                const EpilogueOperand& epilogue);
CLBLAST_ROUTINE(Symm, kFloating, Side side, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(Hemm, kComplexes, Side side, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(Syrk, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const FactorOperand& beta,
                const MatrixOperand& c);
CLBLAST_ROUTINE(Herk, kComplexes, const FactorOperand& alpha, const MatrixOperand& a, const FactorOperand& beta,
                const MatrixOperand& c);
CLBLAST_ROUTINE(Syrkx, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(Syr2k, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(Her2k, kComplexes, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c);
CLBLAST_ROUTINE(Trmm, kFloating, Side side, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b);
CLBLAST_FORM(TrmmInto, Side side, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
             const MatrixOperand& c);
CLBLAST_ROUTINE(Trsm, SetOf("SDCZ"), Side side, const FactorOperand& alpha, const MatrixOperand& a,
                const MatrixOperand& b);
CLBLAST_ROUTINE(TrsmStridedBatched, SetOf("SDCZ"), Side side, const FactorOperand& alpha, const MatrixBatch& a,
                const MatrixBatch& b);

// Extensions.
CLBLAST_ROUTINE(Omatcopy, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b);
CLBLAST_ROUTINE(Geam, kFloating, const FactorOperand& alpha, const MatrixOperand& a, const FactorOperand& beta,
                const MatrixOperand& b, const MatrixOperand& c);
CLBLAST_ROUTINE(Im2col, kFloating, const Convolution& window, const VectorOperand& image, const VectorOperand& col);
CLBLAST_ROUTINE(Col2im, kFloating, const Convolution& window, const VectorOperand& col, const VectorOperand& image);
CLBLAST_ROUTINE(Convgemm, kReals, const Convolution& window, const VectorOperand& images, const VectorOperand& kernels,
                const VectorOperand& results);

#undef CLBLAST_FORM
#undef CLBLAST_ROUTINE

}  // namespace clblast::detail

#endif  // CLBLAST_ENTRY_POINTS_H_
