// The cache on disk, when it is full, shared, foreign or not the user's alone.

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "core/compile/disk_cache.hpp"
#include "core/statistics.hpp"
#include "harness/child.hpp"
#include "harness/gemm_trial.hpp"

namespace twinblast::test {
namespace {

namespace fs = std::filesystem;

struct Cache {
  TemporaryFolder parent;
  fs::path folder = parent.path() / "cache";
  ScopedVariable variable{"CLBLAST_CACHE_DIR", folder};
};

std::string Name(const char* word) { return Digest(word) + ".bin"; }

TEST_CASE("The cache drops the least recently used of its own files") {
  const Cache cache;
  const ScopedVariable limit("CLBLAST_CACHE_MB", "1");
  const std::string contents(400 << 10, 'x');
  for (const char* word : {"used", "idle"}) {
    WriteCachedFile(Name(word), contents);
    fs::last_write_time(cache.folder / Name(word),
                        fs::file_time_type::clock::now() - std::chrono::hours(word[0] == 'u' ? 2 : 1));
  }
  std::ofstream(cache.folder / "notes.bin") << contents << contents << contents;
  CHECK(ReadCachedFile(Name("used")) == contents);
  WriteCachedFile(Name("new"), contents);
  CHECK(CachedFiles().size() == 2);
  CHECK(!ReadCachedFile(Name("idle")));
  CHECK(fs::exists(cache.folder / "notes.bin"));
}

TEST_CASE("The cache neither counts nor removes files that only look like its own") {
  const Cache cache;
  const ScopedVariable limit("CLBLAST_CACHE_MB", "1");
  const fs::path ours = cache.folder / Name("ours");
  WriteCachedFile(Name("ours"), "code");
  const std::string large(2 << 20, 'x');
  std::ofstream(cache.folder / Name("large")) << large;
  std::ofstream(cache.folder / Name("digest")) << Digest(large) << large;
  std::ofstream(cache.folder / Name("empty")).flush();
  std::ofstream(cache.folder / (Name("ours") + ".partial-theirs")) << large;
  fs::copy(ours, cache.folder / (Name("ours") + ".backup"));
  fs::copy(ours, cache.folder / Name("copy"));
  fs::create_symlink(ours, cache.folder / Name("link"));
  fs::create_directory(cache.folder / Name("folder"));
  REQUIRE(mkfifo((cache.folder / Name("pipe")).c_str(), S_IRWXU) == 0);
  const auto count = [&] { return std::distance(fs::directory_iterator(cache.folder), {}); };
  const auto foreign = count() - 1;

  // As a process leaves it that dies while it writes.
  fs::copy(ours, cache.folder / (Name("ours") + ".partial-a1B2c3"));
  WriteCachedFile(Name("new"), "code");
  CHECK(CachedFiles().size() == 3);
  const ScopedVariable none("CLBLAST_CACHE_MB", "0");
  WriteCachedFile(Name("last"), "code");
  CHECK(CachedFiles().empty());
  CHECK(count() == foreign);
}

TEST_CASE("The cache is private and takes no file that others may have written") {
  const Cache cache;
  const fs::path file = cache.folder / Name("code");
  WriteCachedFile(Name("code"), "code");
  CHECK(fs::status(cache.folder).permissions() == fs::perms(geteuid() == 0 ? 0755 : 0700));
  CHECK(fs::status(file).permissions() == fs::perms(geteuid() == 0 ? 0644 : 0600));
  fs::permissions(file, fs::perms::group_write, fs::perm_options::add);
  CHECK(!ReadCachedFile(Name("code")));
}

TEST_CASE("A cache that root has filled serves another user and that user's does not serve root") {
  if (geteuid() != 0) return Skip("only root can act as two users");
  constexpr uid_t kNobody = 65534;
  const Cache cache;
  fs::permissions(cache.parent.path(), fs::perms(0755));
  WriteCachedFile(Name("code"), "code");
  const pid_t child = fork();
  if (child == 0) _exit(setuid(kNobody) == 0 && ReadCachedFile(Name("code")) == "code" ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  REQUIRE(chown((cache.folder / Name("code")).c_str(), kNobody, kNobody) == 0);
  CHECK(!ReadCachedFile(Name("code")));
}

TEST_CASE("A limit on the size of files raises no signal and leaves no half file in the cache") {
  const Cache cache;
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  for (const rlim_t bytes : {0, 100}) {
    const rlimit small = {bytes, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    WriteCachedFile(Name("long"), std::string(1000, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK(fs::is_empty(cache.folder));
  }
}

TEST_CASE("Two processes that write one file always read a whole one") {
  const Cache cache;
  const pid_t child = fork();
  bool is_whole = true;
  for (int round = 0; round < 300; ++round) {
    WriteCachedFile(Name("shared"), std::string(100'000, child == 0 ? 'a' : 'b'));
    is_whole &= ReadCachedFile(Name("shared")).value_or("").size() == 100'000;
  }
  if (child == 0) _exit(is_whole ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK((is_whole && status == 0));
}

DEVICE_TEST("A binary that the driver refuses is compiled again", "S") {
  const Cache cache;
  for (int round = 0; round < 2; ++round) {
    clblast::ClearCache();
    const Index before = ProgramsCompiled();
    GemmTrial(setting, {72, 56, 88}).Check();
    CHECK(ProgramsCompiled() > before);
    for (const OwnFile& file : CachedFiles()) WriteCachedFile(file.path.filename(), "left by another driver");
  }
}

DEVICE_TEST("A cache that cannot be written costs only time", "S") {
  // Not even root may add to this folder.
  const ScopedVariable folder("CLBLAST_CACHE_DIR", "/proc/self");
  clblast::ClearCache();
  GemmTrial(setting, {72, 56, 88}).Check();
}

}  // namespace
}  // namespace twinblast::test
