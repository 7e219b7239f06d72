// Changes a user's tuning file without losing any of it.
#pragma once

#include <filesystem>

#include "planning/gemm/tile.hpp"

namespace twinblast::command {

// Makes `tiles` count on devices of this name. Throws, and leaves the file as it was, if that is wrong or cannot be
// written; so with no tiles this is a trial.
void AddToTuningFile(const std::filesystem::path& path, const DeviceInfo& info, Element element,
                     const GemmTiles& tiles);

}  // namespace twinblast::command
