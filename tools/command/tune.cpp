#include <chrono>
#include <cstdio>

#include "command/commands.hpp"
#include "command/tuning_file.hpp"
#include "core/system/terminal.hpp"
#include "planning/tuning/tuning_table.hpp"
#include "support/describe.hpp"
#include "tuner/search.hpp"

namespace twinblast::command {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

class Progress {
 public:
  explicit Progress(double budget) : budget_(budget) {}

  double Seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void Draw(const std::string& name) const {
    constexpr size_t kWidth = 30;
    const auto filled = static_cast<size_t>(std::min(Seconds() / budget_, 1.0) * kWidth);
    if (is_shown_)
      std::fprintf(stderr, "\r[%-30s] %3.0f s  %s\033[K", std::string(filled, '#').c_str(), Seconds(), name.c_str());
  }
  void Erase() const {
    if (is_shown_) std::fputs("\r\033[K", stderr);
  }

 private:
  double budget_;
  Clock::time_point start_ = Clock::now();
  bool is_shown_ = IsErrorStreamATerminal();
};

// A type, or one product of it.
struct Job {
  std::string name;
  Element element;
  std::optional<benchmark::Case> product;
};

std::vector<Job> JobsOf(const TuneOptions& options, const DeviceInfo& info) {
  std::vector<Job> jobs;
  for (const std::string& line : options.shapes) {
    for (const benchmark::Case& c : benchmark::ParseLine(line)) {
      if ((c.routine != "gemm" && c.routine != "gemmstridedbatched") || !support::IsClblastType(c.type) ||
          c.math != clblast::MathMode::kExact || c.m == 1 || c.n == 1) {
        throw std::runtime_error('"' + c.text +
                                 "\" has no tile to tune: name a gemm in S, D, C, Z or H, with m and n above 1");
      }
      jobs.push_back({c.text, ElementLettered(Letter(c.type)), c});
    }
  }
  for (const char given : options.shapes.empty() ? options.types : "") {
    const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(given)));
    if (std::string_view("SDCZH").find(letter) == std::string_view::npos) {
      throw std::runtime_error("--types is \"" + options.types + "\"; it takes the letters S, D, C, Z and H");
    }
    const Element element = ElementLettered(letter);
    if (info.has_double || !IsDouble(element)) jobs.push_back({std::string("type ") + letter, element, {}});
  }
  return jobs;
}

void Report(const Job& job, const tuner::Finding& finding, bool has_time_left) {
  if (finding.tried > 0 || !finding.tiles.empty()) {
    std::printf("%s: tried %zu tiles, kept %zu, %.2f times as fast\n", job.name.c_str(), finding.tried,
                finding.tiles.size(), finding.gain);
  } else if (has_time_left) {
    std::printf("%s: no tile suits it, so there is nothing to tune\n", job.name.c_str());
  } else {
    std::printf("%s: stopped before any tile was measured%s\n", job.name.c_str(),
                IsInterrupted() ? "" : "; give it more --seconds");
  }
  for (const std::string& failure : finding.failures) std::printf("   left out %.200s\n", failure.c_str());
  std::fflush(stdout);
}

}  // namespace

void Tune(support::Device& device, const TuneOptions& options) {
  const DeviceInfo info = support::Describe(device);
  const std::vector<Job> jobs = JobsOf(options, info);
  const fs::path path = options.file.empty() ? UsersTuningFile() : fs::u8path(options.file);
  if (path.empty()) throw std::runtime_error("there is no place for the tuning file: set HOME, or give --file");
  // A file that is wrong, or a folder that cannot be written, ends the run before it has cost any time.
  AddToTuningFile(path, info, Element::kFloat, {});

  std::printf("Tuning %s for up to %.0f s. Ctrl-C keeps what has been found.\n", info.name.c_str(), options.seconds);
  std::fflush(stdout);
  const Progress progress(options.seconds);
  for (size_t i = 0; i < jobs.size() && !IsInterrupted(); ++i) {
    const Job& job = jobs[i];
    // A tenth is left for choosing among the candidates.
    const double deadline =
        progress.Seconds() + 0.9 * (options.seconds - progress.Seconds()) / static_cast<double>(jobs.size() - i);
    const auto continues = [&] {
      progress.Draw(job.name);
      return !IsInterrupted() && progress.Seconds() < deadline;
    };
    const GemmTiles known =
        Merged(ShippedTiles(info, job.element), TilesIn(ReadTuningFile(path).rows, info, job.element));
    const tuner::Finding finding = job.product ? tuner::SearchProduct(device, *job.product, known, continues)
                                               : tuner::SearchDevice(device, job.element, known, continues);
    if (!finding.tiles.empty()) AddToTuningFile(path, info, job.element, finding.tiles);
    const bool has_time_left = continues();
    progress.Erase();
    Report(job, finding, has_time_left);
  }
  std::printf("%sThe tuning is in %s\n", IsInterrupted() ? "Interrupted. " : "", path.u8string().c_str());
}

}  // namespace twinblast::command
