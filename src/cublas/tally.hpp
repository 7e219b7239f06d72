// Counts where calls ran, and prints that at exit. It does nothing unless CLBLAST_LOG is set.
#pragma once

namespace twinblast::cublas {

// All but the first mean that cuBLAS got the call.
enum class Outcome {
  kOurs,
  kUnknown,  // An argument or a mode is invalid, or one that we do not implement.
  kSlower,
  kOtherCard,
  kTurnedOff,
  kFailed,  // The library refused it, and has logged why.
  kCount,
};

void Tally(const char* function, Outcome outcome) noexcept;

}  // namespace twinblast::cublas
