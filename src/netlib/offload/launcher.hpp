// Runs a call's routine through the handle API, on operands that are on the device.
#pragma once

#include <memory>

#include "netlib/call.hpp"
#include "support/device.hpp"

namespace twinblast::netlib {

// The buffers that begin with the images of a call's regions.
struct Images {
  support::BufferHandle a, b, c;
};

class Launcher {
 public:
  // It owns a handle, and so that handle's workspace.
  static std::unique_ptr<Launcher> For(support::Device& device);

  virtual ~Launcher() = default;
  // Waits for the work. Failures are thrown.
  virtual void Run(const Call& call, const Images& images) = 0;
};

}  // namespace twinblast::netlib
