// Matmul as programs write it: examples, the ends of the activations, overlap and refusals.

#include "handle/fixture.hpp"
#include "matmul/case.hpp"

namespace twinblast::test {
namespace {

using clblast::Epilogue;

HANDLE_TEST("Matmul adds a bias along columns or rows") {
  const auto x = f.Matrix(2, 2, {1, 2, 3, 4});
  const auto w = f.Matrix(2, 2, {1, 0, 0, -1});
  const auto y = f.Matrix(2, 2, Floats(4, NAN));
  const auto before = f.Matrix(2, 2, Floats(4, NAN));
  REQUIRE_OK(f.blas.Matmul(x, w, y));
  CHECK(f.Get(y) == Floats{1, -2, 3, -4});

  Epilogue<Backend, float> epilogue;
  epilogue.bias = f.Vector({10, 3});
  epilogue.activation = Activation::kRelu;
  epilogue.preactivation = before;
  REQUIRE_OK(f.blas.Matmul(x, w, y, epilogue));
  CHECK(f.Get(before) == Floats{11, 1, 13, -1});
  CHECK(f.Get(y) == Floats{11, 1, 13, 0});

  epilogue.bias = PerRow(f.Vector({10, 3}));
  epilogue.c = y;
  epilogue.scale_a = 2;
  epilogue.scale_b = f.Vector({0.5})[0];
  REQUIRE_OK(f.blas.Matmul(x, w, y, epilogue));
  CHECK(f.Get(y) == Floats{22, 9, 19, 0});
}

HANDLE_TEST("Matmul reads its inputs before it writes over them") {
  constexpr size_t kSide = 300;
  const auto x = f.Filled(kSide, kSide, 1);
  Epilogue<Backend, float> epilogue;
  epilogue.alpha = x.Column(0)[0];
  epilogue.c = Transposed(x);
  epilogue.bias = x.Row(0);
  epilogue.scale_a = x.Diagonal();
  REQUIRE_OK(f.blas.Matmul(x, x, x, epilogue));
  CHECK(f.IsAll(x, kSide + 2));
}

HANDLE_TEST("Matmul refuses bad arguments by name and writes nothing") {
  const auto a = f.Filled(3, 4, 1);
  const auto d = f.Filled(3, 3, 7);
  const auto complaint = [&](const auto& change) {
    Epilogue<Backend, float> epilogue;
    change(epilogue);
    const std::string text = Complaint(f.blas.Matmul(a, Transposed(a), d, epilogue));
    return text.substr(text.find(':') + 2);
  };
  const std::string shapes = "the shapes do not agree: ";
  CHECK(complaint([&](auto& e) { e.bias = a.Row(0); }) == shapes + "bias has 4 elements and d is 3 x 3");
  CHECK(complaint([&](auto& e) { e.scale_a = a.Row(0); }) == shapes + "scale_a has 4 elements and d is 3 x 3");
  CHECK(complaint([&](auto& e) { e.scale_b = a.Row(0); }) == shapes + "scale_b has 4 elements and d is 3 x 3");
  CHECK(complaint([&](auto& e) { e.c = a; }) == shapes + "c is 3 x 4 and d is 3 x 3");
  CHECK(complaint([&](auto& e) { e.preactivation = a; }) == shapes + "preactivation is 3 x 4 and d is 3 x 3");
  CHECK(complaint([&](auto& e) { e.preactivation = d; }).find("d and preactivation overlap") == 0);
  CHECK(complaint([&](auto& e) { e.bias = Strided(a.Column(0), 3, 2); }) ==
        "the batches do not agree: bias has 2 members and d has 1");
  CHECK(complaint([&](auto& e) { e.bias = a.Column(4); }).find("bias cannot be used") == 0);
  CHECK(complaint([](auto& e) { e.beta = 2; }) == "beta is not 0, but there is no c");
  CHECK(complaint([](auto& e) { e.activation = Activation::kCount; }).find("activation is") == 0);
  CHECK(complaint([](auto& e) { e.scale_a = 1e60; }).find("scale_a has the magnitude") == 0);
  CHECK(complaint([](auto& e) { e.scale_a = e.scale_b = 1e30; }).find("the product of alpha and the scales") == 0);
  CHECK(Complaint(f.blas.Matmul(a, a, d)) == "-1017 Matmul: " + shapes + "a is 3 x 4 and b is 3 x 4");
  CHECK(f.IsAll(d, 7));
}

// A bias alone carries the values to the activation.
template <typename D, typename Backend>
void CheckActivations(Fixture<Backend>& f) {
  using Result = clblast::detail::ResultOf<D>;
  std::vector<Result> inputs = {NAN, INFINITY, -INFINITY, -1e30F, -6e4, 6e4, 0};
  for (int step = -2000; step <= 2000; ++step) inputs.push_back(static_cast<Result>(step) / 101);
  const clblast::MatrixView<Backend, D> d(f.Put(std::vector<D>(inputs.size())), 1, inputs.size());
  const clblast::MatrixView<Backend, Result> a(nullptr, 1, 0);
  const clblast::MatrixView<Backend, Result> b(nullptr, 0, inputs.size());
  Epilogue<Backend, D> epilogue;
  epilogue.bias = f.Vector(inputs);
  for (int number = 1; number < static_cast<int>(Activation::kCount); ++number) {
    epilogue.activation = static_cast<Activation>(number);
    REQUIRE_OK(f.blas.Matmul(a, b, d, epilogue));
    const std::vector<D> found = f.Get(d);
    const auto at = [&](size_t i) { return Decode(ElementOf<D>(), &found[i]).real(); };
    CAPTURE(number, NameOf(ElementOf<D>()));
    CHECK((std::isnan(at(0)) && at(1) == INFINITY && at(2) == 0));
    for (size_t i = 3; i < inputs.size(); ++i) {
      const double exact = Activate(epilogue.activation, inputs[i]);
      if (std::abs(at(i) - exact) <= Tolerance(ElementOf<D>(), exact)) continue;
      FAIL("of " << inputs[i] << " it is " << at(i) << ", not " << exact);
    }
  }
}

HANDLE_TEST("Activations are accurate over their whole range") {
  CheckActivations<float>(f);
  if (setting.device.facts().is_cpu && !IsLongRun()) return;
  CheckActivations<half>(f);
  CheckActivations<clblast::BFloat16>(f);
  if (setting.device.facts().has_double) CheckActivations<double>(f);
}

}  // namespace
}  // namespace twinblast::test
