/* Opens each module as Python does, runs it, and closes it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (dlsym(RTLD_DEFAULT, "cublasSaxpy_v2")) puts("There seems to be a cuBLAS");
  for (int i = 1; i < argc; ++i) {
    void* module = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    if (!module) return fprintf(stderr, "%s\n", dlerror());
    void (*run)(void) = NULL;
    *(void**)&run = dlsym(module, "Run");
    run();
    dlclose(module);
  }
  return 0;
}
