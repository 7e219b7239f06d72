#include "harness/setting.hpp"

#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include "core/statistics.hpp"
#include "core/system/environment.hpp"
#include "harness/catch.hpp"
#include "harness/other_card.hpp"
#include "internal/real_devices.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast::test {
namespace {

using support::Backend;
using support::Type;

std::string skip_reason;

bool Contains(std::string_view text, std::string_view word) { return text.find(word) != std::string_view::npos; }

// Whether some device has this tier for the back end and the type.
bool Serves(std::string_view tier, Backend backend, Type type) {
  if (tier == "cpu") return backend == Backend::kOpenCl;
  return tier != "hopper" || type == Type::kH;
}

bool HasTier(const support::DeviceFacts& device, std::string_view tier, Type type) {
  const bool is_hopper = device.nvidia_architecture == 90;
  if (tier == "cpu") return device.is_cpu;
  const int first_with_mma = type == Type::kH ? 75 : 80;
  if (tier == "mma")
    return support::RealType(type) == Type::kS ? is_hopper : device.nvidia_architecture >= first_with_mma;
  return tier != "hopper" || is_hopper;
}

// The cases of a process share a context, and with it the compiled kernels. It outlives the drivers' exit handlers.
support::Device& SharedDevice(Backend backend) {
  static std::array<support::Device*, 2> devices{};
  support::Device*& device = devices.at(static_cast<size_t>(backend));
  if (device != nullptr) return *device;
  const char* card = std::getenv("TWINBLAST_TEST_CARD");
  device = (card != nullptr ? OpenAs(Named(card), backend) : support::OpenDevice(backend)).release();
  return *device;
}

uint64_t Seed(const std::string& name) {
  const char* chosen = std::getenv("TWINBLAST_TEST_SEED");
  return std::hash<std::string>()(name + (chosen != nullptr ? chosen : ""));
}

class DeviceCase final : public Catch::ITestInvoker {
 public:
  DeviceCase(std::string name, Backend backend, std::string_view tier, Type type, void (*body)(Setting&))
      : name_(std::move(name)), backend_(backend), tier_(tier), type_(type), body_(body) {}

  void invoke() const override {
    support::Device* device = nullptr;
    try {
      device = &SharedDevice(backend_);
    } catch (const support::NoDevice& missing) {
      // Without PoCL the OpenCL cases would all be skipped, and a broken set-up would look healthy.
      if (backend_ == Backend::kOpenCl && TWINBLAST_HAS_OPENCL != 0) throw;
      return Skip(missing.what());
    }
    if (support::IsDouble(type_) && !device->facts().has_double) return Skip("the device has no double precision");
    if (!HasTier(device->facts(), tier_, type_)) return Skip("the device lacks this tier");

    std::optional<ScopedVariable> forced;
    if (tier_ != "default") forced.emplace("CLBLAST_TIER", std::string(tier_));
    Setting setting{*device, type_, tier_, support::Random(Seed(name_)), {}};
    setting.ExcuseProducts();
    body_(setting);
  }

 private:
  std::string name_;
  Backend backend_;
  std::string_view tier_;
  Type type_;
  void (*body_)(Setting&);
};

void RegisterCase(const TestTable& table, Backend backend, std::string_view tier, Type type) {
  const std::string backend_name = support::BackendName(backend);
  const std::string tier_name(tier);
  const std::string name = std::string(table.name) + " on " + backend_name +
                           (tier == "default" ? "" : " " + tier_name) + " in " + support::Letter(type);
  const std::string tags = "[" + backend_name + "][" + support::Letter(type) + "][" + tier_name + "]";
#if CATCH_VERSION_MAJOR >= 3
  using Invoker = Catch::Detail::unique_ptr<Catch::ITestInvoker>;
#else
  using Invoker = Catch::ITestInvoker*;
#endif
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Catch2's registry owns it.
  const Catch::AutoReg registered(Invoker{new DeviceCase(name, backend, tier, type, table.body)},
                                  {table.file, table.line}, "", {name, tags});
}

}  // namespace

void Setting::RequireForcedTierRan() {
  if (tier == "default") return;
  for (const Tier other : kTiers) {
    const auto index = static_cast<size_t>(other);
    const Index products = gemms_on_tier.at(index) - products_seen.at(index);
    INFO(products << " products were planned on the tier " << TierName(other));
    REQUIRE((products > 0) == (TierName(other) == tier));
  }
  ExcuseProducts();
}

void Setting::ExcuseProducts() { products_seen.assign(gemms_on_tier.begin(), gemms_on_tier.end()); }

bool IsLongRun() { return std::getenv("TWINBLAST_TEST_LONG") != nullptr; }

std::string LastTier() { return std::string(TierName(LastGemmTier())); }

void Skip(const std::string& reason) { skip_reason = reason; }

std::string TakeSkipReason() { return std::exchange(skip_reason, ""); }

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  SetVariable(name, value);
}

ScopedVariable::~ScopedVariable() { SetVariable(name_, before_); }

bool Register(const TestTable& table) {
  for (const Backend backend : {Backend::kOpenCl, Backend::kCuda}) {
    if (!Contains(table.backends, support::BackendName(backend))) continue;
    for (const std::string_view tier : {"default", "portable", "cpu", "mma", "hopper"}) {
      if (!Contains(table.tiers, tier)) continue;
      for (const char letter : table.types) {
        const Type type = support::TypeOfLetter(letter);
        if (Serves(tier, backend, type)) RegisterCase(table, backend, tier, type);
      }
    }
  }
  return true;
}

}  // namespace twinblast::test
