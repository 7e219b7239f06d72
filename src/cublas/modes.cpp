#include "cublas/modes.hpp"

#include <mutex>
#include <unordered_map>

#include "cublas/original.hpp"
#include "cublas/versions.hpp"

namespace twinblast::cublas {
namespace {

// cuBLAS has no call that tells a handle's workspace, so we watch those that change it.
class Workspaces {
 public:
  // Never destroyed, since a call may come during exit.
  static Workspaces& All() {
    static auto* const kAll = new Workspaces();
    return *kAll;
  }

  std::optional<Workspace> Of(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = by_handle_.find(handle);
    return found != by_handle_.end() ? found->second : std::nullopt;
  }

  void Set(Handle handle, std::optional<Workspace> workspace) {
    const std::lock_guard lock(mutex_);
    by_handle_[handle] = workspace;
  }

  void Forget(Handle handle) {
    const std::lock_guard lock(mutex_);
    by_handle_.erase(handle);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Handle, std::optional<Workspace>> by_handle_;
};

Status SetWorkspace(Release release, Handle handle, void* memory, size_t bytes) {
  static Original original("cublasSetWorkspace_v2");
  const Status status = original(release, handle, memory, bytes);
  if (status == Status::kSuccess) Workspaces::All().Set(handle, Workspace{memory, bytes});
  return status;
}

// It also returns the handle to cuBLAS's own workspace.
Status SetStream(Release release, Handle handle, Stream stream) {
  static Original original("cublasSetStream_v2");
  const Status status = original(release, handle, stream);
  if (status == Status::kSuccess) Workspaces::All().Set(handle, std::nullopt);
  return status;
}

Status Destroy(Release release, Handle handle) {
  static Original original("cublasDestroy_v2");
  // Afterwards another thread might already have a new handle at this address.
  Workspaces::All().Forget(handle);
  return original(release, handle);
}

}  // namespace

Modes ModesOf(Release release, Handle handle) {
  static Original get_stream("cublasGetStream_v2");
  static Original get_pointer_mode("cublasGetPointerMode_v2");
  static Original get_math_mode("cublasGetMathMode");
  static Original get_multiprocessors("cublasGetSmCountTarget");
  Modes modes;
  PointerMode pointers{};
  int flagged_math = 0;
  int multiprocessors = 0;
  if (get_stream(release, handle, &modes.stream) != Status::kSuccess ||
      get_pointer_mode(release, handle, &pointers) != Status::kSuccess ||
      get_math_mode(release, handle, &flagged_math) != Status::kSuccess ||
      get_multiprocessors(release, handle, &multiprocessors) != Status::kSuccess) {
    return modes;
  }
  // Our partial sums are never narrow.
  const auto math = static_cast<MathMode>(flagged_math & ~static_cast<int>(MathMode::kNoNarrowReduction));
  modes.scalars_on_device = pointers == PointerMode::kDevice;
  modes.may_round = math == MathMode::kTensorOp || math == MathMode::kTf32;
  modes.is_known = (math == MathMode::kDefault || modes.may_round) && multiprocessors == 0;
  modes.workspace = Workspaces::All().Of(handle);
  return modes;
}

IN_EACH_RELEASE(libcublas, cublasSetWorkspace_v2, (Handle handle, void* memory, size_t bytes), SetWorkspace, handle,
                memory, bytes)
IN_EACH_RELEASE(libcublas, cublasSetStream_v2, (Handle handle, Stream stream), SetStream, handle, stream)
IN_EACH_RELEASE(libcublas, cublasDestroy_v2, (Handle handle), Destroy, handle)

}  // namespace twinblast::cublas
