// A program gives the same results, and survives the same things, with the library as without it.

#include <cstdio>
#include <fstream>
#include <sstream>

#include "harness/sanitizers.hpp"
#include "library.hpp"
#include "netlib/offload/rates.hpp"

namespace twinblast::test {
namespace {

const std::string kLinked = R"("$PROGRAMS/program_on_clblast_netlib" )";
const std::string kAlone = R"("$PROGRAMS/program_on_OpenBLAS" )";
const std::string kPreload = R"(LD_PRELOAD="$NETLIB" )";
const std::string kNoDevice = "OCL_ICD_VENDORS=/nonexistent.icd CUDA_VISIBLE_DEVICES= ";

// What a shell command prints on both streams. It must succeed.
std::string OutputOf(const std::string& command) {
  const ScopedVariable programs("PROGRAMS", PROGRAMS);
  const ScopedVariable netlib("NETLIB", NETLIB_FILE);
  const ScopedVariable threads("OPENBLAS_NUM_THREADS", "1");
  std::FILE* pipe = popen(("timeout 300 env " + command + " 2>&1").c_str(), "r");
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  INFO(command << '\n' << output);
  REQUIRE(pclose(pipe) == 0);
  return output;
}

int CallsOnDevice(const std::string& command) {
  const std::string output = OutputOf("CLBLAST_LOG=1 " + command);
  const size_t end = output.rfind(" calls ran on ");
  INFO(output);
  REQUIRE(end != std::string::npos);
  return std::stoi(output.substr(output.rfind(' ', end - 1)));
}

DEVICE_TEST("A program that offloads survives what it would on the host", "D") {
  const OffloadEverything offload(setting);
  for (const std::string& program : {kLinked, kPreload + kAlone}) {
    for (const char* state : {"plain", "in-place", "signals", "small-stack"}) {
      CAPTURE(program, state);
      CHECK(CallsOnDevice(program + state) == 1);
    }
    CHECK(CallsOnDevice(program + "fork") == 2);
    CHECK(CallsOnDevice(program + "at-exit") == 0);
    // A sanitizer does not survive those itself.
    if (!kIsSanitized) CHECK(CallsOnDevice(program + "limits") == 0);
  }
}

DEVICE_TEST("Idle buffers are freed", "D") {
  if (kIsSanitized) return Skip("a sanitizer holds on to freed memory");
  const OffloadEverything offload(setting);
  // A compiler would stay in memory, so another process fills the cache.
  REQUIRE(CallsOnDevice(kLinked + "large") == 1);
  CHECK(CallsOnDevice(kLinked + "idle") == 2);
}

DEVICE_TEST("What the device cannot take goes to the host", "D") {
  const OffloadEverything offload(setting);
  CHECK(CallsOnDevice("CLBLAST_OFFLOAD_MAX_BYTES=8 " + kLinked + "plain") == 0);
  CHECK(CallsOnDevice("CLBLAST_OFFLOAD_MAX_BYTES=100000 " + kLinked + "gemv") == 0);
  CHECK(OutputOf("CLBLAST_DEVICE=99 " + kLinked + "plain").find("CLBLAST_DEVICE is 99") != std::string::npos);
}

CUDA_TEST("Without an NVRTC for the card OpenCL takes over", "D", "default") {
  const TemporaryFolder folder;
  for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"})
    std::ofstream(folder.path() / name).put(0);
  const ScopedVariable hidden("HIDDEN", folder.path());
  const std::string output = OutputOf(
      R"(LD_LIBRARY_PATH="$HIDDEN:$LD_LIBRARY_PATH" CLBLAST_LOG=1 CLBLAST_OFFLOAD_MIN_FLOPS=0 )" + kLinked + "plain");
  CAPTURE(output, setting.device.facts().name);
  CHECK(output.find(TWINBLAST_HAS_OPENCL ? "1 calls ran on OpenCL" : "0 calls ran") != std::string::npos);
}

TEST_CASE("Without a device the library is a silent host BLAS") {
  for (const char* state : {"plain", "in-place", "fork", "at-exit", "gemv"}) {
    CHECK(OutputOf(kNoDevice + kLinked + state).empty());
  }
}

OPENCL_TEST("A CPU's driver is not opened only to be declined", "D", "default") {
  if (!setting.device.facts().is_cpu) return Skip("this machine has a GPU");
  CHECK(OutputOf("CUDA_VISIBLE_DEVICES= " + kPreload + kAlone + "alone").empty());
}

TEST_CASE("Each module reaches its own BLAS with its own convention") {
  const std::string host = R"("$PROGRAMS/module_host")";
  const std::string other = R"( "$PROGRAMS/libmodule_on_other_blas.so")";
  const std::string open = R"( "$PROGRAMS/libmodule_on_OpenBLAS.so")";
  CHECK(OutputOf(host + other + open) == "30 -18;30 27;");
  CHECK(OutputOf(kPreload + host + other + open) == "30 -18;30 27;");
  CHECK(OutputOf(kPreload + host + open + other) == "30 27;30 -18;");
  // Here the other BLAS is the whole process's.
  CHECK(OutputOf(R"(LD_PRELOAD="$NETLIB $PROGRAMS/libother_blas.so" )" + host + other) == "30 -18;");
}

TEST_CASE("A small call costs at most 50 ns more than the host's own") {
  if (kIsSanitized) return Skip("a sanitizer slows every call");
  // Other processes can only add time, so the least of a few runs counts.
  const auto least = [](const std::string& program, std::array<double, 3>& times) {
    std::istringstream output(OutputOf(program + "small"));
    for (double& time : times) {
      double now = 0;
      REQUIRE(output >> now);
      time = std::min(time, now);
    }
  };
  for (const std::string& program : {kLinked, kPreload + kAlone}) {
    std::array own = {kInfinity, kInfinity, kInfinity};
    std::array ours = own;
    for (int run = 0; run < 4; ++run) {
      least(kAlone, own);
      least(program, ours);
    }
    for (size_t level = 0; level < own.size(); ++level) CHECK(ours.at(level) <= own.at(level) + 50);
  }
}

TEST_CASE("A malformed setting is named and the host takes the calls") {
  const auto complaint = [](const std::string& setting) { return OutputOf(setting + kLinked + "plain"); };
  const std::string outcome = ". No call will use a device.\n";
  CHECK(complaint("CLBLAST_BACKEND=%s ") == "[twinblast] CLBLAST_BACKEND is '%s'; it must be opencl or cuda" + outcome);
  CHECK(complaint("CLBLAST_DEVICE=-1 ") ==
        "[twinblast] CLBLAST_DEVICE is '-1'; it must be a whole number from 0 up" + outcome);
  CHECK(complaint("'CLBLAST_OFFLOAD_MIN_FLOPS=1 G' ") ==
        "[twinblast] CLBLAST_OFFLOAD_MIN_FLOPS is '1 G'; it must be a number from 0 up" + outcome);
}

TEST_CASE("A GeForce takes large float products and leaves double to a fast host") {
  constexpr double kSide = 8192;
  const auto pays = [&](double host_rate, double device_rate, double element_bytes) {
    return netlib::Rates::Measured(1 / host_rate, 1 / device_rate, 1 / 12e9)
        .Pay(2 * kSide * kSide * kSide, 3 * kSide * kSide * element_bytes);
  };
  CHECK(pays(1e12, 13e12, 4));
  CHECK(!pays(0.5e12, 13e12 / 64, 8));
  CHECK(pays(0.005e12, 13e12 / 64, 8));
}

}  // namespace
}  // namespace twinblast::test
