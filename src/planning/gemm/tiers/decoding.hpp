// Products with an encoded factor. With few columns of the other, a main loop of the portable or cpu tier decodes it as
// it reads it. With many, it is unpacked a panel at a time, for any tier. See kernels/gemm/formats/.
#pragma once

#include <optional>

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Whether the factor that is read once, or in panels, is B. In a grouped product it never is.
bool WeightsAreB(const GemmProblem& problem);

// The plan is turned if they are.
std::optional<GemmPlan> PlanDecoding(Tier tier, const GemmProblem& problem, const DeviceInfo& device,
                                     Index scratch_limit);
KernelLaunch DecodingLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

// The macros of formats/blocks.cl and formats/lanes.cl.
KernelSpec& DefineFormat(KernelSpec& spec, const GemmProblem::Input& input, bool has_vectors);
// Cuts k into up to so many parts, where that is possible and they are long enough.
void SplitDecoding(const GemmProblem& problem, Index wanted, Index scratch_limit, GemmPlan& plan);

struct Unpacking {
  // What both factors then hold.
  Element element;
  // The rows of A that are unpacked at a time.
  Index panel_rows;
};

// For a problem whose weights are A, of which `copies` members differ. Nothing where decoding is faster.
std::optional<Unpacking> PlanUnpacking(const GemmProblem& problem, Index copies, const DeviceInfo& device,
                                       std::optional<Tier> forced);

// The least panel that is worth a product of its own.
inline constexpr Index kLeastPanelRows = 64;

// The distance between unpacked lines.
inline Index UnpackedLd(Index k) { return RoundUp(k, 64); }

// With `normalises`, each line gets a scale that keeps it within half's range.
KernelSpec UnpackSpec(const GemmProblem::Input& input, Element element, bool normalises, const DeviceInfo& device);

}  // namespace twinblast
