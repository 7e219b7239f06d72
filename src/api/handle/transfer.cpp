// The handle's copies between the host and the device.
#include "api/handle/request.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// The host's side of a copy. `step` is its increment or leading dimension.
struct Host {
  bool receives;
  std::byte* first;
  Index step;
};

Host Sender(const void* host, Index step) { return {false, static_cast<std::byte*>(const_cast<void*>(host)), step}; }
Host Receiver(void* host, Index step) { return {true, static_cast<std::byte*>(host), step}; }

// Runs of `length` elements, one at each element of `starts`.
void CopyLines(Queue& queue, const Host& host, const Vector& starts, Index length) {
  const int size = SizeOf(starts.element);
  queue.Copy(starts.buffer, {host.receives, host.first, host.step * size, starts.offset * size, starts.step * size,
                             length * size, starts.size});
}

void CheckHost(const Host& host, Extent span, Element element) {
  if (host.first == nullptr) Fail(StatusCode::kInvalidValue, "host is null");
  CheckedBytes({"host", {}, {}, StatusCode::kInvalidValue}, 0, span, SizeOf(element));
}

void TransferMatrix(Queue& queue, Host host, const Matrix& a) {
  if (a.conjugate) Refuse(kA, "it is conjugated, which a copy to the host cannot be");
  if (a.buffer.IsNull()) return;
  const auto length = static_cast<size_t>(a.LineLength());
  const size_t ld = host.step == 0 ? length : host.step;
  if (ld < length) Fail(StatusCode::kInvalidValue, "host_ld is %zu; it must be at least %zu", ld, length);
  CheckHost(host, Extent(a.LineCount()) * ld, a.element);
  host.step = static_cast<Index>(ld);
  CopyLines(queue, host, {a.element, a.buffer, a.offset, a.LineCount(), a.ld}, a.LineLength());
}

void MoveBytes(Queue& queue, const Vector& from, const Vector& to) {
  const int size = SizeOf(from.element);
  const KernelSpec spec("kernels/rearrange/move_bytes.cl", "MoveBytes", Element::kFloat,
                        PlainGroupSize(queue.device()));
  queue.Launch(spec, CeilDiv(from.size, spec.group_size()),
               {from.buffer, from.offset * size, from.step * size, to.buffer, to.offset * size, to.step * size,
                from.size, size});
}

void TransferVector(Queue& queue, Host host, Vector x) {
  if (x.size == 0) return;
  if (host.step == 0) Fail(StatusCode::kInvalidValue, "host_increment is 0");
  CheckHost(host, Extent(x.size) * Magnitude(host.step), x.element);
  if (host.step < 0) {
    host.first += (x.size - 1) * host.step * SizeOf(x.element);
    host.step = -host.step;
    x.offset += (x.size - 1) * x.step;
    x.step = -x.step;
  }
  if (x.step > 0) return CopyLines(queue, host, x, 1);

  // The drivers copy only forwards.
  const Scratch memory = queue.Borrow(x.size * SizeOf(x.element));
  const Vector forwards = {x.element, memory.buffer(), 0, x.size};
  if (host.receives) MoveBytes(queue, x, forwards);
  CopyLines(queue, host, forwards, 1);
  if (!host.receives) MoveBytes(queue, forwards, x);
}

}  // namespace

StatusCode SetVector(OwnHandle& handle, const void* host, const CLBlastVector& x, std::ptrdiff_t host_increment) {
  return Serve(handle, kSetVector, x.type, [&](const Request& request) {
    TransferVector(request.queue(), Sender(host, host_increment), request.Output(x, kX));
  });
}

StatusCode GetVector(OwnHandle& handle, const CLBlastVector& x, void* host, std::ptrdiff_t host_increment) {
  return Serve(handle, kGetVector, x.type, [&](const Request& request) {
    TransferVector(request.queue(), Receiver(host, host_increment), request.Input(x, kX));
  });
}

StatusCode SetMatrix(OwnHandle& handle, const void* host, const CLBlastMatrix& a, size_t host_ld) {
  return Serve(handle, kSetMatrix, a.type, [&](const Request& request) {
    TransferMatrix(request.queue(), Sender(host, static_cast<Index>(host_ld)), request.Output(a, kA));
  });
}

StatusCode GetMatrix(OwnHandle& handle, const CLBlastMatrix& a, void* host, size_t host_ld) {
  return Serve(handle, kGetMatrix, a.type, [&](const Request& request) {
    TransferMatrix(request.queue(), Receiver(host, static_cast<Index>(host_ld)), request.Input(a, kA));
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
