#include "netlib/settings.hpp"

#include <pthread.h>

#include <cstdio>
#include <limits>

#include "support/environment.hpp"

namespace twinblast::netlib {
namespace {

using support::Backend;

Settings settings;

std::optional<Backend> NamedBackend() {
  const char* name = support::TextIn("CLBLAST_BACKEND");
  if (*name == '\0') return std::nullopt;
  for (const Backend backend : {Backend::kOpenCl, Backend::kCuda}) {
    if (std::string_view(name) == support::BackendName(backend)) return backend;
  }
  Fail(StatusCode::kInvalidValue, "CLBLAST_BACKEND is '%s'; it must be opencl or cuda", name);
}

void Read() {
  try {
    settings = {NamedBackend(), support::Choice::FromEnvironment(),
                support::NumberIn<double>("CLBLAST_OFFLOAD_MIN_FLOPS"),
                support::NumberIn<Index>("CLBLAST_OFFLOAD_MAX_BYTES")};
  } catch (const std::exception& error) {
    std::fprintf(stderr, "[twinblast] %s. No call will use a device.\n", error.what());
    settings.min_flops = std::numeric_limits<double>::infinity();
  }
}

}  // namespace

const Settings& TheSettings() {
  // Unlike a static variable's guard, this survives a fork by another thread.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, Read);
  return settings;
}

}  // namespace twinblast::netlib
