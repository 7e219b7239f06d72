// Order, events and workspace.

#include "core/statistics.hpp"
#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

#if TWINBLAST_HAS_OPENCL
void Release(cl_event event) { clReleaseEvent(event); }
#endif
#if TWINBLAST_HAS_CUDA
void Release(CUevent event) { TWINBLAST_CUDA(cuEventDestroy, event); }
#endif

HANDLE_TEST("A handle gives back its stream also after a move") {
  const auto stream = f.NewStream();
  clblast::Handle<Backend> first(stream);
  clblast::Handle<Backend> second = std::move(first);
  CHECK(second.stream() == stream);
  const auto x = f.Vector({1});
  REQUIRE_OK(second.Scal(2, x));
  REQUIRE_OK(second.Finish());
  CHECK(f.Get(x) == Floats{2});
}

HANDLE_TEST("An event orders the calls of two handles") {
  const auto ones = f.Filled(512, 512, 1);
  const auto c = f.Filled(512, 512, 0);
  REQUIRE_OK(f.blas.Scal(1, c.Row(0)));
  REQUIRE_OK(f.blas.Finish());
  clblast::Handle<Backend> other(f.NewStream());
  for (int i = 0; i < 20; ++i) REQUIRE_OK(other.Gemm(1, ones, ones, 1, c));
  typename Backend::Event done = nullptr;
  REQUIRE_OK(other.Record(&done));
  REQUIRE_OK(f.blas.WaitFor({done}));
  Release(done);
  CHECK(f.IsAll(c, 20 * 512));
  CHECK(f.blas.WaitFor({nullptr}) == StatusCode::kInvalidEventWaitList);
  CHECK(f.blas.Record(nullptr) == StatusCode::kInvalidEvent);
}

HANDLE_TEST("Handles on two streams share no scratch") {
  const auto a = f.Filled(256, 256, 1);
  std::deque<clblast::Handle<Backend>> handles;
  std::vector<clblast::MatrixView<Backend, float>> inputs;
  std::vector<clblast::MatrixView<Backend, float>> outputs;
  for (const float value : {1.0F, 2.0F}) {
    handles.emplace_back(f.NewStream());
    inputs.push_back(f.Filled(256, 256, value));
    outputs.push_back(f.Filled(256, 256, 0));
  }
  const Index before = ScratchBytesHeld();
  for (int i = 0; i < 200; ++i)
    REQUIRE_OK(handles[i % 2].Symm(Side::kLeft, 1, Lower(inputs[i % 2]), a, 1, outputs[i % 2]));
  for (size_t i = 0; i < 2; ++i) {
    REQUIRE_OK(handles[i].Finish());
    CHECK(f.IsAll(outputs[i], 25600 * (i + 1)));
  }
  // Each holds one expanded triangle, and perhaps partial sums.
  CHECK(ScratchBytesHeld() - before >= 2 * 256 * 256 * 4);
  CHECK(ScratchBytesHeld() - before <= 8 * 256 * 256 * 4);
  handles.clear();
  CHECK(ScratchBytesHeld() == before);
}

HANDLE_TEST("The caller's workspace is the only scratch and is checked before any work") {
  const auto t = f.Filled(300, 300, 1);
  const auto b = f.Filled(300, 40, 1);
  const auto c = f.Filled(300, 40, 7);
  const auto multiply = [&](auto& blas) { return blas.Trmm(Side::kLeft, 1, Lower(t), b, c); };
  size_t bytes = 0;
  REQUIRE_OK(f.blas.WorkspaceSize(multiply, bytes));
  CHECK(bytes >= 300 * 40 * sizeof(float));
  const auto workspace = f.Room(bytes);
  CHECK(f.blas.SetWorkspace(workspace, bytes + 1) == StatusCode::kInsufficientMemoryTemp);
  CHECK(f.blas.SetWorkspace(nullptr, 1) == StatusCode::kInvalidMemObject);
  REQUIRE_OK(f.blas.SetWorkspace(workspace, 100));
  CHECK(multiply(f.blas) == StatusCode::kInsufficientMemoryTemp);
  CHECK(f.IsAll(c, 7));

  const Index before = ScratchBytesHeld();
  REQUIRE_OK(f.blas.SetWorkspace(workspace, bytes));
  REQUIRE_OK(multiply(f.blas));
  CHECK(f.IsAll(c.Block(299, 0, 1, 40), 300));
  CHECK(ScratchBytesHeld() == before);
  f.blas.ResetWorkspace();
  REQUIRE_OK(multiply(f.blas));
  CHECK(ScratchBytesHeld() > before);
  REQUIRE_OK(f.blas.Finish());
}

HANDLE_TEST("A product that would split k runs with no workspace") {
  const auto a = f.Filled(16, 60000, 1);
  const auto c = f.Filled(16, 16, NAN);
  REQUIRE_OK(f.blas.SetWorkspace(nullptr, 0));
  REQUIRE_OK(f.blas.Gemm(1, a, Transposed(a), 0, c));
  CHECK(f.IsAll(c, 60000));
}

#if TWINBLAST_HAS_OPENCL
OPENCL_TEST("A handle's calls run in order on an out-of-order queue and wait for a user's event", "S", "default") {
  Fixture<clblast::OpenCL> f(setting.device);
  const auto x = f.Vector(Floats(100000, 0));
  const auto ones = f.Vector(Floats(100000, 1));
  const auto queue = support::AsOpenCl(setting.device).NewQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  clblast::OpenCLHandle blas(queue.get());
  const support::Owned<cl_event> start(clCreateUserEvent(f.context(), nullptr));
  REQUIRE_OK(blas.WaitFor({start.get()}));
  for (int i = 0; i < 10; ++i) {
    REQUIRE_OK(blas.Scal(2, x));
    REQUIRE_OK(blas.Axpy(1, ones, x));
  }
  cl_event done = nullptr;
  REQUIRE_OK(blas.Record(&done));
  const support::Owned<cl_event> owned(done);
  cl_int state = CL_COMPLETE;
  clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  CHECK(state > CL_COMPLETE);
  clSetUserEventStatus(start.get(), CL_COMPLETE);
  REQUIRE(clWaitForEvents(1, &done) == CL_SUCCESS);
  CHECK(f.Get(x) == Floats(100000, 1023));
}

OPENCL_TEST("A handle without a queue says so at each call", "S", "default") {
  clblast::OpenCLHandle blas(nullptr);
  CHECK(Complaint(blas.Scal(2, clblast::OpenCLVector<float>(nullptr, 0))) ==
        "-36 Handle: queue is null; it must be a command queue");
  CHECK(blas.Finish() == StatusCode::kInvalidCommandQueue);
}
#endif

}  // namespace
}  // namespace twinblast::test
