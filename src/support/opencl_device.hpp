#pragma once

#include <memory>
#include <vector>

#include "backend_opencl/driver.hpp"
#include "support/device.hpp"

namespace twinblast::support {

using opencl_backend::Owned;  // NOLINT(misc-unused-using-decls)

// Throws for anything but CL_SUCCESS.
inline void CheckOpenCl(cl_int status, const char* function) { opencl_backend::Check(status, function); }

// Those of the platforms that the choice allows, in the loader's order.
std::vector<cl_device_id> OpenClDevices(const Choice& choice = Choice::FromEnvironment());
// The one that it names. Or else a card with memory of its own, the GPU in a processor, an accelerator or a CPU.
cl_device_id BestOpenClDevice(const Choice& choice = Choice::FromEnvironment());

// A new context with an in-order queue.
class OpenClDevice final : public Device {
 public:
  OpenClDevice() : OpenClDevice(BestOpenClDevice()) {}
  explicit OpenClDevice(cl_device_id id);

  cl_device_id id() const { return id_; }
  cl_context context() const { return context_.get(); }
  cl_command_queue queue() const { return queue_.get(); }

  // Another queue in this context, with those of `properties` that the device supports.
  Owned<cl_command_queue> NewQueue(cl_command_queue_properties properties = 0) const;

  std::unique_ptr<Lane> NewLane() override;
  void Finish() override;

 private:
  BufferHandle Allocate(size_t bytes) override;
  void Free(BufferHandle buffer) noexcept override;
  void Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) override;
  void Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) override;

  cl_device_id id_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
  // The lanes share a queue for each direction, because two queues must not change one buffer at once.
  Owned<cl_command_queue> uploads_;
  Owned<cl_command_queue> downloads_;
};

inline OpenClDevice& AsOpenCl(Device& device) { return static_cast<OpenClDevice&>(device); }

}  // namespace twinblast::support
