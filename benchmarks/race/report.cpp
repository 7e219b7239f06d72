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

// NVIDIA's time is that of the faster of its libraries.
std::optional<double> SecondsOf(const Outcomes& outcomes, Entrant peer) {
  const std::optional<double> own = OutcomeOf(outcomes, peer).seconds;
  const std::optional<double> lt = OutcomeOf(outcomes, Entrant::kCublasLt).seconds;
  return peer == Entrant::kCublas && lt && (!own || *lt < *own) ? lt : own;
}

std::string CsvField(const std::string& text) {
  std::ostringstream field;
  field << std::quoted(text, '"', '"');
  return text.find_first_of(",\"\n") == std::string::npos ? text : field.str();
}

}  // namespace

std::string Report::Ratio::Name() const { return std::string(benchmark::Name(ours)) + " vs " + benchmark::Name(peer); }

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
  for (const Ratio& ratio : ratios_) headings.push_back(ratio.Name());
  if (has_targets_) headings.emplace_back("Target");
  PrintRow(headings);
  std::vector<std::string> rules(headings.size(), "--:");
  rules[0] = rules[1] = "---";
  PrintRow(rules);
  if (csv_ != nullptr) *csv_ << "group,case,library,tier,microseconds,result,target,flops\n";
}

void Report::Add(const Case& c, const Outcomes& outcomes) {
  std::vector<std::string> cells = {c.text, ""};
  for (const Entrant entrant : entrants_) {
    const Outcome outcome = OutcomeOf(outcomes, entrant);
    if (!outcome.tier.empty() && outcome.tier != cells[1]) cells[1] += (cells[1].empty() ? "" : ", ") + outcome.tier;
    cells.push_back(TimeCell(outcome));
    Note(c, entrant, outcome);
    if (csv_ == nullptr) continue;
    *csv_ << CsvField(c.group) << ',' << c.text << ',' << Name(entrant) << ',' << outcome.tier << ','
          << (outcome.seconds ? Fixed(*outcome.seconds * 1e6, 2) : "") << ',' << Verdict(outcome) << ','
          << (c.target > 0 ? Fixed(c.target, 2) : "") << ',' << Fixed(Flops(c), 0) << std::endl;
  }

  bool misses_target = false;
  for (Ratio& ratio : ratios_) {
    const Outcome ours = OutcomeOf(outcomes, ratio.ours);
    const std::optional<double> peer = SecondsOf(outcomes, ratio.peer);
    if (!ours.seconds || !peer) {
      cells.emplace_back("-");
      continue;
    }
    const double value = *peer / *ours.seconds;
    cells.push_back(Fixed(value, 2));
    misses_target |= ratio.peer != Entrant::kClblast && value < c.target;
    if (ours.is_wrong()) continue;
    ratio.found[c.group].emplace_back(value, c.text);
    const size_t slash = c.group.find('/');
    if (slash != std::string::npos) ratio.found[c.group.substr(0, slash)].emplace_back(value, c.text);
  }
  if (has_targets_) cells.push_back(c.target > 0 ? Fixed(c.target, 2) + (misses_target ? " missed" : "") : "");
  PrintRow(cells);
}

bool Report::Finish() {
  PrintSummary();
  if (!notes_.empty()) table_ << '\n';
  for (const std::string& note : notes_) table_ << "- " << note << '\n';
  return is_all_right_;
}

void Report::PrintSummary() {
  if (ratios_.empty()) return;
  table_ << '\n';
  PrintRow({"Group", "Ratio", "Cases", "Geometric mean", "Median", "Behind", "Lowest", "Its case"});
  PrintRow({"---", "---", "--:", "--:", "--:", "--:", "--:", "---"});
  for (Ratio& ratio : ratios_) {
    for (auto& [group, cases] : ratio.found) {
      std::sort(cases.begin(), cases.end());
      const size_t count = cases.size();
      double sum_of_logs = 0;
      int behind = 0;
      for (const auto& [value, text] : cases) {
        sum_of_logs += std::log(value);
        behind += value < 1 ? 1 : 0;
      }
      PrintRow({group, ratio.Name(), std::to_string(count), Fixed(std::exp(sum_of_logs / count), 2),
                Fixed((cases[(count - 1) / 2].first + cases[count / 2].first) / 2, 2), std::to_string(behind),
                Fixed(cases.front().first, 2), cases.front().second});
    }
  }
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
