// What is compiled when, in one process and across processes.

#include <fstream>

#include "core/statistics.hpp"
#include "harness/child.hpp"
#include "harness/gemm_trial.hpp"
#include "runtime/square.hpp"

namespace twinblast::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> FilesUnder(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.file_size() > 0) files.push_back(entry.path());
  }
  return files;
}

// The whole of a child's work. Its role says whether it should have to compile.
void MultiplyAsChild(Setting& setting) {
  GemmTrial(setting, {72, 56, 88}).Check();
  CHECK((ProgramsCompiled() > 0) == (ChildRole() == "compiles"));
}

void RequireSecondProcessCompilesNothing(Setting& setting) {
  if (!ChildRole().empty()) return MultiplyAsChild(setting);
  const TemporaryFolder folder;
  const ScopedVariable cache("CLBLAST_CACHE_DIR", folder.path() / "not yet made");
  RequireChildPasses("compiles");
  RequireChildPasses("loads");
}

DEVICE_TEST("A second process compiles nothing", "S") { RequireSecondProcessCompilesNothing(setting); }

TIER_TEST("A second process compiles nothing for the tensor cores", "H", "mma hopper") {
  RequireSecondProcessCompilesNothing(setting);
}

DEVICE_TEST("Damaged files in the cache are replaced", "S") {
  if (!ChildRole().empty()) return MultiplyAsChild(setting);
  const TemporaryFolder folder;
  const ScopedVariable cache("CLBLAST_CACHE_DIR", folder.path());
  RequireChildPasses("compiles");
  REQUIRE(!FilesUnder(folder.path()).empty());

  for (const fs::path& file : FilesUnder(folder.path())) fs::resize_file(file, fs::file_size(file) / 2);
  RequireChildPasses("compiles");
  for (const fs::path& file : FilesUnder(folder.path())) {
    std::fstream(file, std::ios::in | std::ios::out).seekp(static_cast<std::streamoff>(fs::file_size(file) / 2))
        << "damaged";
  }
  RequireChildPasses("compiles");
  RequireChildPasses("loads");
}

DEVICE_TEST("A cache folder that cannot be made costs only time and prints nothing", "S") {
  if (!ChildRole().empty()) return MultiplyAsChild(setting);
  const TemporaryFolder folder;
  std::ofstream(folder.path() / "file") << "not a folder";
  const ScopedVariable cache("CLBLAST_CACHE_DIR", folder.path() / "file" / "cache");
  CHECK(RequireChildPasses("compiles").empty());
}

DEVICE_TEST("Shapes in rotation compile nothing and keep their scratch", "S") {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  std::vector<Square> squares;
  squares.emplace_back(setting.device, 16, 20000);
  for (size_t shape = 0; shape < 10; ++shape) squares.emplace_back(setting.device, 24 + 24 * shape, 4000 >> shape);
  const auto rotate = [&] {
    for (const Square& square : squares) square.AddOnOwnQueue();
    setting.device.Finish();
    return std::pair(ProgramsCompiled(), ScratchBytesHeld());
  };
  rotate();
  const auto settled = rotate();
  CHECK(rotate() == settled);
  for (const Square& square : squares) CHECK(square.WasAdded(3));
}

DEVICE_TEST("ClearCache frees all scratch and calls work after it", "S") {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  const Square square(setting.device, 16, 20000);
  square.AddOnOwnQueue();
  // The first call may still be running.
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  CHECK(ScratchBytesHeld() == 0);
  square.AddOnOwnQueue();
  CHECK(square.WasAdded(2));
}

StatusCode FillCacheOf(support::Device& device) {
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == support::Backend::kOpenCl) return clblast::FillCache(support::AsOpenCl(device).id());
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == support::Backend::kCuda) return clblast::FillCache(support::AsCuda(device).id());
#endif
  return StatusCode::kNotImplemented;
}

DEVICE_TEST("After FillCache a first product compiles nothing", "S") {
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  support::Check(FillCacheOf(setting.device));
  // Other tests have left the kernel on disk.
  const TemporaryFolder empty;
  const ScopedVariable cache("CLBLAST_CACHE_DIR", empty.path());
  const Index compiled = ProgramsCompiled();
  const Square square(setting.device, 1024, 1024);
  square.AddOnOwnQueue();
  CHECK(square.WasAdded(1));
  CHECK(ProgramsCompiled() == compiled);
}

}  // namespace
}  // namespace twinblast::test
