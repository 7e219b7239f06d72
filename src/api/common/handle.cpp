// The functions of clblast_handle_c.h that take a handle. Each goes to the handle's back end.
#include "api/common/handle.hpp"

#include "core/each_parameter.hpp"

using twinblast::Create;
using twinblast::Fail;
using twinblast::GuardedInC;
using twinblast::NotNull;
using twinblast::Settled;
using twinblast::StatusCode;

CLBlastStatusCode CLBlastCreateCudaHandle(CUstream_st* stream, CLBlastHandle* handle) {
  return Create("Handle", true, handle, [&] { return TWINBLAST_ENTRY(true, NewHandle)(stream); });
}

CLBlastStatusCode CLBlastCreateOpenCLHandle(_cl_command_queue* queue, CLBlastHandle* handle) {
  return Create("Handle", false, handle, [&] { return TWINBLAST_ENTRY(false, NewHandle)(queue); });
}

void CLBlastDestroyHandle(CLBlastHandle handle) { delete handle; }

void* CLBlastGetStream(CLBlastHandle handle) { return handle != nullptr ? handle->caller_stream : nullptr; }

CLBlastStatusCode CLBlastSetMathMode(CLBlastHandle handle, CLBlastMathMode mode) {
  return GuardedInC("SetMathMode", [&] {
    if (mode < CLBlastMathModeExact || mode > CLBlastMathModeFast) {
      Fail(StatusCode::kInvalidValue, "mode is %d; it must be a math mode", mode);
    }
    NotNull("handle", handle)->math_mode = mode;
  });
}

CLBlastMathMode CLBlastGetMathMode(CLBlastHandle handle) {
  return handle != nullptr ? handle->math_mode : CLBlastMathModeExact;
}

CLBlastStatusCode CLBlastWorkspaceSize(CLBlastHandle handle, CLBlastWork work, void* user_data, size_t* bytes) {
  return GuardedInC("WorkspaceSize", [&] {
    NotNull("bytes", bytes);
    *bytes = NotNull("handle", handle)->WorkspaceSize(NotNull("work", work), user_data);
  });
}

CLBlastStatusCode CLBlastSetWorkspace(CLBlastHandle handle, const void* memory, size_t offset, size_t bytes) {
  return GuardedInC("SetWorkspace", [&] {
    if (offset != 0) Fail(StatusCode::kInvalidValue, "the offset is %zu; it must be 0", offset);
    NotNull("handle", handle)->SetWorkspace(memory, bytes);
    handle->has_workspace = true;
  });
}

void CLBlastResetWorkspace(CLBlastHandle handle) {
  if (handle != nullptr) handle->has_workspace = false;
}

CLBlastStatusCode CLBlastWaitFor(CLBlastHandle handle, const void* events, size_t count) {
  return GuardedInC("WaitFor", [&] { NotNull("handle", handle)->WaitFor(events, count); });
}

CLBlastStatusCode CLBlastRecord(CLBlastHandle handle, void* event) {
  return GuardedInC("Record", [&] {
    if (event == nullptr) Fail(StatusCode::kInvalidEvent, "event is null; it must point to room for one");
    NotNull("handle", handle)->Record(event);
  });
}

CLBlastStatusCode CLBlastFinish(CLBlastHandle handle) {
  return GuardedInC("Finish", [&] { NotNull("handle", handle)->Finish(); });
}

namespace {

CLBlastStatusCode RefuseNull(const char* routine) {
  return GuardedInC(routine, [] { NotNull("handle", CLBlastHandle()); });
}

}  // namespace

// The routines, whose parameters have the types that the header gives them.
#define PARAMETER(name, number) decltype(twinblast::ParameterOf<number>(CLBlast##name)) argument##number
#define ARGUMENT(name, number) Settled(argument##number)
#define ROUTINE(name, elements, count)                                                                    \
  CLBlastStatusCode CLBlast##name(CLBlastHandle handle, EACH_##count(PARAMETER, name)) {                  \
    if (handle == nullptr) return RefuseNull(#name);                                                      \
    return twinblast::ToC(TWINBLAST_ENTRY(handle->is_cuda, name)(*handle, EACH_##count(ARGUMENT, name))); \
  }
CLBLAST_HANDLE_ROUTINES(ROUTINE)
