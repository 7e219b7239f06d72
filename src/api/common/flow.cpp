// The functions of clblast_handle_c.h that take a flow.
#include "api/common/flow.hpp"

#include "api/common/handle.hpp"

using twinblast::Create;
using twinblast::Fail;
using twinblast::GuardedInC;
using twinblast::NotNull;
using twinblast::StatusCode;

namespace {

void CheckEdges(const CLBlastFlow_& flow) {
  if (flow.lacks_an_edge) Fail(StatusCode::kInvalidValue, "a task was joined to one of another flow");
}

}  // namespace

CLBlastStatusCode CLBlastCreateCudaFlow(CUctx_st* context, CLBlastFlow* flow) {
  return Create("Flow", true, flow, [&] { return TWINBLAST_ENTRY(true, NewFlow)(context); });
}

CLBlastStatusCode CLBlastCreateOpenCLFlow(_cl_context* context, CLBlastFlow* flow) {
  return Create("Flow", false, flow, [&] { return TWINBLAST_ENTRY(false, NewFlow)(context); });
}

void CLBlastDestroyFlow(CLBlastFlow flow) { delete flow; }

CLBlastStatusCode CLBlastAddTask(CLBlastFlow flow, const char* name, CLBlastWork work, void* user_data, size_t* task) {
  return GuardedInC("Flow::Add", [&] {
    NotNull("flow", flow)->steps.clear();
    flow->work.push_back({NotNull("work", work), user_data});
    const size_t number = flow->graph.Add(name != nullptr ? name : "");
    if (task != nullptr) *task = number;
  });
}

CLBlastStatusCode CLBlastPrecede(CLBlastFlow flow, size_t earlier, size_t later) {
  return GuardedInC("Flow::Precede", [&] {
    NotNull("flow", flow)->steps.clear();
    if (std::max(earlier, later) >= flow->work.size()) flow->lacks_an_edge = true;
    CheckEdges(*flow);
    flow->graph.Join(earlier, later);
  });
}

CLBlastStatusCode CLBlastRunFlow(CLBlastFlow flow, void* stream) {
  return GuardedInC("Flow::Run", [&] {
    CheckEdges(*NotNull("flow", flow));
    flow->Run(stream);
  });
}

CLBlastStatusCode CLBlastFlowGraphviz(CLBlastFlow flow, const char** text) {
  return GuardedInC("Flow::Graphviz", [&] {
    NotNull("flow", flow);
    flow->graphviz = flow->graph.Graphviz();
    *NotNull("text", text) = flow->graphviz.c_str();
  });
}
