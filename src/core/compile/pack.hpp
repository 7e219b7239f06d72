// Kernel packs: folders of compiled programs that are installed beside the library, which only reads them. There is one
// for each NVIDIA architecture, such as "sm_90", and one for all OpenCL devices, "opencl".
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/compile/kernel_spec.hpp"

namespace twinblast {

// CLBLAST_PACK_DIR, or else the folder `twinblast` beside the library.
std::filesystem::path PacksFolder();

bool HasPack(const std::string& pack);

// Where a program lies if it has been packed.
struct PackEntry {
  // `target` is whatever besides the pack and the source decides the binary.
  PackEntry(std::string pack_name, const std::string& target, const KernelSpec& spec, const std::string& source);

  std::string pack;
  std::string file;
};

// Offers `load` the packed binary, if there is one, and returns whether that took it.
bool LoadPacked(const PackEntry& entry, const std::function<bool(const std::string&)>& load);

}  // namespace twinblast
