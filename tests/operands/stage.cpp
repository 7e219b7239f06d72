#include "operands/stage.hpp"

namespace twinblast::test {
namespace {

constexpr size_t kMostPadding = 8;
constexpr size_t kLastOffset = 48;

}  // namespace

Stage::Stage(support::Device& device, Type type, Staging staging, uint64_t seed)
    : random(seed), device_(device), type_(type), staging_(staging) {
  numbers_.resize(kLastOffset + kMostMembers * (kLongest + 1) * (kLongest + kMostPadding));
  for (Number& number : numbers_) {
    const size_t bits = random.Between(0, 7);
    number = std::array{1.0, -1.0, 2.0, -2.0}.at(bits % 4) * (IsComplex(type) && bits >= 4 ? Number(0, 1) : 1);
  }
}

Stage::Spot Stage::Take(Use use, size_t length, size_t lines, size_t members) {
  const auto padding = [&] { return random.Pick<size_t>({0, 0, random.Between(1, kMostPadding)}); };
  const size_t offset = random.Pick<size_t>({0, random.Between(0, 3), random.Between(0, kLastOffset)});
  size_t ld = length + padding();
  const size_t stride = lines * ld + padding();
  const bool repeats = random.Between(0, 3) > 0 && use == Use::kInput;

  std::vector<Number> numbers = numbers_;
  if (repeats && staging_ == Staging::kBroadcast) ld = 0;
  if (repeats && staging_ == Staging::kExpanded) {
    for (size_t line = 0; line < lines * members; ++line) {
      const size_t first = offset + line / lines * stride;
      std::copy_n(&numbers_.at(first), length, &numbers.at(first + line % lines * ld));
    }
  }
  if (arrays_.empty() || staging_ != Staging::kTogether) arrays_.emplace_back(device_, support::Encode(type_, numbers));
  if (use == Use::kOutput) output_ = &arrays_.back();
  return {arrays_.back(), offset, ld, stride};
}

const size_t* Stage::Offsets(size_t stride, size_t members) {
  std::vector<size_t>& offsets = offsets_.emplace_back(members);
  const size_t turn = random.Between(0, members - 1);
  for (size_t member = 0; member < members; ++member) offsets[member] = (member + turn) % members * stride;
  return offsets.data();
}

std::vector<Number> Stage::Result() const { return support::Decode(type_, output_->Download()); }

void RequireClose(const std::vector<Number>& results, const std::vector<Number>& expected, double tolerance) {
  double largest = 0;
  for (const Number number : expected) largest = std::max(largest, std::abs(number));
  for (size_t i = 0; i < expected.size(); ++i) {
    if (results.at(i) == expected[i] || std::abs(results[i] - expected[i]) <= tolerance * largest) continue;
    FAIL("element " << i << " of the output's buffer is " << results[i] << " instead of " << expected[i]);
  }
  SUCCEED();
}

}  // namespace twinblast::test
