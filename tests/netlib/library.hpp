#pragma once

#include <dlfcn.h>

#include <filesystem>

#include "harness/folder.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {

// A new copy of libclblast_netlib, which reads the environment at its own first call.
class Library {
 public:
  Library() {
    const std::filesystem::path copy = folder_.path() / "libblas.so.3";
    std::filesystem::copy_file(NETLIB_FILE, copy);
    handle_ = dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL);
    REQUIRE(handle_ != nullptr);
  }

  template <typename Function>
  Function* Find(const char* name) const {
    void* function = dlsym(handle_, name);
    REQUIRE(function != nullptr);
    return reinterpret_cast<Function*>(function);
  }

 private:
  TemporaryFolder folder_;
  void* handle_;
};

// The library's function of the name and type that OpenBLAS has.
#define OURS(library, name) (library).Find<decltype(name)>(#name)

// Sends all of level 3 to the test's back end, until the end of the scope.
class OffloadEverything {
 public:
  explicit OffloadEverything(const Setting& setting)
      : backend_("CLBLAST_BACKEND", support::BackendName(setting.device.backend())) {}

 private:
  ScopedVariable backend_;
  ScopedVariable least_{"CLBLAST_OFFLOAD_MIN_FLOPS", "0"};
};

// Small integers, on which no arithmetic rounds.
inline std::vector<double> Integers(Setting& setting, size_t count) {
  std::vector<double> values(count);
  for (double& value : values) value = static_cast<double>(setting.random.Between(0, 8)) - 4;
  return values;
}

}  // namespace twinblast::test
