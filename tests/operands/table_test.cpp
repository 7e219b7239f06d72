// Properties that every routine has.
#include "operands/table.hpp"

namespace twinblast::test {
namespace {

// Calls check(row, seed) for some seeds on each routine that exists for the type.
template <typename Check>
void ForEachCall(Setting& setting, int rounds, const Check& check) {
  for (const Row& row : kRows) {
    for (int round = 0; Exists(row, setting.type) && round < rounds; ++round) {
      const uint64_t seed = setting.random.Between(0, 1 << 30);
      INFO(row.name << " with the seed " << seed);
      check(row, seed);
    }
  }
}

void RequireAlike(Setting& setting, Staging staging, Staging reference) {
  ForEachCall(setting, RandomRounds() / 3, [&](const Row& row, uint64_t seed) {
    RequireClose(Play(setting.device, row, setting.type, staging, seed),
                 Play(setting.device, row, setting.type, reference, seed), row.tolerance);
  });
}

DEVICE_TEST("Every routine gives the same result with all its operands in one place", "SZH") {
  RequireAlike(setting, Staging::kTogether, Staging::kApart);
}

}  // namespace
}  // namespace twinblast::test
