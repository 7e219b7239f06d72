/* A cuBLAS that keeps a handle's modes, computes nothing, and remembers its last call. */
#ifndef TESTS_CUBLAS_MOCK_MOCK_H_
#define TESTS_CUBLAS_MOCK_MOCK_H_

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What each routine returns: CUBLAS_STATUS_LICENSE_ERROR, which nothing else does. */
enum { kMockStatus = 16, kMockArguments = 23 };

struct MockCall {
  const char* name;
  int release;
  /* The handle is first. Of an int, only the low half is defined. */
  uint64_t arguments[kMockArguments];
  /* If it is set, the next routine calls it. */
  void (*during)(void);
};

/* This thread's. */
struct MockCall* MockLastCall(void);

int MockRecord(const char* name, const uint64_t* arguments);

/* All of cuBLAS's parameters are integers and pointers, so one signature takes any call. */
#define MOCK_FIVE(each, p) each(p##0), each(p##1), each(p##2), each(p##3), each(p##4)
#define MOCK_ALL(each) \
  MOCK_FIVE(each, a), MOCK_FIVE(each, b), MOCK_FIVE(each, c), MOCK_FIVE(each, d), each(e0), each(e1), each(e2)
#define MOCK_PARAMETER(name) uint64_t name
#define MOCK_ARGUMENT(name) name
#define MOCK_ROUTINE(name)                                                \
  int name(MOCK_ALL(MOCK_PARAMETER)) {                                    \
    const uint64_t arguments[kMockArguments] = {MOCK_ALL(MOCK_ARGUMENT)}; \
    return MockRecord(#name, arguments);                                  \
  }

#ifdef __cplusplus
}
#endif

#endif /* TESTS_CUBLAS_MOCK_MOCK_H_ */
