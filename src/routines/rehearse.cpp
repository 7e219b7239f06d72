#include "routines/rehearse.hpp"

#include <set>

#include "core/compile/selection.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

void Rehearse(Queue& queue, Family family, Element element, bool is_wide) {
  switch (family) {
    case Family::kLevel1: RehearseMap(queue, element); return RehearseReduce(queue, element);
    case Family::kLevel2: return RehearseLevel2(queue, element);
    case Family::kGemm:
      if (is_wide) RehearseGemmWidely(queue, element);
      return RehearseGemm(queue, element);
    case Family::kLevel3:
      if (is_wide) RehearseLevel3Widely(queue, element);
      return RehearseLevel3(queue, element);
    case Family::kRearrange: RehearseRearrange(queue, element); return RehearseConvert(queue, element);
  }
}

}  // namespace

std::vector<KernelSpec> SelectedKernels(const DeviceInfo& device, const Selection& selection) {
  std::set<KernelSpec> kernels;
  for (const Element element : selection.elements) {
    for (const Family family : selection.families) {
      if ((IsDouble(element) && !device.has_double) || (IsInteger(element) && family != Family::kGemm)) continue;
      Queue queue(device);
      Rehearse(queue, family, element, selection.is_wide);
      for (const KernelSpec& spec : queue.Kernels()) kernels.insert(spec);
    }
  }
  return {kernels.begin(), kernels.end()};
}

}  // namespace twinblast::TWINBLAST_BACKEND
