// Those of cuBLAS's routines of level 1 in which we can be faster.
#include "cublas/policy.hpp"
#include "cublas/route.hpp"

namespace twinblast::cublas {
namespace {

void Axpy(Call& call, Index n, const void* alpha, const void* x, Index x_increment, void* y, Index y_increment) {
  const CLBlastVector input = call.Vector(x, n, x_increment);
  const CLBlastVector output = call.Vector(y, n, y_increment);
  if (!call.Takes(x_increment == 1 && y_increment == 1 && faster::Axpy(n))) return;
  call.Run(CLBlastAxpy, call.Scalar(alpha), input, output);
}

// A result on the host makes the call wait for the device, which takes longer than either library's kernels differ.
bool TakesReduction(Call& call, bool is_adjacent) {
  return call.Require(call.modes().scalars_on_device) && call.Takes(is_adjacent);
}

void Dot(Call& call, Index n, const void* x, Index x_increment, const void* y, Index y_increment, void* result) {
  const CLBlastVector left = call.Vector(x, n, x_increment);
  const CLBlastVector right = call.Vector(y, n, y_increment);
  const CLBlastVector output = call.Vector(result, 1, 1);
  if (TakesReduction(call, x_increment == 1 && y_increment == 1)) call.Run(CLBlastDot, left, right, output);
}

template <auto kRoutine>
void Norm(Call& call, Index n, const void* x, Index x_increment, void* result) {
  const CLBlastVector input = call.Vector(x, n, x_increment);
  const CLBlastVector output = call.Vector(result, 1, 1);
  if (TakesReduction(call, x_increment == 1)) call.Run(kRoutine, input, output);
}

constexpr auto kNrm2 = Norm<CLBlastNrm2>;
constexpr auto kAsum = Norm<CLBlastAsum>;

}  // namespace

ROUTE_SD(axpy_v2, Axpy, 6)
ROUTE_SD(dot_v2, Dot, 6)
ROUTE_SD(nrm2_v2, kNrm2, 4)
ROUTE_SD(asum_v2, kAsum, 4)

}  // namespace twinblast::cublas
