#include "core/compile/pack.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>

#include <cstdlib>
#include <utility>

#include "core/compile/kernel_file.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;

struct Installation {
  fs::path packs;
  uid_t owner = 0;  // Who could replace the library may as well supply its kernels.
};

// A program that holds the library's objects, as the command does, is taken to lie among the installed programs.
Installation FindInstallation() {
  static const char kInLibrary = 0;
  Dl_info info{};
  link_map* module = nullptr;
  if (dladdr1(&kInLibrary, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return {};
  const bool is_program = *module->l_name == '\0';
  std::error_code error;
  const fs::path file = fs::canonical(is_program ? "/proc/self/exe" : module->l_name, error);
  struct stat status = {};
  if (error || stat(file.c_str(), &status) != 0) return {};
  const fs::path libraries = is_program ? file.parent_path() / TWINBLAST_PROGRAMS_TO_LIBRARIES : file.parent_path();
  return {(libraries / "twinblast").lexically_normal(), status.st_uid};
}

// Never destroyed, since a call may come during exit.
const Installation& TheInstallation() {
  static const auto* const kFound = new Installation(FindInstallation());
  return *kFound;
}

}  // namespace

fs::path PacksFolder() {
  const char* named = secure_getenv("CLBLAST_PACK_DIR");
  return named != nullptr && *named != '\0' ? named : TheInstallation().packs;
}

bool HasPack(const std::string& pack) {
  const fs::path folder = PacksFolder();
  std::error_code ignored;
  return !folder.empty() && fs::is_directory(folder / pack, ignored);
}

PackEntry::PackEntry(std::string pack_name, const std::string& target, const KernelSpec& spec,
                     const std::string& source)
    : pack(std::move(pack_name)), file(KernelFileName(target + '\n' + spec.entry() + '\n' + source)) {}

bool LoadPacked(const PackEntry& entry, const std::function<bool(const std::string&)>& load) {
  const fs::path folder = PacksFolder();
  if (folder.empty()) return false;
  const std::optional<std::string> binary = ReadKernelFile(folder / entry.pack / entry.file, TheInstallation().owner);
  return binary && load(*binary);
}

}  // namespace twinblast
