// Sets of tuning parameters, through the public calls of either back end.
#pragma once

#include <string>

#include "harness/harness.hpp"
#include "planning/tuning/named_parameters.hpp"

namespace twinblast::test {

clblast::Precision PrecisionOf(const Setting& setting);

StatusCode Override(Setting& setting, const std::string& kernel, const Parameters& set);
StatusCode Override(Setting& setting, const std::string& kernel, const Parameters& set, clblast::Precision precision);

// The call must succeed.
Parameters Retrieve(Setting& setting, const std::string& kernel);
Parameters Retrieve(Setting& setting, const std::string& kernel, clblast::Precision precision);

// `set`, with these values in the place of its own.
Parameters Changed(const Parameters& set, Parameters changes);

// Overrides last as long as the process, so this puts the set back at the end of the scope.
class ScopedSet {
 public:
  ScopedSet(Setting& setting, std::string kernel, const Parameters& changes = {});
  ScopedSet(const ScopedSet&) = delete;
  ScopedSet& operator=(const ScopedSet&) = delete;
  ~ScopedSet() { Override(setting_, kernel_, before_); }

  const Parameters& before() const { return before_; }

 private:
  Setting& setting_;
  std::string kernel_;
  Parameters before_;
};

}  // namespace twinblast::test
