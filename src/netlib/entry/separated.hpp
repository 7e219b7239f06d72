// Arguments with which a call reads its inputs as they were before it.
#pragma once

#include <array>

#include "netlib/call.hpp"
#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// A frame in which every input that overlaps the output is a copy.
class SeparatedFrame {
 public:
  // `call` is valid, and was read from `given`. Throws std::bad_alloc.
  SeparatedFrame(const Call& call, const Frame& given);
  SeparatedFrame(const SeparatedFrame&) = delete;
  SeparatedFrame& operator=(const SeparatedFrame&) = delete;

  const Frame& frame() const { return frame_; }
  void PassTo(Function function) const;

 private:
  Frame frame_;
  // No routine has more.
  std::array<std::uint64_t, 16> words_{};
  std::array<HostBytes, 4> copies_;
};

}  // namespace twinblast::netlib
