// The adapter between CLBlast's kernel and parameter names and our overrides. An unknown kernel name is an error.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "planning/tuning/overrides.hpp"

namespace twinblast {

using Parameters = std::unordered_map<std::string, size_t>;

// The set that was adopted last, or else the defaults.
Parameters CurrentSet(const DeviceInfo& device, Element element, const std::string& kernel);

// Keeps the set and applies what can be honoured. Refuses an incomplete one, and then changes nothing.
void AdoptSet(const DeviceInfo& device, Element element, const std::string& kernel, const Parameters& given);

// The defaults, and then one set for each other configuration that is worth timing.
std::vector<Parameters> SetsToTry(const DeviceInfo& device, Element element, const std::string& kernel);

// The overrides under which a call of any size runs with this set.
Overrides OverridesToTime(const DeviceInfo& device, Element element, const std::string& kernel, const Parameters& set);

// The parameters that take effect, for logs.
std::string DescribeSet(const std::string& kernel, const Parameters& set);

}  // namespace twinblast
