#include "race/race.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <future>

#include "cases/shapes.hpp"
#include "cases/timing.hpp"

namespace twinblast::benchmark {
namespace {

Runner::Command CommandFor(Entrant entrant, const Settings& settings) {
  switch (entrant) {
    case Entrant::kCublasLt: return {"run_cublas", "lt"};
    case Entrant::kOpenBlas: return {"run_openblas"};
    case Entrant::kClblast: return {"run_clblast", settings.clblast_file, true};
    case Entrant::kCuda: return {"run_twinblast", "cuda"};
    case Entrant::kOpenCl: return {"run_twinblast", "opencl"};
    default: return {"run_cublas"};
  }
}

// The largest difference between two samples, over what rounding explains. A NaN in either gives NaN.
double Error(const Case& c, const std::string& found, const std::string& expected) {
  const Shape shape = ShapeOf(c);
  if (shape.writes_index || c.type == Type::kInt8) return found == expected ? 0 : INFINITY;
  const size_t size = SizeOf(c.type);
  double squares = 0;
  for (size_t at = 0; at < expected.size(); at += size) {
    const double square = std::norm(Load(c.type, &expected[at]));
    if (std::isfinite(square)) squares += square;
  }
  const double typical = std::sqrt(squares * size / expected.size());
  double largest = 0;
  for (size_t at = 0; at < expected.size(); at += size) {
    const Number value = Load(c.type, &found[at]);
    const Number reference = Load(c.type, &expected[at]);
    if (value == reference) continue;
    if (!std::isfinite(std::abs(value - reference))) return NAN;
    // Where a line of A holds the same data as one of B, their product is far above the typical, and rounds as
    // coarsely.
    const double tolerance = Tolerance(c, std::max(typical, std::abs(reference) / 4));
    largest = std::max(largest, std::abs(value - reference) / tolerance);
  }
  return largest;
}

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// At least three calls, but for those that are far longer than a burst.
int CallsInBurst(double call_seconds, double burst_seconds) {
  if (call_seconds > 5 * burst_seconds) return 1;
  return static_cast<int>(std::clamp(burst_seconds / call_seconds, 3.0, 1.0 * kMostCallsInBurst));
}

}  // namespace

const char* Name(Entrant entrant) {
  constexpr std::array kNames = {"cuBLAS", "cuBLASLt", "OpenBLAS", "CLBlast", "CUDA", "OpenCL"};
  return kNames.at(static_cast<size_t>(entrant));
}

Race::Race(const Settings& settings) : settings_(settings) {
  for (const Entrant entrant : settings.entrants) {
    runners_[entrant] = std::make_unique<Runner>(CommandFor(entrant, settings), settings.timeout_seconds);
    runners_[entrant]->Start();
  }
  for (auto entry = runners_.begin(); entry != runners_.end();) {
    const Message greeting = entry->second->Await();
    if (greeting.verb == Verb::kDone) {
      is_on_gpu_ |= IsOurs(entry->first) && greeting.text.rfind("gpu", 0) == 0;
      descriptions_[entry++->first] = greeting.text.substr(greeting.text.find(' ') + 1);
    } else {
      descriptions_[entry->first] = "left out: " + greeting.text;
      entry = runners_.erase(entry);
    }
  }
  if (settings_.burst_milliseconds == 0) settings_.burst_milliseconds = is_on_gpu_ ? 4 : 50;
}

std::vector<Entrant> Race::entrants() const {
  std::vector<Entrant> entrants;
  entrants.reserve(runners_.size());
  for (const auto& [entrant, runner] : runners_) entrants.push_back(entrant);
  return entrants;
}

void Race::Drop(Entrant entrant) {
  runners_.erase(entrant);
  descriptions_.erase(entrant);
}

std::map<Entrant, Message> Race::RunOnce(const Case& c) {
  std::map<Entrant, Message> answers;
  for (const auto& [entrant, runner] : runners_) {
    if (!runner->is_running()) {
      runner->Start();
      if (const Message greeting = runner->Await(); greeting.verb != Verb::kDone) answers[entrant] = greeting;
    }
    if (runner->is_running()) runner->Ask({Verb::kRun, c.text});
  }
  for (const auto& [entrant, runner] : runners_) {
    if (runner->is_running()) answers[entrant] = runner->Await();
  }
  return answers;
}

Outcomes Race::Run(const Case& c) {
  Outcomes outcomes;
  std::vector<Entrant> finishers;
  std::string expected;
  for (const auto& [entrant, answer] : RunOnce(c)) {
    Outcome& outcome = outcomes[entrant];
    if (answer.verb != Verb::kDone) {
      outcome.failure = answer.text;
      continue;
    }
    outcome.tier = answer.text.substr(0, answer.text.find('\n'));
    const std::string sample = answer.text.substr(outcome.tier.size() + 1);
    // Among equal values CLBlast finds any, and some of its releases search only real parts.
    if (finishers.empty() || (finishers.front() == Entrant::kClblast && ShapeOf(c).writes_index)) {
      expected = sample;
    } else {
      outcome.reference = finishers.front();
      outcome.error = Error(c, sample, expected);
    }
    finishers.push_back(entrant);
  }
  Time(c, finishers, outcomes);
  return outcomes;
}

// A card slows down as it warms, so the entrants take turns, in an order that moves on with each round.
void Race::Time(const Case& c, std::vector<Entrant> entrants, Outcomes& outcomes) {
  // More would fill the driver's queue, and the host would wait for the device.
  constexpr int kCallsThatQueue = 200;
  std::map<Entrant, std::vector<double>> times;
  const auto burst = [&](Entrant entrant, int calls) {
    Runner& runner = *runners_.at(entrant);
    if (!runner.is_running()) return;
    runner.Ask({Verb::kTime, std::to_string(c.times_host ? std::min(calls, kCallsThatQueue) : calls)});
    const Message answer = runner.Await();
    if (answer.verb == Verb::kDone) {
      times[entrant].push_back(std::stod(answer.text));
    } else {
      outcomes[entrant].failure = answer.text;
    }
  };

  // Two rounds find the length of a burst, and do not count.
  constexpr int kTrialRounds = 2;
  for (int round = 0; round < kTrialRounds + settings_.bursts && !entrants.empty(); ++round) {
    for (const Entrant entrant : entrants) {
      const std::vector<double>& so_far = times[entrant];
      const double burst_seconds = settings_.burst_milliseconds / 1e3;
      const auto trials_end = so_far.begin() + std::min<size_t>(so_far.size(), kTrialRounds);
      burst(entrant, so_far.empty() ? 1 : CallsInBurst(*std::min_element(so_far.begin(), trials_end), burst_seconds));
    }
    std::rotate(entrants.begin(), entrants.begin() + 1, entrants.end());
  }
  for (const auto& [entrant, all] : times) {
    if (static_cast<int>(all.size()) < kTrialRounds + settings_.bursts) continue;
    outcomes[entrant].seconds = Median({all.begin() + kTrialRounds, all.end()});
  }
}

void WarmCaches(const Settings& settings, const std::vector<Case>& cases, int jobs) {
  std::vector<Entrant> compilers;
  std::copy_if(settings.entrants.begin(), settings.entrants.end(), std::back_inserter(compilers),
               [](Entrant entrant) { return IsOurs(entrant) || entrant == Entrant::kClblast; });
  // Opening a GPU takes a while, so each job keeps to one library.
  std::vector<std::atomic<size_t>> next_case(compilers.size());
  const auto work = [&](size_t library) {
    Settings alone = settings;
    alone.entrants = {compilers[library]};
    Race race(alone);
    for (size_t i = next_case[library]++; i < cases.size(); i = next_case[library]++) race.Warm(cases[i]);
  };
  std::vector<std::future<void>> running(std::clamp<size_t>(jobs, compilers.size(), compilers.size() * cases.size()));
  for (size_t job = 0; job < running.size(); ++job) {
    running[job] = std::async(std::launch::async, work, job % compilers.size());
  }
  for (std::future<void>& job : running) job.get();
}

}  // namespace twinblast::benchmark
