#include "api/opencl/search.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <deque>
#include <random>
#include <vector>

#include "core/log.hpp"

namespace twinblast::opencl_backend {
namespace {

// Small values, so that repeated calls in place stay finite.
std::vector<std::byte> SmallNumbers(Element element, size_t count) {
  std::vector<std::byte> bytes(count * SizeOf(element));
  std::minstd_rand random;
  std::uniform_real_distribution<double> small(-1.0 / 256, 1.0 / 256);
  for (size_t i = 0; i < count; ++i) Encode(element, {small(random), small(random)}, &bytes[i * SizeOf(element)]);
  return bytes;
}

// The workload's buffers, and an in-order queue beside the caller's, which may be out of order or held up.
class Stopwatch {
 public:
  Stopwatch(cl_command_queue beside, const DeviceInfo& device, Element element, const Workload& workload)
      : workload_(workload) {
    cl_context context = nullptr;
    cl_device_id id = nullptr;
    ReadInfo(Driver().clGetCommandQueueInfo, beside, CL_QUEUE_CONTEXT, context);
    ReadInfo(Driver().clGetCommandQueueInfo, beside, CL_QUEUE_DEVICE, id);
    cl_int status = CL_SUCCESS;
    queue_.reset(Driver().clCreateCommandQueue(context, id, 0, &status));
    Check(status, "creating a queue");
    for (const Extent elements : workload.elements) {
      if ((elements * SizeOf(element)).count() > static_cast<size_t>(device.max_allocation_bytes)) {
        Fail(StatusCode::kTempBufferAllocFailure,
             "an operand of these sizes is larger than the %jd bytes that %s can allocate", device.max_allocation_bytes,
             device.name.c_str());
      }
    }
    for (const Extent elements : workload.elements) {
      const std::vector<std::byte> bytes = SmallNumbers(element, elements.count());
      blocks_.emplace_back(context, static_cast<Index>(bytes.size()), bytes.data(), nullptr);
    }
  }

  // The least time of a warm call. Short calls run in a row, so that the wait does not drown their differences.
  double Seconds() const {
    constexpr int kRounds = 5;
    constexpr double kRoundSeconds = 2e-3;
    constexpr double kMostCalls = 64;
    SecondsEach(1);
    double least = SecondsEach(1);
    const int calls = static_cast<int>(std::clamp(kRoundSeconds / least, 1.0, kMostCalls));
    for (int round = 0; round < kRounds; ++round) least = std::min(least, SecondsEach(calls));
    return least;
  }

 private:
  double SecondsEach(int calls) const {
    cl_command_queue queue = queue_.get();
    const auto buffer = [&](size_t i) { return blocks_[i].buffer().handle(); };
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) {
      const StatusCode status = workload_.call(buffer(0), buffer(1), buffer(2), &queue);
      if (status != StatusCode::kSuccess) throw Error(status, LastErrorMessage());
    }
    char byte = 0;
    Check(Driver().clEnqueueReadBuffer(queue, buffer(2), CL_TRUE, 0, 1, &byte, 0, nullptr, nullptr),
          "waiting for the device");
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
  }

  const Workload& workload_;
  Owned<cl_command_queue> queue_;
  std::deque<Block> blocks_;
};

// The defaults, and then an even sample of the others.
std::vector<Parameters> Sample(std::vector<Parameters> sets, double fraction) {
  std::shuffle(sets.begin() + 1, sets.end(), std::minstd_rand());
  const auto wanted = static_cast<size_t>(std::ceil(fraction * static_cast<double>(sets.size())));
  sets.resize(std::min(sets.size(), std::max<size_t>(wanted, 2)));
  return sets;
}

}  // namespace

StatusCode Search(const char* routine, Element element, cl_command_queue* queue, std::initializer_list<NamedSize> sizes,
                  double fraction, const Workload& workload, Parameters& parameters) {
  return Guarded(routine, [&] {
    const std::string kernel = routine + std::strlen("Tune");
    const DeviceInfo device = Queue(queue, nullptr).device();
    CheckPrecision(device, element);
    CheckSizes(sizes);
    if (!(fraction >= 0 && fraction <= 1))
      Fail(StatusCode::kInvalidValue, "fraction is %g; it must be from 0 to 1", fraction);

    const Stopwatch stopwatch(*queue, device, element, workload);
    const std::vector<Parameters> sets = Sample(SetsToTry(device, element, kernel), fraction);
    std::vector<double> scores;
    for (const Parameters& set : sets) {
      const OverridesOnTrial trial(OverridesToTime(device, element, kernel, set));
      const double seconds = stopwatch.Seconds();
      Log("%s: %.2f us with %s", routine, seconds * 1e6, DescribeSet(kernel, set).c_str());
      // The defaults suit other sizes too, so another set must beat them by more than noise.
      constexpr double kHandicap = 1.02;
      scores.push_back(scores.empty() ? seconds : seconds * kHandicap);
    }
    const auto best = std::min_element(scores.begin(), scores.end()) - scores.begin();
    for (const auto& [name, value] : sets[best]) parameters[name] = value;
  });
}

}  // namespace twinblast::opencl_backend
