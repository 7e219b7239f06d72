// What lies behind a CLBlastHandle, and the routines that each back end defines on it.
#pragma once

#include "api/common/c_calls.hpp"
#include "clblast/entry_points.h"

struct CLBlastHandle_ {
  CLBlastHandle_(bool cuda, void* of_caller) : is_cuda(cuda), caller_stream(of_caller) {}
  virtual ~CLBlastHandle_() = default;
  CLBlastHandle_(const CLBlastHandle_&) = delete;
  CLBlastHandle_& operator=(const CLBlastHandle_&) = delete;

  // These throw. clblast_handle_c.h says what they do.
  virtual void SetWorkspace(const void* memory, size_t bytes) = 0;
  virtual size_t WorkspaceSize(CLBlastWork work, void* user_data) = 0;
  virtual void WaitFor(const void* events, size_t count) = 0;
  virtual void Record(void* event) = 0;
  virtual void Finish() = 0;

  const bool is_cuda;
  void* const caller_stream;
  CLBlastMathMode math_mode = CLBlastMathModeExact;
  bool has_workspace = false;
};

namespace twinblast {

// Gives the fields that C may leave at 0 the values that they stand for.
inline void Settle(CLBlastMembers& members) {
  if (members.batching == CLBlastBatchingNone && members.count <= 1 && !members.nested) {
    members = clblast::detail::kOneMember;
  }
  if (!members.nested) members.outer_count = 1;
}

// An argument of a C function, as the back ends take it.
template <typename T>
const T& Settled(const T& argument) {
  return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): it is a parameter of the C function
}
inline clblast::Side Settled(CLBlastSide side) { return static_cast<clblast::Side>(side); }
inline const CLBlastVectorBatch& Settled(CLBlastVectorBatch& batch) { return Settle(batch.members), batch; }
inline const CLBlastMatrixBatch& Settled(CLBlastMatrixBatch& batch) { return Settle(batch.members), batch; }
inline CLBlastEpilogue Settled(const CLBlastEpilogue* given) {
  CLBlastEpilogue epilogue = given != nullptr ? *given : CLBlastEpilogue();
  for (CLBlastMembers* members :
       {&epilogue.c.members, &epilogue.bias.members, &epilogue.scale_a.vector.members, &epilogue.scale_b.vector.members,
        &epilogue.scale_a.blocks.members, &epilogue.scale_b.blocks.members, &epilogue.preactivation.members}) {
    Settle(*members);
  }
  return epilogue;
}

// The type of a back end's side of the C function `Function`: it takes structs by reference.
template <typename Function>
struct EntryOf;
template <typename... Parameters>
struct EntryOf<CLBlastStatusCode(CLBlastHandle, Parameters...)> {
  template <typename Parameter, typename T = std::decay_t<decltype(Settled(std::declval<Parameter&>()))>>
  using Passed = std::conditional_t<std::is_class_v<T>, const T&, T>;
  using Type = StatusCode(CLBlastHandle_&, Passed<Parameters>...);
};

#define TWINBLAST_DECLARE_ROUTINE(name, elements, count) EntryOf<decltype(CLBlast##name)>::Type name;
#define TWINBLAST_DECLARE_HANDLE(backend)            \
  namespace backend::entry {                         \
  CLBlastHandle NewHandle(void* stream);             \
  CLBLAST_HANDLE_ROUTINES(TWINBLAST_DECLARE_ROUTINE) \
  }
TWINBLAST_DECLARE_HANDLE(opencl_backend)
TWINBLAST_DECLARE_HANDLE(cuda_backend)
#undef TWINBLAST_DECLARE_HANDLE
#undef TWINBLAST_DECLARE_ROUTINE

// `name` of either back end, where this build has it. Otherwise a call of it is never reached.
#if TWINBLAST_HAS_CUDA && TWINBLAST_HAS_OPENCL
#define TWINBLAST_ENTRY(is_cuda, name) \
  ((is_cuda) ? twinblast::cuda_backend::entry::name : twinblast::opencl_backend::entry::name)
#elif TWINBLAST_HAS_CUDA
#define TWINBLAST_ENTRY(is_cuda, name) twinblast::cuda_backend::entry::name
#else
#define TWINBLAST_ENTRY(is_cuda, name) twinblast::opencl_backend::entry::name
#endif

// Sets `*made` to make(), a handle or a flow of one back end, or else to null.
template <typename T, typename Make>
CLBlastStatusCode Create(const char* routine, bool is_cuda, T** made, const Make& make) {
  return GuardedInC(routine, [&] {
    *NotNull("the place for the result", made) = nullptr;
    constexpr std::array<bool, 2> kIsBuilt = {TWINBLAST_HAS_OPENCL, TWINBLAST_HAS_CUDA};
    if (!kIsBuilt[is_cuda]) {
      Fail(StatusCode::kNotImplemented, "this build has no %s back end", is_cuda ? "CUDA" : "OpenCL");
    }
    *made = make();
  });
}

}  // namespace twinblast
