#include "core/system/shared_library.hpp"

#include "core/error.hpp"

namespace twinblast {

SharedLibrary::SharedLibrary(const DriverLibrary& library, Binding binding)
    : advice_(library.advice), binding_(binding) {
  std::string reason;
  for (const std::string& name : library.names) {
    handle_ = OpenLibrary(name, reason);
    if (handle_ != nullptr) return;
  }
  Fail(StatusCode::kInvalidOperation, "cannot load %s (%s): %s", library.names[0].c_str(), reason.c_str(), advice_);
}

void* SharedLibrary::Find(const char* name) const {
  void* symbol = FindSymbol(handle_, name, binding_ == Binding::kProgramsFirst);
  if (symbol == nullptr) Fail(StatusCode::kInvalidOperation, "the installed version lacks %s: %s", name, advice_);
  return symbol;
}

}  // namespace twinblast
