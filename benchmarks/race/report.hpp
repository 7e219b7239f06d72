// Prints a Markdown table, and CSV if asked. Each row goes out at once, so that an interrupted run keeps its results.
#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "race/race.hpp"

namespace twinblast::benchmark {

class Report {
 public:
  // `csv` may be null.
  Report(const Race& race, bool has_targets, std::ostream& table, std::ostream* csv);

  void Add(const Case& c, const Outcomes& outcomes);

  // Prints a summary of each group, and the notes. Returns whether all our calls succeeded and agreed
  // with their peers.
  bool Finish();

 private:
  // The peer's time over ours.
  struct Ratio {
    Entrant ours;
    Entrant peer;
    // By group: each case's ratio and text.
    std::map<std::string, std::vector<std::pair<double, std::string>>> found{};

    std::string Name() const;
  };

  void PrintSummary();
  void PrintRow(const std::vector<std::string>& cells);
  void Note(const Case& c, Entrant entrant, const Outcome& outcome);

  std::vector<Entrant> entrants_;
  std::vector<Ratio> ratios_;
  bool has_targets_;
  std::ostream& table_;
  std::ostream* csv_;
  std::vector<std::string> notes_;
  bool is_all_right_ = true;
};

}  // namespace twinblast::benchmark
