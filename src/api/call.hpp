// One call: checks its arguments, in the order in which they are asked for, and turns them
// into views. Nothing is enqueued until all have passed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <initializer_list>

#include "core/error.hpp"
#include "core/scalar.hpp"
#include "face.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// An operand's name in messages, as the parameters spell it ("a" for a_buffer), and its statuses.
struct Role {
  const char* name;
  StatusCode bad_step;  // Of its leading dimension or increment.
  StatusCode bad_buffer;
  StatusCode too_short;
};

constexpr Role kA = {"a", StatusCode::kInvalidLeadDimA, StatusCode::kInvalidMatrixA, StatusCode::kInsufficientMemoryA};
constexpr Role kB = {"b", StatusCode::kInvalidLeadDimB, StatusCode::kInvalidMatrixB, StatusCode::kInsufficientMemoryB};
constexpr Role kC = {"c", StatusCode::kInvalidLeadDimC, StatusCode::kInvalidMatrixC, StatusCode::kInsufficientMemoryC};
constexpr Role kX = {"x", StatusCode::kInvalidIncrementX, StatusCode::kInvalidVectorX,
                     StatusCode::kInsufficientMemoryX};
constexpr Role kY = {"y", StatusCode::kInvalidIncrementY, StatusCode::kInvalidVectorY,
                     StatusCode::kInsufficientMemoryY};
constexpr Role kZ = {"z", StatusCode::kInvalidIncrementZ, StatusCode::kInvalidVectorZ,
                     StatusCode::kInsufficientMemoryZ};

// The statuses of `role` under another name, such as "ap" or "im".
constexpr Role Named(const char* name, Role role) { return {name, role.bad_step, role.bad_buffer, role.too_short}; }

// A scalar or index result.
constexpr Role ScalarRole(const char* name) {
  return {name, StatusCode::kInvalidValue, StatusCode::kInvalidVectorScalar, StatusCode::kInsufficientMemoryScalar};
}

// A count of elements in arithmetic that saturates, so that an extent which overflows fits no buffer.
class Extent {
 public:
  Extent(size_t count) : count_(count) {}  // NOLINT(google-explicit-constructor)
  size_t count() const { return count_; }

  friend Extent operator+(Extent a, Extent b) {
    return a.count_ > SIZE_MAX - b.count_ ? SIZE_MAX : a.count_ + b.count_;
  }
  friend Extent operator*(Extent a, Extent b) {
    return b.count_ != 0 && a.count_ > SIZE_MAX / b.count_ ? SIZE_MAX : a.count_ * b.count_;
  }

 private:
  size_t count_;
};

struct NamedSize {
  const char* name;
  size_t value;
};

// Each refuses a value that is none of its enum's.
bool IsRowMajor(clblast::Layout layout);
bool IsTransposed(clblast::Transpose transpose);
bool IsLower(clblast::Triangle triangle);
bool IsUnit(clblast::Diagonal diagonal);
bool IsLeft(clblast::Side side);

void CheckPrecision(const DeviceInfo& device, Element element);
void CheckBatchCount(size_t batch_count);
// None may be 0.
void CheckSizes(std::initializer_list<NamedSize> sizes);
void CheckHostArray(const char* name, const void* array);

// How a dense operand is stored: op(it) is rows x columns.
struct DenseForm {
  clblast::Layout layout;
  clblast::Transpose transpose;
  size_t rows;
  size_t columns;
  size_t ld;
  bool lines_may_overlap = false;
};

// The view of op(matrix) at offset 0 of no buffer, with its leading dimension checked; and the elements that it spans.
struct DenseShape {
  Matrix view;
  Extent span;
};
DenseShape CheckDenseForm(Element element, const Role& role, const DenseForm& form);

// The bytes of buffer that `span` elements from `offset` need. Refuses a count that overflows.
Index CheckedBytes(const Role& role, size_t offset, Extent span, int element_size);

class Call {
 public:
  Call(Queue& queue, Element element);

  Queue& queue() { return queue_; }
  Element element() const { return element_; }

  // A buffer that holds `span` elements from `offset`; elements of `element_size` bytes where that is not the call's.
  Buffer Holding(const Role& role, Memory memory, size_t offset, Extent span) const;
  Buffer Holding(const Role& role, Memory memory, size_t offset, Extent span, int element_size) const;

  // op(matrix), or the first of `batch` that lie `stride` apart.
  Matrix Dense(const Role& role, const DenseForm& form, Memory memory, size_t offset, size_t stride = 0,
               size_t batch = 1) const;

  // An increment that is negative as a signed number walks backwards from the offset.
  Vector Strided(const Role& role, size_t size, Memory memory, size_t offset, size_t increment) const;

  // The operand of a batch with an array of offsets. It lasts as long as the call.
  Matrix Listed(const Role& role, const DenseForm& form, Memory memory, const size_t* offsets, size_t batch);
  Vector Listed(const Role& role, size_t size, Memory memory, const size_t* offsets, size_t increment, size_t batch);

 private:
  template <typename View>
  View AtOffsets(View view, const size_t* offsets, size_t batch);

  std::forward_list<Positions> positions_;
  Queue& queue_;
  Element element_;
};

// The body of a public routine on elements of type T.
template <typename T, typename Body>
StatusCode Run(const char* routine, QUEUE_PARAMETERS, const Body& body) {
  return Guarded(routine, [&] {
    Queue queue_of_call(QUEUE_ARGUMENTS);
    Call call(queue_of_call, ElementOf<T>());
    queue_of_call.Perform([&] { body(call); });
    queue_of_call.Finish();
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND

// The public functions are written in the internal vocabulary. `routines::` names one that a public name hides.
namespace clblast {
using namespace twinblast;                     // NOLINT(google-build-using-namespace)
using namespace twinblast::TWINBLAST_BACKEND;  // NOLINT(google-build-using-namespace)
namespace routines = twinblast::TWINBLAST_BACKEND;
}  // namespace clblast

// Instantiates a public routine for the types that the suffix names.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define INSTANTIATE(routine, ...) template decltype(routine<__VA_ARGS__>) routine<__VA_ARGS__>
#define INSTANTIATE_SD(routine) \
  INSTANTIATE(routine, float);  \
  INSTANTIATE(routine, double)
#define INSTANTIATE_CZ(routine)              \
  INSTANTIATE(routine, std::complex<float>); \
  INSTANTIATE(routine, std::complex<double>)
#define INSTANTIATE_SDH(routine) \
  INSTANTIATE_SD(routine);       \
  INSTANTIATE(routine, unsigned short)
#define INSTANTIATE_SDCZ(routine) \
  INSTANTIATE_SD(routine);        \
  INSTANTIATE_CZ(routine)
#define INSTANTIATE_SDCZH(routine) \
  INSTANTIATE_SDH(routine);        \
  INSTANTIATE_CZ(routine)
// NOLINTEND(bugprone-macro-parentheses)
