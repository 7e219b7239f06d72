// The `clblast` command. docs/command.md is its manual.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <utility>

#include "command/commands.hpp"
#include "core/system/terminal.hpp"
#include "planning/tuning/tuning_table.hpp"
#include "support/call.hpp"

namespace twinblast::command {
namespace {

void AddSelection(CLI::App& command, Selection& selection) {
  const auto take_types = [&selection](const std::string& letters) {
    const std::vector<Element> all = std::exchange(selection.elements, {});
    for (const char letter : letters) {
      const auto has_letter = [&](Element element) { return LetterOf(element) == std::toupper(letter); };
      const auto named = std::find_if(all.begin(), all.end(), has_letter);
      if (named == all.end()) throw CLI::ValidationError("--types", "its letters must be from SDCZHBI");
      selection.elements.push_back(*named);
    }
  };
  command.add_option_function<std::string>("-t,--types", take_types,
                                           "Of SDCZH, B for bfloat16 and I for int8 (default: all)");
  const auto take_families = [&selection](const std::vector<std::string>& names) {
    selection.families.clear();
    for (const std::string& name : names) {
      selection.families.push_back(
          Family(std::find(kFamilyNames.begin(), kFamilyNames.end(), name) - kFamilyNames.begin()));
    }
  };
  command.add_option_function<std::vector<std::string>>("-f,--families", take_families, "(default: all)")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>(kFamilyNames.begin(), kFamilyNames.end())));
}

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
  CLI::App* check = on_device(app, "check", "Test each kernel family, and print what a bug report needs");
  std::string report;
  check->add_option("-r,--report", report, "Also time a few calls, and write all to this file as JSON");
  CLI::App* cache =
      app.add_subcommand("cache", "Show, fill or clear the compiled kernels on disk")->require_subcommand(0, 1);
  cache->add_subcommand("show", "Print its place and size (the default)");
  PackOptions packing;
  CLI::App* fill = on_device(*cache, "fill", "Compile the common kernels");
  AddSelection(*fill, packing.selection);
  const CLI::App* clear = cache->add_subcommand("clear", "Remove all kernels");
  CLI::App* pack = app.add_subcommand("pack", "Install compiled kernels for all users: by default for each GPU here");
  pack->add_option("-a,--architecture", packing.architectures, "For CUDA on these, such as sm_90, which needs no GPU")
      ->delimiter(',')
      ->transform([](const std::string& name) { return name.substr(name.rfind("sm_", 0) == 0 ? 3 : 0); })
      ->check(CLI::Range(10, 999));
  pack->add_option("-d,--device", packing.device, "For this one of `clblast devices`")->check(CLI::Range(0, 9999));
  pack->add_option("-o,--output", packing.folder, "The folder of packs (default: the one that the library reads)");
  AddSelection(*pack, packing.selection);
#if TWINBLAST_PRELOADS
  CLI::App* run = app.add_subcommand("run", "Run a cuBLAS program, and take those of its calls in which we are faster");
  std::vector<std::string> words;
  run->positionals_at_end()->add_option("program", words, "After --, the program and its arguments")->required();
  run->callback([&] { throw CLI::RuntimeError(RunOnTwinblast(words)); });
#endif
  const std::vector<std::string> arguments = ArgumentsOf(argc, argv);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }

  if (tune->parsed()) CatchInterruptions();
  if (!tune->parsed() || !tuning.file.empty()) UsersTuningTable();  // Reports a file that is wrong.
  if (devices->parsed()) {
    ListDevices();
    return 0;
  }
  if (pack->parsed()) {
    MakePacks(packing);
    return 0;
  }
  if (clear->parsed()) ClearDiskCache();
  if (!cache->parsed() || fill->parsed()) {
    const std::unique_ptr<support::Device> device = OpenNumbered(number);
#if TWINBLAST_HAS_CUDA
    std::optional<support::CurrentContext> current;
    if (device->backend() == support::Backend::kCuda) current.emplace(AsCuda(*device).context());
#endif
    if (check->parsed()) return Check(*device, report) ? 0 : 1;
    if (bench->parsed()) Bench(*device, lines);
    if (tune->parsed()) Tune(*device, tuning);
    if (fill->parsed()) FillDiskCache(*device, packing.selection);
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
