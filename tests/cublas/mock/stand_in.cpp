#include "stand_in.hpp"

#include <forward_list>

#include "clblast/entry_points.h"
#include "core/each_parameter.hpp"
#include "core/error.hpp"
#include "cublas/device.hpp"
#include "support/opencl_device.hpp"

StandIn& cublasStandIn() {
  static StandIn stand_in;
  return stand_in;
}

namespace twinblast::cublas {
namespace {

using support::DeviceArray;

struct Machine {
  Machine() { CLBlastCreateOpenCLHandle(AsOpenCl(*device).queue(), &handle); }

  std::unique_ptr<support::Device> device = OpenDevice(support::Backend::kOpenCl);
  DeviceArray arena = {*device, StandIn::kArenaBytes};
  DeviceArray workspace = {*device, StandIn::kArenaBytes};
  CLBlastHandle handle = nullptr;
};

Machine& TheMachine() {
  static auto* const kMachine = new Machine();
  return *kMachine;
}

// Turns the addresses in one call's arguments into offsets in the arena's buffer.
class Translation {
 public:
  template <typename Other>
  Other operator()(Other other) {
    return other;
  }
  CLBlastVector operator()(CLBlastVector view) { return Moved(view); }
  CLBlastMatrix operator()(CLBlastMatrix view) { return Moved(view); }
  CLBlastScalar operator()(CLBlastScalar scalar) { return Moved(scalar); }
  CLBlastVectorBatch operator()(CLBlastVectorBatch batch) { return MovedBatch(batch); }
  CLBlastMatrixBatch operator()(CLBlastMatrixBatch batch) { return MovedBatch(batch); }
  const CLBlastEpilogue* operator()(const CLBlastEpilogue* given) {
    epilogue_ = *given;
    epilogue_.alpha = Moved(given->alpha);
    epilogue_.beta = Moved(given->beta);
    epilogue_.c = MovedBatch(given->c);
    epilogue_.bias = MovedBatch(given->bias);
    for (CLBlastScale* scale : {&epilogue_.scale_a, &epilogue_.scale_b}) {
      scale->vector = MovedBatch(scale->vector);
      scale->blocks = MovedBatch(scale->blocks);
    }
    return &epilogue_;
  }

 private:
  static ptrdiff_t OffsetOf(const void* address, CLBlastType type) {
    return (static_cast<const std::byte*>(address) - cublasStandIn().arena) / SizeOf(static_cast<Element>(type));
  }

  template <typename View>
  static View Moved(View view) {
    if (view.memory == nullptr) return view;
    view.offset += OffsetOf(view.memory, view.type);
    view.memory = TheMachine().arena.memory();
    return view;
  }

  template <typename Batch>
  Batch MovedBatch(Batch batch) {
    batch.base = Moved(batch.base);
    if (batch.members.batching != CLBlastBatchingPointers) return batch;
    std::vector<int64_t> offsets(batch.members.count);
    for (size_t i = 0; i < offsets.size(); ++i) {
      offsets[i] = OffsetOf(static_cast<const void* const*>(batch.members.positions)[i], batch.base.type);
    }
    batch.base.memory = TheMachine().arena.memory();
    batch.members.batching = CLBlastBatchingDeviceOffsets;
    batch.members.positions = positions_.emplace_front(*TheMachine().device, offsets).memory();
    return batch;
  }

  CLBlastEpilogue epilogue_{};
  std::forward_list<DeviceArray> positions_;
};

template <typename Routine, typename... Arguments>
CLBlastStatusCode RunOnArena(Routine* routine, CLBlastHandle handle, Arguments... arguments) {
  StandIn& stand_in = cublasStandIn();
  ++stand_in.routines_called;
  if (stand_in.canned) return *stand_in.canned;
  Translation translated;
  TheMachine().arena.Write(0, stand_in.arena, StandIn::kArenaBytes);
  const CLBlastStatusCode status = routine(handle, translated(arguments)...);
  TheMachine().arena.Read(0, stand_in.arena, StandIn::kArenaBytes);
  return status;
}

void RequireContext() {
  if (!cublasStandIn().has_context) Fail(StatusCode::kInvalidCommandQueue, "the thread has no context");
}

}  // namespace

bool IsMeasuredCard() {
  RequireContext();
  return cublasStandIn().is_measured_card;
}

CLBlastHandle HandleOn(Stream stream) {
  RequireContext();
  cublasStandIn().stream = stream;
  return TheMachine().handle;
}

// The linker's --wrap gives these the calls of the entry points.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

decltype(CLBlastSetWorkspace) __real_CLBlastSetWorkspace;
CLBlastStatusCode __wrap_CLBlastSetWorkspace(CLBlastHandle handle, const void* /*memory*/, size_t offset,
                                             size_t bytes) {
  cublasStandIn().workspace_bytes = bytes;
  return __real_CLBlastSetWorkspace(handle, TheMachine().workspace.memory(), offset, bytes);
}

decltype(CLBlastResetWorkspace) __real_CLBlastResetWorkspace;
void __wrap_CLBlastResetWorkspace(CLBlastHandle handle) {
  cublasStandIn().workspace_bytes.reset();
  __real_CLBlastResetWorkspace(handle);
}

#define PARAMETER(name, number) decltype(ParameterOf<number>(CLBlast##name)) argument##number
#define ARGUMENT(name, number) argument##number
#define WRAP(name, elements, count)                                                             \
  decltype(CLBlast##name) __real_CLBlast##name;                                                 \
  CLBlastStatusCode __wrap_CLBlast##name(CLBlastHandle handle, EACH_##count(PARAMETER, name)) { \
    return RunOnArena(__real_CLBlast##name, handle, EACH_##count(ARGUMENT, name));              \
  }
CLBLAST_HANDLE_ROUTINES(WRAP)
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace twinblast::cublas
