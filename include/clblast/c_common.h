/* The functions that clblast_c.h and clblast_handle_c.h share. */
#ifndef CLBLAST_C_COMMON_H_
#define CLBLAST_C_COMMON_H_

#include "c_enums.h"
#include "version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Why this thread's latest call failed, or "" if it succeeded. The text is valid until the thread's next call. */
CLBLAST_API const char* CLBlastLastError(void);

/* Drops the compiled kernels and scratch memory, and with them every reference to the caller's contexts. */
CLBLAST_API CLBlastStatusCode CLBlastClearCache(void);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_C_COMMON_H_ */
