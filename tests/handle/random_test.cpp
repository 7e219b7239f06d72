// Views of random size and place, which may or may not agree with each other and fit their buffers.

#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

constexpr int64_t kCapacity = 600;

// A matrix in a buffer of kCapacity small integers. A vector is its first row, whose increment may be negative.
class Drawn {
 public:
  // Now and then a side is not the one asked for, the step is too short, or the end lies beyond the buffer.
  Drawn(support::Random& random, int64_t wanted_rows, int64_t wanted_columns, bool is_vector = false) {
    const auto between = [&](int64_t least, int64_t most) {
      return least + static_cast<int64_t>(random.Between(0, most - least));
    };
    const auto rarely = [&] { return between(0, 19) == 0; };
    rows = !is_vector && rarely() ? between(1, 20) : wanted_rows;
    columns = rarely() ? between(2, 20) : wanted_columns;
    step_ = rarely() ? rows - 1 : rows + between(0, 3);
    if (is_vector && between(0, 1) == 0) step_ = -step_;
    const int64_t reach = std::abs(step_) * (columns - 1);
    const int64_t room = kCapacity - reach - rows;
    const int64_t lowest = rarely() ? room + between(1, 3) : between(0, 1) == 0 ? room : between(0, room);
    first_ = step_ < 0 ? lowest + reach : lowest;
    is_broadcast = step_ == 0;
    is_valid = (is_broadcast || std::abs(step_) >= rows) && lowest <= room;
    for (float& value : values) value = static_cast<float>(between(-3, 3));
  }

  float& operator()(int64_t row, int64_t column) { return values.at(first_ + column * step_ + row); }

  template <typename Backend>
  clblast::MatrixView<Backend, float> Matrix(const support::DeviceArray& array) const {
    return {At<Backend, float>(array, first_), static_cast<size_t>(rows), static_cast<size_t>(columns),
            static_cast<size_t>(step_)};
  }

  template <typename Backend>
  clblast::VectorView<Backend, float> Vector(const support::DeviceArray& array) const {
    return {At<Backend, float>(array, first_), static_cast<size_t>(columns), step_};
  }

  int64_t rows, columns;
  bool is_valid, is_broadcast;
  Floats values = Floats(kCapacity);

 private:
  int64_t step_, first_;
};

// C += A B^T, by Gemv if A and C are vectors. Returns whether the call was valid.
template <typename Backend>
bool CheckRandomProduct(Fixture<Backend>& f, support::Random& random, bool by_vectors) {
  const auto side = [&] { return static_cast<int64_t>(random.Between(2, 20)); };
  const int64_t m = by_vectors ? 1 : side();
  const int64_t n = side();
  const int64_t k = side();
  Drawn a(random, m, k, by_vectors);
  Drawn b(random, n, k);
  Drawn c(random, m, n, by_vectors);
  const support::DeviceArray a_array(f.device, a.values);
  const support::DeviceArray b_array(f.device, b.values);
  const support::DeviceArray c_array(f.device, c.values);
  const StatusCode status =
      by_vectors ? f.blas.Gemv(1, b.Matrix<Backend>(b_array), a.Vector<Backend>(a_array), 1, c.Vector<Backend>(c_array))
                 : f.blas.Gemm(1, a.Matrix<Backend>(a_array), Transposed(b.Matrix<Backend>(b_array)), 1,
                               c.Matrix<Backend>(c_array));
  INFO(Complaint(status));
  const bool is_valid = a.is_valid && b.is_valid && c.is_valid && !c.is_broadcast && a.rows == c.rows &&
                        b.rows == c.columns && a.columns == b.columns;
  REQUIRE((status == StatusCode::kSuccess) == is_valid);
  for (int64_t j = 0; is_valid && j < c.columns; ++j) {
    for (int64_t i = 0; i < c.rows; ++i) {
      for (int64_t at = 0; at < a.columns; ++at) c(i, j) += a(i, at) * b(j, at);
    }
  }
  REQUIRE(f.Get(clblast::VectorView<Backend, float>(At<Backend, float>(c_array), kCapacity)) == c.values);
  return is_valid;
}

HANDLE_TEST("Random views give the right product or a status and an untouched buffer") {
  const int rounds = 10 * RandomRounds();
  int valid = 0;
  for (int round = 0; round < rounds; ++round) {
    CAPTURE(round);
    valid += CheckRandomProduct(f, setting.random, round % 2 == 0) ? 1 : 0;
  }
  CHECK(valid > rounds / 4);
  CHECK(valid < rounds * 3 / 4);
}

}  // namespace
}  // namespace twinblast::test
