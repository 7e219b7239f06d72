// The handle's general products and sums.

#include "handle/fixture.hpp"
#include "harness/gemm_trial.hpp"

namespace twinblast::test {
namespace {

using Batching = Shape::Batching;

// Where each member of a batch lies, counted from the buffer's start.
std::vector<size_t> OffsetsOf(const Operand& operand) {
  std::vector<size_t> offsets(operand.shape().batches);
  for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = operand.placement().DeviceOffset(i);
  return offsets;
}

// A member's view at the start of the operand's buffer, or at no address.
template <typename Of>
auto BaseOf(const Operand& operand, Transpose transpose, bool null = false) {
  auto base = Of::Matrix(operand, transpose).operand();
  base.offset = 0;
  if (null) base.memory = nullptr;
  return decltype(Of::Matrix(operand))(base);
}

template <typename Body>
void CheckOnHandle(Setting& setting, GemmTrial& call, Way way, const Body& body) {
  call.trial.Run(OnHandle<Types("SZH")>(setting, "Gemm", way, body), call.arguments());
  call.RunReference();
  call.trial.Verify(call.product.k);
}

TIER_TEST("Gemm on a handle agrees with OpenBLAS", "SZH", "default hopper") {
  for (const Way way : kWays) {
    for (const Product& product :
         {Product{150, 77, 133, Transpose::kConjugate, Transpose::kNo, Spacing::kOdd},
          Product{40, 24, 9000, Transpose::kNo, Transpose::kYes, Spacing::kAligned, Layout::kRowMajor},
          Product{1, 300, 200},
          Product{8, 8, 8, Transpose::kNo, Transpose::kNo, Spacing::kTight, Layout::kColMajor, Batching::kStride,
                  70}}) {
      for (const bool zeros : {false, true}) {
        GemmTrial call(setting, product);
        if (zeros) {
          call.SetScalars(0, 0);
          for (Operand* operand : {&call.a, &call.b, &call.c}) operand->Poison();
        }
        CheckOnHandle(setting, call, way, [&](auto& blas, auto& of) {
          const auto a = of.Matrix(call.a, product.a_transpose);
          const auto b = of.Matrix(call.b, product.b_transpose);
          const auto c = of.Matrix(call.c);
          const auto alpha = of.Factor(call.alphas[0]);
          const auto beta = of.Factor(call.betas[0]);
          if (product.batches == 1) return blas.Gemm(alpha, a, b, beta, c);
          return blas.GemmStridedBatched(alpha, of.Strided(a, call.a), of.Strided(b, call.b), beta,
                                         of.Strided(c, call.c));
        });
      }
    }
  }
}

std::vector<Product> ListedProducts() {
  return {{70, 45, 33, Transpose::kYes, Transpose::kNo, Spacing::kOdd, Layout::kRowMajor, Batching::kOffsets, 5,
           Queueing::kHeldOutOfOrder},
          {64, 40, 48, Transpose::kNo, Transpose::kNo, Spacing::kAligned, Layout::kColMajor, Batching::kOffsets, 300}};
}

DEVICE_TEST("GemmBatched's host arrays may be gone before it runs", "SZH") {
  for (const Way way : kWays) {
    for (const Product& product : ListedProducts()) {
      GemmTrial call(setting, product);
      CheckOnHandle(setting, call, way, [&](auto& blas, auto& of) {
        using Of = std::decay_t<decltype(of)>;
        using Sum = clblast::detail::ValueOf<typename Of::Element>;
        std::array offsets = {OffsetsOf(call.a), OffsetsOf(call.b), OffsetsOf(call.c)};
        std::vector<Sum> scalars;
        scalars.reserve(2 * call.alphas.size());
        for (const Number alpha : call.alphas) scalars.push_back(support::As<Sum>(alpha));
        for (const Number beta : call.betas) scalars.push_back(support::As<Sum>(beta));
        const size_t count = product.batches;
        const StatusCode status = blas.GemmBatched(
            scalars.data(), AtOffsets(BaseOf<Of>(call.a, product.a_transpose), offsets[0].data(), count),
            AtOffsets(BaseOf<Of>(call.b, product.b_transpose), offsets[1].data(), count), &scalars[count],
            AtOffsets(BaseOf<Of>(call.c, Transpose::kNo), offsets[2].data(), count));
        scalars.assign(scalars.size(), Sum{NAN});
        for (std::vector<size_t>& list : offsets) list.assign(count, 0);
        return status;
      });
    }
  }
}

DEVICE_TEST("GemmBatched takes offsets or pointers that lie on the device", "SZH") {
  for (const Way way : kWays) {
    for (const Product& product : ListedProducts()) {
      GemmTrial call(setting, product);
      call.SetScalars(call.alphas[0], call.betas[0]);
      CheckOnHandle(setting, call, way, [&](auto& blas, auto& of) {
        using Of = std::decay_t<decltype(of)>;
        using T = typename Of::Element;
        const auto batch = [&](const Operand& operand, Transpose transpose) {
          std::vector<size_t> positions = OffsetsOf(operand);
          if constexpr (std::is_same_v<typename Of::Backend, clblast::Cuda>) {
            if (way != Way::kOwnWorkspace) {
              for (size_t& position : positions) position = operand.buffer().handle() + position * sizeof(T);
              return AtPointers(BaseOf<Of>(operand, transpose, true),
                                reinterpret_cast<T**>(of.Keep(positions).handle()), positions.size());
            }
          }
          const clblast::VectorView<typename Of::Backend, uint64_t> offsets(
              At<typename Of::Backend, uint64_t>(of.Keep(positions)), positions.size());
          return AtOffsets(BaseOf<Of>(operand, transpose), offsets);
        };
        const auto promised = [&](const auto& given) {
          return product.spacing == Spacing::kAligned ? given.Aligned() : given;
        };
        return blas.GemmBatched(of.Factor(call.alphas[0]), promised(batch(call.a, product.a_transpose)),
                                promised(batch(call.b, product.b_transpose)), of.Factor(call.betas[0]),
                                promised(batch(call.c, Transpose::kNo)));
      });
    }
  }
}

Number Applied(Operand& operand, Transpose transpose, size_t row, size_t column) {
  if (transpose == Transpose::kNo) return operand(row, column);
  return transpose == Transpose::kYes ? operand(column, row) : std::conj(operand(column, row));
}

TIER_TEST("Geam adds matrices in any layouts also in place", "ZH", kPlainTiers) {
  size_t turn = 0;
  for (const auto& [rows, columns] : {std::pair<size_t, size_t>(70, 70), {96, 40}, {3, 200}}) {
    for (const Transpose a_transpose : kTransposes) {
      for (const Transpose b_transpose : {Transpose::kNo, Transpose::kConjugate}) {
        const size_t m = rows;
        const size_t n = columns;
        const Layout layout = kLayouts[++turn / 3 % 2];
        Trial trial(setting, m == 96 ? Spacing::kAligned : Spacing::kOdd);
        Operand& c = trial.Output(Role::kC, Matrix(layout, m, n));
        Operand& a = m == n ? c : trial.Input(Role::kA, Matrix(layout, a_transpose, m, n));
        Operand& b =
            m == n && a_transpose != Transpose::kYes ? c : trial.Input(Role::kB, Matrix(layout, b_transpose, m, n));
        const Number alpha = trial.Scalar();
        const Number beta = turn % 4 == 0 ? 0 : trial.Scalar();
        if (beta == 0.0 && &b != &c) b.Poison();
        const auto body = [&](auto& blas, auto& of) {
          return blas.Geam(of.Factor(alpha), of.Matrix(a, a_transpose), of.Factor(beta), of.Matrix(b, b_transpose),
                           of.Matrix(c));
        };
        trial.Run(OnHandle<Types("ZH")>(setting, "Geam", kWays[turn % kWays.size()], body),
                  {a_transpose, b_transpose, alpha, a, beta, b, c});
        std::vector<Number> sums;
        sums.reserve(m * n);
        for (size_t i = 0; i < m * n; ++i) {
          sums.push_back(alpha * Applied(a, a_transpose, i / n, i % n) + beta * Applied(b, b_transpose, i / n, i % n));
        }
        for (size_t i = 0; i < m * n; ++i) c(i / n, i % n) = sums[i];
        trial.Verify(2);
      }
    }
  }
}

HANDLE_TIER_TEST("Omatcopy with a device alpha of 0 gives zeros", "S", kPlainTiers) {
  const auto b = f.Filled(40, 50, NAN);
  REQUIRE_OK(f.blas.Omatcopy(3, Transposed(f.Filled(50, 40, 2)), b));
  CHECK(f.IsAll(b, 6));
  REQUIRE_OK(f.blas.Omatcopy(f.Vector({0})[0], Transposed(f.Filled(50, 40, NAN)), b));
  CHECK(f.IsAll(b, 0));
}

}  // namespace
}  // namespace twinblast::test
