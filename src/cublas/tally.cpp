#include "cublas/tally.hpp"

#include <array>
#include <map>
#include <mutex>
#include <numeric>
#include <string>
#include <string_view>

#include "core/log.hpp"
#include "core/system/linux/process.hpp"

namespace twinblast::cublas {
namespace {

using Counts = std::array<size_t, static_cast<size_t>(Outcome::kCount)>;

// Indexed by Outcome.
constexpr std::array<const char*, Counts().size()> kReasons = {
    "", "not known to us", "not faster here", "on a card that is not measured", "by CLBLAST_CUBLAS", "refused"};

struct Table {
  std::mutex mutex;
  std::map<std::string_view, Counts> functions;
  // A forked child has a copy, and must not print it again.
  int process = 0;
};

// Never destroyed, since a call may come during exit.
Table& TheTable() {
  static auto* const kTable = new Table();
  return *kTable;
}

void Print(const std::string& name, const Counts& counts) {
  std::string reasons;
  for (size_t outcome = 1; outcome < counts.size(); ++outcome) {
    if (counts[outcome] == 0) continue;
    reasons += (reasons.empty() ? ": " : ", ") + std::to_string(counts[outcome]) + " " + kReasons[outcome];
  }
  Log("%s: %zu on Twinblast, %zu on cuBLAS%s", name.c_str(), counts[0],
      std::accumulate(counts.begin() + 1, counts.end(), size_t{0}), reasons.c_str());
}

[[gnu::destructor]] void PrintAll() {
  if (LogLevel() == 0) return;
  Table& table = TheTable();
  if (table.process != ProcessId()) return;
  const std::lock_guard lock(table.mutex);
  Counts total{};
  for (const auto& [name, counts] : table.functions) {
    Print(std::string(name), counts);
    for (size_t outcome = 0; outcome < counts.size(); ++outcome) total[outcome] += counts[outcome];
  }
  Print("In all", total);
}

}  // namespace

void Tally(const char* function, Outcome outcome) noexcept {
  if (LogLevel() == 0) return;
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  if (table.functions.empty()) table.process = ProcessId();
  ++table.functions[function][static_cast<size_t>(outcome)];
}

}  // namespace twinblast::cublas
