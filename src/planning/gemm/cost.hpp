// The cost model that ranks GEMM's plans. docs/tuning.md explains it. Rates, bandwidth and cache are the
// device's own, and the fixed times an H100's.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

int LaunchCount(const GemmPlan& plan);

// The device's time for a plan.
double EstimateNanoseconds(const GemmProblem& given, const GemmPlan& plan, const DeviceInfo& device);

// The time from call to call of an estimated plan, for which the host must also enqueue each launch.
double CallNanoseconds(const GemmPlan& plan, const DeviceInfo& device);

// The terms from which the tiers make up their times. `misses` is the share of the operands that is not in the cache.

inline constexpr double kCachedBytesPerNanosecondAndUnit = 46;

double NanosecondsPerByte(double misses, const DeviceInfo& device);
// A launch with a group for each tile, from TierRules::GroupNanoseconds.
double WavesNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses);
// The main loop at the tile's rate.
double ArithmeticNanoseconds(const GemmPlan& plan);
// `loop`, with the loads of misaligned elements one by one.
double WithElementLoads(double loop, const GemmProblem& problem, const GemmPlan& plan, double together);
// What the main loop reads of narrow lines that start within a sector.
double StaggeredBytes(const GemmProblem& problem, const GemmPlan& plan);
// The elements of D in a tile.
double StoredElements(const GemmProblem& problem, const GemmTile& tile);

}  // namespace twinblast
