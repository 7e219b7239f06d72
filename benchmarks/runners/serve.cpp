#include "runners/serve.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "cases/timing.hpp"
#include "common/channel.hpp"

namespace twinblast::benchmark {
namespace {

class Session {
 public:
  explicit Session(Library& library) : library_(library), operands_(library.device()) {}

  Message Answer(const Message& request) {
    try {
      if (request.verb == Verb::kRun) return {Verb::kDone, Run(ParseCase(request.text))};
      return {Verb::kDone, Time(std::stoi(request.text))};
    } catch (const Lacking&) {
      return {Verb::kLacking};
    }
  }

 private:
  std::string Run(const Case& c) {
    const Shape shape = ShapeOf(c);
    replay_ = nullptr;
    call_ = nullptr;
    arguments_.emplace(operands_.Prepare(c, shape, IsCold(c) ? cold_bytes_ : 0));
    call_ = library_.Bind(*arguments_);
    next_copy_ = 0;
    CallNext();
    library_.device().Finish();
    return (shape.uses_gemm && std::min(c.m, c.n) > 1 ? library_.Tier() : "") + '\n' + SampleResult(*arguments_, shape);
  }

  bool IsCold(const Case& c) { return cold_bytes_ > 0 && !c.is_warm && !library_.device().facts().is_cpu; }

  void CallNext() { call_(arguments_->offset + next_copy_++ % arguments_->copies * arguments_->step); }

  double BurstOf(int calls) {
    support::Device& device = library_.device();
    const std::function<void()> call = [&] { CallNext(); };
    // A call that is long enough to be timed alone notices neither the host nor that another process had the device.
    if (calls == 1) return BurstSeconds(device, call, 1, arguments_->times_host);
    if (IsCold(*arguments_)) {
      const auto copies = static_cast<int>(arguments_->copies);
      calls = (calls + copies - 1) / copies * copies;
      if (!replay_ || calls != replayed_calls_) {
        replayed_calls_ = calls;
        replay_ = library_.Record([&] {
          for (int i = 0; i < calls; ++i) CallNext();
        });
        if (replay_) replay_();  // The first run uploads it.
      }
    }
    BurstSeconds(device, call, 1);
    return replay_ ? BurstSeconds(device, replay_, 1) / calls
                   : BurstSeconds(device, call, calls, arguments_->times_host);
  }

  std::string Time(int calls) {
    std::ostringstream seconds;
    seconds << BurstOf(calls);
    library_.Rest();
    return seconds.str();
  }

  Library& library_;
  // One type's arrays may take three times as much.
  const size_t cold_bytes_ =
      std::min(std::stoul(std::getenv(kColdVariable)) << 20, library_.device().facts().memory_bytes / 32);
  Operands operands_;
  std::optional<Arguments> arguments_;
  CallOnCopy call_;
  size_t next_copy_ = 0;
  std::function<void()> replay_;
  int replayed_calls_ = 0;
};

}  // namespace

int Serve(const std::function<std::unique_ptr<Library>()>& open) {
  try {
    const std::unique_ptr<Library> library = open();
    const support::DeviceFacts& facts = library->device().facts();
    Send(STDIN_FILENO, {Verb::kDone, (facts.is_cpu ? "cpu " : "gpu ") + facts.name + ", " + library->Origin()});
    Session session(*library);
    while (const std::optional<Message> request = Receive(STDIN_FILENO)) Send(STDIN_FILENO, session.Answer(*request));
    return 0;
  } catch (const std::exception& error) {
    Send(STDIN_FILENO, {Verb::kFailed, error.what()});
    return 1;
  }
}

std::string FileDefining(const char* symbol) {
  Dl_info info{};
  if (dladdr(dlsym(RTLD_DEFAULT, symbol), &info) == 0) throw std::runtime_error(std::string(symbol) + " is missing");
  return std::filesystem::canonical(info.dli_fname);
}

}  // namespace twinblast::benchmark
