#include "command/report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "cases/handle_calls.hpp"
#include "cases/timing.hpp"
#include "command/commands.hpp"
#include "planning/tuning/tuning_table.hpp"
#include "support/describe.hpp"

namespace twinblast::command {
namespace {

using Json = nlohmann::ordered_json;

// A product's side doubles until a call takes this long, so a phone and a data centre's card both get a fair size.
constexpr double kLongSeconds = 0.02;
constexpr int kLeastSide = 256;
constexpr int kMostSide = 4096;

Json DeviceFacts(support::Device& device) {
  const DeviceInfo info = support::Describe(device);
  Json tiers;
  for (const Element element : kElements) tiers[NameOf(element)] = TierAndReason(device, info, element);
  return {{"name", info.name},
          {"driver", info.identity},
          {"is_cpu", info.is_cpu},
          {"has_double", info.has_double},
          {"compute_units", info.compute_units},
          {"max_group_size", info.max_group_size},
          {"local_bytes", info.local_bytes},
          {"memory_bytes", device.facts().memory_bytes},
          {"tiers", tiers}};
}

// Returns whether it ran, and was short.
bool AddTime(Json& times, support::Device& device, const std::string& text) {
  const benchmark::Case c = benchmark::ParseCase(text);
  if (IsDouble(c.type) && !device.facts().has_double) return false;
  try {
    benchmark::Operands operands(device);
    const std::function<void()> call = BindToHandle(operands.Prepare(c, ShapeOf(c)), device);
    benchmark::BurstSeconds(device, call, 1);
    const double seconds = benchmark::WarmSeconds(device, call, 3, 0.004);
    times.push_back({{"case", text}, {"microseconds", std::round(seconds * 1e7) / 10}});
    return seconds < kLongSeconds;
  } catch (const std::runtime_error& failure) {
    times.push_back({{"case", text}, {"status", StatusOf(failure)}});
    return false;
  }
}

Json Times(support::Device& device) {
  Json times;
  for (const char* text : {"saxpy 1024", "saxpy 2^24", "sdot 2^24", "sgemv N 4096", "sgemv T 4096",
                           "hgemm TN 4096x16x4096", "strsm 512"}) {
    AddTime(times, device, text);
  }
  for (const std::string product : {"sgemm NN ", "hgemm NN ", "dgemm NN "}) {
    for (int side = kLeastSide; side <= kMostSide && AddTime(times, device, product + std::to_string(side));) side *= 2;
  }
  return times;
}

}  // namespace

StatusCode StatusOf(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  return error != nullptr ? error->status() : StatusCode::kUnknownError;
}

std::string ReportOn(support::Device& device, const std::vector<Verdict>& verdicts) {
  Json families;
  for (const Verdict& verdict : verdicts) {
    Json faults = Json::array();
    for (const Fault& fault : verdict.faults) faults.push_back({{"case", fault.of_case}, {"status", fault.status}});
    families[verdict.family] = {{"is_right", faults.empty()}, {"faults", faults}};
  }
  const Json report = {{"twinblast", TWINBLAST_VERSION},
                       {"system", TWINBLAST_SYSTEM},
                       {"compiler", TWINBLAST_COMPILER},
                       {"device", DeviceFacts(device)},
                       {"is_tuned", !UsersTuningTable().empty()},
                       {"families", families},
                       {"times", Times(device)}};
  // A driver's strings need not be UTF-8.
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace twinblast::command
