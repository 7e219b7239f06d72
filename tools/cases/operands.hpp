// The device memory of cases. Every process makes the same random data, so that their results can be compared.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cases/shapes.hpp"

namespace twinblast::benchmark {

struct Operand {
  const support::DeviceArray& array;
  size_t ld;
  size_t stride;  // Between the matrices of a batch.
};

// Each array holds `copies` of its operand, `step` elements apart. Adding steps to the offset chooses among them.
struct Arguments : Case {
  Operand a;
  Operand b;
  Operand c;
  size_t copies = 1;
  size_t step = 0;
};

// Runs a case on the copy of its operands that lies at `offset`.
using CallOnCopy = std::function<void(size_t offset)>;

// The host's arrays for a batch whose members are listed.
struct BatchArrays {
  BatchArrays(const Arguments& arguments, Type scalar_type);

  // The offsets begin with `first`, which at the start is 0.
  void MoveTo(size_t first);

  std::vector<std::byte> alphas;
  std::vector<std::byte> betas;
  std::vector<size_t> a_offsets;
  std::vector<size_t> b_offsets;
  std::vector<size_t> c_offsets;
};

// Repeats `block` over the array's first `bytes`.
void Fill(const support::DeviceArray& array, size_t bytes, const std::vector<std::byte>& block);

// Arrays are kept from case to case while there is room, and inputs are then filled only once.
class Operands {
 public:
  explicit Operands(support::Device& device) : device_(device) {}

  // The arrays are valid until the next call. There are enough copies of the operands to make up `least_bytes`.
  Arguments Prepare(const Case& c, const Shape& shape, size_t least_bytes = 0);

 private:
  struct Slot {
    std::optional<support::DeviceArray> array;
    size_t random_bytes = 0;
  };

  // Complex data is pairs of reals, so there is one of these for each real type.
  struct Store {
    std::vector<std::byte> period;
    std::array<Slot, 3> slots;
  };

  void MakeRoomFor(Type type);

  support::Device& device_;
  std::map<Type, Store> stores_;
};

// Some stretches of C, from its first element to its last.
std::string SampleResult(const Arguments& arguments, const Shape& shape);

}  // namespace twinblast::benchmark
