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
  const Index distance = (RunsOf(y, 1, 1).start - RunsOf(x, 1, 1).start) / SizeOf(x.element);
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
  second_output_ = {"y", FootprintOf(y)};
}

void OverlapGuard::AddOutput(const char* name, const Footprint& footprint) {
  CheckOutsideWorkspace(name, footprint);
  if (footprint.members * footprint.groups > 1 && MembersOverlap(footprint)) {
    Fail(StatusCode::kInvalidValue,
         "the members of the batch %s overlap; they are outputs, so each needs its own memory", name);
  }
  if (first_output_ && Overlap(first_output_->footprint, footprint)) RefuseOutputs(first_output_->name, name);
  (first_output_ ? second_output_ : first_output_) = {name, footprint};
}

void OverlapGuard::CheckAgainstWorkspace(const char* name, const Footprint& footprint) const {
  if (Overlap(FootprintOf(queue_.workspace(), workspace_bytes_), footprint)) {
    Fail(StatusCode::kInvalidValue, "%s overlaps the workspace, which needs memory of its own", name);
  }
}

Vector OverlapGuard::Copied(Vector vector, Index batch) {
  const Index step = Redirect(vector, FootprintOf(vector, batch));
  if (vector.step < 0) vector.offset = (vector.size - 1) * step;
  vector.step = vector.step < 0 ? -step : step;
  return vector;
}

Matrix OverlapGuard::Copied(Matrix matrix, Index batch) {
  const Footprint storage = StorageOf(matrix, batch);
  const Index ld = Redirect(matrix, storage);
  if (storage.lines > 1) matrix.ld = ld;
  return matrix;
}

Scalar OverlapGuard::Copied(Scalar scalar, Index batch) {
  const Vector place = Copied(PlaceOf(scalar), batch);
  scalar.MoveTo(place.buffer, place.offset);
  return scalar;
}

template <typename View>
Index OverlapGuard::Redirect(View& view, Footprint source) {
  std::vector<Index> offsets;
  if (source.groups > 1) {
    source.members *= std::exchange(source.groups, 1);
    for (Index member = 0; member < source.members; ++member) offsets.push_back(view.spacing.OffsetOf(member));
    source.offsets = &offsets;
    source.stride = 0;
  }
  Snapshot snapshot = TakeSnapshot(queue_, view.buffer, source);
  view.buffer = snapshots_.emplace_back(std::move(snapshot.memory)).buffer();
  view.offset = 0;
  view.spacing = {snapshot.stride};
  if (source.offsets != nullptr) {
    view.spacing.positions = &positions_.emplace_front(HostPositions(view.element, std::move(snapshot.offsets)));
  }
  return snapshot.ld;
}

}  // namespace twinblast::TWINBLAST_BACKEND
