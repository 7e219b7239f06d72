/* A BLAS with MKL's convention for complex results, whose product shows that it was the one asked. */
#include <complex.h>

/* NOLINTBEGIN(readability-identifier-naming) */
void zdotc_(double complex* result, const int* n, const double complex* x, const int* x_inc, const double complex* y,
            const int* y_inc) {
  *result = 0;
  for (long i = 0; i < *n; ++i) *result += conj(x[i * *x_inc]) * y[i * *y_inc];
}

void dgemm_(const char* a_transpose, const char* b_transpose, const int* m, const int* n, const int* k,
            const double* alpha, const double* a, const int* a_ld, const double* b, const int* b_ld, const double* beta,
            double* c, const int* c_ld) {
  *c = -(*m + *n + *k + *alpha + *a + *a_ld + *b + *b_ld + *beta + *c_ld + (*a_transpose - *b_transpose));
}
/* NOLINTEND(readability-identifier-naming) */
