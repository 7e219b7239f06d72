#include <cstdio>

#include "cases/handle_calls.hpp"
#include "cases/timing.hpp"
#include "command/commands.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast::command {

void Bench(support::Device& device, const std::vector<std::string>& lines) {
  std::vector<benchmark::Case> cases;
  for (const std::string& line : lines) {
    for (const benchmark::Case& c : benchmark::ParseLine(line)) cases.push_back(c);
  }
  std::printf("%s, through %s\n", device.facts().name.c_str(), BackendName(device.backend()));
  benchmark::Operands operands(device);
  for (const benchmark::Case& c : cases) {
    const benchmark::Shape shape = ShapeOf(c);
    ForceTierOnThread(TierNamed(c.tier));
    const std::function<void()> call = BindToHandle(operands.Prepare(c, shape), device);
    const double first = benchmark::BurstSeconds(device, call, 1);
    const double warm = benchmark::WarmSeconds(device, call, 5, device.facts().is_cpu ? 0.05 : 0.004);
    std::printf("%s: %.1f us", c.text.c_str(), warm * 1e6);
    if (Flops(c) > 0) std::printf(", %.1f GFLOP/s", Flops(c) / warm / 1e9);
    // On a GPU the matvec family takes a product of one row or column.
    if (shape.uses_gemm && std::min(c.m, c.n) > 1) std::printf(", tier %s", TierName(LastGemmTier()));
    std::printf(", first call %.1f ms\n", first * 1e3);
    std::fflush(stdout);
  }
}

}  // namespace twinblast::command
