#pragma once

#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "harness/sanitizers.hpp"

extern "C" size_t __sanitizer_get_current_allocated_bytes();

namespace twinblast::test {

// The sanitizers hold on to freed memory, so under them this is what their allocator has handed out.
inline size_t ResidentBytes() {
  if constexpr (kIsSanitized) return __sanitizer_get_current_allocated_bytes();
  // A leak could otherwise hide in pages that earlier cases have freed.
  malloc_trim(0);
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * getpagesize();
}

inline bool GrewLessThan(size_t before, size_t bytes) { return before > 0 && ResidentBytes() < before + bytes; }

}  // namespace twinblast::test
