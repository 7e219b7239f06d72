// The environment variables, read at the first call of level 3.
#pragma once

#include <optional>

#include "core/index.hpp"
#include "support/device.hpp"

namespace twinblast::netlib {

// Where CLBLAST_OFFLOAD_MIN_FLOPS is not set. A socket of cores does about this much in the millisecond that a round
// trip of such operands takes.
inline constexpr double kMinFlops = 1e9;

struct Settings {
  // Whether the user has said which device to take, and so must learn if it cannot be used.
  bool NamesDevice() const { return choice.backend || choice.platform || choice.device; }

  support::Choice choice;
  std::optional<double> min_flops;
  std::optional<Index> max_bytes;
};

// A malformed value is reported, and makes min_flops infinite.
const Settings& TheSettings();

}  // namespace twinblast::netlib
