// The handle's routines on vectors.
#include "api/handle/request.hpp"
#include "routines/map/map.hpp"
#include "routines/reduce/reduce.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// x at `position`, and y after it.
std::pair<Vector, Vector> Pair(const Request& request, size_t position) {
  const NamedOperand x = request.At(position, kX);
  const NamedOperand y = request.At(position + 1, kY);
  CheckSameShape(x, y);
  return {request.VectorOf(x), request.VectorOf(y)};
}

Destination DestinationAt(const Request& request, size_t position, const char* name) {
  const Vector result = request.ResultAt(position, name);
  return {result.buffer, result.offset};
}

Vector RotationAt(const Request& request, size_t position) {
  const Vector parameters = request.ResultAt(position, "parameters");
  if (parameters.size != 5 || parameters.step != 1)
    Fail(StatusCode::kInvalidDimension, "parameters must be five adjacent elements");
  return parameters;
}

void ServeAxpyBatched(const Request& request) {
  const NamedOperand xs = request.At(1, kX);
  const NamedOperand ys = request.At(2, kY);
  const Index count = CheckBatches({xs, ys}, {Batching::kHostOffsets});
  auto [x, y] = Pair(request, 1);
  if (x.size == 0) return;
  const auto* alphas = static_cast<const std::byte*>(request.operands[0]->host);
  CheckHostArray("alphas", alphas);
  std::vector<ListedAxpy> list(count);
  for (Index i = 0; i < count; ++i) {
    list[i] = {Decode(ValueElement(x.element), alphas + i * ValueSizeOf(x.element)), x.offset + ListedOffset(xs, i),
               y.offset + ListedOffset(ys, i)};
  }
  x.offset = y.offset = 0;
  AxpyListed(request.queue, x, y, list);
}

void ServeHad(const Request& request) {
  const auto [x, y] = Pair(request, 1);
  CheckSameShape(request.At(1, kX), request.At(4, kZ));
  const Vector z = request.VectorOf(request.At(4, kZ));
  Had(request.queue, request.FactorAt(0, "alpha", x.element), x, y, request.FactorAt(3, "beta", x.element), z);
}

// The routines whose first two operands are x and y.
void ServePair(const Request& request) {
  Queue& queue = request.queue;
  const auto [x, y] = Pair(request, 0);
  switch (request.operation) {
    case Operation::kSwap: return Swap(queue, x, y);
    case Operation::kCopy: return Copy(queue, x, y);
    case Operation::kRot:
      return Rot(queue, x, y, request.FactorAt(2, "cos", x.element), request.FactorAt(3, "sin", x.element));
    case Operation::kRotm: return Rotm(queue, x, y, RotationAt(request, 2));
    case Operation::kDot: return Dot(queue, x, y, DestinationAt(request, 2, "result"));
    default: return Dot(queue, Conjugated(x), y, DestinationAt(request, 2, "result"));
  }
}

void ServeReduction(const Request& request) {
  Queue& queue = request.queue;
  const Vector x = request.VectorOf(request.At(0, kX));
  const Destination result = DestinationAt(request, 1, request.operation < Operation::kAmax ? "result" : "index");
  const auto search = [&](Extreme extreme) { Search(queue, extreme, x, result, sizeof(std::int64_t)); };
  switch (request.operation) {
    case Operation::kNrm2: return Nrm2(queue, x, result);
    case Operation::kAsum: return Asum(queue, x, result);
    case Operation::kSum: return Sum(queue, x, result);
    case Operation::kAmax: return search(Extreme::kLargestSize);
    case Operation::kAmin: return search(Extreme::kSmallestSize);
    case Operation::kMax: return search(Extreme::kLargest);
    default: return search(Extreme::kSmallest);
  }
}

}  // namespace

void ServeLevel1(const Request& request) {
  Queue& queue = request.queue;
  const auto result = [&](size_t position, const char* name) { return request.ResultAt(position, name); };
  switch (request.operation) {
    case Operation::kScal: {
      const Vector x = request.VectorOf(request.At(1, kX));
      return Scal(queue, request.FactorAt(0, "alpha", x.element), x);
    }
    case Operation::kAxpy: {
      const auto [x, y] = Pair(request, 1);
      return Axpy(queue, request.FactorAt(0, "alpha", x.element), x, y);
    }
    case Operation::kDivide: {
      const Vector quotient = result(2, "quotient");
      return Divide(queue, request.FactorAt(0, "dividend", quotient.element),
                    request.FactorAt(1, "divisor", quotient.element), quotient);
    }
    case Operation::kDivideOrZero: {
      const Vector quotient = result(2, "quotient");
      return DivideOrZero(queue, request.FactorAt(0, "dividend", quotient.element),
                          request.FactorAt(1, "divisor", quotient.element), quotient,
                          request.FactorAt(3, "threshold", quotient.element));
    }
    case Operation::kAxpyBatched: return ServeAxpyBatched(request);
    case Operation::kHad: return ServeHad(request);
    case Operation::kRotg: return Rotg(queue, result(0, "a"), result(1, "b"), result(2, "cos"), result(3, "sin"));
    case Operation::kRotmg:
      CheckSameShape(request.At(2, ScalarRole("x1")), request.At(3, ScalarRole("y1")));
      return Rotmg(queue, result(0, "d1"), result(1, "d2"), result(2, "x1"), result(3, "y1"), RotationAt(request, 4));
    default: return request.operation < Operation::kNrm2 ? ServePair(request) : ServeReduction(request);
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
