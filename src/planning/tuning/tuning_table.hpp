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

// The text of a table with `row` in place of the one at `index`, or after the last. Comments and other rows stay.
std::string WithRow(std::string text, size_t index, const TuningRow& row);

// Empty where the environment names no place.
std::filesystem::path UsersTuningFile();

struct TuningFile {
  std::string text;  // In UTF-8.
  TuningTable rows;
};

// A file that does not exist is an empty table.
TuningFile ReadTuningFile(const std::filesystem::path& path);

// Reads the user's file once. If that cannot be used, this says why on standard error and has no rows.
const TuningTable& UsersTuningTable();

GemmTiles TilesIn(const TuningTable& table, const DeviceInfo& device, Element element);

}  // namespace twinblast
