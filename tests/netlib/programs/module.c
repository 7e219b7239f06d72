/* A module that brings its own BLAS, as Python's do. */
#include <complex.h>
#include <stdio.h>

/* NOLINTBEGIN(readability-identifier-naming) */
#if RESULT_BY_POINTER
void zdotc_(double complex*, const int*, const double complex*, const int*, const double complex*, const int*);
#else
double complex zdotc_(const int*, const double complex*, const int*, const double complex*, const int*);
#endif
void dgemm_(const char*, const char*, const int*, const int*, const int*, const double*, const double*, const int*,
            const double*, const int*, const double*, double*, const int*);
/* NOLINTEND(readability-identifier-naming) */

void Report(void) {
  const double complex x[] = {1 + 2 * I, 3 + 4 * I};
  const int one = 1;
  const int two = 2;
  double complex dot = 0;
#if RESULT_BY_POINTER
  zdotc_(&dot, &two, x, &one, x, &one);
#else
  dot = zdotc_(&two, x, &one, x, &one);
#endif
  const double three = 3;
  double product = 0;
  dgemm_("N", "N", &one, &one, &one, &three, &three, &one, &three, &one, &three, &product, &one);
  printf("%g %g;", creal(dot), product);
}
