#include "core/compile/pack.hpp"

#include <iostream>
#include <map>
#include <set>

#include "command/commands.hpp"
#include "command/compile_all.hpp"
#include "core/compile/kernel_file.hpp"
#include "core/system/files.hpp"
#include "support/describe.hpp"

namespace twinblast::command {
namespace {

namespace fs = std::filesystem;

// Whatever the umask, every user can read a pack and none but its owner change it.
void MakeFolder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms(0755), error);
  if (!error) error = WriteDenial(folder);
  if (error) throw std::system_error(error, "cannot write to " + folder.u8string());
}

class Packs {
 public:
  explicit Packs(const PackOptions& options)
      : folder_(options.folder.empty() ? PacksFolder() : fs::u8path(options.folder)), selection_(options.selection) {
    selection_.is_wide = true;
    MakeFolder(folder_);
  }

  void Add(const Precompiler& precompiler, support::Backend backend) {
    CompileAll(precompiler, backend, selection_, [&](const Program& program) {
      if (program.binary.empty()) throw std::runtime_error("the driver gives no binaries to pack");
      const fs::path pack = folder_ / program.entry.pack;
      if (files_.count(pack) == 0) MakeFolder(pack);
      WriteKernelFile(pack / program.entry.file, program.binary, true);
      files_[pack].insert(program.entry.file);
    });
  }

  // With `prunes` it removes the kernels that have not been added, which an earlier release has left.
  void Finish(bool prunes) const {
    for (const auto& [pack, added] : files_) {
      size_t kernels = 0;
      std::uintmax_t bytes = 0;
      for (const fs::directory_entry& entry : fs::directory_iterator(pack)) {
        const fs::path& file = entry.path();
        if (!HasKernelFileName(file) || !HasKernelFileHeader(file)) continue;
        if (prunes && added.count(file.filename().u8string()) == 0 && fs::remove(file)) continue;
        ++kernels;
        bytes += fs::file_size(file);
      }
      std::cout << pack.u8string() << ": " << kernels << " kernels, " << (bytes + 1023) / 1024 << " KB\n";
    }
  }

 private:
  fs::path folder_;
  Selection selection_;
  std::map<fs::path, std::set<std::string>> files_;
};

void AddArchitecture([[maybe_unused]] Packs& packs, [[maybe_unused]] int sm) {
#if TWINBLAST_HAS_CUDA
  packs.Add(cuda_backend::PackerFor(cuda_backend::DescribeArchitecture(sm), CUDA_VERSION), support::Backend::kCuda);
#else
  throw std::runtime_error("this build lacks CUDA");
#endif
}

void AddDevice(Packs& packs, support::Device& device) {
#if TWINBLAST_HAS_CUDA
  if (device.backend() == support::Backend::kCuda) {
    return packs.Add(cuda_backend::PackerFor(support::Describe(device), cuda_backend::DriverRelease()),
                     device.backend());
  }
#endif
  packs.Add(support::PrecompilerFor(device), device.backend());
}

}  // namespace

void MakePacks(const PackOptions& options) {
  std::vector<std::unique_ptr<support::Device>> devices;
  if (options.device) devices.push_back(OpenNumbered(options.device));
  const bool takes_all = !options.device && options.architectures.empty();
  if (takes_all) devices = OpenGpus();
  if (takes_all && devices.empty()) {
    std::cout << "There is no GPU to make a pack for. Name an --architecture or a --device.\n";
    return;
  }
  Packs packs(options);
  for (const int sm : options.architectures) AddArchitecture(packs, sm);
  for (const std::unique_ptr<support::Device>& device : devices) AddDevice(packs, *device);
  const Selection all;
  packs.Finish(!options.device && options.selection.elements == all.elements &&
               options.selection.families == all.families);
}

}  // namespace twinblast::command
