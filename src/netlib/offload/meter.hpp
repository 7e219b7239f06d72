// Times the device, the bus and the hosts, each once. A device's specifications would not do: a GeForce runs double at
// 1/64 of its float rate, and hosts differ a thousandfold.
#pragma once

#include <map>

#include "netlib/entry/route.hpp"
#include "netlib/offload/engine.hpp"

namespace twinblast::netlib {

class Meter {
 public:
  // GEMM stands for all routines. Failures are thrown.
  Rates RatesFor(Engine& engine, const Route& route, Element element);

 private:
  // Seconds for a byte, and for an operation.
  double bus_ = 0;
  std::map<Element, double> device_;
  std::map<Function, double> hosts_;
};

}  // namespace twinblast::netlib
