#include "core/compile/compile_ahead.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>
#include <utility>

#include "core/log.hpp"

namespace twinblast {
namespace {

template <typename Work>
void Attempt(const Work& work) {
  try {
    work();
  } catch (const std::exception& error) {
    Log("while compiling ahead: %s", error.what());
  }
}

}  // namespace

std::vector<KernelSpec> ForeseeKernels(const std::function<void()>& body, const Rehearsal*& stage) {
  std::set<KernelSpec> kernels;
  const Rehearsal listing = {{}, [&](const KernelSpec& spec) { kernels.insert(spec); }};
  const Rehearsal* const before = std::exchange(stage, &listing);
  Attempt(body);
  stage = before;
  return {kernels.begin(), kernels.end()};
}

void CompileTogether(const std::vector<KernelSpec>& kernels, const std::function<void(const KernelSpec&)>& compile) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < kernels.size(); i = next++) Attempt([&] { compile(kernels[i]); });
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(kernels.size(), std::thread::hardware_concurrency())) {
    // Where no thread can be had, this one does it all.
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
  }
  work();
}

}  // namespace twinblast
