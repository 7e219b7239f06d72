/* BLAS on OpenCL buffers, for C99 and later and for C++.
 *
 * Each function is one type of a routine in clblast.h, with the same arguments, rules and statuses; the headers that
 * clblast/routines.h lists document them. The type is S (float), D (double), C (cl_float2), Z (cl_double2) or H
 * (cl_half). `event` may be null. A group of functions shares the parameter list above it, in which T and U stand for
 * the types of the scalars. */
#ifndef CLBLAST_CLBLAST_C_H_
#define CLBLAST_CLBLAST_C_H_

#include <CL/opencl.h>

#include "clblast/c_common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Compiles the kernels that common calls need on `device`. */
CLBLAST_API CLBlastStatusCode CLBlastFillCache(cl_device_id device);

/* Sets the tuning parameters of one of CLBlast's kernels, from `num_parameters` names and as many values. */
CLBLAST_API CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char* kernel_name,
                                                        CLBlastPrecision precision, size_t num_parameters,
                                                        const char** parameters_names, const size_t* parameters_values);

/* NOLINTBEGIN(bugprone-macro-parentheses) */

/* Makes the Givens rotation that zeroes sb. */
#define CLBLAST_PARAMETERS                                                                                    \
  cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset, cl_mem sc_buffer, size_t sc_offset, \
      cl_mem ss_buffer, size_t ss_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotg(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDrotg(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* Makes a modified Givens rotation. */
#define CLBLAST_PARAMETERS                                                                                          \
  cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset, cl_mem sx1_buffer, size_t sx1_offset, \
      cl_mem sy1_buffer, size_t sy1_offset, cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue *queue,    \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotmg(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDrotmg(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* Rotates each pair of x and y. */
#define CLBLAST_PARAMETERS(T)                                                                                      \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, T cos, \
      T sin, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrot(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDrot(CLBLAST_PARAMETERS(double));
#undef CLBLAST_PARAMETERS

/* Applies a modified Givens rotation to each pair of x and y. */
#define CLBLAST_PARAMETERS                                                                                  \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSrotm(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDrotm(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* Exchanges x and y, or sets y = x. */
#define CLBLAST_PARAMETERS                                                                                  \
  size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSswap(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDswap(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCswap(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZswap(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHswap(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastScopy(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDcopy(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCcopy(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZcopy(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHcopy(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* x = alpha x. */
#define CLBLAST_PARAMETERS(T) \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSscal(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDscal(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCscal(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZscal(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHscal(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* y += alpha x. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSaxpy(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDaxpy(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCaxpy(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZaxpy(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHaxpy(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* x^T y, or x^H y for dotc. */
#define CLBLAST_PARAMETERS                                                                                         \
  size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSdot(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDdot(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHdot(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCdotu(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZdotu(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCdotc(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZdotc(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* The norm, the sum of magnitudes, the sum, and the index of an extreme: an unsigned int that counts from 0. */
#define CLBLAST_PARAMETERS                                                                              \
  size_t n, cl_mem result_buffer, size_t result_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSnrm2(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDnrm2(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastScnrm2(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDznrm2(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHnrm2(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastSasum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDasum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastScasum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDzasum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHasum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastSsum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDsum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastScsum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDzsum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHsum(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiSamax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiDamax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiCamax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiZamax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiHamax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiSamin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiDamin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiCamin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiZamin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiHamin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiSmax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiDmax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiCmax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiZmax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiHmax(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiSmin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiDmin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiCmin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiZmin(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastiHmin(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* y = alpha op(A) x + beta y. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, \
      size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,         \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemv(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemv(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemv(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemv(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemv(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* The same for a band matrix. */
#define CLBLAST_PARAMETERS(T)                                                                                \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, size_t kl, size_t ku, T alpha,     \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgbmv(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgbmv(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgbmv(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgbmv(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgbmv(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* y = alpha A x + beta y, for a symmetric or Hermitian A. */
#define CLBLAST_PARAMETERS(T)                                                                                       \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc,       \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsymv(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsymv(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsymv(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChemv(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhemv(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* The same in band storage. */
#define CLBLAST_PARAMETERS(T)                                                                                    \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer, size_t a_offset, \
      size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,     \
      size_t y_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsbmv(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsbmv(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsbmv(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChbmv(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhbmv(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* The same in packed storage. */
#define CLBLAST_PARAMETERS(T)                                                                                 \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset,      \
      cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspmv(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspmv(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspmv(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChpmv(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhpmv(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* x = op(A) x (mv) or x = op(A)^-1 x (sv), for a triangular A. */
#define CLBLAST_PARAMETERS                                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, size_t n, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,                \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStrmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtrmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtrmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtrmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHtrmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastStrsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtrsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtrsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtrsv(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* The same in band storage. */
#define CLBLAST_PARAMETERS                                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, size_t n, \
      size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,      \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStbmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtbmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtbmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtbmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHtbmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastStbsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtbsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtbsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtbsv(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* The same in packed storage. */
#define CLBLAST_PARAMETERS                                                                                          \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, CLBlastDiagonal diagonal, size_t n, \
      cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue *queue,  \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStpmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtpmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtpmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtpmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHtpmv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastStpsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDtpsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCtpsv(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZtpsv(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* A += alpha x y^T, or alpha x y^H for gerc. */
#define CLBLAST_PARAMETERS(T)                                                                                         \
  CLBlastLayout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, \
      size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue *queue,          \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSger(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDger(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHger(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastCgeru(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgeru(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastCgerc(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgerc(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* A += alpha x x^T for a symmetric A, or alpha x x^H for a Hermitian one. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsyr(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastCher(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastZher(CLBLAST_PARAMETERS(double));
#undef CLBLAST_PARAMETERS

/* The same in packed storage. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem ap_buffer, size_t ap_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspr(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspr(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspr(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChpr(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastZhpr(CLBLAST_PARAMETERS(double));
#undef CLBLAST_PARAMETERS

/* A += alpha x y^T + alpha y x^T for a symmetric A, or alpha x y^H + conj(alpha) y x^H for a Hermitian one. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,                 \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr2(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr2(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHsyr2(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastCher2(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZher2(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* The same in packed storage. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTriangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, \
      cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue *queue,   \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSspr2(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDspr2(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastHspr2(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChpr2(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhpr2(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* C = alpha op(A) op(B) + beta C. `temp_buffer`, unless it is null, is the only scratch memory used. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n, size_t k,    \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta, \
      cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemm(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemm(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemm(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemm(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemm(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastSgemmWithTempBuffer(CLBLAST_PARAMETERS(float), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastDgemmWithTempBuffer(CLBLAST_PARAMETERS(double), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastCgemmWithTempBuffer(CLBLAST_PARAMETERS(cl_float2), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastZgemmWithTempBuffer(CLBLAST_PARAMETERS(cl_double2), cl_mem temp_buffer);
CLBLAST_API CLBlastStatusCode CLBlastHgemmWithTempBuffer(CLBLAST_PARAMETERS(cl_half), cl_mem temp_buffer);
#undef CLBLAST_PARAMETERS

/* The bytes that `temp_buffer` must hold, often 0. */
#define CLBLAST_PARAMETERS                                                                                        \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n, size_t k, \
      size_t a_offset, size_t a_ld, size_t b_offset, size_t b_ld, size_t c_offset, size_t c_ld,                   \
      cl_command_queue *queue, size_t *temp_buffer_size
CLBLAST_API CLBlastStatusCode CLBlastSGemmTempBufferSize(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDGemmTempBufferSize(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCGemmTempBufferSize(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZGemmTempBufferSize(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHGemmTempBufferSize(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* C = alpha A B + beta C or alpha B A + beta C, for a symmetric or Hermitian A. */
#define CLBLAST_PARAMETERS(T)                                                                                     \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, size_t m, size_t n, T alpha, cl_mem a_buffer, \
      size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta, cl_mem c_buffer,       \
      size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsymm(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsymm(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCsymm(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsymm(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsymm(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastChemm(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhemm(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* C = alpha op(A) op(A)^T + beta C for a symmetric C, or the same with ^H for a Hermitian one. */
#define CLBLAST_PARAMETERS(T)                                                                                \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose a_transpose, size_t n, size_t k, T alpha, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,  \
      cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyrk(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDsyrk(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCsyrk(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsyrk(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsyrk(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastCherk(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastZherk(CLBLAST_PARAMETERS(double));
#undef CLBLAST_PARAMETERS

/* C = alpha op(A) op(B)^T + its transpose + beta C for a symmetric C, or the same with ^H for a Hermitian one. */
#define CLBLAST_PARAMETERS(T, U)                                                                              \
  CLBlastLayout layout, CLBlastTriangle triangle, CLBlastTranspose ab_transpose, size_t n, size_t k, T alpha, \
      cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, U beta,   \
      cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSsyr2k(CLBLAST_PARAMETERS(float, float));
CLBLAST_API CLBlastStatusCode CLBlastDsyr2k(CLBLAST_PARAMETERS(double, double));
CLBLAST_API CLBlastStatusCode CLBlastCsyr2k(CLBLAST_PARAMETERS(cl_float2, cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZsyr2k(CLBLAST_PARAMETERS(cl_double2, cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHsyr2k(CLBLAST_PARAMETERS(cl_half, cl_half));
CLBLAST_API CLBlastStatusCode CLBlastCher2k(CLBLAST_PARAMETERS(cl_float2, float));
CLBLAST_API CLBlastStatusCode CLBlastZher2k(CLBLAST_PARAMETERS(cl_double2, double));
#undef CLBLAST_PARAMETERS

/* B = alpha op(A) B or alpha B op(A) (mm), or the same with op(A)^-1 (sm), for a triangular A. */
#define CLBLAST_PARAMETERS(T)                                                                               \
  CLBlastLayout layout, CLBlastSide side, CLBlastTriangle triangle, CLBlastTranspose a_transpose,           \
      CLBlastDiagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, \
      cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastStrmm(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDtrmm(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCtrmm(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZtrmm(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHtrmm(CLBLAST_PARAMETERS(cl_half));
CLBLAST_API CLBlastStatusCode CLBlastStrsm(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDtrsm(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCtrsm(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZtrsm(CLBLAST_PARAMETERS(cl_double2));
#undef CLBLAST_PARAMETERS

/* z = alpha x y + beta z, by element. */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, \
      T beta, cl_mem z_buffer, size_t z_offset, size_t z_inc, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastShad(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDhad(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastChad(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZhad(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHhad(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* B = alpha op(A). */
#define CLBLAST_PARAMETERS(T)                                                                                        \
  CLBlastLayout layout, CLBlastTranspose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, \
      size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSomatcopy(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDomatcopy(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastComatcopy(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZomatcopy(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHomatcopy(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* Unfolds the windows of an image into a matrix. */
#define CLBLAST_PARAMETERS                                                                                       \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h, size_t kernel_w, \
      size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, size_t dilation_w,        \
      cl_mem im_buffer, size_t im_offset, cl_mem col_buffer, size_t col_offset, cl_command_queue *queue,         \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSim2col(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDim2col(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCim2col(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZim2col(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHim2col(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* Adds such a matrix back to an image. */
#define CLBLAST_PARAMETERS                                                                                       \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h, size_t kernel_w, \
      size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, size_t dilation_w,        \
      cl_mem col_buffer, size_t col_offset, cl_mem im_buffer, size_t im_offset, cl_command_queue *queue,         \
      cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastScol2im(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDcol2im(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastCcol2im(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastZcol2im(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHcol2im(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* Convolves a batch of images with a set of kernels. */
#define CLBLAST_PARAMETERS                                                                                       \
  CLBlastKernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h, size_t kernel_w, \
      size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w, size_t dilation_h, size_t dilation_w,        \
      size_t num_kernels, size_t batch_count, cl_mem im_buffer, size_t im_offset, cl_mem kernel_buffer,          \
      size_t kernel_offset, cl_mem result_buffer, size_t result_offset, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSconvgemm(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastDconvgemm(CLBLAST_PARAMETERS);
CLBLAST_API CLBlastStatusCode CLBlastHconvgemm(CLBLAST_PARAMETERS);
#undef CLBLAST_PARAMETERS

/* A batch of axpy. Scalars and offsets are host arrays, which may be freed on return. */
#define CLBLAST_PARAMETERS(T)                                                                         \
  size_t n, const T *alphas, cl_mem x_buffer, const size_t *x_offsets, size_t x_inc, cl_mem y_buffer, \
      const size_t *y_offsets, size_t y_inc, size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSaxpyBatched(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDaxpyBatched(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCaxpyBatched(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZaxpyBatched(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHaxpyBatched(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* A batch of gemm, likewise. */
#define CLBLAST_PARAMETERS(T)                                                                                      \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n, size_t k,  \
      const T *alphas, cl_mem a_buffer, const size_t *a_offsets, size_t a_ld, cl_mem b_buffer,                     \
      const size_t *b_offsets, size_t b_ld, const T *betas, cl_mem c_buffer, const size_t *c_offsets, size_t c_ld, \
      size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemmBatched(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemmBatched(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemmBatched(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemmBatched(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemmBatched(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* A batch of gemm whose operands lie a stride apart. */
#define CLBLAST_PARAMETERS(T)                                                                                     \
  CLBlastLayout layout, CLBlastTranspose a_transpose, CLBlastTranspose b_transpose, size_t m, size_t n, size_t k, \
      T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, size_t a_stride, cl_mem b_buffer, size_t b_offset,  \
      size_t b_ld, size_t b_stride, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, size_t c_stride,       \
      size_t batch_count, cl_command_queue *queue, cl_event *event
CLBLAST_API CLBlastStatusCode CLBlastSgemmStridedBatched(CLBLAST_PARAMETERS(float));
CLBLAST_API CLBlastStatusCode CLBlastDgemmStridedBatched(CLBLAST_PARAMETERS(double));
CLBLAST_API CLBlastStatusCode CLBlastCgemmStridedBatched(CLBLAST_PARAMETERS(cl_float2));
CLBLAST_API CLBlastStatusCode CLBlastZgemmStridedBatched(CLBLAST_PARAMETERS(cl_double2));
CLBLAST_API CLBlastStatusCode CLBlastHgemmStridedBatched(CLBLAST_PARAMETERS(cl_half));
#undef CLBLAST_PARAMETERS

/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_C_H_ */
