// Which kernels to compile ahead of their first calls.
#pragma once

#include <array>
#include <vector>

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"

namespace twinblast {

enum class Family { kLevel1, kLevel2, kGemm, kLevel3, kRearrange };
inline constexpr std::array kFamilyNames = {"level1", "level2", "gemm", "level3", "rearrange"};

struct Selection {
  std::vector<Element> elements = {Element::kFloat, Element::kDouble, Element::kComplexFloat, Element::kComplexDouble,
                                   Element::kHalf,  Element::kBFloat, Element::kInt8};
  std::vector<Family> families = {Family::kLevel1, Family::kLevel2, Family::kGemm, Family::kLevel3, Family::kRearrange};
  // Products and solves of all sizes, and not only of a few.
  bool is_wide = false;
};

// Types that the device or a family lacks are left out.
namespace opencl_backend {
std::vector<KernelSpec> SelectedKernels(const DeviceInfo& device, const Selection& selection);
}
namespace cuda_backend {
std::vector<KernelSpec> SelectedKernels(const DeviceInfo& device, const Selection& selection);
}

}  // namespace twinblast
