// The kernel variants that a context cannot use. Planners steer around them.
#pragma once

#include <exception>
#include <vector>

#include "core/compile/kernel_spec.hpp"
#include "core/index.hpp"

namespace twinblast {

struct Refusal {
  enum class Cause {
    kBuild,
    kSize,  // The driver says that it is too large. That is only advice, for as long as a smaller one may exist.
    kLaunch,
    kWrongResult,
  };

  KernelSpec spec;
  Cause cause;
  std::exception_ptr error;
};

class Refusals {
 public:
  // Returns false if its kernel is there already.
  bool Add(const Refusal& refusal);

  const Refusal* Find(const KernelSpec& spec) const;

  // Whether it is refused, as it stands or with further macros such as a launch adds.
  bool Bars(const KernelSpec& spec) const;

  // Whether the other variants of this kernel and type are not worth a try: one was wrong, or several failed.
  bool Distrusts(const KernelSpec& spec) const;

  const std::vector<Refusal>& all() const { return all_; }
  // Lists with one edition are equal.
  Index edition() const { return edition_; }

 private:
  std::vector<Refusal> all_;
  Index edition_ = 0;
};

}  // namespace twinblast
