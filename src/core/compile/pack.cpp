#include "core/compile/pack.hpp"

#include <utility>

#include "core/compile/kernel_file.hpp"
#include "core/system/environment.hpp"
#include "core/system/installation.hpp"

namespace twinblast {

namespace fs = std::filesystem;

fs::path PacksFolder() {
  const fs::path named = PathIn("CLBLAST_PACK_DIR");
  return named.empty() ? Within(TheInstallation().libraries, "twinblast") : named;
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
  // Who could replace the library may as well supply its kernels.
  const std::optional<std::string> binary = ReadKernelFile(folder / entry.pack / entry.file, TheInstallation().file);
  return binary && load(*binary);
}

}  // namespace twinblast
