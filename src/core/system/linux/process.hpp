// What drivers need of the process, and what they do to it.
#pragma once

#include <array>
#include <csignal>

namespace twinblast {

int ProcessId();

// The process's handlers at the time of construction.
class SignalHandlers {
 public:
  using Handler = void (*)(int);

  SignalHandlers();

  // Puts back those whose present handler `is_unwanted`.
  template <typename Predicate>
  void Restore(const Predicate& is_unwanted) const {
    for (int number = 1; number < kCount; ++number) {
      if (is_unwanted(Present(number))) RestoreOne(number);
    }
  }
  void Restore() const {
    Restore([](Handler /*present*/) { return true; });
  }

 private:
  // Those before the real-time signals.
  static constexpr int kCount = 32;

  static Handler Present(int number);
  void RestoreOne(int number) const;

  std::array<struct sigaction, kCount> before_{};
};

}  // namespace twinblast
