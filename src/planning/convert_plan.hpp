// The variant and the grid of the kernel that converts, fills, and copies triangles and bands.
#pragma once

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"
#include "core/index.hpp"

namespace twinblast {

#include "kernels/rearrange/convert_arguments.h"

struct ConvertPlan {
  KernelSpec kernel;
  Index groups;
};

// Sets the fields of `p` that cut the views into groups. The types differ only in a copy.
ConvertPlan PlanConvert(ConvertOperation operation, Element from, Element to, const DeviceInfo& device,
                        ConvertArguments& p);

// The kernel's ELEMENT, in whose Value numbers pass from one type to the other, and in which alpha is given.
Element ConvertingElement(ConvertOperation operation, Element from, Element to);

}  // namespace twinblast
