// A driver library, opened at first use so that ours loads on a machine without it.
#pragma once

#include <initializer_list>

namespace twinblast {

class SharedLibrary {
 public:
  enum class Binding {
    // A definition that the program already has wins, as it would in a linked call: tracing layers and simulators are
    // preloaded that way.
    kProgramsFirst,
    // For a library of which the process may hold several versions.
    kOwn,
  };

  // Opens the first of `names` that exists, for the life of the process. If none does, the error ends with `advice`.
  SharedLibrary(std::initializer_list<const char*> names, const char* advice,
                Binding binding = Binding::kProgramsFirst);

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
