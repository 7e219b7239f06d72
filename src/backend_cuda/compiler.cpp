#include "backend_cuda/compiler.hpp"

#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>

#include "core/error.hpp"
#include "core/system/shared_library.hpp"

#define TWINBLAST_NVRTC_ENTRIES(X) \
  X(nvrtcCompileProgram)           \
  X(nvrtcCreateProgram)            \
  X(nvrtcDestroyProgram)           \
  X(nvrtcGetCUBIN)                 \
  X(nvrtcGetCUBINSize)             \
  X(nvrtcGetErrorString)           \
  X(nvrtcGetNumSupportedArchs)     \
  X(nvrtcGetPTX)                   \
  X(nvrtcGetPTXSize)               \
  X(nvrtcGetProgramLog)            \
  X(nvrtcGetProgramLogSize)        \
  X(nvrtcGetSupportedArchs)        \
  X(nvrtcVersion)

namespace twinblast::cuda_backend {

struct Nvrtc {
  void Check(nvrtcResult result) const {
    if (result == NVRTC_SUCCESS) return;
    Fail(StatusCode::kOpenCLBuildProgramFailure, "NVRTC failed with %s", nvrtcGetErrorString(result));
  }

  TWINBLAST_NVRTC_ENTRIES(TWINBLAST_DECLARE_ENTRY)
  int release = 0;
  std::vector<int> architectures;
};

namespace {

constexpr int kOldestMajor = 12;
// The first major version with no machine code for cards before sm_75.
constexpr int kTuringsMajor = 13;

int MajorOf(int release) { return release / 1000; }
std::string Dotted(int release) { return std::to_string(MajorOf(release)) + '.' + std::to_string(release % 1000 / 10); }

Nvrtc Open(const std::string& name) {
  const SharedLibrary library({{name}, ""}, SharedLibrary::Binding::kOwn);
  Nvrtc table;
  TWINBLAST_NVRTC_ENTRIES(TWINBLAST_BIND_ENTRY)
  int major = 0;
  int minor = 0;
  int count = 0;
  table.Check(table.nvrtcVersion(&major, &minor));
  table.Check(table.nvrtcGetNumSupportedArchs(&count));
  table.architectures.resize(count);
  table.Check(table.nvrtcGetSupportedArchs(table.architectures.data()));
  table.release = 1000 * major + 10 * minor;
  PrepareNvrtc(library.handle(), major, minor);
  return table;
}

// Null where it is not installed.
const Nvrtc* Installed(const std::string& name) {
  // Never destroyed, since a call may come during exit.
  static auto* const kOpened = new std::pair<std::mutex, std::map<std::string, Nvrtc>>;
  auto& [mutex, opened] = *kOpened;
  const std::lock_guard lock(mutex);
  try {
    return opened.count(name) != 0 ? &opened.at(name) : &opened.emplace(name, Open(name)).first->second;
  } catch (const Error&) {
    return nullptr;
  }
}

std::string Advice(int sm, int driver_release) {
  return "install NVRTC from CUDA " +
         (sm < 75 || MajorOf(driver_release) < kTuringsMajor ? "12" : "12 to " + Dotted(driver_release)) +
         (driver_release < 1000 * kTuringsMajor ? ", preferably " + Dotted(driver_release) : "") +
         ", and put its folder on the library path";
}

}  // namespace

std::optional<Target> TargetFor(int sm, int driver_release, int nvrtc_release, const std::vector<int>& architectures) {
  if (MajorOf(nvrtc_release) < kOldestMajor || MajorOf(nvrtc_release) > MajorOf(driver_release)) return std::nullopt;
  int nearest = 0;
  for (const int known : architectures) nearest = known <= sm ? std::max(nearest, known) : nearest;
  if (nearest == 0 || (nearest != sm && nvrtc_release > driver_release)) return std::nullopt;
  return Target{nearest, nearest != sm};
}

Compiler::Compiler(int sm, int driver_release) {
  // A later major version than the driver's is opened last, and only so that the error can name it.
  std::vector<std::string> names;
  for (int major = MajorOf(driver_release); major >= kOldestMajor; --major) {
    names.push_back(NvrtcName(major));
  }
  names.insert(names.end(), {NvrtcName(0), NvrtcName(MajorOf(driver_release) + 1)});

  const Nvrtc* unfit = nullptr;
  for (const std::string& name : names) {
    const Nvrtc* nvrtc = Installed(name);
    if (nvrtc == nullptr) continue;
    const std::optional<Target> target = TargetFor(sm, driver_release, nvrtc->release, nvrtc->architectures);
    if (!target) unfit = nvrtc;
    if (!target || (target->is_ptx && nvrtc_ != nullptr)) continue;
    nvrtc_ = nvrtc;
    target_ = *target;
    if (!target_.is_ptx) return;
  }
  if (nvrtc_ != nullptr) return;
  const std::string cause = unfit == nullptr
                                ? "cannot load " + names.front()
                                : "NVRTC " + Dotted(unfit->release) + " cannot compile for sm_" + std::to_string(sm) +
                                      " and a driver of CUDA " + Dotted(driver_release);
  Fail(StatusCode::kInvalidOperation, "%s: %s", cause.c_str(), Advice(sm, driver_release).c_str());
}

int Compiler::release() const { return nvrtc_->release; }

std::string Compiler::Name() const { return "NVRTC " + Dotted(release()); }

std::string Compiler::OptionFor(const KernelSpec& spec) const {
  return (target_.is_ptx ? "-arch=compute_" : "-arch=sm_") + std::to_string(target_.sm) + (spec.sm90a() ? "a" : "");
}

std::string Compiler::Compile(const KernelSpec& spec) const {
  const Nvrtc& nvrtc = *nvrtc_;
  nvrtcProgram program = nullptr;
  nvrtc.Check(
      nvrtc.nvrtcCreateProgram(&program, SourceFor(spec, target_.sm).c_str(), spec.entry(), 0, nullptr, nullptr));
  const auto destroy = [&](nvrtcProgram owned) { nvrtc.nvrtcDestroyProgram(&owned); };
  const std::unique_ptr<std::remove_pointer_t<nvrtcProgram>, decltype(destroy)> owner(program, destroy);
  const auto read = [&](auto get_size, auto get) {
    size_t size = 0;
    nvrtc.Check(get_size(program, &size));
    std::string text(size, '\0');
    nvrtc.Check(get(program, text.data()));
    return text;
  };

  const std::string target = OptionFor(spec);
  // By default it lifts the whole process's limit on the stack.
  const std::array options = {target.c_str(), "-w", "--modify-stack-limit=false"};
  if (const nvrtcResult result = nvrtc.nvrtcCompileProgram(program, options.size(), options.data());
      result != NVRTC_SUCCESS) {
    Fail(StatusCode::kOpenCLBuildProgramFailure, "cannot build %s (%s):\n%s", spec.Describe().c_str(),
         nvrtc.nvrtcGetErrorString(result), read(nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog).c_str());
  }
  return target_.is_ptx ? read(nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX)
                        : read(nvrtc.nvrtcGetCUBINSize, nvrtc.nvrtcGetCUBIN);
}

}  // namespace twinblast::cuda_backend
