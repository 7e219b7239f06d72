#include "backend_cuda/context.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>

#include "core/log.hpp"
#include "core/system/recently_used.hpp"

namespace twinblast::cuda_backend {
namespace {

// By cuCtxGetId: a handle may be used again for a later context, an id never.
using ContextMap = std::map<unsigned long long, std::shared_ptr<Context>>;

struct Registry {
  std::mutex mutex;
  ContextMap contexts;
};

// Never destroyed: at exit the driver may already be gone.
Registry& TheRegistry() {
  static auto* registry = new Registry;
  return *registry;
}

DeviceId CurrentDevice() {
  CUdevice device = 0;
  Check(Driver().cuCtxGetDevice(&device), "finding the context's device");
  return device;
}

}  // namespace

Context::Context(CUcontext context, unsigned long long id)
    : context_(context),
      id_(id),
      device_id_(CurrentDevice()),
      device_(DescribeDevice(device_id_)),
      witness_(std::make_unique<Block>(1, nullptr)),
      scratch_(std::make_unique<ScratchPool<Block>>()) {}

Context::~Context() {
  IfAlive([&] {
    kernels_.ForEach([&](const KernelVariant<Kernel>& variant) {
      if (variant.kernel && !keeps_kernels_) variant.kernel->Unload();
    });
    scratch_.reset();
    parked_.clear();
    witness_.reset();
  });
}

void Context::IfAlive(const std::function<void()>& release) const noexcept {
  if (!witness_->Exists()) return;
  try {
    const CurrentContext current(context_);
    release();
  } catch (const Error& error) {
    Log("cannot release what the library holds: %s", error.what());
  }
}

void Context::Park(std::unique_ptr<Block> block) {
  const std::lock_guard lock(parked_mutex_);
  parked_.push_back(std::move(block));
}

std::unique_ptr<Block> Context::Unpark(Index bytes) {
  const std::lock_guard lock(parked_mutex_);
  const auto fit = std::find_if(parked_.begin(), parked_.end(), [&](auto& block) { return block->bytes() >= bytes; });
  if (fit == parked_.end()) return nullptr;
  std::unique_ptr<Block> block = std::move(*fit);
  parked_.erase(fit);
  return block;
}

std::shared_ptr<Context> Context::For(CUcontext context) {
  unsigned long long id = 0;
  Check(Driver().cuCtxGetId(context, &id), "identifying the context");
  const auto matches = [&](const Context& known) { return known.id_ == id && known.is_registered_; };
  return RecentlyUsed<Context>(matches, [&] {
    Registry& registry = TheRegistry();
    const std::lock_guard lock(registry.mutex);
    ContextMap& contexts = registry.contexts;
    if (const auto known = contexts.find(id); known != contexts.end()) return known->second;
    for (auto old = contexts.begin(); old != contexts.end();) {
      old = old->second->witness_->Exists() ? std::next(old) : contexts.erase(old);
    }
    return contexts.emplace(id, std::make_shared<Context>(context, id)).first->second;
  });
}

void Context::ClearAll() {
  Registry& registry = TheRegistry();
  ContextMap stale;  // Destroyed after the lock is released.
  const std::lock_guard lock(registry.mutex);
  stale.swap(registry.contexts);
  for (const auto& [id, old] : stale) old->is_registered_ = false;
}

std::unique_ptr<Kernel> Context::MakeKernel(const KernelSpec& spec) const {
  const CurrentContext current(context_);
  return std::make_unique<Kernel>(device_, spec);
}

}  // namespace twinblast::cuda_backend
