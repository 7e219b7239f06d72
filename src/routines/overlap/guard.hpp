// Makes a routine behave as if it had read its inputs before it wrote anything:
//
//   OverlapGuard guard(queue);
//   guard.Output("y", y);
//   Launch(queue, guard.Input("alpha", alpha), guard.Input("x", x), y);
//
// Outputs, of which there may be two, are named first. An input comes back as it is, or as a snapshot that lasts as
// long as the guard. Outputs that overlap each other are refused, as is any operand that overlaps the caller's
// workspace. While a guard lives, those of the routines that are called in turn do nothing.
#pragma once

#include <forward_list>
#include <optional>
#include <utility>
#include <vector>

#include "core/scalar.hpp"
#include "routines/overlap/footprints.hpp"
#include "routines/overlap/snapshot.hpp"

namespace twinblast::TWINBLAST_BACKEND {

class OverlapGuard {
 public:
  explicit OverlapGuard(Queue& queue) : queue_(queue), is_active_(!std::exchange(queue.is_guarded(), true)) {}
  ~OverlapGuard();
  OverlapGuard(const OverlapGuard&) = delete;
  OverlapGuard& operator=(const OverlapGuard&) = delete;

  template <typename View>
  void Output(const char* name, const View& view, Index batch = 1) {
    if (!is_active_) return;
    CheckPositions(view.spacing, batch);
    AddOutput(name, FootprintOf(view, batch));
  }

  // Two outputs that are written element by element. They may share the elements that have one index in both.
  void PairedOutputs(const Vector& x, const Vector& y);

  template <typename View>
  [[nodiscard]] View Input(const char* name, const View& view, Index batch = 1) {
    return IsOverwritten(name, view, batch) ? Copied(view, batch) : view;
  }

  // The same in place.
  template <typename View>
  void Protect(const char* name, View& view, Index batch = 1) {
    if (IsOverwritten(name, view, batch)) view = Copied(view, batch);
  }

  // An input that is not read if `factor` is 0.
  template <typename View>
  [[nodiscard]] View ScaledInput(const Scalar& factor, const char* name, const View& view, Index batch = 1) {
    return factor.IsZero() ? view : Input(name, view, batch);
  }

  // An input of which each element serves only the same element of `output`, so it may be that.
  template <typename View>
  [[nodiscard]] View ElementwiseInput(const char* name, const View& view, const View& output, Index batch = 1) {
    return Coincide(view, output) ? view : Input(name, view, batch);
  }

  // Whether an input overlaps an output, for a routine that has its own way around that.
  template <typename View>
  bool IsOverwritten(const char* name, const View& view, Index batch = 1) const {
    if (!is_active_) return false;
    CheckPositions(view.spacing, batch);
    const Footprint footprint = FootprintOf(view, batch);
    CheckOutsideWorkspace(name, footprint);
    const auto meets = [&](const std::optional<NamedFootprint>& output) {
      return output && Overlap(output->footprint, footprint);
    };
    return meets(first_output_) || meets(second_output_);
  }
  bool IsOverwritten(const char* name, const Scalar& scalar, Index /*batch*/ = 1) const {
    return scalar.IsOnDevice() && IsOverwritten(name, PlaceOf(scalar));
  }

  // All that is needed of an operand which is read in full before the first output is written.
  template <typename View>
  void EarlyInput(const char* name, const View& view) const {
    if (is_active_) CheckOutsideWorkspace(name, FootprintOf(view));
  }

 private:
  struct NamedFootprint {
    const char* name;
    Footprint footprint;
  };

  void AddOutput(const char* name, const Footprint& footprint);
  void CheckOutsideWorkspace(const char* name, const Footprint& footprint) const {
    if (workspace_bytes_ > 0) CheckAgainstWorkspace(name, footprint);
  }
  void CheckPositions(const Spacing& spacing, Index batch) const {
    if (!spacing.IsOnDevice()) return;
    const Index count = spacing.inner != 0 ? spacing.inner : batch;
    EarlyInput("positions", Vector{Element::kInt64, spacing.positions->array, spacing.positions->first, count});
  }
  void CheckAgainstWorkspace(const char* name, const Footprint& footprint) const;

  Vector Copied(Vector vector, Index batch);
  Matrix Copied(Matrix matrix, Index batch);
  Scalar Copied(Scalar scalar, Index batch);
  // Points the view at a snapshot, and returns the distance between its lines.
  template <typename View>
  Index Redirect(View& view, Footprint source);

  Queue& queue_;
  bool is_active_;
  Index workspace_bytes_ = queue_.workspace_bytes();
  std::optional<NamedFootprint> first_output_;
  std::optional<NamedFootprint> second_output_;
  std::vector<Scratch> snapshots_;
  std::forward_list<Positions> positions_;  // Of the members in those.
};

}  // namespace twinblast::TWINBLAST_BACKEND
