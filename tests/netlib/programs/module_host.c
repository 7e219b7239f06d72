/* Opens each module that is named in a scope of its own, and then lets each report. */
#include <dlfcn.h>
#include <stddef.h>

int main(int count, char** names) {
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 1; i < count; ++i) {
      void* module = dlopen(names[i], RTLD_LOCAL | (i % 2 == 0 ? RTLD_NOW : RTLD_LAZY));
      if (module == NULL) return 1;
      if (pass == 1) ((void (*)(void))dlsym(module, "Report"))();
    }
  }
  return 0;
}
