// The handle's sums and searches.
#include "routines/reduce/reduce.hpp"

#include "api/handle/request.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

Destination DestinationOf(const Request& request, const CLBlastVector& result, const char* name) {
  const Vector place = request.Single(result, name);
  return {place.buffer, place.offset};
}

StatusCode ServeDot(OwnHandle& handle, const Routine& routine, bool conjugates, const CLBlastVector& x,
                    const CLBlastVector& y, const CLBlastVector& result) {
  return Serve(handle, routine, x.type, [&](const Request& request) {
    CheckSameShape({x, kX}, {y, kY});
    const Vector first = request.Input(x, kX);
    const Vector second = request.Input(y, kY);
    routines::Dot(request.queue(), conjugates ? Conjugated(first) : first, second,
                  DestinationOf(request, result, "result"));
  });
}

StatusCode ServeNorm(OwnHandle& handle, const Routine& routine, decltype(routines::Nrm2)& norm, const CLBlastVector& x,
                     const CLBlastVector& result) {
  return Serve(handle, routine, x.type, [&](const Request& request) {
    const Vector input = request.Input(x, kX);
    norm(request.queue(), input, DestinationOf(request.As(RealElement(TypeOf(x))), result, "result"));
  });
}

StatusCode ServeSearch(OwnHandle& handle, const Routine& routine, Extreme extreme, const CLBlastVector& x,
                       const CLBlastVector& index) {
  return Serve(handle, routine, x.type, [&](const Request& request) {
    const Vector input = request.Input(x, kX);
    Search(request.queue(), extreme, input, DestinationOf(request.As(Element::kInt64), index, "index"),
           sizeof(std::int64_t));
  });
}

}  // namespace

StatusCode Dot(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y, const CLBlastVector& result) {
  return ServeDot(handle, kDot, /*conjugates=*/false, x, y, result);
}

StatusCode Dotu(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y, const CLBlastVector& result) {
  return ServeDot(handle, kDotu, /*conjugates=*/false, x, y, result);
}

StatusCode Dotc(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y, const CLBlastVector& result) {
  return ServeDot(handle, kDotc, /*conjugates=*/true, x, y, result);
}

StatusCode Nrm2(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& result) {
  return ServeNorm(handle, kNrm2, routines::Nrm2, x, result);
}

StatusCode Asum(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& result) {
  return ServeNorm(handle, kAsum, routines::Asum, x, result);
}

StatusCode Sum(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& result) {
  return Serve(handle, kSum, x.type, [&](const Request& request) {
    const Vector input = request.Input(x, kX);
    routines::Sum(request.queue(), input, DestinationOf(request, result, "result"));
  });
}

StatusCode Amax(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& index) {
  return ServeSearch(handle, kAmax, Extreme::kLargestSize, x, index);
}

StatusCode Amin(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& index) {
  return ServeSearch(handle, kAmin, Extreme::kSmallestSize, x, index);
}

StatusCode Max(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& index) {
  return ServeSearch(handle, kMax, Extreme::kLargest, x, index);
}

StatusCode Min(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& index) {
  return ServeSearch(handle, kMin, Extreme::kSmallest, x, index);
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
