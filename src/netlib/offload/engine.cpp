#include "netlib/offload/engine.hpp"

#include <algorithm>
#include <new>

#include "core/error.hpp"
#include "netlib/settings.hpp"

namespace twinblast::netlib {
namespace {

// The rest is left to the routines' scratch and to others. Memory that is the host's is above all the program's.
Index DefaultMaxBytes(const support::DeviceFacts& device) {
  return static_cast<Index>(device.memory_bytes / 8 * (device.shares_host_memory ? 1 : 6));
}

Index BytesOf(const std::optional<support::DeviceArray>& slot) { return slot ? static_cast<Index>(slot->bytes()) : 0; }

}  // namespace

Engine::Engine(std::unique_ptr<support::Device> device)
    : device_(std::move(device)),
      crew_(*device_),
      max_bytes_(TheSettings().max_bytes.value_or(DefaultMaxBytes(device_->facts()))) {}

std::vector<support::BufferHandle> Engine::Reserve(const std::vector<Index>& sizes) {
  const auto largest = static_cast<Index>(device().facts().largest_array_bytes);
  slots_.resize(std::max(slots_.size(), sizes.size()));
  // Buffers grow with room to spare, so that a series of ever larger calls seldom allocates.
  const auto roomy = [&](Index bytes) { return std::min(RoundUp(bytes + bytes / 8 + 1, 4096), largest); };
  Index needed = 0;
  Index grown = 0;
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Index size = i < sizes.size() ? sizes[i] : 0;
    if (size > largest || size > max_bytes_ - needed) {
      Fail(StatusCode::kTempBufferAllocFailure, "the operands do not fit in %ld bytes of device memory, %ld a buffer",
           max_bytes_, std::min(max_bytes_, largest));
    }
    needed += size;
    grown += size > BytesOf(slots_[i]) ? roomy(size) : BytesOf(slots_[i]);
  }
  const bool is_tight = grown > max_bytes_;
  if (is_tight) Release();

  std::vector<support::BufferHandle> buffers;
  for (size_t i = 0; i < sizes.size(); ++i) {
    std::optional<support::DeviceArray>& slot = slots_[i];
    if (BytesOf(slot) < sizes[i]) slot.emplace(*device_, is_tight ? sizes[i] : roomy(sizes[i]));
    buffers.push_back(slot ? slot->handle() : 0);
  }
  return buffers;
}

void Engine::Run(const Call& call, const Images& images) {
  if (!launcher_) launcher_ = Launcher::For(*device_);
  launcher_->Run(call, images);
  has_run_ = true;
}

void Engine::Release() {
  launcher_.reset();
  for (std::optional<support::DeviceArray>& slot : slots_) slot.reset();
}

void Engine::Trim() {
  const support::DeviceFacts& facts = device().facts();
  const Index most = facts.shares_host_memory ? 64 << 20 : static_cast<Index>(facts.memory_bytes / 32);
  Index held = 0;
  for (const std::optional<support::DeviceArray>& slot : slots_) held += BytesOf(slot);
  if (held > most) Release();
}

bool IsOutOfMemory(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  if (ours == nullptr) return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return ours->status() == StatusCode::kTempBufferAllocFailure || ours->status() == StatusCode::kOpenCLOutOfResources;
}

}  // namespace twinblast::netlib
