// Im2col, Col2im and Convgemm against plain loops.

#include "core/statistics.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

const Routine kIm2col = ROUTINE(Im2col, "SDCZH");
const Routine kCol2im = ROUTINE(Col2im, "SDCZH");
const Routine kConvgemm = ROUTINE(Convgemm, "SDH");

struct Axis {
  size_t side, kernel, pad, stride, dilation;

  size_t Outputs() const {
    const size_t span = dilation * (kernel - 1) + 1;
    return side + 2 * pad < span ? 1 : (side + 2 * pad - span) / stride + 1;
  }

  // In the padding the result wraps around, or passes `side`.
  size_t Pixel(size_t output, size_t tap, bool flipped) const {
    return output * stride + (flipped ? kernel - 1 - tap : tap) * dilation - pad;
  }
};

struct Window {
  size_t channels;
  Axis y, x;
  KernelMode mode = KernelMode::kCrossCorrelation;

  size_t Pixels() const { return channels * y.side * x.side; }
  size_t Taps() const { return channels * y.kernel * x.kernel; }
  size_t Outputs() const { return y.Outputs() * x.Outputs(); }

  Arguments With(const Arguments& rest) const {
    Arguments all = {mode,         channels,     y.side,   x.side,   y.kernel,   x.kernel,
                     Width(y.pad), Width(x.pad), y.stride, x.stride, y.dilation, x.dilation};
    all.insert(all.end(), rest.begin(), rest.end());
    return all;
  }

  // Calls visit(tap, output, pixel) wherever a tap lies on the image.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    const bool flipped = mode == KernelMode::kConvolution;
    const size_t width = x.Outputs();
    const size_t outputs = Outputs();
    for (size_t tap = 0; tap < Taps(); ++tap) {
      for (size_t output = 0; output < outputs; ++output) {
        const size_t row = y.Pixel(output / width, tap / x.kernel % y.kernel, flipped);
        const size_t column = x.Pixel(output % width, tap % x.kernel, flipped);
        const size_t channel = tap / x.kernel / y.kernel;
        if (row < y.side && column < x.side) visit(tap, output, (channel * y.side + row) * x.side + column);
      }
    }
  }
};

std::vector<Window> EachWindow() {
  std::vector<Window> windows;
  for (Window window : {Window{3, {17, 4, 1, 2, 3}, {23, 5, 6, 7, 1}},
                        {5, {20, 3, 1, 1, 1}, {24, 3, 1, 1, 1}},
                        {9, {7, 1, 0, 1, 1}, {11, 1, 0, 1, 1}},
                        {2, {7, 1, 1, 2, 1}, {5, 1, 0, 3, 1}},
                        {2, {2, 5, 0, 1, 2}, {3, 4, 0, 2, 1}},
                        {1, {3, 2, 0, 1, 1}, {1100, 7, 2, 2, 3}}}) {
    windows.push_back(window);
    window.mode = KernelMode::kConvolution;
    windows.push_back(window);
  }
  return windows;
}

TIER_TEST("Im2col copies each position of the window", "SDCZH", kPlainTiers) {
  for (const Window& window : EachWindow()) {
    Trial trial(setting);
    Operand& image = trial.Input(Role::kA, Array(window.Pixels()));
    Operand& col = trial.Output(Role::kC, Array(window.Taps() * window.Outputs()));
    col.Poison();
    trial.Run(kIm2col, window.With({image, col}));
    window.ForEach(
        [&](size_t tap, size_t output, size_t pixel) { col(tap * window.Outputs() + output) = image(pixel); });
    trial.VerifyExact();
  }
}

TIER_TEST("Col2im adds to the image", "SDCZH", kPlainTiers) {
  for (const Window& window : EachWindow()) {
    Trial trial(setting);
    Operand& col = trial.Input(Role::kC, Array(window.Taps() * window.Outputs()));
    Operand& image = trial.Output(Role::kA, Array(window.Pixels()));
    trial.Run(kCol2im, window.With({col, image}));
    window.ForEach(
        [&](size_t tap, size_t output, size_t pixel) { image(pixel) += col(tap * window.Outputs() + output); });
    trial.Verify(window.y.kernel * window.x.kernel);
  }
}

void CheckConvgemm(Setting& setting, const Window& window, size_t count, size_t batches, Spacing spacing) {
  const size_t outputs = window.Outputs();
  Trial trial(setting, spacing, Queueing::kHeldOutOfOrder);
  Operand& images = trial.Input(Role::kA, Array(batches * window.Pixels()));
  Operand& kernels = trial.Input(Role::kB, Array(count * window.Taps()));
  Operand& results = trial.Output(Role::kC, Array(batches * count * outputs));
  results.Poison();
  trial.Run(kConvgemm, window.With({count, BatchCount(batches), images, kernels, results}));
  for (size_t plane = 0; plane < batches * count; ++plane) {
    const Number* image = images.data() + plane / count * window.Pixels();
    const Number* kernel = kernels.data() + plane % count * window.Taps();
    Number* result = results.data() + plane * outputs;
    window.ForEach(
        [&](size_t tap, size_t output, size_t pixel) { result[output] += kernel[tap].real() * image[pixel]; });
  }
  trial.Verify(window.Taps());
}

TIER_TEST("Convgemm overwrites its result with the convolution", "SDH", kAllTiers) {
  for (const Window& window : EachWindow()) {
    CheckConvgemm(setting, window, 6, 3, window.channels == 5 ? Spacing::kAligned : Spacing::kOdd);
  }
}

DEVICE_TEST("Convgemm is right where one image's patches exceed its scratch", "D") {
  const size_t side = setting.device.facts().is_cpu ? 200 : 640;
  CheckConvgemm(setting, {1, {side, 7, 3, 1, 1}, {side, 7, 3, 1, 1}}, 1, 2, Spacing::kOdd);
}

DEVICE_TEST("Convgemm's scratch does not grow with the batch", "S") {
  // The patches of 500 images are 400 MB.
  const Window window = {1, {64, 7, 3, 1, 1}, {64, 7, 3, 1, 1}};
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  std::vector<Index> held;
  for (const size_t batches : {250, 500}) {
    Trial trial(setting);
    Operand& images = trial.Input(Role::kA, Array(batches * window.Pixels()));
    Operand& kernels = trial.Input(Role::kB, Array(window.Taps()));
    Operand& results = trial.Output(Role::kC, Array(batches * window.Outputs()));
    trial.Run(kConvgemm, window.With({1, BatchCount(batches), images, kernels, results}));
    held.push_back(ScratchBytesHeld());
  }
  CHECK(held[0] > 0);
  CHECK(held[1] == held[0]);
}

DEVICE_TEST("The convolution routines refuse each bad argument", "SH") {
  const Window window = {3, {17, 4, 1, 3, 3}, {23, 5, 6, 7, 4}};
  Trial trial(setting);
  Operand& image = trial.Output(Role::kA, Array(window.Pixels()));
  Operand& col = trial.Output(Role::kC, Array(window.Taps() * window.Outputs()));
  trial.RequireStandardRefusals(kIm2col, window.With({image, col}));
  trial.RequireStandardRefusals(kCol2im, window.With({col, image}));

  Trial product(setting);
  Operand& images = product.Input(Role::kA, Array(3 * window.Pixels()));
  Operand& kernels = product.Input(Role::kB, Array(4 * window.Taps()));
  Operand& results = product.Output(Role::kC, Array(12 * window.Outputs()));
  product.RequireStandardRefusals(kConvgemm, window.With({4, BatchCount(3), images, kernels, results}));
}

}  // namespace
}  // namespace twinblast::test
