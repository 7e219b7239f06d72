// What only C can say to a handle. The typed views reach the same entry points, so their tests cover the routines.

#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

using Complex = std::complex<float>;

static_assert(std::is_trivial_v<CLBlastEpilogue> && std::is_standard_layout_v<CLBlastEpilogue>);
// Programs and other languages' bindings are compiled with these layouts.
static_assert(sizeof(CLBlastVector) == 48 && sizeof(CLBlastMatrix) == 80 && sizeof(CLBlastScalar) == 48);
static_assert(sizeof(CLBlastMembers) == 56 && sizeof(CLBlastEpilogue) == 1056 && sizeof(CLBlastConvolution) == 96);

std::string Complaint(CLBlastStatusCode status) { return test::Complaint(static_cast<StatusCode>(status)); }

#define REQUIRE_C_OK(...) REQUIRE_OK(static_cast<StatusCode>(__VA_ARGS__))

HANDLE_TEST("Entry points refuse the types that typed views cannot express") {
  CLBlastHandle blas = f.blas.c_handle();
  const auto view = f.Vector({1, 2});
  const CLBlastVector x = view.operand();
  const CLBlastVector z = f.Vector(std::vector<Complex>{1, 2}).operand();
  const CLBlastVector result = CLBlastVectorOf(x.type, x.memory, 1);
  const CLBlastMatrix a = f.Filled(1, 1, 3).operand();
  const auto c = f.Matrix(2, 2, std::vector<Complex>(4));
  const CLBlastScalar two = CLBlastNumber(2);
  const CLBlastScalar imaginary = CLBlastComplexNumber(0, 1);
  const CLBlastVector unknown = CLBlastVectorOf(0, x.memory, 2);
  CHECK(Complaint(CLBlastScal(blas, two, unknown)) == "-30 Scal: the data has the type 0, which is unknown");
  CHECK(Complaint(CLBlastAxpy(blas, two, unknown, x)) == "-30 Axpy: x has the type 0, which is unknown");
  CHECK(Complaint(CLBlastScal(blas, {}, x)) == "-30 Scal: alpha has the type 0, which is unknown");
  CHECK(Complaint(CLBlastDot(blas, z, z, result)) ==
        "-1024 Dot: the data holds complex_float, for which the routine does not exist");
  CHECK(Complaint(CLBlastAxpy(blas, two, z, x)) == "-1019 Axpy: x holds complex_float; it must hold float");
  CHECK(Complaint(CLBlastAmax(blas, x, result)) == "-2043 Amax: index holds float; it must hold int64");
  CHECK(Complaint(CLBlastSum(blas, x, x)) == "-1017 Sum: result has 2 elements; it must have 1");
  CHECK(Complaint(CLBlastScal(blas, imaginary, x)) == "-30 Scal: alpha has the imaginary part 1; it must be real");
  CHECK(Complaint(CLBlastScal(blas, CLBlastOnDevice(z), x)) ==
        "-2043 Scal: alpha holds complex_float; it must hold float");
  CHECK(Complaint(CLBlastHer(blas, imaginary, z, Lower(c).operand())) ==
        "-30 Her: alpha has the imaginary part 1; it must be real");
  CHECK(Complaint(CLBlastGemm(blas, two, a, a, two, c.Block(0, 0, 1, 1).operand())) ==
        "-1020 Gemm: c holds complex_float; it must hold float");
  CHECK(f.Get(view) == Floats{1, 2});
}

HANDLE_TEST("A field that C has forgotten or confused is refused") {
  CLBlastHandle blas = f.blas.c_handle();
  const auto view = f.Filled(2, 2, 1);
  const CLBlastMatrix b = view.operand();
  const auto copy = [&](const auto& change) {
    CLBlastMatrix a = CLBlastMatrixOf(b.type, f.Filled(2, 2, 3).memory(), 2, 2, CLBlastLayoutColMajor);
    change(a);
    return Complaint(CLBlastCopyMatrix(blas, a, b));
  };
  CHECK(copy([](auto& a) { a.ld = 0; }) == "-1016 Copy: a_ld is 0, and may_repeat is not set");
  CHECK(copy([](auto& a) { a.triangle = 1; }) ==
        "-1022 Copy: a cannot be used: its triangle is neither kUpper nor kLower");
  CHECK(copy([](auto& a) { a.below = 1; }) ==
        "-1022 Copy: a cannot be used: band storage has `below` and `above`, and the others have `triangle`");
  CHECK(copy([](auto& a) { a.storage = 9; }) ==
        "-1022 Copy: a cannot be used: its storage is neither dense, band nor packed");
  CHECK(copy([](auto& a) { a.storage = CLBlastStoragePacked; }) ==
        "-1022 Copy: a cannot be used: it is packed, and is no triangle");

  CLBlastVector x = CLBlastVectorOf(b.type, f.Vector({1, 2}).memory(), 2);
  x.increment = 0;
  CHECK(Complaint(CLBlastCopy(blas, x, view.Row(0).operand())) == "-1013 Copy: x_inc is 0, and may_repeat is not set");
  x.size = 0;
  CHECK(Complaint(CLBlastFillMatrix(blas, CLBlastOnDevice(x), b)) ==
        "-2043 Fill: value cannot be used: it is the first element of an empty vector");

  // A stride without its kind of batch would leave all members but the first undone.
  CLBlastMatrixBatch batch = {b, {}};
  batch.members.count = 2;
  CHECK(Complaint(CLBlastMatmul(blas, batch, batch, batch, nullptr)) ==
        "-1022 Matmul: a cannot be used: its kind of batch is unknown");
  CHECK(f.IsAll(view, 1));
}

HANDLE_TEST("Zeros in an epilogue and in a batch ask for nothing") {
  const CLBlastMatrix a = f.Matrix(2, 2, {1, 2, 3, 4}).operand();
  const auto d = f.Matrix(2, 2, {9, 9, 9, 9});
  REQUIRE_C_OK(
      CLBlastMatmul(f.blas.c_handle(), {a, {}}, CLBlastSingle(CLBlastTransposed(a)), {d.operand(), {}}, nullptr));
  CHECK(f.Get(d) == Floats{5, 11, 11, 25});

  CLBlastEpilogue epilogue = {};
  epilogue.bias.base = f.Vector({-8, 1}).operand();
  epilogue.activation = CLBlastActivationRelu;
  REQUIRE_C_OK(CLBlastMatmul(f.blas.c_handle(), {a, {}}, {a, {}}, {d.operand(), {}}, &epilogue));
  CHECK(f.Get(d) == Floats{0, 11, 7, 23});
}

HANDLE_TEST("Null handles, flows and results are refused") {
  const CLBlastVector x = f.Vector({1}).operand();
  CHECK(Complaint(CLBlastScal(nullptr, CLBlastNumber(2), x)) == "-30 Scal: handle is null");
  CHECK(Complaint(CLBlastFinish(nullptr)) == "-30 Finish: handle is null");
  CHECK(Complaint(CLBlastRunFlow(nullptr, nullptr)) == "-30 Flow::Run: flow is null");
  CHECK(Complaint(Backend::CreateHandle(f.blas.stream(), nullptr)) == "-30 Handle: the place for the result is null");
  CHECK(Complaint(CLBlastSetMathMode(f.blas.c_handle(), 7)) == "-30 SetMathMode: mode is 7; it must be a math mode");
  size_t bytes = 0;
  CHECK(Complaint(CLBlastWorkspaceSize(f.blas.c_handle(), nullptr, nullptr, &bytes)) ==
        "-30 WorkspaceSize: work is null");
  CLBlastHandle made = f.blas.c_handle();
  CHECK(CLBlastCreateOpenCLHandle(nullptr, &made) != CLBlastSuccess);
  CHECK(made == nullptr);
  CLBlastDestroyHandle(nullptr);
  CLBlastDestroyFlow(nullptr);
}

HANDLE_TEST("A flow runs tasks of C in their order") {
  const auto view = f.Vector({3});
  CLBlastVector x = view.operand();
  CLBlastFlow flow = nullptr;
  REQUIRE_C_OK(Backend::CreateFlow(f.context(), &flow));
  const std::unique_ptr<CLBlastFlow_, decltype(&CLBlastDestroyFlow)> owner(flow, CLBlastDestroyFlow);
  const CLBlastWork square = [](CLBlastHandle blas, void* data) {
    return CLBlastScal(blas, CLBlastOnDevice(*static_cast<CLBlastVector*>(data)), *static_cast<CLBlastVector*>(data));
  };
  const CLBlastWork twice = [](CLBlastHandle blas, void* data) {
    return CLBlastScal(blas, CLBlastNumber(2), *static_cast<CLBlastVector*>(data));
  };
  size_t last = 0;
  size_t first = 0;
  REQUIRE_C_OK(CLBlastAddTask(flow, "square", square, &x, &last));
  REQUIRE_C_OK(CLBlastAddTask(flow, nullptr, twice, &x, &first));
  REQUIRE_C_OK(CLBlastPrecede(flow, first, last));
  REQUIRE_C_OK(CLBlastRunFlow(flow, f.blas.stream()));
  CHECK(f.Get(view) == Floats{36});
  const char* text = nullptr;
  REQUIRE_C_OK(CLBlastFlowGraphviz(flow, &text));
  CHECK(std::string(text).find("square") != std::string::npos);

  CHECK(CLBlastPrecede(flow, first, 2) == CLBlastInvalidValue);
  CHECK(CLBlastRunFlow(flow, f.blas.stream()) == CLBlastInvalidValue);
  CHECK(f.Get(view) == Floats{36});
}

}  // namespace
}  // namespace twinblast::test
