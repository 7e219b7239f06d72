// Holds the rules of where we are faster to the published times.

#include "cublas/policy.hpp"

#include <fstream>
#include <map>
#include <sstream>

#include "cases/case.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

namespace faster = cublas::faster;

struct Times {
  double ours = kInfinity;
  double theirs = kInfinity;
};

std::map<std::string, Times> PublishedTimes() {
  std::map<std::string, Times> cases;
  std::ifstream file(TIMES_FILE);
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream stream(line);
    std::array<std::string, 5> fields;
    for (std::string& field : fields) std::getline(stream, field, ',');
    const auto& [group, name, library, tier, microseconds] = fields;
    if (microseconds.empty()) continue;
    Times& times = cases[name];
    if (library == "CUDA") times.ours = std::min(times.ours, std::stod(microseconds));
    if (library.rfind("cuBLAS", 0) == 0) times.theirs = std::min(times.theirs, std::stod(microseconds));
  }
  return cases;
}

bool TakesProduct(const benchmark::Case& c) {
  const auto view = [&](Type type, size_t rows, size_t columns, Transpose transpose) {
    const CLBlastLayout layout = transpose == Transpose::kNo ? CLBlastLayoutColMajor : CLBlastLayoutRowMajor;
    return CLBlastStrided(CLBlastMatrixOf(static_cast<CLBlastType>(type), nullptr, rows, columns, layout),
                          rows * columns, c.batch);
  };
  return faster::Product(view(c.type, c.m, c.k, c.a_transpose), view(c.type, c.k, c.n, c.b_transpose),
                         view(ProductType(c.type), c.m, c.n, Transpose::kNo), c.IsTf32());
}

bool Takes(const benchmark::Case& c) {
  const Element element = ElementOfType(c.type);
  const auto m = static_cast<Index>(c.m);
  const auto n = static_cast<Index>(c.n);
  const Index order = c.side == Side::kLeft ? m : n;
  const std::string name = c.routine.substr(0, c.routine.find("strided"));
  if (name == "gemm" || name == "matmul") return TakesProduct(c);
  if (name == "symm" || name == "trmm") return faster::StructuredProduct(element, m, n, false);
  if (name == "syrk") return faster::RankUpdate(element, n, static_cast<Index>(c.k), false);
  if (name == "trsm")
    return c.batch > 1 ? faster::SolveBatch(order, static_cast<Index>(c.batch)) : faster::Solve(element, order, false);
  if (name == "gemv") return faster::Gemv(element, m, n);
  if (name == "symv" || name == "ger") return faster::LargeMatvec(element, m, n);
  if (name == "gbmv" || name == "spmv" || name == "trmv" || name == "trsv") return faster::StructuredMatvec(m, n);
  return name == "axpy" && faster::Axpy(n);
}

TEST_CASE("The rules take no published case that we lose by over 2%, and most of those that we win by a fifth") {
  int wins = 0;
  int wins_taken = 0;
  for (const auto& [name, times] : PublishedTimes()) {
    if (times.ours == kInfinity || times.theirs == kInfinity) continue;
    const double ratio = times.theirs / times.ours;
    const bool is_taken = Takes(benchmark::ParseCase(name));
    CAPTURE(name, ratio);
    CHECK((!is_taken || ratio >= 0.98));
    wins += ratio >= 1.2 ? 1 : 0;
    wins_taken += ratio >= 1.2 && is_taken ? 1 : 0;
  }
  CHECK(wins > 100);
  CHECK(wins_taken > 0.85 * wins);
}

TEST_CASE("The rules take GPT-2's float layers and its odd vocabulary, forwards and backwards") {
  for (const char* text : {"sgemm NN 2304x1024x768", "sgemm TN 50257x1024x768", "bgemm TN 50257x1024x768",
                           "bgemm NN 768x1024x50257", "bgemm NT 768x50257x1024"}) {
    CAPTURE(text);
    CHECK(Takes(benchmark::ParseCase(text)));
  }
  CHECK_FALSE(Takes(benchmark::ParseCase("bgemm NN 2304x1024x768")));
}

}  // namespace
}  // namespace twinblast::test
