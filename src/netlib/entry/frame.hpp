// A call's arguments as the machine passes them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace twinblast::netlib {

#if defined(__x86_64__)
inline constexpr int kWordRegisters = 6;
#elif defined(__aarch64__)
inline constexpr int kWordRegisters = 8;
#endif

// What stubs.cpp saves. On both machines integers and pointers fill their registers and then words of the stack, and
// floating-point arguments have eight registers of their own. A narrower argument lies in the low bits of its word.
struct Frame {
  std::uint64_t Word(int number) const {
    return number < kWordRegisters ? registers[number] : stack[number - kWordRegisters];
  }

  std::uint64_t registers[kWordRegisters];
  std::uint64_t reals[8];
  // The count of a variadic call's reals (x86-64), or the address of a large result (AArch64).
  std::uint64_t hidden;
  const std::uint64_t* stack;
};

}  // namespace twinblast::netlib
