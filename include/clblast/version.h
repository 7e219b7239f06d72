/* Version macros and the export attribute, for C and C++. */
#ifndef CLBLAST_VERSION_H_
#define CLBLAST_VERSION_H_

/* The level of CLBlast's API that this library implements. */
#define CLBLAST_VERSION_MAJOR 1
#define CLBLAST_VERSION_MINOR 7
#define CLBLAST_VERSION_PATCH 0

#define TWINBLAST_VERSION_MAJOR 0
#define TWINBLAST_VERSION_MINOR 1
#define TWINBLAST_VERSION_PATCH 0

#if !defined(_WIN32)
#define CLBLAST_API __attribute__((visibility("default")))
#elif defined(TWINBLAST_BUILDS_DLL)
#define CLBLAST_API __declspec(dllexport)
#else
#define CLBLAST_API
#endif

#endif /* CLBLAST_VERSION_H_ */
