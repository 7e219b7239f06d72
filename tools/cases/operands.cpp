#include "cases/operands.hpp"

#include <algorithm>

#include "cases/timing.hpp"
#include "support/random.hpp"

namespace twinblast::benchmark {
namespace {

using support::DeviceArray;
using Bytes = std::vector<std::byte>;

// The data repeats, which makes filling a gigabyte a matter of copying. A prime keeps it out of step with any matrix.
constexpr size_t kPeriod = 1'000'003;

// Two periods from `start`, so that they hold whole complex elements. Each operand has a start of its own.
Bytes Block(const Bytes& period, size_t start) {
  Bytes block = period;
  block.insert(block.end(), period.begin(), period.end());
  std::rotate(block.begin(), block.begin() + start, block.end());
  return block;
}

// Close to minus the identity, so that repeated products and solves neither overflow nor vanish.
void FillTriangular(const DeviceArray& array, size_t bytes, Bytes block, const Case& c, const Shape& shape,
                    size_t copies, size_t step) {
  const size_t size = SizeOf(c.type);
  block.resize(std::min(block.size(), bytes));
  for (size_t at = 0; at < block.size(); at += size) {
    Store(c.type, Load(c.type, &block[at]) / static_cast<double>(shape.terms), &block[at]);
  }
  Bytes piece;
  for (size_t at = 0, j = 0; at < bytes; at += block.size()) {
    piece = block;
    for (; j < shape.diagonal_length * c.batch * copies; ++j) {
      const size_t triangle = j / shape.diagonal_length;
      const size_t start = c.offset + triangle / c.batch * step + triangle % c.batch * shape.a.elements();
      const size_t position = (start + shape.diagonal(j % shape.diagonal_length)) * size - at;
      if (position >= piece.size()) break;
      Store(c.type, -1, &piece[position]);
    }
    array.Write(at, piece.data(), std::min(piece.size(), bytes - at));
  }
}

void FillBetween(const DeviceArray& array, size_t begin, size_t end, const Bytes& block) {
  for (size_t at = begin; at < end; at += block.size() - at % block.size()) {
    array.Write(at, &block[at % block.size()], std::min(block.size() - at % block.size(), end - at));
  }
}

}  // namespace

void Fill(const DeviceArray& array, size_t bytes, const Bytes& block) { FillBetween(array, 0, bytes, block); }

BatchArrays::BatchArrays(const Arguments& arguments, Type scalar_type)
    : alphas(Encode(scalar_type, std::vector<Number>(arguments.batch, kAlpha))),
      betas(Encode(scalar_type, std::vector<Number>(arguments.batch, arguments.beta))) {
  for (size_t i = 0; i < arguments.batch; ++i) {
    a_offsets.push_back(i * arguments.a.stride);
    b_offsets.push_back(i * arguments.b.stride);
    c_offsets.push_back(i * arguments.c.stride);
  }
}

void BatchArrays::MoveTo(size_t first) {
  const size_t distance = first - c_offsets.front();
  if (distance == 0) return;
  for (std::vector<size_t>* offsets : {&a_offsets, &b_offsets, &c_offsets}) {
    for (size_t& offset : *offsets) offset += distance;
  }
}

// Each library in a race has its own arrays on the same card, so those of other types may take only a 16th of it.
void Operands::MakeRoomFor(Type type) {
  size_t room = device_.facts().memory_bytes / 16;
  for (auto& [real, store] : stores_) {
    if (real == RealType(type) || real == RealType(ProductType(type))) continue;
    for (Slot& slot : store.slots) {
      if (slot.array && slot.array->bytes() > room) slot = {};
      if (slot.array) room -= slot.array->bytes();
    }
  }
}

Arguments Operands::Prepare(const Case& c, const Shape& shape, size_t least_bytes) {
  MakeRoomFor(c.type);
  constexpr size_t kAlignment = 256;
  const std::array elements = {shape.a.elements() * c.batch, shape.b.elements() * c.batch,
                               shape.c.elements() * c.batch};
  const size_t step = (*std::max_element(elements.begin(), elements.end()) + kAlignment - 1) / kAlignment * kAlignment;
  const size_t each = (elements[0] + elements[1]) * SizeOf(c.type) + elements[2] * SizeOf(ProductType(c.type));
  const size_t copies = std::clamp<size_t>((least_bytes + each - 1) / each, 1, kMostCallsInBurst);

  const auto prepare = [&](size_t index, const Extent& extent, bool is_written, bool is_triangular) {
    const Type type = index == 2 ? ProductType(c.type) : c.type;
    const Type real = RealType(type);
    Store& store = stores_[real];
    if (store.period.empty()) store.period = support::Random(1).Elements(real, kPeriod);
    Slot& slot = store.slots.at(index);
    // Four more elements leave room for an index in an array of halves.
    const size_t copy_bytes = (c.offset + elements.at(index) + 4) * SizeOf(type);
    const size_t step_bytes = step * SizeOf(type);
    const size_t own_copies = elements.at(index) == 0 ? 1 : copies;
    const size_t bytes = (own_copies - 1) * step_bytes + copy_bytes;
    if (!slot.array || slot.array->bytes() < bytes) {
      slot = {};
      slot.array.emplace(device_, bytes);
    }
    const auto block = [&] { return Block(store.period, index * (kPeriod / 3) * SizeOf(real)); };
    if (is_triangular) {
      FillTriangular(*slot.array, bytes, block(), c, shape, copies, step);
    } else if (slot.random_bytes < bytes && is_written) {
      // No later case can use what lies between the copies.
      const Bytes values = block();
      for (size_t copy = 0; copy < own_copies; ++copy)
        FillBetween(*slot.array, copy * step_bytes, copy * step_bytes + copy_bytes, values);
    } else if (slot.random_bytes < bytes) {
      Fill(*slot.array, bytes, block());
    }
    slot.random_bytes = is_written || is_triangular ? 0 : std::max(slot.random_bytes, bytes);
    return Operand{*slot.array, extent.ld, extent.elements()};
  };
  return {c,
          prepare(0, shape.a, false, shape.diagonal_length > 0),
          prepare(1, shape.b, shape.writes_b, false),
          prepare(2, shape.c, true, false),
          copies,
          step};
}

std::string SampleResult(const Arguments& arguments, const Shape& shape) {
  constexpr size_t kStretches = 30;
  constexpr size_t kLongestStretch = 150;
  // The low half of the handle's 64-bit index reads like CLBlast's.
  const size_t size = SizeOf(shape.writes_index ? Type::kIndex : ProductType(arguments.type));
  const size_t first = shape.writes_index ? 0 : arguments.offset;
  const size_t elements = shape.c.elements() * arguments.batch;
  const size_t length = std::min(elements, kLongestStretch);
  std::string sample(kStretches * length * size, '\0');
  for (size_t i = 0; i < kStretches; ++i) {
    const size_t start = first + (elements - length) * i / (kStretches - 1);
    arguments.c.array.Read(start * size, &sample[i * length * size], length * size);
  }
  return sample;
}

}  // namespace twinblast::benchmark
