#include "command/tuning_file.hpp"

#include <dirent.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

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

// Writes a new file beside `target`, with its owner and permissions, and returns the name once it is on the disk.
std::string WriteBeside(const fs::path& target, const std::string& text) {
  std::string name = target.string() + ".XXXXXX";
  struct stat old = {};
  const bool exists = stat(target.c_str(), &old) == 0;
  const int file = exists && access(target.c_str(), W_OK) != 0 ? -1 : mkstemp(name.data());
  if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + target.string());
  // Only root may give a file away.
  if (exists) std::ignore = fchown(file, old.st_uid, old.st_gid);
  fchmod(file, exists ? old.st_mode : 0644);
  const bool is_written =
      write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size()) && fsync(file) == 0;
  if (close(file) == 0 && is_written) return name;
  fs::remove(name);
  throw std::runtime_error("cannot write all of " + target.string() + ", which stays as it was");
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
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(target.parent_path().c_str()), closedir);
  if (folder) flock(dirfd(folder.get()), LOCK_EX);

  std::string text = ReadTuningFile(path).text;
  for (const GemmTile& tile : tiles) text = WithTile(text, {info.name, 0, element, tile}, info);
  ParseTuningTable(text);
  const std::string written = WriteBeside(target, text);
  if (tiles.empty() && fs::exists(target)) {
    fs::remove(written);
  } else {
    fs::rename(written, target);
  }
}

}  // namespace twinblast::command
