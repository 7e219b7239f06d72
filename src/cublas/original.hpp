// Calls into the cuBLAS that the program has loaded.
#pragma once

#include <array>
#include <atomic>

#include "cublas/abi.hpp"

namespace twinblast::cublas {

// The function that the program would have called without us. It is looked up at its first call.
class Original {
 public:
  constexpr explicit Original(const char* name) : name_(name) {}

  const char* name() const { return name_; }

  // The arguments must have the very types of its parameters.
  template <typename... Arguments>
  Status operator()(Release release, Arguments... arguments) {
    void* address = addresses_[static_cast<int>(release)].load(std::memory_order_acquire);
    if (address == nullptr) address = Find(release);
    if (address == nullptr) return Status::kNotInitialized;
    return reinterpret_cast<Status (*)(Arguments...)>(address)(arguments...);
  }

 private:
  // Null, after a message, if no library has it.
  void* Find(Release release) noexcept;

  const char* name_;
  std::array<std::atomic<void*>, 2> addresses_{};
};

}  // namespace twinblast::cublas
