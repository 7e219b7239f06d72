/* What a C program tells compare.py about each of its parts: see workload.py. */
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define OK(call) ((call) == 0 ? (void)0 : (fprintf(stderr, "Failed: %s\n", #call), exit(1)))

/* On the device. */
typedef struct {
  void* first;
  size_t count;
  size_t element_bytes; /* Of a float or a double. */
} Array;

static double NowWhenIdle(void) {
  struct timespec now;
  OK(cudaDeviceSynchronize());
  OK(clock_gettime(CLOCK_MONOTONIC, &now));
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int CompareTimes(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double MedianOfBurst(void (*work)(const Array*), const Array* arrays) {
  enum { kMostTimes = 1000 };
  const double burst_seconds = 0.05;
  double times[kMostTimes];
  size_t count = 0;
  for (double sum = 0; sum < burst_seconds && count < kMostTimes; sum += times[count++]) {
    const double start = NowWhenIdle();
    work(arrays);
    times[count] = NowWhenIdle() - start;
  }
  qsort(times, count, sizeof *times, CompareTimes);
  return times[count / 2];
}

static void PrintSample(Array array) {
  for (size_t i = 0; i < array.count; i += array.count / 1000 + 1) {
    union {
      float narrow;
      double wide;
    } value;
    OK(cudaMemcpy(&value, (char*)array.first + i * array.element_bytes, array.element_bytes, cudaMemcpyDeviceToHost));
    printf("%s%.17g", i == 0 ? "" : ", ", array.element_bytes == sizeof(float) ? value.narrow : value.wide);
  }
}

/* `work` leaves its result in the first of the arrays. */
static void Report(const char* name, void (*work)(const Array*), const Array* arrays, double tolerance) {
  char line[8];
  do {
    printf("[\"%s\", %.9g, [", name, MedianOfBurst(work, arrays));
    PrintSample(arrays[0]);
    printf("], %g]\n", tolerance);
    OK(fflush(stdout));
  } while (fgets(line, sizeof line, stdin) && strcmp(line, "again\n") == 0);
}
