// The format of the shipped tables and of the user's tuning file, which docs/tuning.md defines.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "planning/gemm/tile.hpp"

namespace twinblast {

struct TuningRow {
  std::string device;    // Empty for any.
  int vector_bytes = 0;  // 0 for any.
  Element element = Element::kFloat;
  GemmTile tile;

  bool Serves(const DeviceInfo& info, Element wanted) const;
};

using TuningTable = std::vector<TuningRow>;

// Throws kDatabaseError, with the place and the cause, unless every row is one that its kernel can be compiled for.
TuningTable ParseTuningTable(std::string_view text);
std::string FormatTuningTable(const TuningTable& table);

// Empty where the environment names no place.
std::filesystem::path UsersTuningFile();

// A file that does not exist is an empty table.
TuningTable ReadTuningFile(const std::filesystem::path& path);

GemmTiles TilesIn(const TuningTable& table, const DeviceInfo& device, Element element);

}  // namespace twinblast
