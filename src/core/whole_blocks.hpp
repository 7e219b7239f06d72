// Writes GGUF's formats for checks, which need no more than a few whole numbers.
#pragma once

#include <cstdint>
#include <vector>

#include "core/element.hpp"

namespace twinblast {

// Whole blocks of numbers from -4 to 4.
std::vector<std::uint8_t> EncodeWholeBlocks(Element format, const std::vector<short>& numbers);

}  // namespace twinblast
