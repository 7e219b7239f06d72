/* A program that calls a BLAS in the state that its argument names. It ends with 0 if all was as it should be. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier, readability-identifier-naming) */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clblast_netlib_c.h"

#define REQUIRE(condition) Require(condition, #condition)

static void Require(int holds, const char* text) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", text);
  _exit(1);
}

/* With `in_place`, B is C. */
static void MultiplyOnes(int side, int in_place) {
  const size_t size = (size_t)side * side;
  double* ones = malloc(2 * size * sizeof(double));
  double* c = ones + size;
  for (size_t i = 0; i < 2 * size; ++i) ones[i] = 1;
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, ones, side, in_place ? c : ones, side, 1,
              c, side);
  for (size_t i = 0; i < size; ++i) REQUIRE(c[i] == side + 1);
  free(ones);
}

static void Multiply(void) { MultiplyOnes(900, 0); }
static void InPlace(void) { MultiplyOnes(1000, 1); }
static void AtExit(void) { atexit(Multiply); }

static void Fork(void) {
  Multiply();
  const pid_t child = fork();
  alarm(100);
  Multiply();
  if (child == 0) _exit(0);
  int status = -1;
  waitpid(child, &status, 0);
  REQUIRE(status == 0);
}

/* A field of /proc/self/status. */
static long Status(const char* name) {
  FILE* file = fopen("/proc/self/status", "r");
  char line[256];
  while (fgets(line, sizeof line, file) != NULL && strncmp(line, name, strlen(name)) != 0) continue;
  fclose(file);
  return strtol(line + strlen(name), NULL, 10);
}

static void KeepsSignals(void) {
  struct sigaction before[32];
  for (int number = 1; number < 32; ++number) sigaction(number, NULL, &before[number]);
  Multiply();
  for (int number = 1; number < 32; ++number) {
    struct sigaction now;
    sigaction(number, NULL, &now);
    REQUIRE(now.sa_handler == before[number].sa_handler);
  }
}

static void StaysAlone(void) {
  const long threads = Status("Threads:");
  KeepsSignals();
  REQUIRE(Status("Threads:") == threads);
  REQUIRE(dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD) == NULL);
}

static void* MultiplyOnThread(void* unused) {
  Multiply();
  return unused;
}

static void SmallStack(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, 96 << 10) == 0);
  pthread_t thread;
  REQUIRE(pthread_create(&thread, &attributes, MultiplyOnThread, NULL) == 0);
  pthread_join(thread, NULL);
}

static void UnderLimit(int resource, rlim_t value) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  const rlim_t before = limit.rlim_cur;
  limit.rlim_cur = value;
  REQUIRE(setrlimit(resource, &limit) == 0);
  Multiply();
  limit.rlim_cur = before;
  setrlimit(resource, &limit);
}

static void TightLimits(void) {
  UnderLimit(RLIMIT_NOFILE, 3);
  UnderLimit(RLIMIT_FSIZE, 0);
  UnderLimit(RLIMIT_AS, (Status("VmSize:") + (400 << 10)) << 10);
}

static void MultiplyLarge(void) { MultiplyOnes(2400, 0); }

static void Idles(void) {
  Multiply();
  const long before = Status("VmRSS:");
  MultiplyLarge();
  sleep(2);
  REQUIRE(Status("VmRSS:") < before + (48 << 10));
}

static void LargeGemv(void) {
  enum { kSide = 600 };
  static double a[kSide * kSide];
  static double y[kSide];
  for (int i = 0; i < kSide * kSide; ++i) a[i] = 1;
  cblas_dgemv(CblasRowMajor, CblasNoTrans, kSide, kSide, 1, a, kSide, a, 1, 0, y, 1);
  REQUIRE(y[kSide - 1] == kSide);
}

static double Nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Prints the least time of a small call of each level. */
static void SmallCalls(void) {
  enum { kCalls = 200 };
  const double a[4] = {0};
  double c[4] = {0};
  for (int level = 1; level <= 3; ++level) {
    double least = 1e9;
    for (int round = 0; round < 2000; ++round) {
      const double start = Nanoseconds();
      for (int call = 0; call < kCalls; ++call) {
        if (level == 1) cblas_daxpy(4, 2, a, 1, c, 1);
        if (level == 2) cblas_dgemv(CblasColMajor, CblasNoTrans, 2, 2, 1, a, 2, a, 1, 1, c, 1);
        if (level == 3) cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, a, 2, a, 2, 1, c, 2);
      }
      const double each = (Nanoseconds() - start) / kCalls;
      least = each < least ? each : least;
    }
    printf("%g\n", least);
  }
}

int main(int count, char** arguments) {
  static const struct {
    const char* name;
    void (*run)(void);
  } kStates[] = {
      {"plain", Multiply},   {"in-place", InPlace},     {"at-exit", AtExit},         {"fork", Fork},
      {"alone", StaysAlone}, {"signals", KeepsSignals}, {"small-stack", SmallStack}, {"limits", TightLimits},
      {"idle", Idles},       {"gemv", LargeGemv},       {"small", SmallCalls},       {"large", MultiplyLarge}};
  for (size_t i = 0; count == 2 && i < sizeof kStates / sizeof *kStates; ++i) {
    if (strcmp(arguments[1], kStates[i].name) != 0) continue;
    kStates[i].run();
    return 0;
  }
  return 2;
}
