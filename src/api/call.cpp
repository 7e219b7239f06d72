#include "api/call.hpp"

#include <algorithm>
#include <optional>

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// No buffer is this large, and sums of a few such counts still fit an Index.
constexpr size_t kMaxBytes = size_t{1} << 60;

// Whether `value` is `chosen`, where it must be that or `other`.
template <typename Enum>
bool Choose(const char* name, Enum value, Enum chosen, Enum other, const char* allowed) {
  if (value != chosen && value != other) {
    Fail(StatusCode::kInvalidValue, "%s is %d; it must be %s", name, static_cast<int>(value), allowed);
  }
  return value == chosen;
}

}  // namespace

bool IsRowMajor(clblast::Layout layout) {
  return Choose("layout", layout, clblast::Layout::kRowMajor, clblast::Layout::kColMajor, "kRowMajor or kColMajor");
}

bool IsTransposed(clblast::Transpose transpose) {
  using clblast::Transpose;
  return transpose == Transpose::kConjugate ||
         Choose("transpose", transpose, Transpose::kYes, Transpose::kNo, "kNo, kYes or kConjugate");
}

bool IsLower(clblast::Triangle triangle) {
  return Choose("triangle", triangle, clblast::Triangle::kLower, clblast::Triangle::kUpper, "kUpper or kLower");
}

bool IsUnit(clblast::Diagonal diagonal) {
  return Choose("diagonal", diagonal, clblast::Diagonal::kUnit, clblast::Diagonal::kNonUnit, "kNonUnit or kUnit");
}

bool IsLeft(clblast::Side side) {
  return Choose("side", side, clblast::Side::kLeft, clblast::Side::kRight, "kLeft or kRight");
}

void CheckPrecision(const DeviceInfo& device, Element element) {
  if (IsDouble(element) && !device.has_double) {
    Fail(StatusCode::kNoDoublePrecision, "%s has no double precision", device.name.c_str());
  }
}

void CheckBatchCount(size_t batch_count) {
  if (batch_count == 0) Fail(StatusCode::kInvalidBatchCount, "batch_count is 0; it must be at least 1");
}

void CheckSizes(std::initializer_list<NamedSize> sizes) {
  for (const NamedSize& size : sizes) {
    if (size.value == 0) Fail(StatusCode::kInvalidDimension, "%s is 0; it must be at least 1", size.name);
  }
}

void CheckHostArray(const char* name, const void* array) {
  if (array == nullptr) Fail(StatusCode::kInvalidValue, "%s is null; it must be an array of batch_count values", name);
}

DenseShape CheckDenseForm(Element element, const Role& role, const DenseForm& form) {
  const bool row_major = IsRowMajor(form.layout) != IsTransposed(form.transpose);
  const size_t length = row_major ? form.columns : form.rows;
  const size_t lines = row_major ? form.rows : form.columns;
  if (form.ld < length && !form.lines_may_overlap) {
    Fail(role.bad_step, "%s_ld is %zu; it must be at least %zu", role.name, form.ld, length);
  }
  const Extent span = Extent(lines - 1) * form.ld + length;
  // A single line has no leading dimension, so it gets one that keeps it aligned. Sizes that would not survive these
  // casts make a span that no buffer holds.
  const size_t ld = lines == 1 ? (length + kWideBytes - 1) / kWideBytes * kWideBytes : form.ld;
  Matrix view =
      DenseMatrix(element, {}, static_cast<Index>(form.rows), static_cast<Index>(form.columns), static_cast<Index>(ld));
  view.row_major = row_major;
  return {form.transpose == clblast::Transpose::kConjugate ? Conjugated(view) : view,
          lines > kMaxBytes ? Extent(SIZE_MAX) : span};
}

Index CheckedBytes(const Role& role, size_t offset, Extent span, int element_size) {
  const size_t bytes = ((span + offset) * element_size).count();
  if (bytes > kMaxBytes) {
    Fail(role.too_short, "%s_buffer is too short: the extent of the operand at offset %zu overflows", role.name,
         offset);
  }
  return static_cast<Index>(bytes);
}

Call::Call(Queue& queue, Element element) : queue_(queue), element_(element) {
  CheckPrecision(queue_.device(), element);
}

Buffer Call::Holding(const Role& role, Memory memory, size_t offset, Extent span) const {
  return Holding(role, memory, offset, span, SizeOf(element_));
}

Buffer Call::Holding(const Role& role, Memory memory, size_t offset, Extent span, int element_size) const {
  const Buffer buffer = Buffer::OfCaller(memory);
  if (buffer.IsNull()) Fail(role.bad_buffer, "%s_buffer is null", role.name);
  const Index needed = CheckedBytes(role, offset, span, element_size);
  const std::optional<Index> capacity = queue_.Capacity(buffer, needed);
  if (!capacity) Fail(role.bad_buffer, "%s_buffer is not device memory of this context", role.name);
  if (buffer.Misalignment() % element_size != 0) {
    Fail(role.bad_buffer, "%s_buffer must start at a multiple of %d bytes, the size of an element", role.name,
         element_size);
  }
  if (*capacity < needed) {
    Fail(role.too_short, "%s_buffer has %jd bytes; %zu elements at offset %zu need %jd", role.name, *capacity,
         span.count(), offset, needed);
  }
  return buffer;
}

Matrix Call::Dense(const Role& role, const DenseForm& form, Memory memory, size_t offset, size_t stride,
                   size_t batch) const {
  auto [view, span] = CheckDenseForm(element_, role, form);
  view.buffer = Holding(role, memory, offset, Extent(batch - 1) * stride + span);
  view.offset = static_cast<Index>(offset);
  view.spacing.stride = batch == 1 ? 0 : static_cast<Index>(stride);
  return view;
}

Vector Call::Strided(const Role& role, size_t size, Memory memory, size_t offset, size_t increment) const {
  if (increment == 0) Fail(role.bad_step, "%s_inc is 0", role.name);
  const auto step = static_cast<Index>(increment);
  const Extent reach = Extent(size - 1) * (step < 0 ? 0 - increment : increment);
  const Buffer buffer = Holding(role, memory, offset, step < 0 ? 1 : reach + 1);
  if (step < 0 && reach.count() > offset) {
    Fail(role.too_short, "%s_inc is %jd, so %zu elements from offset %zu run past the start of %s_buffer", role.name,
         step, size, offset, role.name);
  }
  return {element_, buffer, static_cast<Index>(offset), static_cast<Index>(size), size == 1 ? 1 : step};
}

template <typename View>
View Call::AtOffsets(View view, const size_t* offsets, size_t batch) {
  view.offset = 0;
  view.spacing.positions = &positions_.emplace_front(HostPositions(element_, {offsets, offsets + batch}));
  return view;
}

Matrix Call::Listed(const Role& role, const DenseForm& form, Memory memory, const size_t* offsets, size_t batch) {
  return AtOffsets(Dense(role, form, memory, *std::max_element(offsets, offsets + batch)), offsets, batch);
}

Vector Call::Listed(const Role& role, size_t size, Memory memory, const size_t* offsets, size_t increment,
                    size_t batch) {
  const auto [lowest, highest] = std::minmax_element(offsets, offsets + batch);
  Strided(role, size, memory, *lowest, increment);  // A negative increment reaches below it.
  return AtOffsets(Strided(role, size, memory, *highest, increment), offsets, batch);
}

}  // namespace twinblast::TWINBLAST_BACKEND
