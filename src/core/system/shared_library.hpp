// A driver library, opened at first use so that ours loads on a machine without it.
#pragma once

#include "core/system/drivers.hpp"

namespace twinblast {

class SharedLibrary {
 public:
  enum class Binding {
    kProgramsFirst,
    // For a library of which the process may hold several versions.
    kOwn,
  };

  // Opens the first of its names that exists. If none does, the error ends with its advice.
  explicit SharedLibrary(const DriverLibrary& library, Binding binding = Binding::kProgramsFirst);

  void* handle() const { return handle_; }

  // Sets `function` to the entry point `name`.
  template <typename Function>
  void Bind(Function*& function, const char* name) const {
    function = reinterpret_cast<Function*>(Find(name));
  }

 private:
  void* Find(const char* name) const;

  void* handle_ = nullptr;
  const char* advice_;
  Binding binding_;
};

}  // namespace twinblast

// For tables of entry points. Headers may rename a function by macro (cuMemAlloc is cuMemAlloc_v2), and the member and
// the symbol both follow.
#define TWINBLAST_QUOTE(name) #name
#define TWINBLAST_DECLARE_ENTRY(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
#define TWINBLAST_BIND_ENTRY(name) library.Bind(table.name, TWINBLAST_QUOTE(name));
