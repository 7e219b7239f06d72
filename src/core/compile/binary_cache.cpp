#include "core/compile/binary_cache.hpp"

#include <chrono>
#include <map>
#include <memory>
#include <mutex>

#include "core/compile/disk_cache.hpp"
#include "core/log.hpp"
#include "core/statistics.hpp"

namespace twinblast {
namespace {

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
  const std::string key =
      Digest(request.device.identity + '\n' + request.options + '\n' + request.spec.entry() + '\n' + request.source);
  const std::string file = key + ".bin";
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  if (entry->binary.empty()) entry->binary = ReadCachedFile(file).value_or("");
  if (!entry->binary.empty() && load(entry->binary)) return;

  if (LogLevel() >= 2) Log("source:\n%s", request.source.c_str());
  const auto start = std::chrono::steady_clock::now();
  entry->binary = compile();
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
