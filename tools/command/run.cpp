#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>

#include "command/commands.hpp"
#include "core/system/environment.hpp"
#include "core/system/installation.hpp"
#include "support/environment.hpp"

namespace twinblast::command {
namespace {

// What the user has put there stays in front, so a sanitizer or a tracer still comes first.
void Append(const char* variable, const std::string& entry) {
  const std::string before = support::TextIn(variable);
  SetVariable(variable, before.empty() ? entry : before + ":" + entry);
}

void Preload(const std::filesystem::path& library) {
  if (!exists(library)) throw std::runtime_error(library.string() + " is missing: it comes with the CUDA back end");
  // The loader has no way to quote these.
  if (library.string().find_first_of(":;$") != std::string::npos) {
    throw std::runtime_error(library.string() + " cannot be preloaded, since its path has one of the signs : ; $");
  }
  if (library.string().find(' ') == std::string::npos) return Append("LD_PRELOAD", library);
  Append("LD_LIBRARY_PATH", library.parent_path());
  Append("LD_PRELOAD", library.filename());
}

}  // namespace

int RunOnTwinblast(std::vector<std::string> words) {
  Preload(TheInstallation().libraries / "libclblast_cublas.so");
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
  execvp(arguments[0], arguments.data());
  const int error = errno;
  std::cerr << "clblast: cannot run " << words[0] << ": " << std::strerror(error) << '\n';
  return error == ENOENT ? 127 : 126;
}

}  // namespace twinblast::command
