#include "race/report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "cases/shapes.hpp"

namespace twinblast::benchmark {
namespace {

std::string Fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string TimeCell(const Outcome& outcome) {
  if (!outcome.seconds) return outcome.failure.empty() ? "-" : "failed";
  const double microseconds = *outcome.seconds * 1e6;
  return Fixed(microseconds, microseconds < 100 ? 1 : 0) + (outcome.is_wrong() ? " differs" : "");
}

const char* Verdict(const Outcome& outcome) {
  if (!outcome.seconds) return outcome.failure.empty() ? "lacking" : "failed";
  if (!outcome.reference) return "unchecked";
  return outcome.is_wrong() ? "differs" : "agrees";
}

Outcome OutcomeOf(const Outcomes& outcomes, Entrant entrant) {
  const auto found = outcomes.find(entrant);
  return found == outcomes.end() ? Outcome() : found->second;
}

}  // namespace

Report::Report(const Race& race, bool has_targets, std::ostream& table, std::ostream* csv)
    : entrants_(race.entrants()), has_targets_(has_targets), table_(table), csv_(csv) {
  for (const auto& [entrant, description] : race.descriptions()) {
    table_ << "- " << Name(entrant) << ": " << description << '\n';
  }
  table_ << "\nTimes are microseconds a call. A ratio is the peer's time over ours.\n\n";

  const auto takes_part = [&](Entrant entrant) { return std::count(entrants_.begin(), entrants_.end(), entrant) != 0; };
  for (const Ratio& ratio : {Ratio{Entrant::kCuda, Entrant::kCublas}, Ratio{Entrant::kOpenCl, Entrant::kCublas},
                             Ratio{Entrant::kOpenCl, Entrant::kOpenBlas}, Ratio{Entrant::kOpenCl, Entrant::kClblast}}) {
    if (takes_part(ratio.ours) && takes_part(ratio.peer)) ratios_.push_back(ratio);
  }
  std::vector<std::string> headings = {"Case", "Tier"};
  for (const Entrant entrant : entrants_) headings.emplace_back(Name(entrant));
  for (const Ratio& ratio : ratios_) headings.push_back(std::string(Name(ratio.ours)) + " vs " + Name(ratio.peer));
  if (has_targets_) headings.emplace_back("Target");
  PrintRow(headings);
  std::vector<std::string> rules(headings.size(), "--:");
  rules[0] = rules[1] = "---";
  PrintRow(rules);
  if (csv_ != nullptr) *csv_ << "case,library,tier,microseconds,result,target,flops\n";
}

void Report::Add(const Case& c, const Outcomes& outcomes) {
  std::vector<std::string> cells = {c.text, ""};
  for (const Entrant entrant : entrants_) {
    const Outcome outcome = OutcomeOf(outcomes, entrant);
    if (!outcome.tier.empty() && outcome.tier != cells[1]) cells[1] += (cells[1].empty() ? "" : ", ") + outcome.tier;
    cells.push_back(TimeCell(outcome));
    Note(c, entrant, outcome);
    if (csv_ == nullptr) continue;
    *csv_ << c.text << ',' << Name(entrant) << ',' << outcome.tier << ','
          << (outcome.seconds ? Fixed(*outcome.seconds * 1e6, 2) : "") << ',' << Verdict(outcome) << ','
          << (c.target > 0 ? Fixed(c.target, 2) : "") << ',' << Fixed(Flops(c), 0) << std::endl;
  }

  bool misses_target = false;
  for (Ratio& ratio : ratios_) {
    const Outcome ours = OutcomeOf(outcomes, ratio.ours);
    const Outcome peer = OutcomeOf(outcomes, ratio.peer);
    if (!ours.seconds || !peer.seconds) {
      cells.emplace_back("-");
      continue;
    }
    const double value = *peer.seconds / *ours.seconds;
    cells.push_back(Fixed(value, 2));
    misses_target |= ratio.peer != Entrant::kClblast && value < c.target;
    if (ours.is_wrong()) continue;
    if (ratio.count == 0 || value < ratio.lowest) {
      ratio.lowest = value;
      ratio.lowest_case = c.text;
    }
    ratio.sum_of_logs += std::log(value);
    ++ratio.count;
  }
  if (has_targets_) cells.push_back(c.target > 0 ? Fixed(c.target, 2) + (misses_target ? " missed" : "") : "");
  PrintRow(cells);
}

bool Report::Finish() {
  PrintSummary("Geometric mean (cases)", [](const Ratio& ratio) {
    return Fixed(std::exp(ratio.sum_of_logs / ratio.count), 2) + " (" + std::to_string(ratio.count) + ")";
  });
  PrintSummary("Lowest (case)",
               [](const Ratio& ratio) { return Fixed(ratio.lowest, 2) + " (" + ratio.lowest_case + ")"; });
  if (!notes_.empty()) table_ << '\n';
  for (const std::string& note : notes_) table_ << "- " << note << '\n';
  return is_all_right_;
}

void Report::PrintSummary(const char* heading, std::string (*cell)(const Ratio&)) {
  if (ratios_.empty()) return;
  std::vector<std::string> cells(2 + entrants_.size());
  cells[0] = heading;
  for (const Ratio& ratio : ratios_) cells.push_back(ratio.count == 0 ? "-" : cell(ratio));
  if (has_targets_) cells.emplace_back();
  PrintRow(cells);
}

void Report::PrintRow(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) table_ << "| " << cell << ' ';
  table_ << '|' << std::endl;
}

void Report::Note(const Case& c, Entrant entrant, const Outcome& outcome) {
  const std::string subject = c.text + ", " + Name(entrant) + ": ";
  if (!outcome.failure.empty()) {
    constexpr size_t kLongestReason = 400;
    notes_.push_back(subject + outcome.failure.substr(0, kLongestReason));
  } else if (outcome.is_wrong()) {
    std::ostringstream text;
    text << "differs from " << Name(*outcome.reference) << " by " << std::setprecision(2) << outcome.error
         << " times what rounding explains";
    notes_.push_back(subject + text.str());
  } else {
    return;
  }
  if (IsOurs(entrant)) is_all_right_ = false;
}

}  // namespace twinblast::benchmark
