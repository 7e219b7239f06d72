// The cpu tier's kernels as other processors get them: other vector widths, core counts and amounts of local memory.

#include "harness/gemm_trial.hpp"
#include "routines/gemm/gemm.hpp"

namespace twinblast::test {
namespace {

namespace shim = opencl_backend;

constexpr Transpose kNo = Transpose::kNo;
constexpr Transpose kYes = Transpose::kYes;
constexpr Transpose kConjugate = Transpose::kConjugate;

// Changes what the library knows of the device, until the end of the scope.
class OtherCpu {
 public:
  OtherCpu(Setting& setting, int vector_bytes, int cores, int local_bytes) {
    const support::OpenClDevice& device = AsOpenCl(setting.device);
    auto& info = const_cast<DeviceInfo&>(shim::Context::For(device.context(), device.id())->device());
    info.serial = NewDeviceSerial();
    info.vector_bytes = vector_bytes;
    info.compute_units = cores;
    info.local_bytes = std::min(info.local_bytes, local_bytes);
  }
  OtherCpu(const OtherCpu&) = delete;
  OtherCpu& operator=(const OtherCpu&) = delete;
  ~OtherCpu() { clblast::ClearCache(); }
};

shim::Matrix ViewOf(const Setting& setting, const Operand& operand) {
  const Shape& shape = operand.shape();
  shim::Matrix view = DenseMatrix(ElementLettered(Letter(setting.type)), shim::Buffer(operand.buffer()), shape.rows,
                                  shape.columns, operand.ld());
  view.offset = operand.placement().DeviceOffset(0);
  view.row_major = shape.layout == Layout::kRowMajor;
  if (shape.above == 0) view.above = 0;
  if (shape.below == 0) view.below = 0;
  if (shape.hermitian) view.structure = shim::Structure::kHermitian;
  return view;
}

void RunOnShim(Trial& trial, const std::function<void(shim::Queue&)>& work) {
  const auto call = [&](Type /*type*/, const std::vector<Value>& /*values*/, const Tail& tail) {
    shim::Queue queue(tail.queue, tail.event);
    queue.Perform([&] { work(queue); });
    queue.Finish();
    return StatusCode::kSuccess;
  };
  trial.Run({"the routine layer", call}, {});
}

void CheckRectangles(Setting& setting) {
  // Ragged tiles over several blocks of k; thin on either side and on both; and a k that is split.
  const std::vector<Product> products = {{150, 131, 300}, {1029, 7, 70},  {2, 333, 601},
                                         {3, 5, 9001},    {40, 30, 4099}, {5, 3, 2}};
  for (Product product : products) {
    product.spacing = Spacing::kOdd;
    for (const auto& [a, b] : {std::pair{kNo, kNo}, {kConjugate, kNo}, {kNo, kConjugate}, {kYes, kConjugate}}) {
      product.a_transpose = a;
      product.b_transpose = b;
      GemmTrial(setting, product).Check();
      setting.RequireForcedTierRan();
    }
  }
}

void CheckTriangleOfC(Setting& setting, Triangle triangle, size_t n, size_t k) {
  Trial trial(setting);
  Operand& a = trial.Input(Role::kA, Matrix(Layout::kColMajor, n, k));
  const Shape half = Matrix(Layout::kColMajor, n, n).Only(triangle);
  Operand& c = trial.Output(Role::kC, IsComplex(setting.type) ? half.Hermitian() : half);
  const double alpha = trial.RealScalar();
  const double beta = trial.RealScalar();
  RunOnShim(trial, [&](shim::Queue& queue) {
    const shim::Matrix factor = ViewOf(setting, a);
    Gemm(queue, {Scalar(factor.element, alpha), factor, Conjugated(Transposed(factor)), Scalar(factor.element, beta),
                 ViewOf(setting, c)});
  });
  cblas_zherk(CblasColMajor, Cblas(triangle), CblasNoTrans, Int(n), Int(k), alpha, a.data(), a.ld(), beta, c.data(),
              c.ld());
  trial.Verify(k);
}

void CheckOffDiagonal(Setting& setting, Triangle triangle, Layout layout) {
  constexpr size_t kM = 400;
  constexpr size_t kN = 23;
  constexpr size_t kBlock = 64;
  Trial trial(setting);
  Operand& a = trial.Input(Role::kA, Matrix(layout, kM, kM).Only(triangle));
  Operand& b = trial.Input(Role::kB, Matrix(layout, kM, kN));
  const Type value_type = setting.type == Type::kH ? Type::kS : setting.type;
  Operand& sums = trial.Output(Role::kC, Matrix(Layout::kColMajor, kM, kN).Of(value_type).Spaced(Spacing::kTight));
  sums.Poison();
  RunOnShim(trial, [&](shim::Queue& queue) {
    GemmOffDiagonal(queue, ViewOf(setting, a), kBlock, ViewOf(setting, b), shim::Buffer(sums.buffer()));
  });
  for (size_t i = 0; i < kM; ++i) {
    for (size_t k = 0; k < kM; ++k) {
      if (i / kBlock == k / kBlock || !a.shape().Has(i, k)) continue;
      for (size_t j = 0; j < kN; ++j) sums(i, j) += a(i, k) * b(k, j);
    }
  }
  trial.Verify(kM);
}

void CheckEveryKind(Setting& setting) {
  CheckRectangles(setting);
  for (const Triangle triangle : kTriangles) {
    CheckTriangleOfC(setting, triangle, 211, 270);
    CheckTriangleOfC(setting, triangle, 9, 20000);
    for (const Layout layout : kLayouts) CheckOffDiagonal(setting, triangle, layout);
  }
}

OPENCL_TEST("The cpu tier is right on this processor", "SDCZH", "cpu") { CheckEveryKind(setting); }

OPENCL_TEST("The cpu tier is right with 16-byte vectors and 16 KB on 5 cores", "ZH", "cpu") {
  const OtherCpu cpu(setting, 16, 5, 16 << 10);
  CheckEveryKind(setting);
}

OPENCL_TEST("The cpu tier is right with 64-byte vectors and 32 KB on 48 cores", "SC", "cpu") {
  const OtherCpu cpu(setting, 64, 48, 32 << 10);
  CheckEveryKind(setting);
}

}  // namespace
}  // namespace twinblast::test
