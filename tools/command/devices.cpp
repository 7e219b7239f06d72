#include <algorithm>
#include <iostream>

#include "cases/handle_calls.hpp"
#include "command/commands.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "support/describe.hpp"

namespace twinblast::command {
namespace {

using support::AllDevices;
using support::Device;
using support::Opener;

// Whether the tier runs a modest product when it is asked to.
bool Works(Device& device, char letter, Tier tier) {
#if TWINBLAST_HAS_CUDA
  std::optional<support::CurrentContext> current;
  if (device.backend() == support::Backend::kCuda) current.emplace(AsCuda(device).context());
#endif
  const benchmark::Case product = benchmark::ParseCase(letter + std::string("gemm 384"));
  benchmark::Operands operands(device);
  ForceTierOnThread(tier);
  BindToHandle(operands.Prepare(product, ShapeOf(product)), device)();
  ForceTierOnThread(std::nullopt);
  device.Finish();
  return LastGemmTier() == tier;
}

}  // namespace

std::string TierAndReason(Device& device, const DeviceInfo& info, Element element) {
  if (IsDouble(element) && !info.has_double) return "none: the device has no double precision";
  GemmLimits limits = {ForcedTier()};
  GemmTiles tiles = *GemmTilesFor(info, element);
  std::string failures;
  while (true) {
    const Tier tier = PlanGemm(PlainProblem(element, 4096, 4096, 4096), info, tiles, limits).tile.tier;
    const TierRules::Facts& facts = FactsOf(tier);
    if (!facts.uses_tensor_cores || Works(device, LetterOf(element), tier)) {
      return facts.name + std::string(": ") + (limits.forced == tier ? "CLBLAST_TIER asks for it" : facts.reason) +
             failures;
    }
    limits.cuts_pieces = false;
    tiles.erase(std::remove_if(tiles.begin(), tiles.end(), [&](const GemmTile& tile) { return tile.tier == tier; }),
                tiles.end());
    failures += std::string("; ") + facts.name + " failed its self-check, and CLBLAST_LOG=1 says why";
  }
}

std::unique_ptr<Device> OpenNumbered(std::optional<size_t> number) {
  std::string reasons;
  const std::vector<Opener> openers = AllDevices([&](const std::string& reason) { reasons += "\n" + reason; });
  if (openers.empty()) throw std::runtime_error("there is no device" + reasons);
  if (number >= openers.size()) {
    throw std::runtime_error("there is no device " + std::to_string(*number) + "; `clblast devices` lists them");
  }
  if (number) return openers[*number]();
  std::unique_ptr<Device> last = openers.back()();
  return last->backend() == support::Backend::kCuda ? support::OpenDevice(support::Backend::kCuda)
                                                    : support::OpenDevice(support::Backend::kOpenCl);
}

std::vector<std::unique_ptr<Device>> OpenGpus() {
  std::vector<std::unique_ptr<Device>> gpus;
  for (const Opener& open : AllDevices([](const std::string&) {})) {
    if (std::unique_ptr<Device> device = open(); !device->facts().is_cpu) gpus.push_back(std::move(device));
  }
  std::reverse(gpus.begin(), gpus.end());  // CUDA's come first.
  return gpus;
}

void PrintDevice(Device& device) {
  const DeviceInfo info = support::Describe(device);
  std::cout << info.name << "\n   " << info.identity << "\n   " << info.compute_units << " compute units, groups of "
            << info.max_group_size << ", " << info.local_bytes / 1024 << " KB of local memory\n";
  for (const Element element : kElements) {
    std::cout << "   " << LetterOf(element) << "  " << TierAndReason(device, info, element) << std::endl;
  }
}

void ListDevices() {
  std::string reasons;
  size_t number = 0;
  for (const Opener& open : AllDevices([&](const std::string& reason) { reasons += reason + '\n'; })) {
    std::cout << number++ << ": ";
    try {
      PrintDevice(*open());
    } catch (const std::runtime_error& error) {
      std::cout << "it cannot be used: " << error.what() << '\n';
    }
  }
  std::cout << reasons;
}

}  // namespace twinblast::command
