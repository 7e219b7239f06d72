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

  // Listed offsets must outlive the guard's last use.
  template <typename View>
  void Output(const char* name, const View& view, BatchShape members = {}) {
    if (is_active_) AddOutput(name, FootprintOf(view, members));
  }

  // Two outputs that are written element by element. They may share the elements that have one index in both.
  void PairedOutputs(const Vector& x, const Vector& y);

  // Listed offsets are changed to those in the snapshot.
  template <typename View>
  [[nodiscard]] View Input(const char* name, const View& view, BatchShape members = {}) {
    return IsOverwritten(name, view, members) ? Copied(view, members) : view;
  }

  // The same in place.
  template <typename View>
  void Protect(const char* name, View& view, BatchShape members = {}) {
    if (IsOverwritten(name, view, members)) view = Copied(view, members);
  }

  // The input of a batch that has an entry in `list` for each member, with its offset in `field`.
  template <typename View, typename Entry>
  [[nodiscard]] View ListedInput(const char* name, const View& view, std::vector<Entry>& list, Index Entry::*field) {
    std::vector<Index> offsets = OffsetsIn(list, field);
    const View input = Input(name, view, offsets);
    for (std::size_t i = 0; i < list.size(); ++i) list[i].*field = offsets[i];
    return input;
  }

  // An input that is not read if `factor` is 0.
  template <typename View>
  [[nodiscard]] View ScaledInput(const Scalar& factor, const char* name, const View& view, BatchShape members = {}) {
    return factor.IsZero() ? view : Input(name, view, members);
  }

  // An input of which each element serves only the same element of `output`, so it may be that.
  template <typename View>
  [[nodiscard]] View ElementwiseInput(const char* name, const View& view, const View& output) {
    return Coincide(view, output) ? view : Input(name, view);
  }

  // Whether an input overlaps an output, for a routine that has its own way around that.
  template <typename View>
  bool IsOverwritten(const char* name, const View& view, BatchShape members = {}) const {
    if (!is_active_) return false;
    const Footprint footprint = FootprintOf(view, members);
    CheckOutsideWorkspace(name, footprint);
    const auto meets = [&](const std::optional<NamedFootprint>& output) {
      return output && Overlap(output->footprint, footprint);
    };
    return meets(first_output_) || meets(second_output_);
  }
  bool IsOverwritten(const char* name, const Scalar& scalar, BatchShape /*members*/ = {}) const {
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
  void CheckAgainstWorkspace(const char* name, const Footprint& footprint) const;

  Vector Copied(Vector vector, BatchShape members);
  Matrix Copied(Matrix matrix, BatchShape members);
  Scalar Copied(Scalar scalar, BatchShape members);
  // Points the view and the members at a snapshot, and returns the distance between its lines.
  template <typename View>
  Index Redirect(View& view, const Footprint& source, BatchShape members);

  Queue& queue_;
  bool is_active_;
  Index workspace_bytes_ = queue_.workspace_bytes();
  std::optional<NamedFootprint> first_output_;
  std::optional<NamedFootprint> second_output_;
  std::vector<Scratch> snapshots_;
};

}  // namespace twinblast::TWINBLAST_BACKEND
