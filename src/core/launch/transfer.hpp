// A copy between the host and a buffer: `lines` runs of `width` bytes, which start a pitch apart on either side.
#pragma once

#include "core/index.hpp"

namespace twinblast {

struct Transfer {
  bool to_host;
  void* host;
  Index host_pitch;
  Index start;  // In the buffer, in bytes.
  Index pitch;
  Index width;
  Index lines;

  bool IsOneRun() const { return lines == 1 || (host_pitch == width && pitch == width); }
};

}  // namespace twinblast
