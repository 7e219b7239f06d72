// What a driver needs of the process, and what it must not do to it.
#pragma once

#include "core/system/linux/process.hpp"
#include "netlib/host/libraries.hpp"

namespace twinblast::netlib {

// Drivers and their compilers abort where they run short. These name a limit that leaves them too little, or give null.
const char* TightLimit();
// The same for threads, which only starting some can show. So it asks again only after the limit has changed.
const char* TightThreadLimit();

// A driver that was started before a fork has lost its threads.
bool MayHaveInheritedDriver();

// Puts back, when it ends, the handlers that any of `drivers` has replaced. The program's other threads may set their
// own meanwhile.
class SignalKeeper {
 public:
  explicit SignalKeeper(const Libraries& drivers) : drivers_(drivers) {}
  SignalKeeper(const SignalKeeper&) = delete;
  SignalKeeper& operator=(const SignalKeeper&) = delete;
  ~SignalKeeper();

 private:
  const Libraries& drivers_;
  SignalHandlers before_;
};

}  // namespace twinblast::netlib
