// The handle's convolutions.
#include "api/handle/request.hpp"
#include "api/window.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

SlidingWindow WindowOf(const CLBlastConvolution& given) {
  return CheckWindow(static_cast<clblast::KernelMode>(given.mode), given.channels,
                     {given.height, given.kernel_h, given.pad_h, given.stride_h, given.dilation_h},
                     {given.width, given.kernel_w, given.pad_w, given.stride_w, given.dilation_w});
}

// A vector of adjacent elements that holds pieces of `piece` elements: `count` of them, or any number.
Vector Pieces(const Request& request, const CLBlastVector& operand, const Role& role, Extent piece,
              std::optional<size_t> count) {
  const size_t size = NamedShape(operand, role).rows;
  if (count ? size != (piece * *count).count() : size % piece.count() != 0) {
    Fail(StatusCode::kInvalidDimension, "the shapes do not agree: %s has %zu elements and the window needs %s%zu",
         role.name, size, count ? "" : "a multiple of ", (piece * count.value_or(1)).count());
  }
  const Vector vector = request.Input(operand, role);
  if (vector.step != 1) Fail(role.bad_step, "the increment of %s is %jd; it must be 1", role.name, vector.step);
  return vector;
}

Matrix AsColumns(const Vector& vector, Index rows, Index columns) {
  Matrix matrix = DenseMatrix(vector.element, vector.buffer, rows, columns, rows);
  matrix.offset = vector.offset;
  return matrix;
}

std::pair<Vector, Matrix> ImageAndPatches(const Request& request, const SlidingWindow& sliding,
                                          const CLBlastVector& image, const CLBlastVector& col) {
  return {Pieces(request, image, kImage, sliding.pixels, 1),
          AsColumns(Pieces(request, col, kCol, sliding.taps * sliding.outputs, 1), sliding.window.Outputs(),
                    sliding.window.Taps())};
}

}  // namespace

StatusCode Im2col(OwnHandle& handle, const CLBlastConvolution& window, const CLBlastVector& image,
                  const CLBlastVector& col) {
  return Serve(handle, kIm2col, col.type, [&](const Request& request) {
    const SlidingWindow sliding = WindowOf(window);
    const auto [pixels, patches] = ImageAndPatches(request, sliding, image, col);
    routines::Im2col(request.queue(), sliding.window, pixels, patches);
  });
}

StatusCode Col2im(OwnHandle& handle, const CLBlastConvolution& window, const CLBlastVector& col,
                  const CLBlastVector& image) {
  return Serve(handle, kCol2im, image.type, [&](const Request& request) {
    const SlidingWindow sliding = WindowOf(window);
    const auto [pixels, patches] = ImageAndPatches(request, sliding, image, col);
    routines::Col2im(request.queue(), sliding.window, patches, pixels);
  });
}

StatusCode Convgemm(OwnHandle& handle, const CLBlastConvolution& window, const CLBlastVector& images,
                    const CLBlastVector& kernels, const CLBlastVector& results) {
  return Serve(handle, kConvgemm, results.type, [&](const Request& request) {
    const auto [checked, pixels, taps, outputs] = WindowOf(window);
    const Vector input = Pieces(request, images, kImage, pixels, std::nullopt);
    const Vector weights = Pieces(request, kernels, kKernel, taps, std::nullopt);
    const auto batch = static_cast<Index>(images.size / pixels.count());
    const auto count = static_cast<Index>(kernels.size / taps.count());
    const Vector output = Pieces(request, results, kResult, outputs, (Extent(batch) * count).count());
    if (output.size == 0) return;
    Matrix planes = AsColumns(output, checked.Outputs(), count);
    planes.spacing.stride = checked.Outputs() * count;
    routines::Convgemm(request.queue(), checked, input, AsColumns(weights, checked.Taps(), count), planes, batch);
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
