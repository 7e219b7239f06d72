// The hopper tier takes floats only where there is room for their pieces, so it has tests of its own for them.
#pragma once

#include "harness/setting.hpp"

// As a TIER_TEST for "hopper" in S and C.
#define PIECES_TEST(name) PIECES_TEST_AT(name, __LINE__)
#define PIECES_TEST_AT(name, line) PIECES_TEST_NUMBERED(name, line)
#define PIECES_TEST_NUMBERED(name, line)                                                             \
  static void PiecesBody##line(Setting& setting);                                                    \
  DEVICE_TEST(name, "SC") {                                                                          \
    if (setting.device.facts().nvidia_architecture != 90) return Skip("the device lacks this tier"); \
    const ScopedVariable forced("CLBLAST_TIER", "hopper");                                           \
    setting.tier = "hopper";                                                                         \
    PiecesBody##line(setting);                                                                       \
  }                                                                                                  \
  static void PiecesBody##line(Setting& setting)
