/* BLAS on host pointers: standard CBLAS, and CLBlast's additions to it. Link with -lclblast_netlib, which also has the
 * Fortran BLAS. Include this header or cblas.h, not both: they declare the same names.
 *
 * A call is finished when it returns. Complex values go by pointer, real part first. A negative increment walks from
 * the end of the array, a size of 0 returns at once, and an invalid argument goes to cblas_xerbla. In formulas, op(A)
 * is A, its transpose or its conjugate transpose. */
#ifndef CLBLAST_CLBLAST_NETLIB_C_H_
#define CLBLAST_CLBLAST_NETLIB_C_H_

#include "clblast/c_enums.h"
#include "clblast/version.h"

typedef CLBlastLayout CBLAS_LAYOUT;
typedef CLBlastLayout CBLAS_ORDER;
typedef CLBlastTranspose CBLAS_TRANSPOSE;
typedef CLBlastTriangle CBLAS_UPLO;
typedef CLBlastDiagonal CBLAS_DIAG;
typedef CLBlastSide CBLAS_SIDE;

#define CblasRowMajor CLBlastLayoutRowMajor
#define CblasColMajor CLBlastLayoutColMajor
#define CblasNoTrans CLBlastTransposeNo
#define CblasTrans CLBlastTransposeYes
#define CblasConjTrans CLBlastTransposeConjugate
#define CblasUpper CLBlastTriangleUpper
#define CblasLower CLBlastTriangleLower
#define CblasNonUnit CLBlastDiagonalNonUnit
#define CblasUnit CLBlastDiagonalUnit
#define CblasLeft CLBlastSideLeft
#define CblasRight CLBlastSideRight

#ifdef __cplusplus
extern "C" {
#endif

/* A program may define this, to learn that argument number `position` of `routine` is invalid. Otherwise the host BLAS
 * reports that in its own way. The call then returns, having written nothing. */
CLBLAST_API void cblas_xerbla(int position, const char* routine, const char* format, ...);

/* The rotation (c, s) that takes (a, b) to (r, 0). r replaces a; a real b becomes the number that encodes (c, s). */
CLBLAST_API void cblas_srotg(float* a, float* b, float* c, float* s);
CLBLAST_API void cblas_drotg(double* a, double* b, double* c, double* s);
CLBLAST_API void cblas_crotg(void* a, void* b, float* c, void* s);
CLBLAST_API void cblas_zrotg(void* a, void* b, double* c, void* s);

/* The modified rotation that zeroes the second element of (sqrt(d1) x1, sqrt(d2) y1), as five values in `param`. */
CLBLAST_API void cblas_srotmg(float* d1, float* d2, float* x1, float y1, float* param);
CLBLAST_API void cblas_drotmg(double* d1, double* d2, double* x1, double y1, double* param);

/* (x, y) = (cosine x + sine y, cosine y - sine x). */
CLBLAST_API void cblas_srot(int n, float* x, int x_inc, float* y, int y_inc, float cosine, float sine);
CLBLAST_API void cblas_drot(int n, double* x, int x_inc, double* y, int y_inc, double cosine, double sine);
CLBLAST_API void cblas_csrot(int n, void* x, int x_inc, void* y, int y_inc, float cosine, float sine);
CLBLAST_API void cblas_zdrot(int n, void* x, int x_inc, void* y, int y_inc, double cosine, double sine);

/* Applies the modified rotation in `param` to (x, y). */
CLBLAST_API void cblas_srotm(int n, float* x, int x_inc, float* y, int y_inc, const float* param);
CLBLAST_API void cblas_drotm(int n, double* x, int x_inc, double* y, int y_inc, const double* param);

/* Exchanges x and y. */
CLBLAST_API void cblas_sswap(int n, float* x, int x_inc, float* y, int y_inc);
CLBLAST_API void cblas_dswap(int n, double* x, int x_inc, double* y, int y_inc);
CLBLAST_API void cblas_cswap(int n, void* x, int x_inc, void* y, int y_inc);
CLBLAST_API void cblas_zswap(int n, void* x, int x_inc, void* y, int y_inc);

/* x = alpha x. Does nothing unless x_inc is positive. */
CLBLAST_API void cblas_sscal(int n, float alpha, float* x, int x_inc);
CLBLAST_API void cblas_dscal(int n, double alpha, double* x, int x_inc);
CLBLAST_API void cblas_cscal(int n, const void* alpha, void* x, int x_inc);
CLBLAST_API void cblas_zscal(int n, const void* alpha, void* x, int x_inc);
CLBLAST_API void cblas_csscal(int n, float alpha, void* x, int x_inc);
CLBLAST_API void cblas_zdscal(int n, double alpha, void* x, int x_inc);

/* y = x. */
CLBLAST_API void cblas_scopy(int n, const float* x, int x_inc, float* y, int y_inc);
CLBLAST_API void cblas_dcopy(int n, const double* x, int x_inc, double* y, int y_inc);
CLBLAST_API void cblas_ccopy(int n, const void* x, int x_inc, void* y, int y_inc);
CLBLAST_API void cblas_zcopy(int n, const void* x, int x_inc, void* y, int y_inc);

/* y += alpha x. */
CLBLAST_API void cblas_saxpy(int n, float alpha, const float* x, int x_inc, float* y, int y_inc);
CLBLAST_API void cblas_daxpy(int n, double alpha, const double* x, int x_inc, double* y, int y_inc);
CLBLAST_API void cblas_caxpy(int n, const void* alpha, const void* x, int x_inc, void* y, int y_inc);
CLBLAST_API void cblas_zaxpy(int n, const void* alpha, const void* x, int x_inc, void* y, int y_inc);

/* x^T y; or x^H y for dotc. */
CLBLAST_API float cblas_sdot(int n, const float* x, int x_inc, const float* y, int y_inc);
CLBLAST_API double cblas_ddot(int n, const double* x, int x_inc, const double* y, int y_inc);
CLBLAST_API void cblas_cdotu_sub(int n, const void* x, int x_inc, const void* y, int y_inc, void* dot);
CLBLAST_API void cblas_zdotu_sub(int n, const void* x, int x_inc, const void* y, int y_inc, void* dot);
CLBLAST_API void cblas_cdotc_sub(int n, const void* x, int x_inc, const void* y, int y_inc, void* dot);
CLBLAST_API void cblas_zdotc_sub(int n, const void* x, int x_inc, const void* y, int y_inc, void* dot);

/* x^T y, or alpha + x^T y, multiplied and summed in double. */
CLBLAST_API double cblas_dsdot(int n, const float* x, int x_inc, const float* y, int y_inc);
CLBLAST_API float cblas_sdsdot(int n, float alpha, const float* x, int x_inc, const float* y, int y_inc);

/* The Euclidean norm of x. */
CLBLAST_API float cblas_snrm2(int n, const float* x, int x_inc);
CLBLAST_API double cblas_dnrm2(int n, const double* x, int x_inc);
CLBLAST_API float cblas_scnrm2(int n, const void* x, int x_inc);
CLBLAST_API double cblas_dznrm2(int n, const void* x, int x_inc);

/* The sum of |re| + |im|; 0 unless x_inc is positive. */
CLBLAST_API float cblas_sasum(int n, const float* x, int x_inc);
CLBLAST_API double cblas_dasum(int n, const double* x, int x_inc);
CLBLAST_API float cblas_scasum(int n, const void* x, int x_inc);
CLBLAST_API double cblas_dzasum(int n, const void* x, int x_inc);

/* |re| + |im| of one complex number. */
CLBLAST_API float cblas_scabs1(const void* z);
CLBLAST_API double cblas_dcabs1(const void* z);

/* The index, from 0, of the first element with the greatest |re| + |im|; 0 unless x_inc is positive. */
CLBLAST_API int cblas_isamax(int n, const float* x, int x_inc);
CLBLAST_API int cblas_idamax(int n, const double* x, int x_inc);
CLBLAST_API int cblas_icamax(int n, const void* x, int x_inc);
CLBLAST_API int cblas_izamax(int n, const void* x, int x_inc);

/* y = alpha op(A) x + beta y, where A is m x n. */
CLBLAST_API void cblas_sgemv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, float alpha, const float* a,
                             int a_ld, const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_dgemv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, double alpha,
                             const double* a, int a_ld, const double* x, int x_inc, double beta, double* y, int y_inc);
CLBLAST_API void cblas_cgemv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_zgemv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* x, int x_inc, const void* beta, void* y, int y_inc);

/* The same for a band matrix with kl diagonals below the main one and ku above it. */
CLBLAST_API void cblas_sgbmv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, int kl, int ku, float alpha,
                             const float* a, int a_ld, const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_dgbmv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, int kl, int ku,
                             double alpha, const double* a, int a_ld, const double* x, int x_inc, double beta,
                             double* y, int y_inc);
CLBLAST_API void cblas_cgbmv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, int kl, int ku,
                             const void* alpha, const void* a, int a_ld, const void* x, int x_inc, const void* beta,
                             void* y, int y_inc);
CLBLAST_API void cblas_zgbmv(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, int kl, int ku,
                             const void* alpha, const void* a, int a_ld, const void* x, int x_inc, const void* beta,
                             void* y, int y_inc);

/* y = alpha A x + beta y, for a symmetric or Hermitian A: dense, in band storage with k further diagonals, or packed.
 */
CLBLAST_API void cblas_ssymv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* a, int a_ld,
                             const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_dsymv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* a, int a_ld,
                             const double* x, int x_inc, double beta, double* y, int y_inc);
CLBLAST_API void cblas_chemv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* a, int a_ld,
                             const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_zhemv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* a, int a_ld,
                             const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_ssbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, int k, float alpha, const float* a,
                             int a_ld, const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_dsbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, int k, double alpha, const double* a,
                             int a_ld, const double* x, int x_inc, double beta, double* y, int y_inc);
CLBLAST_API void cblas_chbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, int k, const void* alpha, const void* a,
                             int a_ld, const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_zhbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, int k, const void* alpha, const void* a,
                             int a_ld, const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_sspmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* ap,
                             const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_dspmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* ap,
                             const double* x, int x_inc, double beta, double* y, int y_inc);
CLBLAST_API void cblas_chpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* ap,
                             const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_zhpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* ap,
                             const void* x, int x_inc, const void* beta, void* y, int y_inc);

/* x = op(A) x, for a triangular A: dense, in band storage with k further diagonals, or packed. */
CLBLAST_API void cblas_strmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const float* a, int a_ld, float* x, int x_inc);
CLBLAST_API void cblas_dtrmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const double* a, int a_ld, double* x, int x_inc);
CLBLAST_API void cblas_ctrmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_ztrmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_stbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const float* a, int a_ld, float* x, int x_inc);
CLBLAST_API void cblas_dtbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const double* a, int a_ld, double* x, int x_inc);
CLBLAST_API void cblas_ctbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_ztbmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_stpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const float* ap, float* x, int x_inc);
CLBLAST_API void cblas_dtpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const double* ap, double* x, int x_inc);
CLBLAST_API void cblas_ctpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* ap, void* x, int x_inc);
CLBLAST_API void cblas_ztpmv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* ap, void* x, int x_inc);

/* x = op(A)^-1 x, for the same. */
CLBLAST_API void cblas_strsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const float* a, int a_ld, float* x, int x_inc);
CLBLAST_API void cblas_dtrsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const double* a, int a_ld, double* x, int x_inc);
CLBLAST_API void cblas_ctrsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_ztrsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_stbsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const float* a, int a_ld, float* x, int x_inc);
CLBLAST_API void cblas_dtbsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const double* a, int a_ld, double* x, int x_inc);
CLBLAST_API void cblas_ctbsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_ztbsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, int k, const void* a, int a_ld, void* x, int x_inc);
CLBLAST_API void cblas_stpsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const float* ap, float* x, int x_inc);
CLBLAST_API void cblas_dtpsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const double* ap, double* x, int x_inc);
CLBLAST_API void cblas_ctpsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* ap, void* x, int x_inc);
CLBLAST_API void cblas_ztpsv(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, CBLAS_DIAG diagonal,
                             int n, const void* ap, void* x, int x_inc);

/* A += alpha x y^T, or alpha x y^H for gerc, where A is m x n. */
CLBLAST_API void cblas_sger(CBLAS_ORDER layout, int m, int n, float alpha, const float* x, int x_inc, const float* y,
                            int y_inc, float* a, int a_ld);
CLBLAST_API void cblas_dger(CBLAS_ORDER layout, int m, int n, double alpha, const double* x, int x_inc, const double* y,
                            int y_inc, double* a, int a_ld);
CLBLAST_API void cblas_cgeru(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* x, int x_inc,
                             const void* y, int y_inc, void* a, int a_ld);
CLBLAST_API void cblas_zgeru(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* x, int x_inc,
                             const void* y, int y_inc, void* a, int a_ld);
CLBLAST_API void cblas_cgerc(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* x, int x_inc,
                             const void* y, int y_inc, void* a, int a_ld);
CLBLAST_API void cblas_zgerc(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* x, int x_inc,
                             const void* y, int y_inc, void* a, int a_ld);

/* A += alpha x x^H, for a symmetric or Hermitian A: dense or packed. */
CLBLAST_API void cblas_ssyr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* x, int x_inc,
                            float* a, int a_ld);
CLBLAST_API void cblas_dsyr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* x, int x_inc,
                            double* a, int a_ld);
CLBLAST_API void cblas_cher(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const void* x, int x_inc,
                            void* a, int a_ld);
CLBLAST_API void cblas_zher(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const void* x, int x_inc,
                            void* a, int a_ld);
CLBLAST_API void cblas_sspr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* x, int x_inc,
                            float* ap);
CLBLAST_API void cblas_dspr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* x, int x_inc,
                            double* ap);
CLBLAST_API void cblas_chpr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const void* x, int x_inc,
                            void* ap);
CLBLAST_API void cblas_zhpr(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const void* x, int x_inc,
                            void* ap);

/* A += alpha x y^H + conj(alpha) y x^H, for the same. */
CLBLAST_API void cblas_ssyr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* x, int x_inc,
                             const float* y, int y_inc, float* a, int a_ld);
CLBLAST_API void cblas_dsyr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* x, int x_inc,
                             const double* y, int y_inc, double* a, int a_ld);
CLBLAST_API void cblas_cher2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* x,
                             int x_inc, const void* y, int y_inc, void* a, int a_ld);
CLBLAST_API void cblas_zher2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* x,
                             int x_inc, const void* y, int y_inc, void* a, int a_ld);
CLBLAST_API void cblas_sspr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, float alpha, const float* x, int x_inc,
                             const float* y, int y_inc, float* ap);
CLBLAST_API void cblas_dspr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, double alpha, const double* x, int x_inc,
                             const double* y, int y_inc, double* ap);
CLBLAST_API void cblas_chpr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* x,
                             int x_inc, const void* y, int y_inc, void* ap);
CLBLAST_API void cblas_zhpr2(CBLAS_ORDER layout, CBLAS_UPLO triangle, int n, const void* alpha, const void* x,
                             int x_inc, const void* y, int y_inc, void* ap);

/* C = alpha op(A) op(B) + beta C, where op(A) is m x k and op(B) is k x n. */
CLBLAST_API void cblas_sgemm(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m, int n,
                             int k, float alpha, const float* a, int a_ld, const float* b, int b_ld, float beta,
                             float* c, int c_ld);
CLBLAST_API void cblas_dgemm(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m, int n,
                             int k, double alpha, const double* a, int a_ld, const double* b, int b_ld, double beta,
                             double* c, int c_ld);
CLBLAST_API void cblas_cgemm(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m, int n,
                             int k, const void* alpha, const void* a, int a_ld, const void* b, int b_ld,
                             const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zgemm(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m, int n,
                             int k, const void* alpha, const void* a, int a_ld, const void* b, int b_ld,
                             const void* beta, void* c, int c_ld);

/* C = alpha A B + beta C (left) or alpha B A + beta C (right), where C is m x n and A is symmetric or Hermitian. */
CLBLAST_API void cblas_ssymm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, float alpha,
                             const float* a, int a_ld, const float* b, int b_ld, float beta, float* c, int c_ld);
CLBLAST_API void cblas_dsymm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, double alpha,
                             const double* a, int a_ld, const double* b, int b_ld, double beta, double* c, int c_ld);
CLBLAST_API void cblas_csymm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* b, int b_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zsymm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* b, int b_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_chemm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* b, int b_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zhemm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, int m, int n, const void* alpha,
                             const void* a, int a_ld, const void* b, int b_ld, const void* beta, void* c, int c_ld);

/* C = alpha op(A) op(A)^T + beta C on one triangle, where op(A) is n x k; with ^H for herk. */
CLBLAST_API void cblas_ssyrk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             float alpha, const float* a, int a_ld, float beta, float* c, int c_ld);
CLBLAST_API void cblas_dsyrk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             double alpha, const double* a, int a_ld, double beta, double* c, int c_ld);
CLBLAST_API void cblas_csyrk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             const void* alpha, const void* a, int a_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zsyrk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             const void* alpha, const void* a, int a_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_cherk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             float alpha, const void* a, int a_ld, float beta, void* c, int c_ld);
CLBLAST_API void cblas_zherk(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                             double alpha, const void* a, int a_ld, double beta, void* c, int c_ld);

/* C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C on one triangle; with ^H and a second conj(alpha) for her2k.
 */
CLBLAST_API void cblas_ssyr2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              float alpha, const float* a, int a_ld, const float* b, int b_ld, float beta, float* c,
                              int c_ld);
CLBLAST_API void cblas_dsyr2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              double alpha, const double* a, int a_ld, const double* b, int b_ld, double beta,
                              double* c, int c_ld);
CLBLAST_API void cblas_csyr2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              const void* alpha, const void* a, int a_ld, const void* b, int b_ld, const void* beta,
                              void* c, int c_ld);
CLBLAST_API void cblas_zsyr2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              const void* alpha, const void* a, int a_ld, const void* b, int b_ld, const void* beta,
                              void* c, int c_ld);
CLBLAST_API void cblas_cher2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              const void* alpha, const void* a, int a_ld, const void* b, int b_ld, float beta, void* c,
                              int c_ld);
CLBLAST_API void cblas_zher2k(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose, int n, int k,
                              const void* alpha, const void* a, int a_ld, const void* b, int b_ld, double beta, void* c,
                              int c_ld);

/* B = alpha op(A) B (left) or alpha B op(A) (right), where B is m x n and A is triangular. */
CLBLAST_API void cblas_strmm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, float alpha, const float* a, int a_ld, float* b,
                             int b_ld);
CLBLAST_API void cblas_dtrmm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, double alpha, const double* a, int a_ld, double* b,
                             int b_ld);
CLBLAST_API void cblas_ctrmm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, const void* alpha, const void* a, int a_ld, void* b,
                             int b_ld);
CLBLAST_API void cblas_ztrmm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, const void* alpha, const void* a, int a_ld, void* b,
                             int b_ld);

/* The same with op(A)^-1. */
CLBLAST_API void cblas_strsm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, float alpha, const float* a, int a_ld, float* b,
                             int b_ld);
CLBLAST_API void cblas_dtrsm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, double alpha, const double* a, int a_ld, double* b,
                             int b_ld);
CLBLAST_API void cblas_ctrsm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, const void* alpha, const void* a, int a_ld, void* b,
                             int b_ld);
CLBLAST_API void cblas_ztrsm(CBLAS_ORDER layout, CBLAS_SIDE side, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                             CBLAS_DIAG diagonal, int m, int n, const void* alpha, const void* a, int a_ld, void* b,
                             int b_ld);

/* The rest are CLBlast's additions. This is the sum of the real parts of x; 0 unless x_inc is positive. */
CLBLAST_API float cblas_ssum(int n, const float* x, int x_inc);
CLBLAST_API double cblas_dsum(int n, const double* x, int x_inc);
CLBLAST_API float cblas_scsum(int n, const void* x, int x_inc);
CLBLAST_API double cblas_dzsum(int n, const void* x, int x_inc);

/* As amax: the least |re| + |im|, the greatest value and the least value. For complex data all compare |re| + |im|. */
CLBLAST_API int cblas_isamin(int n, const float* x, int x_inc);
CLBLAST_API int cblas_idamin(int n, const double* x, int x_inc);
CLBLAST_API int cblas_icamin(int n, const void* x, int x_inc);
CLBLAST_API int cblas_izamin(int n, const void* x, int x_inc);
CLBLAST_API int cblas_ismax(int n, const float* x, int x_inc);
CLBLAST_API int cblas_idmax(int n, const double* x, int x_inc);
CLBLAST_API int cblas_icmax(int n, const void* x, int x_inc);
CLBLAST_API int cblas_izmax(int n, const void* x, int x_inc);
CLBLAST_API int cblas_ismin(int n, const float* x, int x_inc);
CLBLAST_API int cblas_idmin(int n, const double* x, int x_inc);
CLBLAST_API int cblas_icmin(int n, const void* x, int x_inc);
CLBLAST_API int cblas_izmin(int n, const void* x, int x_inc);

/* z = alpha x y + beta z, element by element. */
CLBLAST_API void cblas_shad(int n, float alpha, const float* x, int x_inc, const float* y, int y_inc, float beta,
                            float* z, int z_inc);
CLBLAST_API void cblas_dhad(int n, double alpha, const double* x, int x_inc, const double* y, int y_inc, double beta,
                            double* z, int z_inc);
CLBLAST_API void cblas_chad(int n, const void* alpha, const void* x, int x_inc, const void* y, int y_inc,
                            const void* beta, void* z, int z_inc);
CLBLAST_API void cblas_zhad(int n, const void* alpha, const void* x, int x_inc, const void* y, int y_inc,
                            const void* beta, void* z, int z_inc);

/* B = alpha op(A), where A is m x n. */
CLBLAST_API void cblas_somatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, float alpha,
                                 const float* a, int a_ld, float* b, int b_ld);
CLBLAST_API void cblas_domatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, double alpha,
                                 const double* a, int a_ld, double* b, int b_ld);
CLBLAST_API void cblas_comatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                                 const void* a, int a_ld, void* b, int b_ld);
CLBLAST_API void cblas_zomatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                                 const void* a, int a_ld, void* b, int b_ld);

/* Copies the windows of `im`, [channel][row][column], into `col`, [channel][kernel row][kernel column][output row]
 * [output column]. A kernel_mode of 141 also means cross-correlation. */
CLBLAST_API void cblas_sim2col(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const float* im, float* col);
CLBLAST_API void cblas_dim2col(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const double* im, double* col);
CLBLAST_API void cblas_cim2col(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const void* im, void* col);
CLBLAST_API void cblas_zim2col(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const void* im, void* col);

/* Adds each element of `col` to the element of `im` that im2col would copy it from. */
CLBLAST_API void cblas_scol2im(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const float* col, float* im);
CLBLAST_API void cblas_dcol2im(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const double* col, double* im);
CLBLAST_API void cblas_ccol2im(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const void* col, void* im);
CLBLAST_API void cblas_zcol2im(CLBlastKernelMode kernel_mode, int channels, int height, int width, int kernel_h,
                               int kernel_w, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                               int dilation_w, const void* col, void* im);

/* One triangle of C = alpha op(A) op(B) + beta C. */
CLBLAST_API void cblas_sgemmtr(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                               CBLAS_TRANSPOSE b_transpose, int n, int k, float alpha, const float* a, int a_ld,
                               const float* b, int b_ld, float beta, float* c, int c_ld);
CLBLAST_API void cblas_dgemmtr(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                               CBLAS_TRANSPOSE b_transpose, int n, int k, double alpha, const double* a, int a_ld,
                               const double* b, int b_ld, double beta, double* c, int c_ld);
CLBLAST_API void cblas_cgemmtr(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                               CBLAS_TRANSPOSE b_transpose, int n, int k, const void* alpha, const void* a, int a_ld,
                               const void* b, int b_ld, const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zgemmtr(CBLAS_ORDER layout, CBLAS_UPLO triangle, CBLAS_TRANSPOSE a_transpose,
                               CBLAS_TRANSPOSE b_transpose, int n, int k, const void* alpha, const void* a, int a_ld,
                               const void* b, int b_ld, const void* beta, void* c, int c_ld);

/* The same as gemm, where the host BLAS may spend three real products on a complex one. */
CLBLAST_API void cblas_cgemm3m(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m,
                               int n, int k, const void* alpha, const void* a, int a_ld, const void* b, int b_ld,
                               const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zgemm3m(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, CBLAS_TRANSPOSE b_transpose, int m,
                               int n, int k, const void* alpha, const void* a, int a_ld, const void* b, int b_ld,
                               const void* beta, void* c, int c_ld);

/* y = alpha x + beta y. */
CLBLAST_API void cblas_saxpby(int n, float alpha, const float* x, int x_inc, float beta, float* y, int y_inc);
CLBLAST_API void cblas_daxpby(int n, double alpha, const double* x, int x_inc, double beta, double* y, int y_inc);
CLBLAST_API void cblas_caxpby(int n, const void* alpha, const void* x, int x_inc, const void* beta, void* y, int y_inc);
CLBLAST_API void cblas_zaxpby(int n, const void* alpha, const void* x, int x_inc, const void* beta, void* y, int y_inc);

/* A = alpha op(A) in place, where A is m x n before the call and has lines b_ld apart after it. */
CLBLAST_API void cblas_simatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, float alpha, float* a,
                                 int a_ld, int b_ld);
CLBLAST_API void cblas_dimatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, double alpha, double* a,
                                 int a_ld, int b_ld);
CLBLAST_API void cblas_cimatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                                 void* a, int a_ld, int b_ld);
CLBLAST_API void cblas_zimatcopy(CBLAS_ORDER layout, CBLAS_TRANSPOSE a_transpose, int m, int n, const void* alpha,
                                 void* a, int a_ld, int b_ld);

/* C = alpha A + beta C. */
CLBLAST_API void cblas_sgeadd(CBLAS_ORDER layout, int m, int n, float alpha, const float* a, int a_ld, float beta,
                              float* c, int c_ld);
CLBLAST_API void cblas_dgeadd(CBLAS_ORDER layout, int m, int n, double alpha, const double* a, int a_ld, double beta,
                              double* c, int c_ld);
CLBLAST_API void cblas_cgeadd(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* a, int a_ld,
                              const void* beta, void* c, int c_ld);
CLBLAST_API void cblas_zgeadd(CBLAS_ORDER layout, int m, int n, const void* alpha, const void* a, int a_ld,
                              const void* beta, void* c, int c_ld);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_NETLIB_C_H_ */
