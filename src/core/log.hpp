// Diagnostics on standard error, only where CLBLAST_LOG asks: 1 for errors, plans and compilations, 2 for sources too.
#pragma once

#include "core/system/printf.hpp"

namespace twinblast {

int LogLevel();

// Prints one line, formatted as by printf, from level 1.
TWINBLAST_PRINTF(1) void Log(const char* format, ...);

}  // namespace twinblast
