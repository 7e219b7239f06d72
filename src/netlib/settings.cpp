#include "netlib/settings.hpp"

#include <pthread.h>

#include <cstdio>
#include <limits>

#include "support/environment.hpp"

namespace twinblast::netlib {
namespace {

Settings settings;

void Read() {
  try {
    settings = {support::Choice::FromEnvironment(), support::NumberIn<double>("CLBLAST_OFFLOAD_MIN_FLOPS"),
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
