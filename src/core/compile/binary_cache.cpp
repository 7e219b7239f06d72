#include "core/compile/binary_cache.hpp"

#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include "core/compile/disk_cache.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/statistics.hpp"

namespace twinblast {
namespace {

// Takes the place of a binary, with the message after it.
constexpr std::string_view kRefused = "refused\n";

// Only NVIDIA's assembler's verdict on the program itself is sure to be the same next time. Other failures may be those
// of a full disk or of a limit.
bool IsAssemblersRefusal(std::string_view message) {
  return message.find("error   :", message.find("ptxas")) != std::string_view::npos;
}

struct Entry {
  std::mutex mutex;
  std::string binary;
};

struct Entries {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<Entry>> by_key;
};

// Never destroyed, since a call may come during exit.
Entries& AllEntries() {
  static auto* entries = new Entries;
  return *entries;
}

std::shared_ptr<Entry> EntryFor(const std::string& key) {
  Entries& entries = AllEntries();
  const std::lock_guard lock(entries.mutex);
  std::shared_ptr<Entry>& entry = entries.by_key[key];
  if (!entry) entry = std::make_shared<Entry>();
  return entry;
}

}  // namespace

void LoadOrCompile(const ProgramRequest& request, const std::function<bool(const std::string&)>& load,
                   const std::function<std::string()>& compile) {
  const std::string file = KernelFileName(request.target + '\n' + request.spec.entry() + '\n' + request.source);
  const std::shared_ptr<Entry> entry = EntryFor(file);
  const std::lock_guard lock(entry->mutex);
  if (entry->binary.empty()) entry->binary = ReadCachedFile(file).value_or("");
  if (entry->binary.rfind(kRefused, 0) == 0) {
    throw Error(StatusCode::kOpenCLBuildProgramFailure, entry->binary.substr(kRefused.size()));
  }
  if (!entry->binary.empty() && load(entry->binary)) return;

  if (LogLevel() >= 2) Log("source:\n%s", request.source.c_str());
  const auto start = std::chrono::steady_clock::now();
  try {
    entry->binary = compile();
  } catch (const Error& error) {
    if (IsAssemblersRefusal(error.what())) WriteCachedFile(file, entry->binary.assign(kRefused).append(error.what()));
    throw;
  }
  ++programs_compiled;
  Log("compiled %s in %.2f s", request.spec.Describe().c_str(),
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  if (!entry->binary.empty()) WriteCachedFile(file, entry->binary);
}

void ClearBinaries() {
  Entries& entries = AllEntries();
  const std::lock_guard lock(entries.mutex);
  entries.by_key.clear();
}

}  // namespace twinblast
