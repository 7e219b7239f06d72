#include "cublas/route.hpp"

#include "core/error.hpp"
#include "cublas/settings.hpp"

namespace twinblast::cublas {
namespace {

thread_local bool is_visiting = false;

bool WouldRecur(StatusCode status) {
  return status == StatusCode::kInvalidOperation || status == StatusCode::kOpenCLCompilerNotAvailable ||
         status == StatusCode::kOpenCLBuildProgramFailure || status == StatusCode::kInvalidBinary;
}

}  // namespace

Route::Visit::Visit() : is_outermost_(!std::exchange(is_visiting, true)) {}

Route::Visit::~Visit() { is_visiting = !is_outermost_; }

bool Route::Offer(Release release, Handle handle, const std::function<void(Call&)>& routine) {
  Outcome outcome = Outcome::kFailed;
  if (TheSettings().share == Share::kNone) {
    outcome = Outcome::kTurnedOff;
  } else if (!is_closed_.load(std::memory_order_relaxed)) {
    Call call(release, handle, element_);
    StatusCode status = Guarded(original_.name(), [&] {
      if (call.Require(handle != nullptr)) routine(call);
      outcome = call.outcome();
    });
    if (status == StatusCode::kSuccess) status = static_cast<StatusCode>(call.status());
    if (WouldRecur(status)) is_closed_ = true;
  }
  Tally(original_.name(), outcome);
  return outcome == Outcome::kOurs;
}

}  // namespace twinblast::cublas
