#include "matmul/case.hpp"

#include <deque>

#include "harness/handle.hpp"

namespace twinblast::test {
namespace {

// Between lines and members, where nothing may be written.
constexpr double kGuard = 77;

// A batch of matrices with gaps, on the host and on the device. A vector is a matrix with one column.
class Array {
 public:
  struct Form {
    Element element;
    size_t rows, columns;
    bool by_rows = false;
    Members members = Members::kSingle;
    bool has_one_line = false;
  };

  // Its elements are whole multiples of `unit`, up to four of them.
  Array(Setting& setting, const MatmulCase& given, const Form& form, double unit)
      : form_(form),
        inner_(form.members == Members::kSingle ? 1 : given.inner),
        outer_(form.members == Members::kSingle ? 1 : given.outer) {
    const size_t line = (form.by_rows ? form.columns : form.rows) + given.pad;
    ld_ = form.has_one_line ? 0 : line;
    stride_ = line * (form.by_rows ? form.rows : form.columns);
    // Nested members lie as heads do: those of one group further apart than the groups.
    const bool is_nested = form.members == Members::kNested || form.members == Members::kNestedDeviceOffsets;
    const bool is_even = form.members == Members::kStrided || form.members == Members::kNested;
    for (size_t member = 0; member < inner_ * outer_; ++member) {
      const size_t count = is_nested ? inner_ : inner_ * outer_;
      const size_t place = is_even ? member % count : count - 1 - member % count;
      offsets_.push_back(is_nested ? (place * outer_ + member / count) * stride_ : place * stride_);
    }
    values_.assign(inner_ * outer_ * stride_ + 1, kGuard);
    ForEach([&](double& value, auto... /*place*/) {
      value = (static_cast<double>(setting.random.Between(0, 8)) - 4) * unit;
    });
    memory_.emplace(setting.device, Stored());
    positions_.emplace(setting.device, offsets_);
  }

  double& At(size_t member, size_t row, size_t column) {
    return values_[offsets_[member % offsets_.size()] + (form_.by_rows ? row * ld_ + column : column * ld_ + row)];
  }

  // Calls visit(element, member, row, column).
  template <typename Visit>
  void ForEach(const Visit& visit) {
    for (size_t member = 0; member < offsets_.size(); ++member) {
      for (size_t j = 0; j < form_.columns; ++j) {
        for (size_t i = 0; i < form_.rows; ++i) visit(At(member, i, j), member, i, j);
      }
    }
  }

  CLBlastMatrixBatch Matrices() const {
    CLBlastMatrix base = CLBlastMatrixOf(type(), memory_->memory(), form_.rows, form_.columns,
                                         form_.by_rows ? CLBlastLayoutRowMajor : CLBlastLayoutColMajor);
    base.ld = ld_;
    base.may_repeat = true;
    return {base, MembersOperand()};
  }
  CLBlastVectorBatch Vectors() const {
    return {CLBlastVectorOf(type(), memory_->memory(), form_.rows), MembersOperand()};
  }
  CLBlastScalar Scalar() const { return CLBlastOnDevice(Vectors().base); }

  // Adds op(member of A) op(member of B) to a dense column-major matrix.
  friend void Multiply(Array& a, Array& b, size_t member, double* sums) {
    const auto op = [](const Array& of) { return of.form_.by_rows ? CblasTrans : CblasNoTrans; };
    const int m = Int(a.form_.rows);
    if (a.form_.columns == 0) return;
    cblas_dgemm(CblasColMajor, op(a), op(b), m, Int(b.form_.columns), Int(a.form_.columns), 1, &a.At(member, 0, 0),
                Int(a.ld_), &b.At(member, 0, 0), Int(b.ld_), 1, sums, m);
  }

  // That the device holds what the host now does, gaps included.
  void Verify(const char* name) const {
    const std::vector<std::byte> found = memory_->Download();
    for (size_t i = 0; i < values_.size(); ++i) {
      const double value = Decode(form_.element, &found[i * SizeOf(form_.element)]).real();
      if (std::abs(value - values_[i]) <= Tolerance(form_.element, values_[i])) continue;
      FAIL(name << "[" << i << "] is " << value << ", not " << values_[i] << "; lines are " << ld_ << " apart");
    }
    SUCCEED();
  }

 private:
  std::vector<std::byte> Stored() const {
    std::vector<std::byte> bytes(values_.size() * SizeOf(form_.element));
    for (size_t i = 0; i < values_.size(); ++i) Encode(form_.element, values_[i], &bytes[i * SizeOf(form_.element)]);
    return bytes;
  }

  CLBlastType type() const { return static_cast<CLBlastType>(form_.element); }

  CLBlastMembers MembersOperand() const {
    const size_t count = offsets_.size();
    const void* array = positions_->memory();
    switch (form_.members) {
      case Members::kSingle: return {};
      case Members::kNested:
        return {CLBlastBatchingStride, false, true, inner_, outer_ * stride_, nullptr, 0, outer_, stride_};
      case Members::kHostOffsets: return {CLBlastBatchingHostOffsets, false, false, count, 0, offsets_.data(), 0, 0, 0};
      case Members::kDeviceOffsets:
        return {CLBlastBatchingDeviceOffsets, stride_ % 16 == 0, false, count, 0, array, 0, 0, 0};
      case Members::kNestedDeviceOffsets:
        return {CLBlastBatchingDeviceOffsets, false, true, inner_, 0, array, 0, outer_, stride_};
      default: return {CLBlastBatchingStride, false, false, count, stride_, nullptr, 0, 0, 0};
    }
  }

  Form form_;
  size_t inner_, outer_;
  size_t ld_ = 0, stride_ = 0;
  std::vector<size_t> offsets_;
  std::vector<double> values_;
  std::optional<support::DeviceArray> memory_, positions_;
};

class MatmulTrial {
 public:
  MatmulTrial(Setting& setting, const MatmulCase& given)
      : setting_(setting),
        given_(given),
        result_(IsDouble(given.factor) ? Element::kDouble : Element::kFloat),
        a_(New({given.factor, given.m, given.k, given.a_by_rows, given.a}, 1)),
        b_(New({given.factor, given.k, given.n, given.b_by_rows, given.b}, 1)),
        d_(New({given.output, given.m, given.n, given.d_by_rows, given.d}, 0.25)) {
    // That keeps the sums where the activations bend.
    alpha_ = Factor(std::exp2(-std::floor(std::log2(given.k + 1) / 2) - 3), epilogue_.alpha);
    epilogue_.activation = static_cast<CLBlastActivation>(given.activation);
    if (given.addend != Addend::kNone) {
      c_ = given.addend == Addend::kInPlace
               ? &d_
               : &New({given.output, given.m, given.n, given.d_by_rows != (given.addend == Addend::kTransposed),
                       given.a, given.addend == Addend::kOneLine},
                      0.25);
      epilogue_.c = c_->Matrices();
      beta_ = Factor(-0.25, epilogue_.beta);
    }
    if (given.preactivation) {
      preactivation_ = &New({given.output, given.m, given.n, given.d_by_rows != (given.pad % 2 != 0), given.d}, 1);
      epilogue_.preactivation = preactivation_->Matrices();
    }
    if (given.bias != BiasKind::kNone) {
      epilogue_.bias_is_per_row = given.bias == BiasKind::kRows;
      bias_ = &New({given.bias_is_output ? given.output : result_, epilogue_.bias_is_per_row ? given.m : given.n, 1,
                    false, given.vectors},
                   0.25);
      epilogue_.bias = bias_->Vectors();
    }
    scale_a_ = Scale(given.scale_a, given.m, epilogue_.scale_a);
    scale_b_ = Scale(given.scale_b, given.n, epilogue_.scale_b);
  }

  void Run() {
    const auto call = [&](Type /*type*/, const std::vector<Value>& /*values*/, const Tail& tail) {
      return WithBackend(setting_.device, [&](auto backend) {
        const Way way = given_.device_scalars ? Way::kDeviceScalars
                        : given_.k % 2 == 0   ? Way::kHostScalars
                                              : Way::kOwnWorkspace;
        return CallOnHandle<decltype(backend), float>(setting_.device, Type::kS, tail, way, [&](auto& blas, auto&) {
          if (given_.tf32) blas.SetMathMode(clblast::MathMode::kTf32);
          return static_cast<StatusCode>(
              CLBlastMatmul(blas.c_handle(), a_.Matrices(), b_.Matrices(), d_.Matrices(), &epilogue_));
        });
      });
    };
    Trial(setting_).Run({"Matmul", call}, {});
  }

  void Verify() {
    const size_t size = given_.m * given_.n;
    std::vector<double> sums(size * given_.inner * given_.outer);
    for (size_t member = 0; member * size < sums.size(); ++member) Multiply(a_, b_, member, &sums[member * size]);
    d_.ForEach([&](double& element, size_t member, size_t i, size_t j) {
      double value = alpha_ * sums[member * size + j * given_.m + i];
      if (scale_a_ != nullptr) value *= scale_a_->At(member, given_.scale_a == ScaleKind::kVector ? i : 0, 0);
      if (scale_b_ != nullptr) value *= scale_b_->At(member, given_.scale_b == ScaleKind::kVector ? j : 0, 0);
      if (c_ != nullptr) value += beta_ * c_->At(member, i, j);
      if (bias_ != nullptr) value += bias_->At(member, epilogue_.bias_is_per_row ? i : j, 0);
      if (preactivation_ != nullptr) preactivation_->At(member, i, j) = value;
      element = Activate(given_.activation, value);
    });
    d_.Verify("d");
    if (preactivation_ != nullptr) preactivation_->Verify("preactivation");
  }

 private:
  Array& New(const Array::Form& form, double unit) { return arrays_.emplace_back(setting_, given_, form, unit); }

  // Returns the number that it has chosen.
  double Factor(double unit, CLBlastScalar& operand) {
    operand = CLBlastNumber(2 * unit);
    if (!given_.device_scalars) return 2 * unit;
    Array& scalar = New({result_, 1, 1}, unit);
    operand = scalar.Scalar();
    return scalar.At(0, 0, 0);
  }

  Array* Scale(ScaleKind kind, size_t size, CLBlastScale& operand) {
    if (kind == ScaleKind::kNumber) {
      operand.number = CLBlastNumber(-0.5);
      alpha_ *= -0.5;
    }
    if (kind == ScaleKind::kNone || kind == ScaleKind::kNumber) return nullptr;
    Array& scale = New({result_, kind == ScaleKind::kVector ? size : 1, 1, false, given_.vectors}, 0.5);
    operand.vector = scale.Vectors();
    return &scale;
  }

  Setting& setting_;
  const MatmulCase& given_;
  Element result_;
  std::deque<Array> arrays_;
  Array &a_, &b_, &d_;
  Array *c_ = nullptr, *preactivation_ = nullptr, *bias_ = nullptr, *scale_a_ = nullptr, *scale_b_ = nullptr;
  double alpha_ = 1, beta_ = 0;
  CLBlastEpilogue epilogue_{};
};

}  // namespace

std::ostream& operator<<(std::ostream& out, const MatmulCase& given) {
  out << "MatmulCase{" << NameOf(given.factor) << ", " << NameOf(given.output);
  const auto print = [&](auto... fields) { ((out << ", " << static_cast<size_t>(fields)), ...); };
  print(given.m, given.n, given.k, given.inner, given.outer, given.a_by_rows, given.b_by_rows, given.d_by_rows,
        given.pad, given.activation, given.bias, given.bias_is_output, given.scale_a, given.scale_b, given.addend,
        given.preactivation, given.device_scalars, given.tf32, given.a, given.b, given.d, given.vectors);
  return out << '}';
}

MatmulCase AnyEpilogue(Setting& setting, MatmulCase given) {
  const auto draw = [&](auto& field, auto last) {
    field = static_cast<decltype(last)>(setting.random.Between(0, static_cast<size_t>(last)));
  };
  draw(given.activation, static_cast<Activation>(static_cast<int>(Activation::kCount) - 1));
  draw(given.bias, BiasKind::kRows);
  draw(given.scale_a, ScaleKind::kVector);
  draw(given.scale_b, ScaleKind::kVector);
  draw(given.addend, Addend::kOneLine);
  for (bool* flag : {&given.bias_is_output, &given.preactivation, &given.device_scalars}) draw(*flag, true);
  return given;
}

double Activate(Activation activation, double x) {
  switch (activation) {
    case Activation::kRelu: return std::max(x, 0.0);
    case Activation::kGelu: return x * std::erfc(-x / std::sqrt(2)) / 2;
    case Activation::kGeluTanh:
      return x * (1 + std::tanh(std::sqrt(2 / std::acos(-1.0)) * (x + 0.044715 * x * x * x))) / 2;
    case Activation::kSilu: return x / (1 + std::exp(-x));
    default: return x;
  }
}

double Tolerance(Element output, double exact) {
  // Half of the last place for rounding, and the rest for the activation.
  if (output == Element::kHalf) return 0.7 * 0x1p-10 * std::abs(exact) + 1e-6;
  if (output == Element::kBFloat) return 0.7 * 0x1p-7 * std::abs(exact) + 1e-6;
  return (output == Element::kFloat ? 1e-6 : 2e-15) * (std::abs(exact) + 0.1);
}

void CheckMatmul(Setting& setting, const MatmulCase& given) {
  INFO(given);
  MatmulTrial trial(setting, given);
  trial.Run();
  trial.Verify();
}

}  // namespace twinblast::test
