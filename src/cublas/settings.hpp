// The environment variables, read at the first call.
#pragma once

namespace twinblast::cublas {

// CLBLAST_CUBLAS: which of the calls that we know are ours.
enum class Share { kFaster, kAll, kNone };

struct Settings {
  Share share = Share::kFaster;
  // Whether cuBLAS has been told to emulate a precision, which policy.hpp was not measured against.
  bool emulates = false;
};

// A malformed value is reported, and leaves every call to cuBLAS.
const Settings& TheSettings();

}  // namespace twinblast::cublas
