// Failures travel as exceptions inside the library, and become a status and a message at its faces.
#pragma once

#include <exception>
#include <stdexcept>
#include <string>

#include "clblast/common.h"
#include "core/system/printf.hpp"

namespace twinblast {

using clblast::StatusCode;

class Error : public std::runtime_error {
 public:
  Error(StatusCode status, const std::string& message) : std::runtime_error(message), status_(status) {}
  StatusCode status() const { return status_; }

 private:
  StatusCode status_;
};

// The device would not launch a kernel, and may launch another.
class LaunchRefused : public Error {
 public:
  using Error::Error;
};

std::string MessageOf(const std::exception_ptr& error);

// Throws an Error whose message is formatted as by printf.
TWINBLAST_PRINTF(2) [[noreturn]] void Fail(StatusCode status, const char* format, ...);

// Makes the exception being handled this thread's last error, and returns its status.
StatusCode RecordCurrentException(const char* routine) noexcept;
void ForgetLastError() noexcept;
const char* LastErrorMessage() noexcept;

// Runs the body of the public function `routine`, so that no exception leaves it.
template <typename Body>
StatusCode Guarded(const char* routine, const Body& body) noexcept {
  try {
    body();
    ForgetLastError();
    return StatusCode::kSuccess;
  } catch (...) {
    return RecordCurrentException(routine);
  }
}

}  // namespace twinblast
