// Runs one test body as many test cases: one for each back end, tier and element type.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/device.hpp"
#include "support/element.hpp"
#include "support/random.hpp"

// DEVICE_TEST("Axpy adds", "SDCZH") { ... setting.type ... }
//
// The cases are named like "Axpy adds on cuda in S" and tagged like [cuda][S][default]. One whose device, precision or
// tier is missing is skipped. TIER_TEST also forces each of the tiers, where it serves the back end and the type.
#define DEVICE_TEST(name, types) TIER_TEST(name, types, "default")
#define TIER_TEST(name, types, tiers) TWINBLAST_TEST_AT(__LINE__, name, types, tiers, "opencl cuda")
#define OPENCL_TEST(name, types, tiers) TWINBLAST_TEST_AT(__LINE__, name, types, tiers, "opencl")
#define CUDA_TEST(name, types, tiers) TWINBLAST_TEST_AT(__LINE__, name, types, tiers, "cuda")

#define TWINBLAST_TEST_AT(line, ...) TWINBLAST_TEST_NUMBERED(line, __VA_ARGS__)
#define TWINBLAST_TEST_NUMBERED(line, name, types, tiers, backends)                                    \
  static void TestBody##line(::twinblast::test::Setting& setting);                                     \
  static const bool kRegistered##line =                                                                \
      ::twinblast::test::Register({name, types, tiers, backends, TestBody##line, __FILE__, __LINE__}); \
  static void TestBody##line([[maybe_unused]] ::twinblast::test::Setting& setting)

namespace twinblast::test {

// Sets of tiers for TIER_TEST. "default" forces none.
inline constexpr std::string_view kAllTiers = "portable cpu mma hopper";
inline constexpr std::string_view kPlainTiers = "portable cpu";

struct Setting {
  support::Device& device;
  support::Type type;
  std::string_view tier;
  // Seeded by the case's name and by TWINBLAST_TEST_SEED, so a failure repeats.
  support::Random random;
  // How many products of each tier have been checked or excused, or came before the case.
  std::vector<long> products_seen;

  // Fails unless there were products since the last check, on any thread, and all ran on the forced tier.
  void RequireForcedTierRan();
  // Lets the products since the last check have run on any tier.
  void ExcuseProducts();
  // Whether the forced tier lacks the types that otherwise come with half.
  bool HasOnlyHalf() const { return tier == "mma" && device.facts().nvidia_architecture == 75; }
};

// The tier of this thread's last product.
std::string LastTier();

// Whether TWINBLAST_TEST_LONG asks for the sizes that take minutes.
bool IsLongRun();

// Marks the running case as skipped. The case then returns: `if (...) return Skip("why");`.
void Skip(const std::string& reason);

// Sets an environment variable until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

struct TestTable {
  std::string_view name;
  std::string_view types;
  std::string_view tiers;
  std::string_view backends;
  void (*body)(Setting&);
  const char* file;
  size_t line;
};

bool Register(const TestTable& table);

// Why the case that has just ended was skipped, or empty.
std::string TakeSkipReason();

}  // namespace twinblast::test
