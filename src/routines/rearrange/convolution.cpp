#include "routines/rearrange/convolution.hpp"

#include <algorithm>

#include "planning/stream_plan.hpp"
#include "routines/gemm/gemm.hpp"
#include "routines/overlap/guard.hpp"
#include "routines/rearrange/copy.hpp"
#include "routines/rehearse.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// The lines that a GPU's work-item copies, which share the divisions that find its place.
constexpr int kPatchRun = 16;

// Convgemm's patches at one time: on a GPU enough for a product that fills it, and on a CPU what stays in its cache.
constexpr Index kGpuPatchBytes = Index{128} << 20;
constexpr Index kCpuPatchBytes = Index{8} << 20;

// No pixel that a tap lies on is this far from 0 or from another.
Index Reach(const WindowAxis& axis) {
  return axis.pixels + std::abs(axis.origin) + axis.outputs * axis.stride + axis.taps * axis.dilation;
}

// `cpu_groups` and `gpu_items` are what the entry's two forms ask for.
void LaunchOnPatches(Queue& queue, const char* entry, const Window& window, const Vector& images, const Matrix& patches,
                     Index batch, Index cpu_groups, Index gpu_items) {
  const PatchArguments arguments = {window.y,
                                    window.x,
                                    window.channels,
                                    batch,
                                    images.offset,
                                    window.Pixels(),
                                    patches.offset,
                                    patches.ld,
                                    patches.spacing.stride,
                                    window.flipped,
                                    0};
  const StreamTarget target(Tunable::kCopy, images.element, queue.device());
  KernelSpec spec(target.is_cpu ? "kernels/rearrange/patches_cpu.cl" : "kernels/rearrange/patches_gpu.cl", entry,
                  images.element, target.group_size);
  if (!target.is_cpu) {
    const Index largest =
        std::max({Reach(window.y), Reach(window.x), window.Pixels(), window.Taps() * patches.ld, gpu_items});
    spec.Define("RUN", kPatchRun).Define("SMALL_INDICES", largest < Index{1} << 30);
  }
  queue.Launch(spec, target.is_cpu ? cpu_groups : CeilDiv(gpu_items, target.group_size),
               {arguments, images.buffer, patches.buffer});
}

bool TakesEachPixelOnce(const WindowAxis& axis) {
  return axis.taps == 1 && axis.origin == 0 && axis.outputs == axis.pixels;
}

// The window for `count` of the axis's outputs from `first` on, or as many as are left.
WindowAxis Slice(WindowAxis axis, Index first, Index count) {
  axis.origin += first * axis.stride;
  axis.outputs = std::min(count, axis.outputs - first);
  return axis;
}

void Convolve(Queue& queue, const Window& window, const Vector& images, const Matrix& kernels, const Matrix& results,
              Index batch) {
  const Element element = images.element;
  const Scalar one(element, 1);
  const Scalar zero(element, 0);
  if (TakesEachPixelOnce(window.y) && TakesEachPixelOnce(window.x)) {
    Matrix patches = DenseMatrix(element, images.buffer, window.Outputs(), window.Taps(), window.Outputs());
    patches.offset = images.offset;
    patches.spacing.stride = window.Pixels();
    return Gemm(queue, {one, patches, kernels, zero, results, batch});
  }

  // A step takes several images, or some rows of one, or part of one row.
  const Index wide = kWideBytes / SizeOf(element);
  const Index budget = queue.device().is_cpu ? kCpuPatchBytes : kGpuPatchBytes;
  const Index most_outputs = std::max<Index>(budget / kWideBytes / window.Taps(), 1) * wide;
  const Index columns = std::min(window.x.outputs, most_outputs);
  const Index rows = std::min(window.y.outputs, most_outputs / columns);
  const Index ld = RoundUp(rows * columns, wide);
  const Index members = rows * columns < window.Outputs() ? 1 : std::min(batch, most_outputs / ld);
  const Scratch scratch = queue.Borrow(members * ld * window.Taps() * SizeOf(element));

  for (Index member = 0; member < batch; member += members) {
    const Index count = std::min(members, batch - member);
    Vector sources = images;
    sources.offset += member * window.Pixels();
    for (Index row = 0; row < window.y.outputs; row += rows) {
      for (Index column = 0; column < window.x.outputs; column += columns) {
        const Window part = {Slice(window.y, row, rows), Slice(window.x, column, columns), window.channels,
                             window.flipped};
        Matrix patches = DenseMatrix(element, scratch.buffer(), part.Outputs(), window.Taps(), ld);
        patches.spacing.stride = ld * window.Taps();
        Matrix targets = Submatrix(results, row * window.x.outputs + column, 0, part.Outputs(), results.columns);
        targets.offset += member * results.spacing.stride;
        Im2col(queue, part, sources, patches, count);
        Gemm(queue, {one, patches, kernels, zero, targets, count});
      }
    }
  }
}

}  // namespace

void Im2col(Queue& queue, const Window& window, const Vector& images, const Matrix& patches, Index batch) {
  OverlapGuard guard(queue);
  guard.Output("col", patches, batch);
  LaunchOnPatches(queue, "ToPatches", window, guard.Input("im", images), patches, batch, batch * window.Taps(),
                  batch * CeilDiv(window.Taps(), kPatchRun) * window.Outputs());
}

void Col2im(Queue& queue, const Window& window, const Matrix& patches, const Vector& image) {
  OverlapGuard guard(queue);
  guard.Output("im", image);
  LaunchOnPatches(queue, "AddPatches", window, image, guard.Input("col", patches), 1, window.channels * window.y.pixels,
                  window.Pixels());
}

void Convgemm(Queue& queue, const Window& window, const Vector& images, const Matrix& kernels, const Matrix& results,
              Index batch) {
  OverlapGuard guard(queue);
  guard.Output("result", results, batch);
  Convolve(queue, window, guard.Input("im", images), guard.Input("kernel", kernels), results, batch);
}

void RehearseRearrange(Queue& queue, Element element) {
  const Matrix matrix = DenseMatrix(element, {}, 64, 64, 64);
  Omatcopy(queue, Scalar(element, 1), Transposed(matrix), matrix);
  const WindowAxis axis = {8, 1, 8, 0, 1, 1};
  const Window window = {axis, axis, matrix.columns, false};
  const Vector image = {element, {}, 0, window.Pixels()};
  Im2col(queue, window, image, matrix);
  Col2im(queue, window, matrix, image);
}

}  // namespace twinblast::TWINBLAST_BACKEND
