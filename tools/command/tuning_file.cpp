#include "command/tuning_file.hpp"

#include <algorithm>

#include "core/system/files.hpp"
#include "planning/gemm/tiles.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast::command {
namespace {

namespace fs = std::filesystem;

// Follows links, also one to a file that is yet to be made.
fs::path Target(const fs::path& path) {
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  return fs::is_symlink(target) ? Target(target.parent_path() / fs::read_symlink(target)) : target;
}

// The last row that a tile replaces is the one that counts. Unless that is this device's alone, the tile comes after
// it.
std::string WithTile(const std::string& text, const TuningRow& added, const DeviceInfo& info) {
  const TuningTable rows = ParseTuningTable(text);
  const auto outdated = std::find_if(rows.rbegin(), rows.rend(), [&](const TuningRow& row) {
    return row.Serves(info, added.element) && Replaces(added.tile, row.tile);
  });
  const bool is_own = outdated != rows.rend() && !outdated->device.empty();
  return WithRow(text, is_own ? rows.rend() - outdated - 1 : rows.size(), added);
}

}  // namespace

void AddToTuningFile(const fs::path& path, const DeviceInfo& info, Element element, const GemmTiles& tiles) {
  const fs::path target = Target(path);
  fs::create_directories(target.parent_path());
  // Tuners of several devices take turns. The lock is on the folder, since the file is replaced.
  const FolderLock lock(target.parent_path());

  std::string text = ReadTuningFile(path).text;
  for (const GemmTile& tile : tiles) text = WithTile(text, {info.name, 0, element, tile}, info);
  ParseTuningTable(text);
  if (const std::error_code denial = fs::exists(target) ? WriteDenial(target) : std::error_code()) {
    throw std::system_error(denial, "cannot write " + target.u8string());
  }
  const fs::path written = WriteBeside(target, ".", text, Keeping::kSuccessor);
  if (tiles.empty() && fs::exists(target)) {
    fs::remove(written);
  } else {
    fs::rename(written, target);
  }
}

}  // namespace twinblast::command
