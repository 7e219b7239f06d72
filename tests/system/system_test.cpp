// What each system's folder under core/system/ must do alike.

#include <atomic>
#include <fstream>
#include <thread>

#include "core/compile/disk_cache.hpp"
#include "core/system/environment.hpp"
#include "core/system/per_thread.hpp"
#include "core/system/threads.hpp"
#include "harness/folder.hpp"
#include "harness/harness.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast::test {
namespace {

namespace fs = std::filesystem;

// In no code page but Unicode's.
constexpr const char* kName = "Zo\xc3\xab \xe4\xb8\xad\xe6\x96\x87 \xf0\x9f\x99\x82";

size_t CountIn(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

template <typename Action>
bool FailsNaming(const char* name, const Action& action) {
  try {
    action();
    return false;
  } catch (const std::exception& error) {
    return std::string_view(error.what()).find(name) != std::string_view::npos;
  }
}

TEST_CASE("The cache keeps any bytes under any path, and drops the least recently used") {
  const TemporaryFolder parent;
  const fs::path folder = parent.path() / fs::u8path(kName);
  const ScopedVariable place("CLBLAST_CACHE_DIR", folder.u8string());
  const ScopedVariable limit("CLBLAST_CACHE_MB", "1");
  std::string contents(400000, '\0');
  for (size_t i = 0; i < contents.size(); ++i) contents[i] = static_cast<char>(i * 7);
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(30)); };
  for (const char* key : {"used", "idle"}) WriteCachedFile(KernelFileName(key), contents), pause();
  REQUIRE(ReadCachedFile(KernelFileName("used")) == contents);
  std::ofstream(folder / fs::u8path(kName)) << "Another program's";
  pause();
  WriteCachedFile(KernelFileName("new"), contents);
  CHECK(ReadCachedFile(KernelFileName("used")) == contents);
  CHECK(!ReadCachedFile(KernelFileName("idle")));
  CHECK(CachedFiles().size() == 2);
  CHECK(CountIn(folder) == 3);
}

TEST_CASE("A reader sees all of a kernel file or none, while others replace it") {
  const TemporaryFolder folder;
  const ScopedVariable place("CLBLAST_CACHE_DIR", folder.path().u8string());
  const std::string name = KernelFileName("shared");
  const std::array contents = {std::string(100000, 'a'), std::string(70000, 'b')};
  std::atomic<int> torn = 0;
  const auto work = [&](size_t which) {
    for (int round = 0; round < 50; ++round) {
      WriteCachedFile(name, contents.at(which));
      const std::optional<std::string> read = ReadCachedFile(name);
      torn += read && read != contents[0] && read != contents[1] ? 1 : 0;
    }
  };
  std::thread other(work, 0);
  work(1);
  other.join();
  CHECK(torn == 0);
  CHECK(CountIn(folder.path()) == 1);
  WriteCachedFile(name, "last");
  CHECK(ReadCachedFile(name) == "last");
}

TEST_CASE("A write that fails names its file and leaves nothing") {
  const TemporaryFolder folder;
  const fs::path target = folder.path() / fs::u8path(kName);
  CHECK(FailsNaming(kName, [&] { WriteKernelFile(target / "absent", "code", false); }));
  fs::create_directories(target / "full");
  CHECK_THROWS_AS(WriteKernelFile(target, "code", false), std::system_error);
  CHECK(CountIn(folder.path()) == 1);
  CHECK(!ReadKernelFile(target));
  CHECK(!WriteDenial(target));
  CHECK(WriteDenial(target / "absent"));
}

TEST_CASE("A tuning file is found under any path") {
  const TemporaryFolder folder;
  const fs::path path = folder.path() / fs::u8path(kName);
  const ScopedVariable named("CLBLAST_TUNING_FILE", path.u8string());
  REQUIRE(UsersTuningFile() == path);
  std::ofstream(path) << "{\n\"format\": 1, \"gemm\": []}\n";
  CHECK(ReadTuningFile(path).rows.empty());
  std::ofstream(path) << "{";
  CHECK(FailsNaming(kName, [&] { ReadTuningFile(path); }));
}

TEST_CASE("Holders of a folder's lock take turns") {
  const TemporaryFolder folder;
  std::atomic<int> inside = 0;
  std::atomic<int> meetings = 0;
  RunOnNewThreads(3, 1 << 20, [&] {
    for (int round = 0; round < 5; ++round) {
      const FolderLock lock(folder.path());
      meetings += inside++;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      --inside;
    }
  });
  CHECK(meetings == 0);
  CHECK(CountIn(folder.path()) == 0);
}

TEST_CASE("New threads have the stack that was asked for, and give back what they kept") {
  static std::atomic<int> alive = 0;
  struct Kept {
    Kept() { ++alive; }
    ~Kept() { --alive; }
  };
  constexpr size_t kBytes = size_t{24} << 20;
  std::atomic<int> roomy = 0;
  RunOnNewThreads(4, kBytes, [&] {
    PerThread<Kept>();
    roomy += OwnStackBytes() >= kBytes && alive > 0 ? 1 : 0;
  });
  CHECK(roomy == 4);
  CHECK(alive == 0);
}

}  // namespace
}  // namespace twinblast::test
