#include "core/launch/task_graph.hpp"
#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

HANDLE_TEST("A flow keeps its order over many runs and streams") {
  const auto ones = f.Filled(200, 200, 1);
  const auto total = f.Filled(200, 200, 0);
  const auto start = f.Filled(200, 200, NAN);
  clblast::Flow<Backend> flow(f.context());
  // More branches than there are lanes, added before the task that they wait for.
  std::vector<typename clblast::Flow<Backend>::Task> branches;
  std::vector<clblast::MatrixView<Backend, float>> parts;
  for (int i = 0; i < 40; ++i) {
    const auto part = parts.emplace_back(f.Filled(200, 200, NAN));
    branches.push_back(flow.Add([=](auto& blas) { return blas.Symm(Side::kLeft, i, Lower(start), ones, 0, part); }));
  }
  const auto first = flow.Add([&](auto& blas) { return blas.Omatcopy(2, ones, start); });
  const auto last = flow.Add([&](auto& blas) {
    for (const auto& part : parts) support::Check(blas.Geam(1, part, 1, total, total));
    support::Check(blas.Omatcopy(NAN, ones, start));
  });
  for (const auto& branch : branches) branch.Succeed(first).Precede(last);

  const auto other = f.NewStream();
  for (int run = 0; run < 4; ++run) REQUIRE_OK(flow.Run(run % 2 == 0 ? other : f.blas.stream()));
  CHECK(f.IsAll(total, 4 * 780 * 400));

  last.Precede(flow.Add([&](auto& blas) { return blas.Omatcopy(-1, ones, total); }));
  REQUIRE_OK(flow.Run(f.blas.stream()));
  CHECK(f.IsAll(total, -1));
}

HANDLE_TEST("A task may enqueue the caller's own work") {
  const support::DeviceArray memory(f.device, Floats(4));
  const clblast::VectorView<Backend, float> x(At<Backend, float>(memory), 4);
  clblast::Flow<Backend> flow(f.context());
  const auto fill = flow.Add([&](auto& blas) {
    static constexpr float kTwo = 2;
#if TWINBLAST_HAS_CUDA
    if constexpr (Fixture<Backend>::kIsCuda)
      TWINBLAST_CUDA(cuMemsetD32Async, memory, 0x20000000 * static_cast<unsigned>(kTwo), 4, blas.stream());
#endif
#if TWINBLAST_HAS_OPENCL
    if constexpr (!Fixture<Backend>::kIsCuda)
      clEnqueueFillBuffer(blas.stream(), memory, &kTwo, sizeof kTwo, 0, memory.bytes(), 0, nullptr, nullptr);
#endif
  });
  fill.Precede(flow.Add([&](auto& blas) { return blas.Scal(3, x); }));
  REQUIRE_OK(flow.Run(f.blas.stream()));
  CHECK(f.Get(x) == Floats(4, 6));
}

HANDLE_TEST("A cycle or a foreign task and a failing task are errors") {
  const auto x = f.Vector({1, 2});
  const auto double_x = [&](auto& blas) { return blas.Scal(2, x); };
  clblast::Flow<Backend> flow(f.context());
  REQUIRE_OK(flow.Run(f.blas.stream()));
  const auto after = flow.Add("after", double_x);
  const auto loop = flow.Add("100%s", double_x);
  loop.Precede(loop, after);
  CHECK(Complaint(flow.Run(f.blas.stream())) == "-30 Flow::Run: the tasks form a cycle through \"100%s\"");

  clblast::Flow<Backend> second(f.context());
  second.Add(double_x).Precede(after);
  CHECK(Complaint(second.Run(f.blas.stream())) == "-30 Flow::Run: a task was joined to one of another flow");

  clblast::Flow<Backend> failing(f.context());
  failing.Add("copy", [&](auto& blas) { return blas.Copy(x, x[0]); }).Precede(failing.Add(double_x));
  CHECK(Complaint(failing.Run(f.blas.stream())) ==
        "-1017 Flow::Run: \"copy\" failed: Copy: the shapes do not agree: x has 2 elements and y has 1 elements");
  CHECK(clblast::Flow<Backend>(nullptr).Run(f.blas.stream()) == StatusCode::kInvalidCommandQueue);
  CHECK(f.Get(x) == Floats{1, 2});
}

TEST_CASE("Independent tasks get lanes of their own and a chain keeps one") {
  TaskGraph graph;
  for (int i = 0; i < 5; ++i) graph.Add("");
  for (const auto& [earlier, later] : {std::pair(0, 1), {0, 2}, {2, 3}, {1, 4}, {3, 4}}) graph.Join(earlier, later);
  std::vector<size_t> lanes;
  for (const TaskGraph::Step step : graph.Schedule(8)) lanes.push_back(step.lane);
  CHECK(lanes == std::vector<size_t>{0, 0, 1, 1, 0});
}

HANDLE_TEST("Graphviz shows any name as text") {
  clblast::Flow<Backend> flow(f.context());
  const auto nothing = [](auto& /*blas*/) {};
  const auto first = flow.Add("\"]; \\N &lt;\n\ré", nothing);
  first.Precede(flow.Add(nothing));
  CHECK(flow.Graphviz() ==
        "digraph Flow {\n  0 [label=\"\\\"]; \\\\N &amp;lt;\\n é\"];\n  1 [label=\"task 1\"];\n  0 -> 1;\n}\n");
}

}  // namespace
}  // namespace twinblast::test
