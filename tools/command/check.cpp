// A short test of each kernel family, against plain loops on the host.
#include <cmath>
#include <fstream>
#include <iostream>

#include "cases/handle_calls.hpp"
#include "command/commands.hpp"
#include "command/report.hpp"
#include "core/compile/disk_cache.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast::command {
namespace {

using benchmark::Case;
using benchmark::kAlpha;
using support::Number;
using Values = std::vector<Number>;

// The operands as they were before the call. Each reference turns `c` into the result.
struct Host {
  const Case& of;
  Values a, b, c;
};

void Axpy(Host& x) {
  for (size_t i = 0; i < x.of.m; ++i) x.c[i] += kAlpha * x.a[i];
}

void Dot(Host& x) {
  x.c[0] = 0;
  for (size_t i = 0; i < x.of.m; ++i) x.c[0] += x.a[i] * x.b[i];
}

void Multiply(Host& x, size_t m, size_t n, size_t k, double beta) {
  const bool a_plain = x.of.a_transpose == clblast::Transpose::kNo;
  for (size_t j = 0; j < n; ++j) {
    for (size_t i = 0; i < m; ++i) {
      Number sum = 0;
      for (size_t at = 0; at < k; ++at) sum += x.a[a_plain ? at * m + i : i * k + at] * x.b[j * k + at];
      x.c[j * m + i] = kAlpha * sum + beta * x.c[j * m + i];
    }
  }
}
void Gemm(Host& x) { Multiply(x, x.of.m, x.of.n, x.of.k, x.of.beta); }
void Gemv(Host& x) {
  const bool is_plain = x.of.a_transpose == clblast::Transpose::kNo;
  Multiply(x, is_plain ? x.of.m : x.of.n, 1, is_plain ? x.of.n : x.of.m, x.of.beta);
}
void Ger(Host& x) { Multiply(x, x.of.m, x.of.n, 1, 1); }

void Substitute(Host& x, size_t columns, double alpha) {
  const size_t m = x.of.m;
  for (size_t j = 0; j < columns; ++j) {
    for (size_t i = 0; i < m; ++i) {
      Number sum = alpha * x.c[j * m + i];
      for (size_t at = 0; at < i; ++at) sum -= x.a[at * m + i] * x.c[j * m + at];
      x.c[j * m + i] = sum / x.a[i * m + i];
    }
  }
}
void Trsv(Host& x) { Substitute(x, 1, 1); }
void Trsm(Host& x) { Substitute(x, x.of.n, kAlpha); }

void Transpose(Host& x) {
  for (size_t j = 0; j < x.of.n; ++j) {
    for (size_t i = 0; i < x.of.m; ++i) x.c[i * x.of.n + j] = kAlpha * x.a[j * x.of.m + i];
  }
}

struct Test {
  const char* family;
  std::vector<const char*> lines;
  void (*reference)(Host&);
};

// Elements past the result are compared too, so a stray write shows.
bool IsRight(support::Device& device, benchmark::Operands& operands, const Case& c, void (*reference)(Host&)) {
  const benchmark::Arguments arguments = operands.Prepare(c, ShapeOf(c));
  const auto read = [&](const benchmark::Operand& operand, support::Type type) {
    std::vector<std::byte> bytes((operand.stride + 2) * SizeOf(type));
    operand.array.Read(0, bytes.data(), bytes.size());
    return Decode(type, bytes);
  };
  Host host = {c, read(arguments.a, c.type), read(arguments.b, c.type), read(arguments.c, ProductType(c.type))};
  reference(host);
  BindToHandle(arguments, device)();
  device.Finish();
  const Values found = read(arguments.c, ProductType(c.type));
  for (size_t i = 0; i < found.size(); ++i) {
    if (!(std::abs(found[i] - host.c[i]) <= Tolerance(c, std::max(1.0, std::abs(host.c[i]))))) return false;
  }
  return true;
}

std::vector<Verdict> SelfTest(support::Device& device) {
  std::cout << "Twinblast " TWINBLAST_VERSION ", built by " TWINBLAST_COMPILER "\nDevice: ";
  PrintDevice(device);
  std::cout << "Kernel cache: " << CacheFolder().u8string() << "\nTuning file: " << UsersTuningFile().u8string()
            << (std::filesystem::exists(UsersTuningFile()) ? "\n" : " (none)\n");

  std::vector<const char*> products = {"*gemm NN 67x45x53 beta=2", "*gemm TN 136x72x80", "*gemm NN 121x125x3 beta=2"};
  // Hopper cuts this one into pieces. It would take a simulator minutes.
  if (device.facts().nvidia_architecture == 90) products.push_back("sgemm NN 380x370x300 beta=2");
  const std::vector<Test> tests = {
      {"map", {"*axpy 5003"}, Axpy},
      {"reduce", {"*dot 20011", "*dotu 20011"}, Dot},
      // On a GPU only long sums reach the tiles.
      {"matvec", {"*gemv N 203 beta=0.5", "*gemv T 204", "*gemv N 2x65601", "sgemv T 16500x8"}, Gemv},
      {"rank update", {"*ger 131x67", "*geru 131x67"}, Ger},
      {"gemm", products, Gemm},
      {"vector solve", {"*trsv 211"}, Trsv},
      {"matrix solve", {"*trsm 150x20"}, Trsm},
      {"rearrange", {"*omatcopy T 101x70"}, Transpose},
  };
  benchmark::Operands operands(device);
  std::vector<Verdict> verdicts;
  for (const Test& test : tests) {
    Verdict& verdict = verdicts.emplace_back(Verdict{test.family, {}});
    std::string faults;
    for (const char* line : test.lines) {
      for (const Case& c : benchmark::ParseLine(line)) {
        StatusCode status = StatusCode::kSuccess;
        try {
          if ((IsDouble(c.type) && !device.facts().has_double) || IsRight(device, operands, c, test.reference))
            continue;
          faults += "\n   " + c.text + ": the result is wrong";
        } catch (const std::runtime_error& error) {
          faults += "\n   " + c.text + ": " + error.what();
          status = StatusOf(error);
        }
        verdict.faults.push_back({c.text, status});
      }
    }
    std::cout << test.family << ": " << (faults.empty() ? "right" : "FAILED") << faults << std::endl;
  }
  return verdicts;
}

}  // namespace

bool Check(support::Device& device, const std::string& report) {
  const std::filesystem::path path = std::filesystem::u8path(report);
  // A path that cannot be written shows before the work, and an earlier report lasts until there is another.
  const auto require = [&](const std::ofstream& file) {
    if (!file) throw std::runtime_error("cannot write " + report);
  };
  if (!report.empty()) require(std::ofstream(path, std::ios::app));
  const std::vector<Verdict> verdicts = SelfTest(device);
  size_t failures = 0;
  for (const Verdict& verdict : verdicts) failures += verdict.faults.size();
  if (failures > 0) std::cout << failures << " cases failed. Please report this, with all of the above.\n";
  if (!report.empty()) {
    const std::string text = ReportOn(device, verdicts);
    std::ofstream file(path);
    file << text << std::flush;
    require(file);
    std::cout << "The report is in " << report << '\n';
  }
  return failures == 0;
}

}  // namespace twinblast::command
