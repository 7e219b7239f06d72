// The functions of clblast/parameters.h.
#include "api/call.hpp"
#include "planning/tuning/named_parameters.hpp"

namespace clblast {
namespace {

// kAny is all of them, float first.
std::vector<Element> ElementsOf(Precision precision) {
  if (precision == Precision::kAny) return {kElements.begin(), kElements.end()};
  for (const Element element : kElements) {
    if (static_cast<int>(element) == static_cast<int>(precision)) return {element};
  }
  Fail(StatusCode::kInvalidValue, "precision is %d; it must be 16, 32, 64, 3232, 6464 or -1",
       static_cast<int>(precision));
}

}  // namespace

StatusCode RetrieveParameters(DeviceId device, const std::string& kernel_name, Precision precision,
                              Parameters& parameters) {
  return Guarded("RetrieveParameters", [&] {
    const DeviceInfo info = DescribeDevice(device);
    for (const auto& [name, value] : CurrentSet(info, ElementsOf(precision).front(), kernel_name))
      parameters[name] = value;
  });
}

StatusCode OverrideParameters(DeviceId device, const std::string& kernel_name, Precision precision,
                              const Parameters& parameters) {
  return Guarded("OverrideParameters", [&] {
    const DeviceInfo info = DescribeDevice(device);
    for (const Element element : ElementsOf(precision)) AdoptSet(info, element, kernel_name, parameters);
  });
}

}  // namespace clblast
