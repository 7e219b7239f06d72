#include "runners/serve.hpp"

#include <dlfcn.h>
#include <unistd.h>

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
    call_ = nullptr;
    arguments_.emplace(operands_.Prepare(c, shape));
    call_ = library_.Bind(*arguments_);
    call_();
    library_.device().Finish();
    return (shape.uses_gemm && std::min(c.m, c.n) > 1 ? library_.Tier() : "") + '\n' + SampleResult(*arguments_, shape);
  }

  std::string Time(int calls) {
    // Another process had the device last. A call that is long enough to be timed alone does not notice.
    if (calls > 1) {
      call_();
      library_.device().Finish();
    }
    std::ostringstream seconds;
    seconds << BurstSeconds(library_.device(), call_, calls, arguments_->times_host);
    library_.Rest();
    return seconds.str();
  }

  Library& library_;
  Operands operands_;
  std::optional<Arguments> arguments_;
  std::function<void()> call_;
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
