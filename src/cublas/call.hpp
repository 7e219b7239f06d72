// One call of a program's, on its way to the library or else to cuBLAS.
#pragma once

#include <optional>
#include <utility>

#include "clblast_handle_c.h"
#include "cublas/modes.hpp"
#include "cublas/tally.hpp"

namespace twinblast::cublas {

// A routine makes its views, asks Takes, and then calls Run. Whatever is wrong on the way leaves the call to cuBLAS,
// which reports it as it always does.
class Call {
 public:
  // `element` is what the letter in the function's name stands for.
  Call(Release release, Handle handle, Element element) : release_(release), handle_(handle), element_(element) {}

  Release release() const { return release_; }
  Element element() const { return element_; }
  Outcome outcome() const { return outcome_; }
  CLBlastStatusCode status() const { return status_; }

  // Asks the handle, unless they have been set.
  const Modes& modes();
  void set_modes(const Modes& modes) { modes_ = modes; }

  // Whether all conditions so far hold.
  bool is_known() const { return is_known_; }
  bool Require(bool condition) { return is_known_ = is_known_ && condition; }

  // `rows` and `columns` are those of the view, after the operation.
  CLBlastMatrix Matrix(Element element, const void* memory, Operation operation, Index rows, Index columns, Index ld);
  CLBlastMatrix Matrix(const void* memory, Operation operation, Index rows, Index columns, Index ld) {
    return Matrix(element_, memory, operation, rows, columns, ld);
  }
  CLBlastMatrix Triangle(const void* memory, Fill fill, Index side, Index ld, Diagonal diagonal = Diagonal::kStored);
  CLBlastMatrix After(Operation operation, CLBlastMatrix matrix);
  CLBlastVector Vector(const void* memory, Index size, Index increment);
  CLBlastSide SideOf(Side side);

  // `is_faster` is the policy's verdict. Throws if the thread has no context.
  bool Takes(bool is_faster);

  // An alpha or beta, where the pointer mode says that it is.
  CLBlastScalar Scalar(Element element, const void* pointer);
  CLBlastScalar Scalar(const void* pointer) { return Scalar(element_, pointer); }

  template <typename... Parameters, typename... Arguments>
  void Run(CLBlastStatusCode (*routine)(CLBlastHandle, Parameters...), const Arguments&... arguments) {
    if (!is_known_) return;
    CLBlastHandle blas = nullptr;
    status_ = Open(blas);
    if (status_ == CLBlastSuccess) status_ = routine(blas, arguments...);
    outcome_ = status_ == CLBlastSuccess ? Outcome::kOurs : Outcome::kFailed;
  }

 private:
  CLBlastStatusCode Open(CLBlastHandle& blas);

  Release release_;
  Handle handle_;
  Element element_;
  bool is_known_ = true;
  std::optional<Modes> modes_;
  Outcome outcome_ = Outcome::kUnknown;
  CLBlastStatusCode status_ = CLBlastSuccess;
};

// How the members of one operand are given: it is the first of them, or else an array of pointers on the device.
class Batch {
 public:
  static Batch Strided(Call& call, Stride stride, Index count);
  static Batch AtPointers(Call& call, Index count);

  // For a CLBlastMatrixBatch or CLBlastVectorBatch.
  template <typename Members, typename View>
  Members Of(View view) const {
    Members batch = {view, members_};
    if (members_.batching == CLBlastBatchingPointers)
      batch.members.positions = std::exchange(batch.base.memory, nullptr);
    return batch;
  }
  CLBlastMatrixBatch Of(const CLBlastMatrix& view) const { return Of<CLBlastMatrixBatch>(view); }
  CLBlastVectorBatch Of(const CLBlastVector& view) const { return Of<CLBlastVectorBatch>(view); }

 private:
  CLBlastMembers members_{};
};

}  // namespace twinblast::cublas
