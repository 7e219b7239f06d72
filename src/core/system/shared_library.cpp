#include "core/system/shared_library.hpp"

#include <dlfcn.h>

#include "core/error.hpp"

namespace twinblast {

SharedLibrary::SharedLibrary(std::initializer_list<const char*> names, const char* advice, Binding binding)
    : advice_(advice), binding_(binding) {
  for (const char* name : names) {
    handle_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
  }
  Fail(StatusCode::kInvalidOperation, "cannot load %s (%s): %s", *names.begin(), dlerror(), advice);
}

void* SharedLibrary::Find(const char* name) const {
  void* symbol = binding_ == Binding::kOwn ? nullptr : dlsym(RTLD_DEFAULT, name);
  if (symbol == nullptr) symbol = dlsym(handle_, name);
  if (symbol == nullptr) Fail(StatusCode::kInvalidOperation, "the installed version lacks %s: %s", name, advice_);
  return symbol;
}

}  // namespace twinblast
