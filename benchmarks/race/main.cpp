// Races the library against cuBLAS, OpenBLAS and CLBlast. docs/benchmark.md describes the method.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "race/race.hpp"
#include "race/report.hpp"
#include "race/sweep.hpp"

namespace twinblast::benchmark {
namespace {

const std::map<std::string, Entrant> kEntrantNames = {
    {"cuda", Entrant::kCuda},         {"opencl", Entrant::kOpenCl},     {"cublas", Entrant::kCublas},
    {"cublaslt", Entrant::kCublasLt}, {"openblas", Entrant::kOpenBlas}, {"clblast", Entrant::kClblast}};

struct Options {
  std::vector<std::string> lines;
  std::vector<std::string> files;
  std::vector<std::string> suites;
  std::vector<uint64_t> sweeps;
  std::string filter;
  std::vector<std::string> libraries;
  std::string csv;
  int warm_jobs = 0;
  Settings settings;
};

std::vector<std::string> SuiteNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(BesideProgram("suites"))) {
    names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<Case> ReadCases(Options options) {
  std::vector<Case> cases;
  // A line such as [decode] begins a part of the list.
  const auto add = [&](const std::string& list, const std::vector<std::string>& lines) {
    std::string group = list;
    for (const std::string& line : lines) {
      if (line.rfind('[', 0) == 0) {
        group = list + '/' + line.substr(1, line.find(']') - 1);
        continue;
      }
      for (Case& c : ParseLine(line)) {
        c.group = group;
        const auto is_same = [&](const Case& old) { return old.text == c.text && old.group == c.group; };
        if (std::none_of(cases.begin(), cases.end(), is_same) && c.text.find(options.filter) != std::string::npos)
          cases.push_back(c);
      }
    }
  };
  add("named", options.lines);
  for (const std::string& suite : options.suites) options.files.push_back(BesideProgram("suites/" + suite + ".txt"));
  for (const std::string& path : options.files) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    add(std::filesystem::path(path).stem(), lines);
  }
  for (const uint64_t seed : options.sweeps) add("sweep " + std::to_string(seed), SweepLines(seed));
  if (cases.empty()) throw std::runtime_error("there is no case to run: name one, a --file or a --suite (see --help)");
  return cases;
}

bool RunBenchmark(Options options) {
  const std::vector<Case> cases = ReadCases(options);
  Settings& settings = options.settings;
  const bool is_automatic = options.libraries.empty();
  for (const auto& [name, entrant] : kEntrantNames) {
    const bool is_named = std::count(options.libraries.begin(), options.libraries.end(), name) != 0;
    if (entrant == Entrant::kClblast && settings.clblast_file.empty()) {
      if (is_named) throw std::runtime_error("name CLBlast's library with --clblast");
    } else if (is_automatic || is_named) {
      settings.entrants.push_back(entrant);
    }
  }
  if (!settings.clblast_file.empty()) settings.clblast_file = std::filesystem::absolute(settings.clblast_file);

  setenv(kColdVariable, std::to_string(settings.cold_megabytes).c_str(), 1);
  Race race(settings);
  if (is_automatic && race.is_on_gpu()) race.Drop(Entrant::kOpenBlas);
  settings.entrants = race.entrants();
  if (std::none_of(settings.entrants.begin(), settings.entrants.end(), IsOurs)) {
    for (const auto& [entrant, text] : race.descriptions()) std::cerr << Name(entrant) << ": " << text << '\n';
    throw std::runtime_error("neither of our back ends takes part");
  }
  std::ofstream csv;
  if (!options.csv.empty()) {
    csv.open(options.csv);
    if (!csv) throw std::runtime_error("cannot write " + options.csv);
  }
  if (options.warm_jobs > 0) WarmCaches(settings, cases, options.warm_jobs);

  const bool has_targets = std::any_of(cases.begin(), cases.end(), [](const Case& c) { return c.target > 0; });
  Report report(race, has_targets, std::cout, csv.is_open() ? &csv : nullptr);
  for (const Case& c : cases) report.Add(c, race.Run(c));
  if (csv.is_open() && !csv) throw std::runtime_error("cannot write " + options.csv);
  return report.Finish();
}

int Main(int argc, char** argv) {
  Options options;
  Settings& settings = options.settings;
  settings.clblast_file = CLBLAST_PEER;
  CLI::App app("Races Twinblast against cuBLAS, OpenBLAS and CLBlast, and checks its results against theirs.");
  app.add_option("cases", options.lines, "Cases, such as \"sgemm NT 4096x16x4096\"");
  app.add_option("--file", options.files, "A file with one case a line")->allow_extra_args(false);
  app.add_option("--suite", options.suites, "Named lists of cases")
      ->check(CLI::IsMember(SuiteNames()))
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--sweep", options.sweeps, "Random products and solves from this seed")->allow_extra_args(false);
  app.add_option("--filter", options.filter, "Run only the cases that contain this text");
  app.add_option("--race", options.libraries, "Who takes part (default: all that can; OpenBLAS only on a CPU)")
      ->check(CLI::IsMember(kEntrantNames))
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--clblast", settings.clblast_file, "CLBlast's shared library")->capture_default_str();
  app.add_option("--csv", options.csv, "Also write the times to this file");
  app.add_option("--warm", options.warm_jobs, "First compile all kernels in this many processes")
      ->check(CLI::Range(1, 256));
  app.add_option("--bursts", settings.bursts, "Bursts of which the median is taken")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--burst-ms", settings.burst_milliseconds, "Length of a burst (default: 4, on a CPU 50)")
      ->check(CLI::Range(0.1, 10000.0));
  app.add_option("--cold-mb", settings.cold_megabytes,
                 "On a GPU, calls take turns with copies of the operands that fill this much; 0 makes every case warm")
      ->check(CLI::Range(0, 1 << 16))
      ->capture_default_str();
  app.add_option("--timeout", settings.timeout_seconds, "Seconds after which a silent library has failed its case")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  return RunBenchmark(options) ? 0 : 1;
}

}  // namespace
}  // namespace twinblast::benchmark

int main(int argc, char** argv) {
  try {
    return twinblast::benchmark::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "twinblast_benchmark: " << error.what() << '\n';
    return 2;
  }
}
