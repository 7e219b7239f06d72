#include "cublas/call.hpp"

#include <cstring>

#include "cublas/device.hpp"
#include "cublas/settings.hpp"

namespace twinblast::cublas {

const Modes& Call::modes() {
  if (!modes_) modes_ = ModesOf(release_, handle_);
  return *modes_;
}

// Empty operands are left to cuBLAS too: it has nothing to compute, and rules of its own for their other arguments.
CLBlastMatrix Call::Matrix(Element element, const void* memory, Operation operation, Index rows, Index columns,
                           Index ld) {
  if (operation != Operation::kNone) std::swap(rows, columns);
  Require(IsElement(element) && memory != nullptr && rows > 0 && columns > 0 && ld >= rows);
  CLBlastMatrix stored =
      CLBlastMatrixOf(static_cast<CLBlastType>(element), memory, rows, columns, CLBlastLayoutColMajor);
  stored.ld = ld;
  return After(operation, stored);
}

CLBlastMatrix Call::Triangle(const void* memory, Fill fill, Index side, Index ld, Diagonal diagonal) {
  Require((fill == Fill::kLower || fill == Fill::kUpper) &&
          (diagonal == Diagonal::kStored || diagonal == Diagonal::kUnit));
  CLBlastMatrix triangle = Matrix(memory, Operation::kNone, side, side, ld);
  triangle.triangle = fill == Fill::kLower ? CLBlastTriangleLower : CLBlastTriangleUpper;
  triangle.unit_diagonal = diagonal == Diagonal::kUnit;
  return triangle;
}

CLBlastMatrix Call::After(Operation operation, CLBlastMatrix matrix) {
  if (operation == Operation::kNone) return matrix;
  if (!Require(operation == Operation::kTranspose || operation == Operation::kAdjoint)) return matrix;
  matrix.conjugated = operation == Operation::kAdjoint && IsComplex(static_cast<Element>(matrix.type));
  return CLBlastTransposed(matrix);
}

// cuBLAS's routines differ in what they make of an increment below 1.
CLBlastVector Call::Vector(const void* memory, Index size, Index increment) {
  Require(memory != nullptr && size > 0 && increment > 0);
  CLBlastVector vector = CLBlastVectorOf(static_cast<CLBlastType>(element_), memory, size);
  vector.increment = increment;
  return vector;
}

CLBlastSide Call::SideOf(Side side) {
  Require(side == Side::kLeft || side == Side::kRight);
  return side == Side::kLeft ? CLBlastSideLeft : CLBlastSideRight;
}

bool Call::Takes(bool is_faster) {
  if (!is_known_) return false;
  const Settings& settings = TheSettings();
  if (settings.share == Share::kFaster && (!is_faster || settings.emulates)) {
    outcome_ = Outcome::kSlower;
    return false;
  }
  if (!Require(modes().is_known)) return false;
  if (settings.share == Share::kFaster && !IsMeasuredCard()) {
    outcome_ = Outcome::kOtherCard;
    return false;
  }
  return true;
}

CLBlastScalar Call::Scalar(Element element, const void* pointer) {
  CLBlastScalar scalar{};
  if (!Require(pointer != nullptr)) return scalar;
  scalar.type = static_cast<CLBlastType>(element);
  if (modes().scalars_on_device) return CLBlastOnDevice(CLBlastVectorOf(scalar.type, pointer, 1));
  std::memcpy(scalar.number, pointer, SizeOf(element));
  return scalar;
}

CLBlastStatusCode Call::Open(CLBlastHandle& blas) {
  blas = HandleOn(modes().stream);
  if (const std::optional<Workspace>& workspace = modes().workspace) {
    return CLBlastSetWorkspace(blas, workspace->memory, 0, workspace->memory != nullptr ? workspace->bytes : 0);
  }
  CLBlastResetWorkspace(blas);
  return CLBlastSuccess;
}

Batch Batch::Strided(Call& call, Stride stride, Index count) {
  call.Require(stride >= 0 && count > 0);
  Batch batch;
  batch.members_.batching = CLBlastBatchingStride;
  batch.members_.stride = stride;
  batch.members_.count = count;
  return batch;
}

Batch Batch::AtPointers(Call& call, Index count) {
  Batch batch = Strided(call, 0, count);
  batch.members_.batching = CLBlastBatchingPointers;
  return batch;
}

}  // namespace twinblast::cublas
