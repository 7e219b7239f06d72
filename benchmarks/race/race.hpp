// Runs a case in every library, compares the results and takes the times.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cases/case.hpp"
#include "race/runner.hpp"

namespace twinblast::benchmark {

// In the order in which their results are trusted.
enum class Entrant { kCublas, kCublasLt, kOpenBlas, kClblast, kCuda, kOpenCl };

const char* Name(Entrant entrant);
inline bool IsOurs(Entrant entrant) { return entrant >= Entrant::kCuda; }

struct Settings {
  std::vector<Entrant> entrants;
  std::string clblast_file;
  int timeout_seconds = 120;
  int bursts = 5;
  int cold_megabytes = 1200;
  double burst_milliseconds = 0;  // 0 chooses by the device.
};

struct Outcome {
  std::optional<double> seconds;
  std::string tier;
  std::string failure;               // Empty also where the library lacks the routine.
  std::optional<Entrant> reference;  // Whose result this one was compared with.
  double error = 0;                  // In units of what is allowed.

  bool is_wrong() const { return !(error <= 1); }
};

using Outcomes = std::map<Entrant, Outcome>;

class Race {
 public:
  // Starts the runners, and leaves out those that cannot start.
  explicit Race(const Settings& settings);

  // For each entrant asked for: its device and library, or why it is left out.
  const std::map<Entrant, std::string>& descriptions() const { return descriptions_; }
  std::vector<Entrant> entrants() const;

  // OpenBLAS is a peer for a CPU device only.
  bool is_on_gpu() const { return is_on_gpu_; }
  void Drop(Entrant entrant);

  // Makes each library's first call, which compiles its kernels.
  void Warm(const Case& c) { RunOnce(c); }

  Outcomes Run(const Case& c);

 private:
  std::map<Entrant, Message> RunOnce(const Case& c);
  void Time(const Case& c, std::vector<Entrant> entrants, Outcomes& outcomes);

  Settings settings_;
  std::map<Entrant, std::unique_ptr<Runner>> runners_;
  std::map<Entrant, std::string> descriptions_;
  bool is_on_gpu_ = false;
};

// Compiles the kernels of all cases into the libraries' caches on disk, `jobs` cases at a time.
void WarmCaches(const Settings& settings, const std::vector<Case>& cases, int jobs);

}  // namespace twinblast::benchmark
