// Whether the device beats a host BLAS at a call.
#pragma once

namespace twinblast::netlib {

// For one type and one host. It is one word, which threads read and write whole.
struct alignas(8) Rates {
  // The arguments are seconds for an operation, and for a byte on the bus.
  static Rates Measured(double host, double device, double bus) {
    // The measurements are short, so a near tie stays with the host.
    constexpr double kMargin = 0.8;
    return {static_cast<float>(kMargin * host - device), static_cast<float>(bus)};
  }
  static Rates Never() { return {0, 0}; }

  bool IsMeasured() const { return saved_per_flop != Rates().saved_per_flop; }

  bool Pay(double flops, double bytes) const {
    constexpr double kSecondsToStart = 2e-4;
    return flops * saved_per_flop > bytes * cost_per_byte + kSecondsToStart;
  }

  // Before anything is measured: no device wins below about 24 operations a byte.
  float saved_per_flop = 1;
  float cost_per_byte = 24;
};

}  // namespace twinblast::netlib
