// The `clblast` command. docs/command.md is its manual.
#include <CLI/CLI.hpp>
#include <iostream>

#include "command/commands.hpp"
#include "command/interruption.hpp"
#include "planning/tuning/tuning_table.hpp"
#include "support/call.hpp"

namespace twinblast::command {
namespace {

int Main(int argc, char** argv) {
  CLI::App app("Lists, times, tunes and checks the devices that Twinblast runs on.", "clblast");
  app.set_version_flag("--version", "Twinblast " TWINBLAST_VERSION);
  app.require_subcommand(1);
  std::optional<size_t> number;
  const auto on_device = [&](CLI::App& parent, const char* name, const char* description) {
    CLI::App* added = parent.add_subcommand(name, description);
    added->add_option("-d,--device", number, "Its number in `clblast devices` (default: the best)")
        ->check(CLI::Range(0, 9999));
    return added;
  };

  const CLI::App* devices =
      app.add_subcommand("devices", "List the devices, with the tier that each type gets and why");
  std::vector<std::string> lines;
  CLI::App* bench = on_device(app, "bench", "Time routines");
  bench->add_option("cases", lines, "Each in quotes, such as \"sgemm NT 4096x16x4096\" or \"*axpy 2^20\"")->required();
  TuneOptions tuning;
  CLI::App* tune = on_device(app, "tune", "Search for faster GEMM tiles, and save them for the library");
  tune->add_option("shapes", tuning.shapes, "Tune only these products, such as \"hgemm TN 4096x16x4096\"");
  tune->add_option("-s,--seconds", tuning.seconds, "The time budget")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  tune->add_option("-t,--types", tuning.types, "Without shapes, the types to tune")->capture_default_str();
  tune->add_option("-f,--file", tuning.file, "The tuning file to add to (default: the one that the library reads)");
  const CLI::App* check = on_device(app, "check", "Test each kernel family, and print what a bug report needs");
  CLI::App* cache =
      app.add_subcommand("cache", "Show, fill or clear the compiled kernels on disk")->require_subcommand(0, 1);
  cache->add_subcommand("show", "Print its place and size (the default)");
  const CLI::App* fill = on_device(*cache, "fill", "Compile the common kernels");
  const CLI::App* clear = cache->add_subcommand("clear", "Remove all kernels");
  CLI11_PARSE(app, argc, argv);

  if (tune->parsed()) CatchInterruptions();
  if (!tune->parsed() || !tuning.file.empty()) UsersTuningTable();  // Reports a file that is wrong.
  if (devices->parsed()) {
    ListDevices();
    return 0;
  }
  if (clear->parsed()) ClearDiskCache();
  if (!cache->parsed() || fill->parsed()) {
    const std::unique_ptr<support::Device> device = OpenNumbered(number);
#if TWINBLAST_HAS_CUDA
    std::optional<support::CurrentContext> current;
    if (device->backend() == support::Backend::kCuda) current.emplace(AsCuda(*device).context());
#endif
    if (check->parsed()) return SelfTest(*device) ? 0 : 1;
    if (bench->parsed()) Bench(*device, lines);
    if (tune->parsed()) Tune(*device, tuning);
    if (fill->parsed()) FillDiskCache(*device);
  }
  if (cache->parsed()) ShowCache();
  return 0;
}

}  // namespace
}  // namespace twinblast::command

int main(int argc, char** argv) {
  try {
    return twinblast::command::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "clblast: " << error.what() << '\n';
    return 2;
  }
}
