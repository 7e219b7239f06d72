// Preloaded into the command, this does for good what NVRTC does during its first compile: it makes SIGINT and SIGTERM
// exit. It does so whenever the command flushes its output, and so after the command has prepared for them.

#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <initializer_list>

extern "C" int fflush(FILE* stream) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { _exit(4); });
  return reinterpret_cast<int (*)(FILE*)>(dlsym(RTLD_NEXT, "fflush"))(stream);
}
