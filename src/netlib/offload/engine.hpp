// A device, with the buffers and threads that all calls share. One thread uses it at a time.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "netlib/offload/crew.hpp"
#include "netlib/offload/launcher.hpp"

namespace twinblast::netlib {

class Engine {
 public:
  explicit Engine(std::unique_ptr<support::Device> device);

  const support::Device& device() const { return *device_; }
  Crew& crew() { return crew_; }
  // Whether a routine has ever run on it.
  bool has_run() const { return has_run_; }
  // The most that the buffers may hold together.
  Index max_bytes() const { return max_bytes_; }

  // A buffer of at least each size, valid until the next call. Throws if they do not fit.
  std::vector<support::BufferHandle> Reserve(const std::vector<Index>& sizes);
  void Run(const Call& call, const Images& images);

  // Frees the buffers and the workspace: always, or if they are more than may be kept for the next call.
  void Release();
  void Trim();

 private:
  std::unique_ptr<support::Device> device_;
  Crew crew_;
  Index max_bytes_;
  std::vector<std::optional<support::DeviceArray>> slots_;
  std::unique_ptr<Launcher> launcher_;
  bool has_run_ = false;
};

// Whether smaller operands might have done.
bool IsOutOfMemory(const std::exception& error);

}  // namespace twinblast::netlib
