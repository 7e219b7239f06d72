#include "core/error.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <new>

#include "core/log.hpp"
#include "core/system/per_thread.hpp"

namespace twinblast {
namespace {

// A plain pointer, so that a call which succeeds does no more than set it.
thread_local const char* last_error = "";

struct Message {
  ~Message() { last_error = ""; }
  std::string text;
};

StatusCode Record(StatusCode status, const char* routine, const char* cause) noexcept {
  try {
    std::string& message = PerThread<Message>().text;
    message = std::string(routine) + ": " + cause;
    last_error = message.c_str();
  } catch (const std::bad_alloc&) {
    last_error = "out of host memory";
  }
  Log("%s (status %d)", last_error, static_cast<int>(status));
  return status;
}

}  // namespace

void Fail(StatusCode status, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = std::vsnprintf(nullptr, 0, format, arguments);
  va_end(arguments);
  std::string text(std::max(length, 0), '\0');
  va_start(arguments, format);
  std::vsnprintf(text.data(), text.size() + 1, format, arguments);
  va_end(arguments);
  throw Error(status, text);
}

std::string MessageOf(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    return known.what();
  } catch (...) {
    return "the driver threw an unknown exception";
  }
}

StatusCode RecordCurrentException(const char* routine) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return Record(error.status(), routine, error.what());
  } catch (const std::bad_alloc&) {
    return Record(StatusCode::kOpenCLOutOfHostMemory, routine, "out of host memory");
  } catch (const std::exception& error) {
    return Record(StatusCode::kUnknownError, routine, error.what());
  } catch (...) {
    return Record(StatusCode::kUnexpectedError, routine, "the driver threw an unknown exception");
  }
}

void ForgetLastError() noexcept { last_error = ""; }

const char* LastErrorMessage() noexcept { return last_error; }

}  // namespace twinblast
