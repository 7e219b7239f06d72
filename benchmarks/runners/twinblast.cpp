// Our runner. Its argument names the back end. CUDA goes through a handle, and OpenCL through CLBlast's calls where
// they can express the case. It holds the library's own objects, so that it can ask for the tier.

#include <cstdlib>
#include <string_view>

#include "cases/handle_calls.hpp"
#include "planning/gemm/tier.hpp"
#include "runners/api_library.hpp"
#include "support/call.hpp"
#if TWINBLAST_HAS_CUDA
#include "runners/graphs.hpp"
#endif

namespace twinblast::benchmark {
namespace {

class Twinblast final : public ApiLibrary {
 public:
  explicit Twinblast(support::Backend backend) : ApiLibrary(backend) {
    if (const char* tier = std::getenv("CLBLAST_TIER")) users_tier_ = tier;
#if TWINBLAST_HAS_CUDA
    if (backend == support::Backend::kCuda) stream_.emplace(AsCuda(device()));
#endif
  }

  std::string Origin() override { return "Twinblast, built in"; }
  std::string Tier() override { return TierName(LastGemmTier()); }

  CallOnCopy Bind(const Arguments& arguments) override {
    setenv("CLBLAST_TIER", (arguments.tier.empty() ? users_tier_ : arguments.tier).c_str(), 1);
#if TWINBLAST_HAS_CUDA
    if (stream_) return BindCopiesToHandle(arguments, device(), stream_->get());
#endif
    return NeedsHandle(arguments) ? BindCopiesToHandle(arguments, device(), nullptr) : ApiLibrary::Bind(arguments);
  }

#if TWINBLAST_HAS_CUDA
  std::function<void()> Record(const std::function<void()>& calls) override {
    return stream_ ? stream_->Record(calls) : nullptr;
  }
#endif

 private:
  std::string Reason() override { return clblast::LastError(); }

  std::string users_tier_;
#if TWINBLAST_HAS_CUDA
  std::optional<RecordingStream> stream_;
#endif
};

}  // namespace
}  // namespace twinblast::benchmark

int main(int argc, char** argv) {
  using twinblast::support::Backend;
  const Backend backend = argc > 1 && std::string_view(argv[1]) == "cuda" ? Backend::kCuda : Backend::kOpenCl;
  return twinblast::benchmark::Serve([&] { return std::make_unique<twinblast::benchmark::Twinblast>(backend); });
}
