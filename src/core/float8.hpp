// FP8 on the host. Kernels have the same in kernels/gemm/formats/float8.cl.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace twinblast {

struct Float8Format {
  // Rounds to nearest even. What is too large becomes the code after `largest`.
  std::uint8_t Encode(double value) const {
    const int sign = std::signbit(value) ? 0x80 : 0;
    if (std::isnan(value)) return sign | nan;
    const double magnitude = std::min(std::abs(value), 1e6);
    const int exponent = magnitude == 0 ? least_exponent : std::max(std::ilogb(magnitude), least_exponent);
    const auto units = static_cast<int>(std::nearbyint(std::ldexp(magnitude, fraction_bits - exponent)));
    return sign | std::min(((exponent - least_exponent) << fraction_bits) + units, largest + 1);
  }

  double Decode(std::uint8_t code) const {
    using Limits = std::numeric_limits<double>;
    const int magnitude = code & 0x7f;
    const int steps = std::max((magnitude >> fraction_bits) - 1, 0);
    const double value = magnitude <= largest
                             ? std::ldexp(magnitude - (steps << fraction_bits), least_exponent + steps - fraction_bits)
                         : magnitude == largest + 1 && magnitude != nan ? Limits::infinity()
                                                                        : Limits::quiet_NaN();
    return code == magnitude ? value : -value;
  }

  int fraction_bits;
  int least_exponent;  // Of a normal number.
  int largest, nan;    // Codes.
};

inline constexpr Float8Format kE4M3Format = {3, -6, 0x7e, 0x7f};
inline constexpr Float8Format kE5M2Format = {2, -14, 0x7b, 0x7e};

}  // namespace twinblast
