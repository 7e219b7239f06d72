#include "planning/convert_plan.hpp"

#include <algorithm>

#include "planning/stream_plan.hpp"

namespace twinblast {
namespace {

// Work-items that share a line's chunk: enough for whole cache lines.
constexpr Index kLeastItems = 32;
// Where the source's lines run across the target's, a group takes a short chunk of many lines, so that it uses all of
// each sector that it reads.
constexpr Index kTransposingItems = 16;
constexpr Index kCpuTransposingChunk = 64;
// The elements that outweigh the start of a CPU's group.
constexpr Index kCpuElements = 16384;

// The loads that a GPU's work-item has in flight. AMD's compiler spills a run of more than 64 bytes.
int GpuRun(Element to, const DeviceInfo& device) { return device.nvidia_sm != 0 ? 8 : std::min(8, 64 / SizeOf(to)); }

bool IsPlain(const ConvertView& view) { return view.step_curve == 0 && view.ld_curve == 0 && view.unit_diagonal == 0; }

}  // namespace

Element ConvertingElement(ConvertOperation operation, Element from, Element to) {
  // The Value of int8 is an int32.
  if (operation != kConvertCopy) return IsInteger(to) ? Element::kInt8 : to;
  if (IsDouble(from) || IsDouble(to)) return IsComplex(to) ? Element::kComplexDouble : Element::kDouble;
  return IsComplex(to) ? Element::kComplexFloat : Element::kFloat;
}

ConvertPlan PlanConvert(ConvertOperation operation, Element from, Element to, const DeviceInfo& device,
                        ConvertArguments& p) {
  const StreamTarget target(Tunable::kCopy, to, device);
  const Index width = std::min(p.length, p.to.below + p.to.above + 1);
  const bool transposes = p.lines > 1 && p.from.ld == 1 && p.from.step != 1;
  const int run = target.is_cpu ? 1 : GpuRun(to, device);
  if (target.is_cpu) {
    p.chunk = static_cast<int>(std::min(width, transposes ? kCpuTransposingChunk : kCpuElements));
    p.group_lines = static_cast<int>(kCpuElements / p.chunk);
  } else {
    const Index wanted = transposes ? kTransposingItems : std::max(kLeastItems, CeilDiv(width, run));
    while ((1 << p.items_log2) < std::min({wanted, width, Index{target.group_size}})) ++p.items_log2;
    p.chunk = run << p.items_log2;
    p.group_lines = target.group_size >> p.items_log2;
  }
  const Index chunks = CeilDiv(width, p.chunk);
  p.chunks = static_cast<int>(chunks);

  const bool has_all = p.from.below >= p.length - 1 && p.from.above >= p.lines - 1;
  KernelSpec kernel("kernels/rearrange/convert.cl", "Convert", ConvertingElement(operation, from, to),
                    target.group_size);
  kernel.Define("OPERATION", operation).Define("FROM", from).Define("TO", to);
  kernel.Define("RUN", run).Define("STRUCTURED", !has_all || !IsPlain(p.from) || !IsPlain(p.to));
  if (!target.is_cpu) kernel.StartsEarly();
  return {kernel, chunks * CeilDiv(p.lines, p.group_lines)};
}

}  // namespace twinblast
