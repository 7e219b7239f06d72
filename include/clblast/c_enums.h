/* The enums that the C headers share. Their values are those of the C++ enums in common.h. */
#ifndef CLBLAST_C_ENUMS_H_
#define CLBLAST_C_ENUMS_H_

typedef enum CLBlastStatusCode_ {
  CLBlastSuccess = 0,

  /* Failures of the driver, and arguments that it would refuse. The values are OpenCL's, on both back ends. */
  CLBlastOpenCLCompilerNotAvailable = -3,
  CLBlastTempBufferAllocFailure = -4,
  CLBlastOpenCLOutOfResources = -5,
  CLBlastOpenCLOutOfHostMemory = -6,
  CLBlastOpenCLBuildProgramFailure = -11,
  CLBlastInvalidValue = -30,
  CLBlastInvalidCommandQueue = -36,
  CLBlastInvalidMemObject = -38,
  CLBlastInvalidBinary = -42,
  CLBlastInvalidBuildOptions = -43,
  CLBlastInvalidProgram = -44,
  CLBlastInvalidProgramExecutable = -45,
  CLBlastInvalidKernelName = -46,
  CLBlastInvalidKernelDefinition = -47,
  CLBlastInvalidKernel = -48,
  CLBlastInvalidArgIndex = -49,
  CLBlastInvalidArgValue = -50,
  CLBlastInvalidArgSize = -51,
  CLBlastInvalidKernelArgs = -52,
  CLBlastInvalidLocalNumDimensions = -53,
  CLBlastInvalidLocalThreadsTotal = -54,
  CLBlastInvalidLocalThreadsDim = -55,
  CLBlastInvalidGlobalOffset = -56,
  CLBlastInvalidEventWaitList = -57,
  CLBlastInvalidEvent = -58,
  CLBlastInvalidOperation = -59,
  CLBlastInvalidBufferSize = -61,
  CLBlastInvalidGlobalWorkSize = -63,

  /* The operand is null, or is no buffer of this context. */
  CLBlastInvalidMatrixA = -1022,
  CLBlastInvalidMatrixB = -1021,
  CLBlastInvalidMatrixC = -1020,
  CLBlastInvalidVectorX = -1019,
  CLBlastInvalidVectorY = -1018,
  CLBlastInvalidVectorZ = -2038,
  CLBlastInvalidVectorScalar = -2043,

  /* A size is 0, a leading dimension is below its minimum, or an increment is 0. */
  CLBlastInvalidDimension = -1017,
  CLBlastInvalidBatchCount = -2049,
  CLBlastInvalidLeadDimA = -1016,
  CLBlastInvalidLeadDimB = -1015,
  CLBlastInvalidLeadDimC = -1014,
  CLBlastInvalidIncrementX = -1013,
  CLBlastInvalidIncrementY = -1012,
  CLBlastInvalidIncrementZ = -2037,

  /* The operand does not lie inside its buffer. */
  CLBlastInsufficientMemoryA = -1011,
  CLBlastInsufficientMemoryB = -1010,
  CLBlastInsufficientMemoryC = -1009,
  CLBlastInsufficientMemoryX = -1008,
  CLBlastInsufficientMemoryY = -1007,
  CLBlastInsufficientMemoryZ = -2036,
  CLBlastInsufficientMemoryScalar = -2042,
  CLBlastInsufficientMemoryTemp = -2050,

  CLBlastNotImplemented = -1024,
  CLBlastInvalidOverrideKernel = -2048,
  CLBlastMissingOverrideParameter = -2047,
  CLBlastInvalidLocalMemUsage = -2046,
  CLBlastNoHalfPrecision = -2045,
  CLBlastNoDoublePrecision = -2044,
  CLBlastDatabaseError = -2041,
  CLBlastUnknownError = -2040,
  CLBlastUnexpectedError = -2039
} CLBlastStatusCode;

typedef enum CLBlastLayout_ { CLBlastLayoutRowMajor = 101, CLBlastLayoutColMajor = 102 } CLBlastLayout;

/* CLBlastTransposeConjugate is the conjugate transpose. */
typedef enum CLBlastTranspose_ {
  CLBlastTransposeNo = 111,
  CLBlastTransposeYes = 112,
  CLBlastTransposeConjugate = 113
} CLBlastTranspose;

typedef enum CLBlastTriangle_ { CLBlastTriangleUpper = 121, CLBlastTriangleLower = 122 } CLBlastTriangle;
typedef enum CLBlastDiagonal_ { CLBlastDiagonalNonUnit = 131, CLBlastDiagonalUnit = 132 } CLBlastDiagonal;
typedef enum CLBlastSide_ { CLBlastSideLeft = 141, CLBlastSideRight = 142 } CLBlastSide;

typedef enum CLBlastKernelMode_ {
  CLBlastKernelModeCrossCorrelation = 151,
  CLBlastKernelModeConvolution = 152
} CLBlastKernelMode;

typedef enum CLBlastPrecision_ {
  CLBlastPrecisionHalf = 16,
  CLBlastPrecisionSingle = 32,
  CLBlastPrecisionDouble = 64,
  CLBlastPrecisionComplexSingle = 3232,
  CLBlastPrecisionComplexDouble = 6464
} CLBlastPrecision;

#endif /* CLBLAST_C_ENUMS_H_ */
