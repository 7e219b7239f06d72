#include "operands/table.hpp"

#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

using Use = Stage::Use;

// The operands are made in statements of their own, since the order of a call's arguments is not defined.
template <typename Backend, typename T>
class Player {
  using Handle = clblast::Handle<Backend>;
  using Call = std::function<StatusCode(Handle&)>;
  using Vector = clblast::VectorView<Backend, T>;
  using Matrix = clblast::MatrixView<Backend, T>;
  using Factor = clblast::Factor<Backend, T>;
  static constexpr bool kComplex = std::is_same_v<T, Number>;

 public:
  explicit Player(Stage& stage) : stage_(stage) {}

  Call Prepare(std::string_view name) {
    for (const auto family : {&Player::Level1, &Player::Products, &Player::Updates, &Player::Level3,
                              &Player::Triangular, &Player::Extensions}) {
      if (Call call = (this->*family)(name)) return call;
    }
    throw std::invalid_argument("the table lacks the routine");
  }

 private:
  static clblast::Location<Backend, T> First(const Stage::Spot& spot) {
    return At<Backend, T>(spot.array, spot.offset);
  }

  Vector VectorOf(Use use, size_t size, size_t members = 1) {
    const Stage::Spot spot = stage_.Take(use, 1, size, members);
    stride_ = spot.stride;
    const Vector vector(First(spot), size, static_cast<ptrdiff_t>(spot.ld));
    return stage_.random.Between(0, 3) == 0 ? vector.Reversed() : vector;
  }

  Vector Adjacent(Use use, size_t size) { return {First(stage_.Take(use, size, 1)), size}; }

  Matrix MatrixOf(Use use, size_t rows, size_t columns, size_t members = 1) {
    const bool by_rows = stage_.Flip();
    const Stage::Spot spot = stage_.Take(use, by_rows ? columns : rows, by_rows ? rows : columns, members);
    stride_ = spot.stride;
    return {First(spot), rows, columns, spot.ld, by_rows ? Layout::kRowMajor : Layout::kColMajor};
  }

  Matrix BandOf(size_t rows, size_t columns, size_t below, size_t above) {
    const Stage::Spot spot = stage_.Take(Use::kStructuredInput, below + above + 1, std::max(rows, columns));
    return Matrix::Band(First(spot), rows, columns, below, above, spot.ld, AnyLayout());
  }

  // `storages` allows dense storage, then packed, then band.
  Matrix TriangleOf(Use use, size_t side, size_t storages = 1, size_t members = 1) {
    const Triangle triangle = stage_.Flip() ? Triangle::kLower : Triangle::kUpper;
    const size_t storage = stage_.random.Between(1, storages);
    if (storage == 1) return MatrixOf(use, side, side, members).Only(triangle);
    const size_t width = stage_.random.Between(0, 9);
    if (storage == 3) return triangle == Triangle::kLower ? BandOf(side, side, width, 0) : BandOf(side, side, 0, width);
    const Layout layout = AnyLayout();
    return Matrix::Packed(First(stage_.Take(use, side * (side + 1) / 2, 1)), side, triangle, layout);
  }

  Matrix MaybeUnit(const Matrix& triangle) { return stage_.Flip() ? UnitDiagonal(triangle) : triangle; }
  Layout AnyLayout() { return stage_.Flip() ? Layout::kRowMajor : Layout::kColMajor; }

  Factor AnyFactor() {
    if (!on_device_) return stage_.random.Pick({2.0F, -1.0F, 2.0F, -1.0F, 0.0F});
    return Adjacent(Use::kStructuredInput, 1)[0];
  }

  // The batch that starts with the view which was made last.
  template <typename View>
  clblast::Batch<View> BatchOf(const View& first, bool listed = false) {
    if (listed) return AtOffsets(first, stage_.Offsets(stride_, members_), members_);
    return Strided(first, stride_, members_);
  }

  Call Level1(std::string_view name) {
    if (name == "AxpyBatched") {
      const auto x = BatchOf(VectorOf(Use::kInput, n_, members_), true);
      const auto y = BatchOf(VectorOf(Use::kOutput, n_, members_), true);
      return [=](Handle& blas) { return blas.AxpyBatched(kFactors.data(), x, y); };
    }
    if (name != "Scal" && name != "Copy" && name != "Axpy" && name != "Had" && name != "Dot" && name != "Sum")
      return {};
    const size_t n = n_ * stage_.random.Between(1, 20);
    const Vector x = VectorOf(Use::kInput, n);
    const Vector y = VectorOf(Use::kInput, n);
    const Vector z = VectorOf(Use::kOutput, n);
    return [=](Handle& blas) {
      if (name == "Scal") return blas.Scal(alpha_, z);
      if (name == "Copy") return blas.Copy(x, z);
      if (name == "Axpy") return blas.Axpy(alpha_, x, z);
      if (name == "Had") return blas.Had(alpha_, x, y, beta_, z);
      if (name == "Sum") return blas.Sum(x, z[0]);
      if constexpr (kComplex) {
        return blas.Dotc(x, y, z[0]);
      } else {
        return blas.Dot(x, y, z[0]);
      }
    };
  }

  Call Products(std::string_view name) {
    if (name == "GemvStridedBatched") {
      const auto a = BatchOf(MatrixOf(Use::kInput, m_, n_, members_));
      const auto x = BatchOf(VectorOf(Use::kInput, n_, members_));
      const auto y = BatchOf(VectorOf(Use::kOutput, m_, members_));
      return [=](Handle& blas) { return blas.GemvStridedBatched(alpha_, a, x, beta_, y); };
    }
    if (name == "Gemv") {
      const Matrix a = stage_.Flip() ? MatrixOf(Use::kInput, m_, n_) : BandOf(m_, n_, k_ % 7, k_ % 5);
      const Vector x = VectorOf(Use::kInput, n_);
      const Vector y = VectorOf(Use::kOutput, m_);
      return [=](Handle& blas) { return blas.Gemv(alpha_, a, x, beta_, y); };
    }
    if (name != "Symv") return {};
    const Matrix a = TriangleOf(Use::kStructuredInput, n_, 3);
    const Vector x = VectorOf(Use::kInput, n_);
    const Vector y = VectorOf(Use::kOutput, n_);
    return [=](Handle& blas) {
      if constexpr (kComplex) {
        return blas.Hemv(alpha_, a, x, beta_, y);
      } else {
        return blas.Symv(alpha_, a, x, beta_, y);
      }
    };
  }

  Call Updates(std::string_view name) {
    if (name != "Ger" && name != "Syr" && name != "Syr2") return {};
    const Vector x = VectorOf(Use::kInput, m_);
    const Vector y = VectorOf(Use::kInput, name == "Ger" ? n_ : m_);
    const Matrix a = name == "Ger" ? MatrixOf(Use::kOutput, m_, n_) : TriangleOf(Use::kOutput, m_, 2);
    return [=](Handle& blas) {
      if constexpr (kComplex) {
        if (name == "Syr") return blas.Her(2, x, a);
        return name == "Ger" ? blas.Gerc(alpha_, x, y, a) : blas.Her2(alpha_, x, y, a);
      } else {
        if (name == "Syr") return blas.Syr(alpha_, x, a);
        return name == "Ger" ? blas.Ger(alpha_, x, y, a) : blas.Syr2(alpha_, x, y, a);
      }
    };
  }

  Call Level3(std::string_view name) {
    if (name == "GemmStridedBatched" || name == "GemmBatched") {
      const bool listed = name == "GemmBatched";
      const auto a = BatchOf(MatrixOf(Use::kInput, m_, k_, members_), listed);
      const auto b = BatchOf(MatrixOf(Use::kInput, k_, n_, members_), listed);
      const auto c = BatchOf(MatrixOf(Use::kOutput, m_, n_, members_), listed);
      if (listed) return [=](Handle& blas) { return blas.GemmBatched(kFactors.data(), a, b, kFactors.data(), c); };
      return [=](Handle& blas) { return blas.GemmStridedBatched(alpha_, a, b, beta_, c); };
    }
    if (name == "Syrk" || name == "Syr2k") {
      const Matrix a = MatrixOf(Use::kInput, n_, k_);
      const Matrix b = MatrixOf(Use::kInput, n_, k_);
      const Matrix c = TriangleOf(Use::kOutput, n_);
      if (name == "Syrk") return [=](Handle& blas) { return blas.Syrk(alpha_, a, beta_, c); };
      return [=](Handle& blas) { return blas.Syr2k(alpha_, a, b, beta_, c); };
    }
    if (name != "Gemm" && name != "Symm") return {};
    const bool general = name == "Gemm";
    const Matrix a = general ? MatrixOf(Use::kInput, m_, k_) : TriangleOf(Use::kStructuredInput, SideSize());
    const Matrix b = MatrixOf(Use::kInput, general ? k_ : m_, n_);
    const Matrix c = MatrixOf(Use::kOutput, m_, n_);
    if (general) return [=](Handle& blas) { return blas.Gemm(alpha_, a, b, beta_, c); };
    return [=](Handle& blas) { return blas.Symm(side_, alpha_, a, b, beta_, c); };
  }

  Call Triangular(std::string_view name) {
    if (name == "Trmv" || name == "Trsv") {
      const Matrix a = MaybeUnit(TriangleOf(Use::kStructuredInput, n_, 3));
      const Vector x = VectorOf(Use::kOutput, n_);
      if constexpr (sizeof(T) > 2) {
        if (name == "Trsv") return [=](Handle& blas) { return blas.Trsv(a, x); };
      }
      return [=](Handle& blas) { return blas.Trmv(a, x); };
    }
    if constexpr (sizeof(T) > 2) {
      if (name == "Trsm") {
        const auto a = BatchOf(MaybeUnit(TriangleOf(Use::kStructuredInput, SideSize(), 1, members_)));
        const auto b = BatchOf(MatrixOf(Use::kOutput, m_, n_, members_));
        return [=](Handle& blas) { return blas.TrsmStridedBatched(side_, alpha_, a, b); };
      }
    }
    if (name != "Trmm" && name != "Trmm into C") return {};
    const Matrix a = MaybeUnit(TriangleOf(Use::kStructuredInput, SideSize()));
    const Matrix b = MatrixOf(Use::kInput, m_, n_);
    const Matrix c = MatrixOf(Use::kOutput, m_, n_);
    if (name == "Trmm") return [=](Handle& blas) { return blas.Trmm(side_, alpha_, a, c); };
    return [=](Handle& blas) { return blas.Trmm(side_, alpha_, a, b, c); };
  }

  Call Extensions(std::string_view name) {
    if (name == "Omatcopy" || name == "Geam") {
      const Matrix a = MatrixOf(Use::kInput, m_, n_);
      const Matrix b = MatrixOf(Use::kInput, m_, n_);
      const Matrix c = MatrixOf(Use::kOutput, m_, n_);
      if (name == "Omatcopy") return [=](Handle& blas) { return blas.Omatcopy(alpha_, a, c); };
      return [=](Handle& blas) { return blas.Geam(alpha_, a, beta_, b, c); };
    }
    clblast::Convolution window;
    window.channels = 2;
    window.height = m_ % 12 + 3;
    window.width = n_ % 12 + 3;
    window.kernel_h = window.kernel_w = stage_.random.Between(1, 3);
    const size_t pixels = window.channels * window.height * window.width;
    const size_t taps = window.channels * window.kernel_h * window.kernel_w;
    const size_t outputs = (window.height - window.kernel_h + 1) * (window.width - window.kernel_w + 1);
    if constexpr (!kComplex) {
      if (name == "Convgemm") {
        const Vector images = Adjacent(Use::kStructuredInput, members_ * pixels);
        const Vector kernels = Adjacent(Use::kStructuredInput, 5 * taps);
        const Vector results = Adjacent(Use::kOutput, members_ * 5 * outputs);
        return [=](Handle& blas) { return blas.Convgemm(window, images, kernels, results); };
      }
    }
    const bool to_image = stage_.Flip();
    const Vector image = Adjacent(to_image ? Use::kOutput : Use::kStructuredInput, pixels);
    const Vector col = Adjacent(to_image ? Use::kStructuredInput : Use::kOutput, taps * outputs);
    return [=](Handle& blas) { return to_image ? blas.Col2im(window, col, image) : blas.Im2col(window, image, col); };
  }

  size_t SideSize() const { return side_ == Side::kLeft ? m_ : n_; }

  static constexpr std::array<clblast::detail::ValueOf<T>, Stage::kMostMembers> kFactors = {2, -1, 1};

  Stage& stage_;
  size_t m_ = stage_.Size();
  size_t n_ = stage_.Size();
  size_t k_ = stage_.Size();
  size_t members_ = stage_.random.Between(1, Stage::kMostMembers);
  size_t stride_ = 0;
  Side side_ = stage_.Flip() ? Side::kLeft : Side::kRight;
  bool on_device_ = stage_.Flip() && stage_.has_device_scalars;
  Factor alpha_ = AnyFactor();
  Factor beta_ = AnyFactor();
};

template <typename Backend, typename T>
void PlayOn(support::Device& device, Stage& stage, std::string_view name) {
  Fixture<Backend> f(device);
  Player<Backend, T> player(stage);
  const auto call = player.Prepare(name);
  if (stage.Flip()) {
    size_t bytes = 0;
    REQUIRE_OK(f.blas.WorkspaceSize(call, bytes));
    REQUIRE_OK(f.blas.SetWorkspace(f.Room(bytes + 1), bytes));
  }
  REQUIRE_OK(call(f.blas));
  REQUIRE_OK(f.blas.Finish());
}

}  // namespace

std::vector<Number> Play(support::Device& device, const Row& row, Type type, Staging staging, uint64_t seed) {
  Stage stage(device, type, staging, seed);
  // Each kernel has another variant for them, which one type is enough to try.
  stage.has_device_scalars = type == Type::kS;
  support::WithType<Types("SZH")>(type, [&](auto zero) {
    WithBackend(device, [&](auto backend) { PlayOn<decltype(backend), decltype(zero)>(device, stage, row.name); });
  });
  return stage.Result();
}

}  // namespace twinblast::test
