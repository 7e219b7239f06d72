#include "netlib/entry/separated.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace twinblast::netlib {

SeparatedFrame::SeparatedFrame(const Call& call, const Frame& given) : frame_(given) {
  // What follows the arguments are the lengths of Fortran's strings.
  words_.fill(1);
  for (int word = 0; word < call.words; ++word) words_[word] = given.Word(word);
  const std::array<Input, 4> inputs = call.Inputs();
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].region.Overlaps(call.RegionOf(call.c))) continue;
    copies_[i] = inputs[i].region.Clone();
    words_[inputs[i].word] = reinterpret_cast<std::uintptr_t>(copies_[i].get());
  }
  std::copy_n(words_.begin(), kWordRegisters, frame_.registers);
  frame_.stack = &words_[kWordRegisters];
}

// Words and reals are passed apart, so one prototype serves every routine.
void SeparatedFrame::PassTo(Function function) const {
  std::array<double, 2> reals{};
  std::memcpy(reals.data(), frame_.reals, sizeof reals);
  std::apply([&](auto... words) { Invoke(function, reals[0], reals[1], words...); }, words_);
}

}  // namespace twinblast::netlib
