// A copy of libclblast_cublas.so whose device is OpenCL's. Its "device memory" is an arena on the host, which is
// carried to the device and back around each routine.
#pragma once

#include <cstddef>
#include <optional>

#include "clblast/c_enums.h"

struct StandIn {
  static constexpr size_t kArenaBytes = 1 << 20;

  alignas(256) std::byte arena[kArenaBytes];  // NOLINT(modernize-avoid-c-arrays)

  bool is_measured_card = true;
  bool has_context = true;
  // What routines return in place of running.
  std::optional<CLBlastStatusCode> canned;

  // What the last routine was given.
  void* stream = nullptr;
  std::optional<size_t> workspace_bytes;
  size_t routines_called = 0;
};

// The library exports only such names.
extern "C" StandIn& cublasStandIn();  // NOLINT(readability-identifier-naming)
