// What a program has set on a cuBLAS handle, or passes to cuBLASLt with each call.
#pragma once

#include <cstddef>
#include <optional>

#include "cublas/abi.hpp"

namespace twinblast::cublas {

struct Workspace {
  void* memory;
  size_t bytes;
};

struct Modes {
  // False if the handle is invalid, or asks for pedantic or emulated arithmetic, or for a part of the device.
  bool is_known = false;
  bool scalars_on_device = false;
  // Whether float products may round their factors.
  bool may_round = false;
  Stream stream = nullptr;
  // Without one, scratch is the library's own.
  std::optional<Workspace> workspace;
};

Modes ModesOf(Release release, Handle handle);

}  // namespace twinblast::cublas
