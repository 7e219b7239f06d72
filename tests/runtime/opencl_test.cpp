// What OpenCL calls promise about queues and events.

#include "core/statistics.hpp"
#include "harness/gate.hpp"
#include "harness/gemm_trial.hpp"
#include "runtime/square.hpp"

#if TWINBLAST_HAS_OPENCL

namespace twinblast::test {
namespace {

using support::AsOpenCl;
using support::Owned;

cl_int StateOf(cl_event event) {
  cl_int state = 0;
  support::CheckOpenCl(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr),
                       "clGetEventInfo");
  return state;
}

OPENCL_TEST("Calls only enqueue and their event covers all their work on an out-of-order queue", "SH", kAllTiers) {
  using Batching = Shape::Batching;
  constexpr Transpose kNo = Transpose::kNo;
  for (Product product :
       {Product{72, 56, 88}, Product{71, 53, 85, kNo, kNo, Spacing::kOdd}, Product{24, 20, 20011, Transpose::kYes}}) {
    product.queueing = Queueing::kHeldOutOfOrder;
    for (const Batching batching : {Batching::kNone, Batching::kStride, Batching::kOffsets}) {
      product.batching = batching;
      product.batches = batching == Batching::kNone ? 1 : 2;
      GemmTrial(setting, product).Check();
    }
  }
}

OPENCL_TEST("A call with nothing to do returns an event in its place in the queue", "S", "default") {
  const Square square(setting.device, 8, 8);
  Gate gate(AsOpenCl(setting.device));
  cl_command_queue queue = gate.queue();
  cl_event event = nullptr;
  support::Check(clblast::Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 8, 8, 8, 0, square.a, 0, 8,
                                      square.b, 0, 8, 1, square.c, 0, 8, &queue, &event));
  const Owned<cl_event> owned(event);
  REQUIRE(event != nullptr);
  CHECK(StateOf(event) > CL_COMPLETE);
  CHECK(gate.Open());
  CHECK(clWaitForEvents(1, &event) == CL_SUCCESS);
  CHECK(square.WasAdded(0));
}

OPENCL_TEST("A queue pointer that points to no queue is refused", "S", "default") {
  const Square square(setting.device, 8, 8);
  cl_command_queue queue = nullptr;
  CHECK(square.Add(&queue) == StatusCode::kInvalidCommandQueue);
  CHECK(square.WasAdded(0));
}

OPENCL_TEST("Scratch does not grow with the calls in flight", "S", kPlainTiers) {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  for (const cl_command_queue_properties properties : {0U, unsigned{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}) {
    std::vector<Square> squares;
    for (int call = 1; call <= 40; ++call) squares.emplace_back(setting.device, 16, 20000, call);
    Gate gate(AsOpenCl(setting.device), properties);
    cl_command_queue queue = gate.queue();
    Index held_halfway = 0;
    for (const Square& square : squares) {
      support::Check(square.Add(&queue));
      if (&square == &squares[squares.size() / 2]) held_halfway = ScratchBytesHeld();
    }
    CHECK(ScratchBytesHeld() == held_halfway);
    CHECK(gate.Open());
    clFinish(queue);
    for (const Square& square : squares) CHECK(square.WasAdded(1));
  }
}

OPENCL_TEST("Calls on different queues share no scratch", "S", kPlainTiers) {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  constexpr size_t kCalls = 10;
  std::vector<Square> squares;
  std::deque<Gate> gates;
  for (int value = 1; value <= 4; ++value) {
    squares.emplace_back(setting.device, 16, 20000, value);
    gates.emplace_back(AsOpenCl(setting.device));
  }
  for (size_t call = 0; call < kCalls * gates.size(); ++call) {
    cl_command_queue queue = gates[call % gates.size()].queue();
    support::Check(squares[call % gates.size()].Add(&queue));
  }
  for (Gate& gate : gates) CHECK(gate.Open());
  for (const Gate& gate : gates) clFinish(gate.queue());
  for (const Square& square : squares) CHECK(square.WasAdded(kCalls));
}

OPENCL_TEST("A call does not depend on a queue that is held back", "S", kPlainTiers) {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  const Square held(setting.device, 16, 20000, 1);
  const Square running(setting.device, 16, 20000, 2);
  Gate gate(AsOpenCl(setting.device));
  cl_command_queue queue = gate.queue();
  support::Check(held.Add(&queue));
  running.AddOnOwnQueue();
  CHECK(running.WasAdded(1));
  CHECK(gate.Open());
  clFinish(queue);
  CHECK(held.WasAdded(1));
}

}  // namespace
}  // namespace twinblast::test

#endif
