// Clang compiles the kernels as OpenCL C 1.2, for an AMD GPU and as Mesa and clspv do. This needs no such device.

#include <fstream>
#include <map>
#include <set>

#include "harness/child.hpp"
#include "harness/harness.hpp"
#include "internal/common_kernels.hpp"
#include "internal/devices.hpp"

namespace twinblast::test {
namespace {

// Checks what Clang makes of one variant of each kernel, or of all common ones. Types but D and Z get no
// double precision.
void CompileFamilies(const DeviceInfo& device, Element element, bool takes_all, const std::string& options,
                     void (*check)(std::istream& output)) {
  if (!std::filesystem::exists(CLANG)) return Skip("clang is not installed");
  const TemporaryFolder folder;
  const ScopedVariable program("PROGRAM", CLANG);
  const ScopedVariable place("FOLDER", folder.path());
  const std::string command =
      R"("$PROGRAM" "$FOLDER/kernel.cl" -o "$FOLDER/output" -cl-std=CL1.2 -D__OPENCL_VERSION__=120 -w )" + options +
      " -cl-no-stdinc -Xclang -finclude-default-header -Xclang -cl-ext=-cl_khr_fp16" +
      (IsDouble(element) ? "" : ",-cl_khr_fp64");
  std::set<std::string> seen;
  const auto compile = [&](const KernelSpec& spec) {
    if (!seen.insert(takes_all ? spec.Describe() : spec.entry()).second) return;
    std::ofstream(folder.path() / "kernel.cl") << spec.Source("kernels/dialect/opencl.cl", 0);
    CAPTURE(spec.Describe());
    REQUIRE(std::system(command.c_str()) == 0);
    std::ifstream output(folder.path() / "output");
    check(output);
  };
  for (const KernelSpec& spec : CommonKernels(device, element)) compile(spec);
  CHECK(seen.size() > 10);
}

void CheckFamiliesCompile(Element element) {
  CompileFamilies(NvidiaDevice(0), element, IsLongRun(), "-target amdgcn-amd-amdhsa -mcpu=gfx906 -nogpulib -O1 -c",
                  [](std::istream& output) {
                    std::string start;
                    output >> start;
                    CHECK(start.substr(1, 3) == "ELF");
                  });
}

// What follows `key` in a line of LLVM's text, up to the next comma or bracket.
std::string After(const std::string& line, const std::string& key) {
  const size_t begin = line.find(key) + key.size();
  return line.substr(begin, line.find_first_of(",)", begin) - begin);
}

// Clang turns the assignment of a struct or union into a memcpy. A kernel may begin by copying its own argument, which
// nothing writes.
void CheckNoPrivateCopies(std::istream& llvm) {
  std::map<std::string, std::string> metadata;
  std::vector<std::string> copies;
  bool is_kernels_start = false;
  for (std::string line; std::getline(llvm, line);) {
    const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (line.rfind("define ", 0) == 0) is_kernels_start = has("spir_kernel") || has("__clang_ocl_kern_imp_");
    if (has(" = call ") || has("  br ") || has(" sret(")) is_kernels_start = false;
    if (line.rfind('!', 0) == 0) metadata[line.substr(0, line.find(' '))] = line;
    const bool reads_private = has(".p0i8.i64(") || has(".p0.i64(");
    if (has("call void @llvm.memcpy") && reads_private && !is_kernels_start) copies.push_back(After(line, "!dbg "));
  }
  CHECK(!metadata.empty());
  for (const std::string& copy : copies) {
    const std::string& file = metadata[After(metadata[After(metadata[copy], "scope: ")], "file: ")];
    FAIL_CHECK(After(file, "filename: ") << ", line " << After(metadata[copy], "line: ")
                                         << ", assigns a struct or a union");
  }
}

TEST_CASE("No kernel assigns a struct or a union as Mesa miscompiles that") {
  DeviceInfo device = NvidiaDevice(0);
  device.vector_bytes = 32;
  for (const bool is_cpu : {false, true}) {
    device.is_cpu = is_cpu;
    for (const Element element : {Element::kFloat, Element::kComplexFloat}) {
      CompileFamilies(device, element, true, "-target spir64 -D__SPIRV64__ -O0 -S -emit-llvm -gline-tables-only",
                      CheckNoPrivateCopies);
    }
  }
}

TEST_CASE("For Vulkan no portable kernel turns a pointer into a number or converts halves in private memory") {
  for (const Element element : {Element::kFloat, Element::kHalf}) {
    CompileFamilies(NvidiaDevice(0), element, true, "-target spir -DVULKAN=100 -O0 -S -emit-llvm",
                    [](std::istream& llvm) {
                      const std::string text(std::istreambuf_iterator<char>(llvm), {});
                      CHECK(text.find("spir_kernel") != std::string::npos);
                      for (const char* banned : {"ptrtoint", "vload_half", "vstore_half"})
                        CHECK(text.find(banned) == std::string::npos);
                    });
  }
}

TEST_CASE("Clang compiles every family for an AMD GPU in S and H") {
  for (const Element element : {Element::kFloat, Element::kHalf}) CheckFamiliesCompile(element);
}

TEST_CASE("Clang compiles every family for an AMD GPU in D C and Z") {
  for (const Element element : {Element::kDouble, Element::kComplexFloat, Element::kComplexDouble})
    CheckFamiliesCompile(element);
}

}  // namespace
}  // namespace twinblast::test
