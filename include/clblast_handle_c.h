/* The handle API in C99, for CUDA and OpenCL alike. It needs neither back end's headers. docs/c.md is the manual.
 *
 *   CLBlastHandle blas;
 *   CLBlastCreateCudaHandle(stream, &blas);
 *   CLBlastMatrix a = CLBlastMatrixOf(CLBlastTypeFloat, a_pointer, m, k, CLBlastLayoutRowMajor), b = ..., c = ...;
 *   CLBlastGemm(blas, CLBlastNumber(1), a, CLBlastTransposed(b), CLBlastNumber(0), c);
 *
 * Calls only enqueue. Sizes and types come from the views, and an empty operand is no error. A call that fails has
 * enqueued nothing, and CLBlastLastError says why. An output may overlap inputs: the result is as if those had been
 * read first. */
#ifndef CLBLAST_CLBLAST_HANDLE_C_H_
#define CLBLAST_CLBLAST_HANDLE_C_H_

#include "clblast/c_common.h"
#include "clblast/c_views.h"

struct CUctx_st;
struct CUstream_st;
struct _cl_command_queue;
struct _cl_context;

#ifdef __cplusplus
extern "C" {
#endif

/* A stream of the caller's, with a workspace and a math mode. One thread uses a handle at a time. Its calls run in
 * order, also on an out-of-order OpenCL queue. */
typedef struct CLBlastHandle_* CLBlastHandle;

/* `stream` is a CUstream or a cudaStream_t; a null one is the current context's default stream. After a failure
 * `*handle` is null. */
CLBLAST_API CLBlastStatusCode CLBlastCreateCudaHandle(struct CUstream_st* stream, CLBlastHandle* handle);
CLBLAST_API CLBlastStatusCode CLBlastCreateOpenCLHandle(struct _cl_command_queue* queue, CLBlastHandle* handle);
/* `handle` may be null. On CUDA, freeing its own workspace waits for the device. Captured graphs do not need it. */
CLBLAST_API void CLBlastDestroyHandle(CLBlastHandle handle);

/* The stream or queue. */
CLBLAST_API void* CLBlastGetStream(CLBlastHandle handle);

typedef int32_t CLBlastMathMode;
enum {
  CLBlastMathModeExact,
  /* Gemm, its batched forms and Matmul may round float factors to TF32's 11 significant bits, where that is faster. */
  CLBlastMathModeTf32,
  /* They may keep only about 22 bits of float and complex float factors, where that is faster. */
  CLBlastMathModeFast
};
CLBLAST_API CLBlastStatusCode CLBlastSetMathMode(CLBlastHandle handle, CLBlastMathMode mode);
CLBLAST_API CLBlastMathMode CLBlastGetMathMode(CLBlastHandle handle);

/* A function of the caller's that makes calls on `handle`. */
typedef CLBlastStatusCode (*CLBlastWork)(CLBlastHandle handle, void* user_data);

/* Calls `work`, whose routines then only count, and sets `*bytes` to the workspace that they need. */
CLBLAST_API CLBlastStatusCode CLBlastWorkspaceSize(CLBlastHandle handle, CLBlastWork work, void* user_data,
                                                   size_t* bytes);
/* Later calls take their scratch from this memory, which nothing else may use while they run. It starts at a multiple
 * of 16 bytes, and `offset` is 0. With too little, a call takes a slower plan or gives CLBlastInsufficientMemoryTemp.
 */
CLBLAST_API CLBlastStatusCode CLBlastSetWorkspace(CLBlastHandle handle, const void* memory, size_t offset,
                                                  size_t bytes);
/* Returns to the handle's own workspace, which grows as needed. */
CLBLAST_API void CLBlastResetWorkspace(CLBlastHandle handle);

/* Later calls wait for an array of `count` CUevent or cl_event. */
CLBLAST_API CLBlastStatusCode CLBlastWaitFor(CLBlastHandle handle, const void* events, size_t count);
/* Sets the CUevent or cl_event that `event` points to. It stands for all calls so far, and the caller releases it. */
CLBLAST_API CLBlastStatusCode CLBlastRecord(CLBlastHandle handle, void* event);
/* Waits for the stream. */
CLBLAST_API CLBlastStatusCode CLBlastFinish(CLBlastHandle handle);

/* A graph of tasks that is built once and run many times. Tasks that no path joins may run side by side. One thread
 * uses a flow at a time. */
typedef struct CLBlastFlow_* CLBlastFlow;

CLBLAST_API CLBlastStatusCode CLBlastCreateCudaFlow(struct CUctx_st* context, CLBlastFlow* flow);
CLBLAST_API CLBlastStatusCode CLBlastCreateOpenCLFlow(struct _cl_context* context, CLBlastFlow* flow);
CLBLAST_API void CLBlastDestroyFlow(CLBlastFlow flow);

/* `work` gets a handle of the flow's, which it must not destroy. It must enqueue the same each time: CUDA calls it when
 * it captures the flow, and OpenCL at every run. `name` may be null, and so may `task`, which receives its number. */
CLBLAST_API CLBlastStatusCode CLBlastAddTask(CLBlastFlow flow, const char* name, CLBlastWork work, void* user_data,
                                             size_t* task);
/* One task ends before the other starts. Given a number that is no task's, the flow refuses to run from then on. */
CLBLAST_API CLBlastStatusCode CLBlastPrecede(CLBlastFlow flow, size_t earlier, size_t later);
/* Enqueues the flow after the stream's earlier work and after its own last run; the stream's later work follows it.
 * A cycle is CLBlastInvalidValue. A task that fails ends the run with its status. */
CLBLAST_API CLBlastStatusCode CLBlastRunFlow(CLBlastFlow flow, void* stream);
/* The graph in Graphviz's language. The text is valid until the next call on the flow. */
CLBLAST_API CLBlastStatusCode CLBlastFlowGraphviz(CLBlastFlow flow, const char** text);

/* Copies between the host and the device. They are enqueued like all else, so the host's memory must last until they
 * are done. A host matrix has the view's layout, and a `host_ld` of 0 means no gaps. */
CLBLAST_API CLBlastStatusCode CLBlastSetVector(CLBlastHandle handle, const void* host, CLBlastVector x,
                                               ptrdiff_t host_increment);
CLBLAST_API CLBlastStatusCode CLBlastGetVector(CLBlastHandle handle, CLBlastVector x, void* host,
                                               ptrdiff_t host_increment);
CLBLAST_API CLBlastStatusCode CLBlastSetMatrix(CLBlastHandle handle, const void* host, CLBlastMatrix a, size_t host_ld);
CLBLAST_API CLBlastStatusCode CLBlastGetMatrix(CLBlastHandle handle, CLBlastMatrix a, void* host, size_t host_ld);

/* Level 1. */
CLBLAST_API CLBlastStatusCode CLBlastSwap(CLBlastHandle handle, CLBlastVector x, CLBlastVector y);

/* x = alpha x. */
CLBLAST_API CLBlastStatusCode CLBlastScal(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x);

/* Sets each element that the view stores. */
CLBLAST_API CLBlastStatusCode CLBlastFill(CLBlastHandle handle, CLBlastScalar value, CLBlastVector x);
CLBLAST_API CLBlastStatusCode CLBlastFillMatrix(CLBlastHandle handle, CLBlastScalar value, CLBlastMatrix a);

/* y = x or B = A: bit for bit within one type, and otherwise rounded to the nearest. An integer saturates. */
CLBLAST_API CLBlastStatusCode CLBlastCopy(CLBlastHandle handle, CLBlastVector x, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastCopyMatrix(CLBlastHandle handle, CLBlastMatrix a, CLBlastMatrix b);

/* y += alpha x, and y = alpha x + beta y. `alphas` is a host array of the type that the data is summed in. */
CLBLAST_API CLBlastStatusCode CLBlastAxpy(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastAxpby(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x,
                                           CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastAxpyBatched(CLBlastHandle handle, const void* alphas, CLBlastVectorBatch x,
                                                 CLBlastVectorBatch y);

/* z = alpha x y + beta z, by element. */
CLBLAST_API CLBlastStatusCode CLBlastHad(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                         CLBlastScalar beta, CLBlastVector z);

/* Quotients of scalars. DivideOrZero gives 0 where |dividend| <= threshold, or where there is no finite quotient. */
CLBLAST_API CLBlastStatusCode CLBlastDivide(CLBlastHandle handle, CLBlastScalar dividend, CLBlastScalar divisor,
                                            CLBlastVector quotient);
CLBLAST_API CLBlastStatusCode CLBlastDivideOrZero(CLBlastHandle handle, CLBlastScalar dividend, CLBlastScalar divisor,
                                                  CLBlastVector quotient, CLBlastScalar threshold);

/* The sum of x y for real types, and for complex ones; Dotc's is of conj(x) y. */
CLBLAST_API CLBlastStatusCode CLBlastDot(CLBlastHandle handle, CLBlastVector x, CLBlastVector y, CLBlastVector result);
CLBLAST_API CLBlastStatusCode CLBlastDotu(CLBlastHandle handle, CLBlastVector x, CLBlastVector y, CLBlastVector result);
CLBLAST_API CLBlastStatusCode CLBlastDotc(CLBlastHandle handle, CLBlastVector x, CLBlastVector y, CLBlastVector result);

/* The Euclidean norm and the sum of |re| + |im|, which are real; and the plain sum. */
CLBLAST_API CLBlastStatusCode CLBlastNrm2(CLBlastHandle handle, CLBlastVector x, CLBlastVector result);
CLBLAST_API CLBlastStatusCode CLBlastAsum(CLBlastHandle handle, CLBlastVector x, CLBlastVector result);
CLBLAST_API CLBlastStatusCode CLBlastSum(CLBlastHandle handle, CLBlastVector x, CLBlastVector result);

/* The int64 index, from 0, of the first largest or smallest |re| + |im|. Max and Min keep the signs of real elements.
 */
CLBLAST_API CLBlastStatusCode CLBlastAmax(CLBlastHandle handle, CLBlastVector x, CLBlastVector index);
CLBLAST_API CLBlastStatusCode CLBlastAmin(CLBlastHandle handle, CLBlastVector x, CLBlastVector index);
CLBLAST_API CLBlastStatusCode CLBlastMax(CLBlastHandle handle, CLBlastVector x, CLBlastVector index);
CLBLAST_API CLBlastStatusCode CLBlastMin(CLBlastHandle handle, CLBlastVector x, CLBlastVector index);

/* Rotations, as in clblast.h. `parameters` is five adjacent elements. */
CLBLAST_API CLBlastStatusCode CLBlastRotg(CLBlastHandle handle, CLBlastVector a, CLBlastVector b, CLBlastVector cos,
                                          CLBlastVector sin);
CLBLAST_API CLBlastStatusCode CLBlastRotmg(CLBlastHandle handle, CLBlastVector d1, CLBlastVector d2, CLBlastVector x1,
                                           CLBlastVector y1, CLBlastVector parameters);
CLBLAST_API CLBlastStatusCode CLBlastRot(CLBlastHandle handle, CLBlastVector x, CLBlastVector y, CLBlastScalar cos,
                                         CLBlastScalar sin);
CLBLAST_API CLBlastStatusCode CLBlastRotm(CLBlastHandle handle, CLBlastVector x, CLBlastVector y,
                                          CLBlastVector parameters);

/* Level 2. A view says how its matrix is stored, so the names of one group differ only in their types.
 * y = alpha A x + beta y. */
CLBLAST_API CLBlastStatusCode CLBlastGemv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastGbmv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastGemvStridedBatched(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrixBatch a,
                                                        CLBlastVectorBatch x, CLBlastScalar beta, CLBlastVectorBatch y);

/* The same, where A is a triangle that stands for a symmetric or Hermitian matrix. */
CLBLAST_API CLBlastStatusCode CLBlastSymv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastSbmv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastSpmv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastHemv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastHbmv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);
CLBLAST_API CLBlastStatusCode CLBlastHpmv(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastVector x,
                                          CLBlastScalar beta, CLBlastVector y);

/* x = A x, where A is a triangle. */
CLBLAST_API CLBlastStatusCode CLBlastTrmv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);
CLBLAST_API CLBlastStatusCode CLBlastTbmv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);
CLBLAST_API CLBlastStatusCode CLBlastTpmv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);

/* Replaces b by the x for which A x = b, where A is a triangle. */
CLBLAST_API CLBlastStatusCode CLBlastTrsv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);
CLBLAST_API CLBlastStatusCode CLBlastTbsv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);
CLBLAST_API CLBlastStatusCode CLBlastTpsv(CLBlastHandle handle, CLBlastMatrix a, CLBlastVector x);

/* A += alpha x y^T; for Gerc y^H. */
CLBLAST_API CLBlastStatusCode CLBlastGer(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                         CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastGeru(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastGerc(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);

/* A += alpha x x^H, where A is a dense or packed triangle. */
CLBLAST_API CLBlastStatusCode CLBlastSyr(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastSpr(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastHer(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastHpr(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastMatrix a);

/* A += alpha x y^H + conj(alpha) y x^H. */
CLBLAST_API CLBlastStatusCode CLBlastSyr2(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastSpr2(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastHer2(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);
CLBLAST_API CLBlastStatusCode CLBlastHpr2(CLBlastHandle handle, CLBlastScalar alpha, CLBlastVector x, CLBlastVector y,
                                          CLBlastMatrix a);

/* Level 3, on dense storage.
 * C = alpha A B + beta C. From half or bfloat16 C may be float, and from int8 it is int32. Both names take any batches.
 */
CLBLAST_API CLBlastStatusCode CLBlastGemm(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastMatrix b,
                                          CLBlastScalar beta, CLBlastMatrix c);
CLBLAST_API CLBlastStatusCode CLBlastGemmStridedBatched(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrixBatch a,
                                                        CLBlastMatrixBatch b, CLBlastScalar beta, CLBlastMatrixBatch c);
CLBLAST_API CLBlastStatusCode CLBlastGemmBatched(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrixBatch a,
                                                 CLBlastMatrixBatch b, CLBlastScalar beta, CLBlastMatrixBatch c);

/* The same with host arrays of scalars, one for each member, of the type that the data is summed in. */
CLBLAST_API CLBlastStatusCode CLBlastGemmListed(CLBlastHandle handle, const void* alphas, CLBlastMatrixBatch a,
                                                CLBlastMatrixBatch b, const void* betas, CLBlastMatrixBatch c);

/* The fused product. A single input serves every member, and `epilogue` may be null. */
CLBLAST_API CLBlastStatusCode CLBlastMatmul(CLBlastHandle handle, CLBlastMatrixBatch a, CLBlastMatrixBatch b,
                                            CLBlastMatrixBatch d, const CLBlastEpilogue* epilogue);

/* The same for groups of A's rows, each with its own member of B. `ends` holds int32 or int64: each group's last row
 * plus one. An end counts as at least the one before it and at most A's rows, and rows after the last are not written.
 * D is row-major. A batch in the epilogue has a member for each group. */
CLBLAST_API CLBlastStatusCode CLBlastGroupedMatmul(CLBlastHandle handle, CLBlastMatrix a, CLBlastMatrixBatch b,
                                                   CLBlastVector ends, CLBlastMatrix d,
                                                   const CLBlastEpilogue* epilogue);

/* C = alpha A B + beta C, or alpha B A + beta C. A is a triangle that stands for a symmetric or Hermitian matrix. */
CLBLAST_API CLBlastStatusCode CLBlastSymm(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastMatrix b, CLBlastScalar beta, CLBlastMatrix c);
CLBLAST_API CLBlastStatusCode CLBlastHemm(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastMatrix b, CLBlastScalar beta, CLBlastMatrix c);

/* C = alpha A A^T + beta C, where C is a triangle; for Herk A^H. */
CLBLAST_API CLBlastStatusCode CLBlastSyrk(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastScalar beta, CLBlastMatrix c);
CLBLAST_API CLBlastStatusCode CLBlastHerk(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastScalar beta, CLBlastMatrix c);

/* C = alpha A B^T + beta C in the triangle C. Syr2k and Her2k add the product's transpose or adjoint. */
CLBLAST_API CLBlastStatusCode CLBlastSyrkx(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastMatrix b,
                                           CLBlastScalar beta, CLBlastMatrix c);
CLBLAST_API CLBlastStatusCode CLBlastSyr2k(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastMatrix b,
                                           CLBlastScalar beta, CLBlastMatrix c);
CLBLAST_API CLBlastStatusCode CLBlastHer2k(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a, CLBlastMatrix b,
                                           CLBlastScalar beta, CLBlastMatrix c);

/* B = alpha A B or alpha B A, where A is a triangle; or the same into C. */
CLBLAST_API CLBlastStatusCode CLBlastTrmm(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastMatrix b);
CLBLAST_API CLBlastStatusCode CLBlastTrmmInto(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha,
                                              CLBlastMatrix a, CLBlastMatrix b, CLBlastMatrix c);

/* Replaces B by the X for which A X or X A is alpha B, where A is a triangle. */
CLBLAST_API CLBlastStatusCode CLBlastTrsm(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastMatrix b);
CLBLAST_API CLBlastStatusCode CLBlastTrsmStridedBatched(CLBlastHandle handle, CLBlastSide side, CLBlastScalar alpha,
                                                        CLBlastMatrixBatch a, CLBlastMatrixBatch b);

/* B = alpha A, for the elements that B stores; and C = alpha A + beta B. */
CLBLAST_API CLBlastStatusCode CLBlastOmatcopy(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a,
                                              CLBlastMatrix b);
CLBLAST_API CLBlastStatusCode CLBlastGeam(CLBlastHandle handle, CLBlastScalar alpha, CLBlastMatrix a,
                                          CLBlastScalar beta, CLBlastMatrix b, CLBlastMatrix c);

/* As in clblast.h, on vectors of adjacent elements. The sizes of Convgemm's give the counts of images and kernels. */
CLBLAST_API CLBlastStatusCode CLBlastIm2col(CLBlastHandle handle, CLBlastConvolution window, CLBlastVector image,
                                            CLBlastVector col);
CLBLAST_API CLBlastStatusCode CLBlastCol2im(CLBlastHandle handle, CLBlastConvolution window, CLBlastVector col,
                                            CLBlastVector image);
CLBLAST_API CLBlastStatusCode CLBlastConvgemm(CLBlastHandle handle, CLBlastConvolution window, CLBlastVector images,
                                              CLBlastVector kernels, CLBlastVector results);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_CLBLAST_HANDLE_C_H_ */
