// What the tuner tries, and on which products.
#pragma once

#include "cases/case.hpp"
#include "planning/gemm/plan.hpp"

namespace twinblast::tuner {

// The tiles of `known` and then new ones, in the tiers that the device uses. On a CPU, blocks near `usual`'s.
GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmTiles& known, const GemmPlan& usual);

// Beside tensor cores, only the shallow ones of the portable tiles have a chance.
GemmTiles WithoutOutclassed(GemmTiles tiles, Tier best);

// Products of every kind, none of more than `most_terms` multiply-adds. The first is the largest square.
std::vector<benchmark::Case> Workload(const DeviceInfo& device, Element element, double most_terms);

}  // namespace twinblast::tuner
