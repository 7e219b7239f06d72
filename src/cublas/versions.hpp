// Exports a name under the symbol versions of cuBLAS 12 and 13. Neither is the name's default version, so a program
// that was linked with another release never reaches us, and dlsym finds no cuBLAS in a process that has none.
#pragma once

#include "cublas/abi.hpp"

// Defines `name` with `parameters`, as function(release, the other arguments).
#define IN_EACH_RELEASE(library, name, parameters, function, ...)  \
  IN_RELEASE(12, library, name, parameters, function, __VA_ARGS__) \
  IN_RELEASE(13, library, name, parameters, function, __VA_ARGS__)

#define IN_RELEASE(major, library, name, parameters, function, ...)                        \
  extern "C" [[gnu::visibility("default")]] Status twinblast_##major##_##name parameters { \
    return function(Release::k##major, __VA_ARGS__);                                       \
  }                                                                                        \
  asm(".symver twinblast_" #major "_" #name ", " #name "@" #library ".so." #major);
