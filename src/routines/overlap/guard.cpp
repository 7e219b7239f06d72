#include "routines/overlap/guard.hpp"

#include "core/error.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

Footprint Slice(Vector vector, Index first, Index end) {
  vector.offset += first * vector.step;
  vector.size = end - first;
  return FootprintOf(vector);
}

// Whether x and y, which have one size and type, share an element that has different indices in them.
bool OverlapAcrossIndices(const Vector& x, const Vector& y) {
  if (!Overlap(FootprintOf(x), FootprintOf(y)) || Coincide(x, y)) return false;
  if (x.step == y.step) return true;
  // With different steps they meet at one index at most, as a row and a column do on the diagonal.
  const Index distance = (RunsOf(y, 1, {}).start - RunsOf(x, 1, {}).start) / SizeOf(x.element);
  const Index index = distance / (x.step - y.step);
  if (index * (x.step - y.step) != distance || index < 0 || index >= x.size) return true;
  return Overlap(Slice(x, 0, index), FootprintOf(y)) || Overlap(Slice(x, index + 1, x.size), FootprintOf(y));
}

[[noreturn]] void RefuseOutputs(const char* first, const char* second) {
  Fail(StatusCode::kInvalidValue, "%s and %s overlap; both are outputs, so the result would be undefined", first,
       second);
}

}  // namespace

OverlapGuard::~OverlapGuard() {
  // A workspace's loans end in the reverse order of their making.
  while (!snapshots_.empty()) snapshots_.pop_back();
  if (is_active_) queue_.is_guarded() = false;
}

void OverlapGuard::PairedOutputs(const Vector& x, const Vector& y) {
  if (!is_active_) return;
  if (OverlapAcrossIndices(x, y)) RefuseOutputs("x", "y");
  Output("x", x);
  CheckOutsideWorkspace("y", FootprintOf(y));
  outputs_.at(output_count_++) = {"y", FootprintOf(y)};
}

Vector OverlapGuard::Input(const char* name, const Vector& vector, Members members) {
  if (!IsOverwritten(name, vector, members)) return vector;
  Vector copy = vector;
  const Index step = Redirect(copy, FootprintOf(vector, members), members);
  copy.step = vector.step < 0 ? -step : step;
  if (vector.step < 0) copy.offset = (vector.size - 1) * step;
  return copy;
}

Matrix OverlapGuard::Input(const char* name, const Matrix& matrix, Members members) {
  if (!IsOverwritten(name, matrix, members)) return matrix;
  Matrix copy = matrix;
  const Footprint storage = StorageOf(matrix, members);
  const Index ld = Redirect(copy, storage, members);
  if (storage.lines > 1) copy.ld = ld;
  return copy;
}

Scalar OverlapGuard::Input(const char* name, const Scalar& scalar) {
  if (!scalar.IsOnDevice()) return scalar;
  const Vector place = Input(name, PlaceOf(scalar));
  Scalar copy = scalar;
  copy.MoveTo(place.buffer, place.offset);
  return copy;
}

void OverlapGuard::AddOutput(const char* name, const Footprint& footprint) {
  CheckOutsideWorkspace(name, footprint);
  if (MembersOverlap(footprint)) {
    Fail(StatusCode::kInvalidValue,
         "the members of the batch %s overlap; they are outputs, so each needs its own memory", name);
  }
  for (std::size_t i = 0; i < output_count_; ++i) {
    if (Overlap(outputs_[i].footprint, footprint)) RefuseOutputs(outputs_[i].name, name);
  }
  outputs_.at(output_count_++) = {name, footprint};
}

bool OverlapGuard::MeetsOutput(const char* name, const Footprint& footprint) const {
  CheckOutsideWorkspace(name, footprint);
  return std::any_of(outputs_.begin(), outputs_.begin() + output_count_,
                     [&](const NamedFootprint& output) { return Overlap(output.footprint, footprint); });
}

void OverlapGuard::CheckOutsideWorkspace(const char* name, const Footprint& footprint) const {
  const Index bytes = queue_.workspace_bytes();
  if (bytes > 0 && Overlap(FootprintOf(queue_.workspace(), bytes), footprint)) {
    Fail(StatusCode::kInvalidValue, "%s overlaps the workspace, which needs memory of its own", name);
  }
}

template <typename View>
Index OverlapGuard::Redirect(View& view, const Footprint& source, Members members) {
  Snapshot snapshot = TakeSnapshot(queue_, view.buffer, source);
  view.buffer = snapshots_.emplace_back(std::move(snapshot.memory)).buffer();
  view.offset = 0;
  view.stride = snapshot.stride;
  if (members.offsets != nullptr) *members.offsets = std::move(snapshot.offsets);
  return snapshot.ld;
}

}  // namespace twinblast::TWINBLAST_BACKEND
