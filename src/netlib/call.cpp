#include "netlib/call.hpp"

#include <cstdlib>
#include <iterator>
#include <utility>

namespace twinblast::netlib {
namespace {

// A routine's parameters, a letter each:
//
//   L, O      the layout: in CBLAS alone; in Fortran too
//   S, U, D   side, triangle, diagonal      T, V, W   the transposes of A and B; of A, which may be conjugated alone
//   m, n, k   sizes                         l, u      a band's diagonals below and above
//   a, b      alpha, beta                   r, s      the same where they are real for complex data
//   A, B, C   a matrix and its ld           x, y, z   a vector and its increment, in the place of A, B or C
//   P, Q      a packed triangle in the place of A or C
struct Form {
  std::string_view name;
  Routine routine;
  std::string_view parameters;
};

constexpr Form kForms[] = {
    {"gemm", Routine::kGemm, "LTVmnkaABbC"},     {"gemm3m", Routine::kGemm, "LTVmnkaABbC"},
    {"gemmtr", Routine::kGemmtr, "LUTVnkaABbC"}, {"gemmt", Routine::kGemmtr, "LUTVnkaABbC"},
    {"symm", Routine::kSymm, "LSUmnaABbC"},      {"hemm", Routine::kHemm, "LSUmnaABbC"},
    {"syrk", Routine::kSyrk, "LUTnkaAbC"},       {"herk", Routine::kHerk, "LUTnkrAsC"},
    {"syr2k", Routine::kSyr2k, "LUTnkaABbC"},    {"her2k", Routine::kHer2k, "LUTnkaABsC"},
    {"trmm", Routine::kTrmm, "LSUTDmnaAC"},      {"trsm", Routine::kTrsm, "LSUTDmnaAC"},
    {"gemv", Routine::kLevel2, "LTmnaAybz"},     {"gbmv", Routine::kLevel2, "LTmnluaAybz"},
    {"symv", Routine::kLevel2, "LUnaAybz"},      {"hemv", Routine::kLevel2, "LUnaAybz"},
    {"sbmv", Routine::kLevel2, "LUnkaAybz"},     {"hbmv", Routine::kLevel2, "LUnkaAybz"},
    {"spmv", Routine::kLevel2, "LUnaPybz"},      {"hpmv", Routine::kLevel2, "LUnaPybz"},
    {"trmv", Routine::kLevel2, "LUTDnAz"},       {"trsv", Routine::kLevel2, "LUTDnAz"},
    {"tbmv", Routine::kLevel2, "LUTDnkAz"},      {"tbsv", Routine::kLevel2, "LUTDnkAz"},
    {"tpmv", Routine::kLevel2, "LUTDnPz"},       {"tpsv", Routine::kLevel2, "LUTDnPz"},
    {"ger", Routine::kLevel2, "LmnaxyC"},        {"geru", Routine::kLevel2, "LmnaxyC"},
    {"gerc", Routine::kLevel2, "LmnaxyC"},       {"syr", Routine::kLevel2, "LUnaxC"},
    {"her", Routine::kLevel2, "LUnrxC"},         {"spr", Routine::kLevel2, "LUnaxQ"},
    {"hpr", Routine::kLevel2, "LUnrxQ"},         {"syr2", Routine::kLevel2, "LUnaxyC"},
    {"her2", Routine::kLevel2, "LUnaxyC"},       {"spr2", Routine::kLevel2, "LUnaxyQ"},
    {"hpr2", Routine::kLevel2, "LUnaxyQ"},       {"omatcopy", Routine::kLevel2, "OWmnaAC"},
    {"geadd", Routine::kLevel2, "LmnaAbC"},      {"copy", Routine::kLevel1, "nxz"},
    {"axpy", Routine::kLevel1, "naxz"},          {"axpby", Routine::kLevel1, "naxbz"},
    {"scal", Routine::kLevel1, "naz"},           {"sscal", Routine::kLevel1, "nrz"},
    {"dscal", Routine::kLevel1, "nrz"},          {"had", Routine::kLevel1, "naxybz"},
};

// Whether the transpose gives a complex C its symmetry.
bool KeepsSymmetry(Routine routine, Transpose transpose) {
  if (routine == Routine::kSyrk || routine == Routine::kSyr2k) return transpose != Transpose::kConjugate;
  return (routine != Routine::kHerk && routine != Routine::kHer2k) || transpose != Transpose::kYes;
}

// Fills a Call from the arguments, one after another, and notes the first that is invalid.
class Reader {
 public:
  Reader(const Frame& frame, Call& call, int integer_bytes)
      : frame_(frame), call_(call), is_wide_(integer_bytes == 8) {}

  void Take(char parameter) {
    switch (parameter) {
      case 'L':
        if (call_.is_fortran) break;
        [[fallthrough]];
      case 'O': call_.layout = Option(Layout::kRowMajor, 'R', 'C'); break;
      case 'S': call_.side = Option(Side::kLeft, 'L', 'R'); break;
      case 'D': call_.diagonal = Option(Diagonal::kNonUnit, 'N', 'U'); break;
      case 'U':
        call_.triangle = Option(Triangle::kUpper, 'U', 'L');
        has_triangle_ = true;
        break;
      case 'T':
        call_.a.transpose = Option(Transpose::kNo, 'N', 'T', 'C');
        Require(!IsComplex(call_.element) || KeepsSymmetry(call_.routine, call_.a.transpose));
        break;
      case 'V': call_.b.transpose = Option(Transpose::kNo, 'N', 'T', 'C'); break;
      case 'W':
        call_.a.transpose = Option(Transpose::kNo, 'N', 'T', 'C', 'R');
        if (call_.a.transpose > Transpose::kConjugate) call_.a.transpose = Transpose::kNo;
        break;
      case 'm':
        m_ = AtLeast(0);
        is_square_ = false;
        break;
      case 'n':
        n_ = AtLeast(0);
        if (is_square_) m_ = n_;
        // Below level 3, the sizes are A's before it is transposed.
        if (call_.routine == Routine::kLevel2 && call_.a.transpose != Transpose::kNo) std::swap(m_, n_);
        break;
      case 'k':
        k_ = AtLeast(0);
        if (call_.routine == Routine::kLevel2) diagonals_ = k_ + 1;
        break;
      case 'l': diagonals_ = AtLeast(0); break;
      case 'u': diagonals_ += AtLeast(0) + 1; break;
      case 'a': Scalar(0, call_.element); break;
      case 'b': Scalar(1, call_.element); break;
      case 'r': Scalar(0, RealElement(call_.element)); break;
      case 's': Scalar(1, RealElement(call_.element)); break;
      case 'A': TakeA(); break;
      case 'B': TakeB(); break;
      case 'C': Dense(call_.c, m_, n_, has_triangle_ && is_square_); break;
      case 'x': Vector(call_.a, m_); break;
      case 'y': Vector(call_.b, n_); break;
      case 'z': Vector(call_.c, m_); break;
      default: Packed(parameter == 'P' ? call_.a : call_.c);
    }
  }

  // It reads the caller's memory.
  ComplexDouble ValueOf(int scalar) const {
    return scalar_places_[scalar] != nullptr ? Decode(scalar_elements_[scalar], scalar_places_[scalar]) : 0;
  }

 private:
  // Level 1 refuses nothing.
  void Require(bool condition) {
    if (condition || call_.routine == Routine::kLevel1 || call_.invalid_position != 0) return;
    call_.invalid_position = call_.words + reals_;
  }

  std::byte* Pointer() { return reinterpret_cast<std::byte*>(frame_.Word(call_.words++)); }

  Index Integer() {
    const std::uint64_t word = frame_.Word(call_.words++);
    if (!call_.is_fortran) return is_wide_ ? static_cast<Index>(word) : static_cast<int>(word);
    return is_wide_ ? *reinterpret_cast<const Index*>(word) : *reinterpret_cast<const int*>(word);
  }

  Index AtLeast(Index least) {
    const Index value = Integer();
    Require(value >= least);
    return std::max(value, least);
  }

  // Fortran has one of `letters`, in either case, for each value from `first`.
  template <typename Enum, typename... Letters>
  Enum Option(Enum first, Letters... letters) {
    const std::uint64_t word = frame_.Word(call_.words++);
    unsigned number = static_cast<unsigned>(word) - static_cast<unsigned>(first);
    if (call_.is_fortran) {
      const int capital = *reinterpret_cast<const char*>(word) & ~('a' - 'A');
      number = 0;
      static_cast<void>(((capital != letters && ++number != 0) && ...));
    }
    Require(number < sizeof...(letters));
    return number < sizeof...(letters) ? static_cast<Enum>(static_cast<unsigned>(first) + number) : first;
  }

  void Scalar(int scalar, Element element) {
    scalar_elements_[scalar] = element;
    if (call_.is_fortran || IsComplex(element)) {
      call_.scalars[scalar].word = call_.words;
      call_.scalars[scalar].region = {Pointer(), SizeOf(element), 1};
      scalar_places_[scalar] = call_.scalars[scalar].region.host;
    } else {
      scalar_places_[scalar] = &frame_.reals[reals_++];
    }
  }

  void Place(Matrix& matrix, Index rows, Index columns) {
    matrix.word = call_.words;
    matrix.data = Pointer();
    matrix.rows = rows;
    matrix.columns = columns;
  }

  void PlaceLines(Matrix& matrix, Index length, Index lines) {
    matrix.transpose = Transpose::kNo;
    const bool are_rows = call_.layout == Layout::kRowMajor;
    Place(matrix, are_rows ? lines : length, are_rows ? length : lines);
  }

  void Dense(Matrix& matrix, Index rows, Index columns, bool is_triangle = false) {
    Place(matrix, rows, columns);
    matrix.is_triangle = is_triangle;
    matrix.ld = AtLeast(std::max<Index>(call_.HasRowsAsLines(matrix) ? columns : rows, 1));
  }

  void Vector(Matrix& vector, Index size) {
    PlaceLines(vector, 1, size);
    vector.ld = std::abs(Integer());
    Require(vector.ld != 0);
  }

  void Packed(Matrix& triangle) {
    triangle.ld = n_ * (n_ + 1) / 2;
    PlaceLines(triangle, triangle.ld, 1);
  }

  void TakeA() {
    const Routine routine = call_.routine;
    if (diagonals_ > 0) {
      PlaceLines(call_.a, diagonals_, call_.HasRowsAsLines(call_.a) ? m_ : n_);
      call_.a.ld = AtLeast(diagonals_);
    } else if (routine == Routine::kLevel2) {
      Dense(call_.a, m_, n_, has_triangle_);
    } else if (k_ >= 0) {
      Dense(call_.a, m_, k_);
    } else {
      const Index order = call_.side == Side::kLeft ? m_ : n_;
      Dense(call_.a, order, order, true);
    }
  }

  void TakeB() {
    if (call_.routine == Routine::kGemm || call_.routine == Routine::kGemmtr) return Dense(call_.b, k_, n_);
    if (k_ < 0) return Dense(call_.b, m_, n_);
    call_.b.transpose = call_.a.transpose;
    Dense(call_.b, n_, k_);
  }

  const Frame& frame_;
  Call& call_;
  bool is_wide_;
  int reals_ = 0;
  // The output is m x n, or has m elements. k is negative where the routine has none.
  Index m_ = 0, n_ = 0, k_ = -1, diagonals_ = 0;
  bool is_square_ = true;
  bool has_triangle_ = false;
  std::array<const void*, 2> scalar_places_{};
  std::array<Element, 2> scalar_elements_{};
};

// With the form a constant, the compiler leaves straight code of what this answer needs.
template <size_t kRow, size_t... kPlaces>
[[gnu::flatten]] bool IsOrdinaryAs(Signature signature, const Frame& frame, std::index_sequence<kPlaces...> /*all*/) {
  Call call;
  call.routine = kForms[kRow].routine;
  call.element = kElements[signature.type];
  call.is_fortran = signature.is_fortran;
  Reader reader(frame, call, sizeof(int));
  (reader.Take(kForms[kRow].parameters[kPlaces]), ...);
  return call.invalid_position == 0 && call.c.rows != 0 && call.c.columns != 0 && !call.HasOverlap();
}

template <size_t kRow>
bool IsOrdinaryInRow(Signature signature, const Frame& frame) {
  return IsOrdinaryAs<kRow>(signature, frame, std::make_index_sequence<kForms[kRow].parameters.size()>());
}

template <size_t... kRows>
constexpr auto OrdinaryTests(std::index_sequence<kRows...> /*all*/) {
  return std::array{IsOrdinaryInRow<kRows>...};
}

double ElementsOf(const Matrix& matrix) {
  return static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns);
}

}  // namespace

Signature Signature::Of(std::string_view name) {
  Signature signature{};
  signature.is_prepared = true;
  signature.is_fortran = name.back() == '_';
  name = signature.is_fortran ? name.substr(0, name.size() - 1) : name.substr(name.find('_') + 1);
  for (const Form& form : kForms) {
    if (form.name != name.substr(1)) continue;
    signature.routine = form.routine;
    signature.row = &form - std::begin(kForms);
    const Element element = ElementLettered(static_cast<char>(name[0] - 'a' + 'A'));
    signature.type = std::find(kElements.begin(), kElements.end(), element) - kElements.begin();
    if (signature.IsOffloaded())
      signature.first_size = form.parameters.find_first_of("mn") - (signature.is_fortran ? 1 : 0);
  }
  return signature;
}

bool Signature::IsOrdinary(const Frame& frame) const {
  static constexpr auto kTests = OrdinaryTests(std::make_index_sequence<std::size(kForms)>());
  return kTests[row](*this, frame);
}

Call::Call(Signature signature, const Frame& frame, int integer_bytes)
    : routine(signature.routine), element(kElements[signature.type]), is_fortran(signature.is_fortran) {
  Reader reader(frame, *this, integer_bytes);
  for (const char parameter : kForms[signature.row].parameters) reader.Take(parameter);
  if (invalid_position != 0 || routine < Routine::kGemmtr) return;
  alpha = reader.ValueOf(0);
  beta = reader.ValueOf(1);
}

Region Call::RegionOf(const Matrix& matrix) const {
  Region region = {matrix.data, SizeOf(element), matrix.rows, matrix.columns, matrix.ld};
  if (HasRowsAsLines(matrix)) std::swap(region.length, region.lines);
  if (!matrix.is_triangle) return region;
  const int skipped = diagonal == Diagonal::kUnit ? 1 : 0;
  if ((triangle == Triangle::kLower) == (layout == Layout::kColMajor)) {
    region.first = skipped;
  } else {
    region.last = 1 - skipped;
  }
  return region;
}

bool Call::HasOverlap() const {
  const Region output = RegionOf(c);
  const auto overlaps = [&](const Region& input) { return input.host != nullptr && input.Overlaps(output); };
  return overlaps(RegionOf(a)) || overlaps(RegionOf(b)) || overlaps(scalars[0].region) || overlaps(scalars[1].region);
}

double Call::Flops() const {
  if (alpha == 0.0) return 0;
  // Each triangle halves the work, but for one that stands for a whole matrix or is updated twice.
  const bool is_halved = b.rows == 0 && (a.is_triangle || c.is_triangle);
  return (IsComplex(element) ? 4 : 1) * (is_halved ? 1 : 2) * ElementsOf(c) * static_cast<double>(a.columns);
}

double Call::Bytes() const {
  return (ElementsOf(a) + ElementsOf(b) + (ReadsOutput() ? 2 : 1) * ElementsOf(c)) * SizeOf(element);
}

Matrix Call::Block(const Matrix& matrix, Index row, Index rows, Index column, Index columns) const {
  const Index offset = HasRowsAsLines(matrix) ? row * matrix.ld + column : row + column * matrix.ld;
  return {matrix.data + offset * SizeOf(element), matrix.ld, rows, columns, matrix.transpose};
}

Call Call::Part(Index row, Index rows, Index column, Index columns) const {
  Call part = *this;
  part.routine = Routine::kGemm;
  part.a = Block(a, row, rows, 0, a.columns);
  part.b = Block(b, 0, b.rows, column, columns);
  part.c = Block(c, row, rows, column, columns);
  return part;
}

}  // namespace twinblast::netlib
