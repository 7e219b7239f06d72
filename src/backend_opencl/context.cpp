#include "backend_opencl/context.hpp"

#include <array>
#include <list>
#include <mutex>

#include "core/system/recently_used.hpp"

namespace twinblast::opencl_backend {
namespace {

using ContextList = std::list<std::shared_ptr<Context>>;

struct Registry {
  std::mutex mutex;
  ContextList contexts;
  std::atomic<Index> registered = 0;
};

// Never destroyed: at exit the driver may already be gone.
Registry& TheRegistry() {
  static auto* registry = new Registry;
  return *registry;
}

// OpenCL 1.2 does not say when a caller has released a context, and our references keep it alive. So when a new one
// appears we let go of those that only we hold, and, since some drivers count our programs and buffers as holders too,
// of the least recently used beyond a limit. Letting go of a live one costs only a reload from the binary cache.
// `contexts` has the most recently used first.
void MoveStale(ContextList& contexts, cl_device_id device, ContextList& stale) {
  constexpr int kMaxContextsPerDevice = 16;
  int kept = 0;
  for (auto next = contexts.begin(); next != contexts.end();) {
    const auto current = next++;
    cl_uint references = 0;
    ReadInfo(Driver().clGetContextInfo, (*current)->handle(), CL_CONTEXT_REFERENCE_COUNT, references);
    if (references <= 1 || ((*current)->device_id() == device && ++kept >= kMaxContextsPerDevice)) {
      stale.splice(stale.end(), contexts, current);
    }
  }
}

}  // namespace

Context::Context(cl_context context, cl_device_id device) : device_id_(device), device_(DescribeDevice(device)) {
  Check(Driver().clRetainContext(context), "retaining the context");
  context_.reset(context);
}

std::shared_ptr<Context> Context::For(cl_context context, cl_device_id device) {
  Registry& registry = TheRegistry();
  const auto matches = [&](const Context& known) {
    return known.handle() == context && known.device_id() == device && known.is_registered_;
  };
  std::shared_ptr<Context> found = RecentlyUsed<Context>(matches, [&] {
    ContextList stale;  // Destroyed after the lock is released.
    const std::lock_guard lock(registry.mutex);
    ContextList& contexts = registry.contexts;
    for (const std::shared_ptr<Context>& known : contexts) {
      if (matches(*known)) return known;
    }
    contexts.sort([](const auto& a, const auto& b) { return a->last_use_ > b->last_use_; });
    MoveStale(contexts, device, stale);
    for (const std::shared_ptr<Context>& old : stale) old->is_registered_ = false;
    ++registry.registered;
    return contexts.emplace_front(std::make_shared<Context>(context, device));
  });
  found->last_use_.store(registry.registered, std::memory_order_relaxed);
  return found;
}

void Context::TrimOthers() const {
  Index room = Index{32} << 20;
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  for (const std::shared_ptr<Context>& other : registry.contexts) {
    if (other.get() != this && other->device_id_ == device_id_) room -= other->scratch_.Trim(room);
  }
}

std::shared_ptr<Context> Context::Private(DeviceId device) {
  cl_platform_id platform = nullptr;
  if (device == nullptr || !ReadInfo(Driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM, platform)) {
    Fail(StatusCode::kInvalidValue, "device %p is no OpenCL device", static_cast<void*>(device));
  }
  const std::array<cl_context_properties, 3> properties = {CL_CONTEXT_PLATFORM,
                                                           reinterpret_cast<cl_context_properties>(platform), 0};
  cl_int status = CL_SUCCESS;
  const Owned<cl_context> context(Driver().clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status));
  Check(status, "creating a context");
  return std::make_shared<Context>(context.get(), device);
}

void Context::ClearAll() {
  Registry& registry = TheRegistry();
  ContextList stale;
  const std::lock_guard lock(registry.mutex);
  stale.swap(registry.contexts);
  for (const std::shared_ptr<Context>& old : stale) old->is_registered_ = false;
}

std::unique_ptr<Kernel> Context::MakeKernel(const KernelSpec& spec) const {
  return std::make_unique<Kernel>(handle(), device_id_, device_, spec);
}

}  // namespace twinblast::opencl_backend
