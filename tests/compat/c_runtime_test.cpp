// The functions of the C API that launch nothing.

#include "compat/recorder.hpp"
#include "core/statistics.hpp"
#include "harness/harness.hpp"

#if TWINBLAST_HAS_OPENCL

#include "clblast_c.h"
#include "support/opencl_device.hpp"

namespace twinblast::test {
namespace {

using support::AsOpenCl;

template <typename T>
void CheckTempSize(cl_command_queue queue, decltype(CLBlastSGemmTempBufferSize)* query) {
  // A deep product, which is split on any device, and whose three leading dimensions are each just long enough.
  size_t expected = 0;
  size_t size = 0;
  REQUIRE(clblast::GemmTempBufferSize<T>(Layout::kColMajor, Transpose::kYes, Transpose::kNo, 5, 7, 40000, 1, 40001, 2,
                                         40002, 3, 6, &queue, expected) == StatusCode::kSuccess);
  const auto ask = [&](size_t* answer) {
    return query(CLBlastLayoutColMajor, CLBlastTransposeYes, CLBlastTransposeNo, 5, 7, 40000, 1, 40001, 2, 40002, 3, 6,
                 &queue, answer);
  };
  CHECK(ask(&size) == CLBlastSuccess);
  CHECK(size == expected);
  CHECK(ask(nullptr) == CLBlastInvalidValue);
}

OPENCL_TEST("The C size queries answer as the C++ one", "D", "portable") {
  cl_command_queue queue = AsOpenCl(setting.device).queue();
  CheckTempSize<float>(queue, CLBlastSGemmTempBufferSize);
  CheckTempSize<double>(queue, CLBlastDGemmTempBufferSize);
  CheckTempSize<std::complex<float>>(queue, CLBlastCGemmTempBufferSize);
  CheckTempSize<std::complex<double>>(queue, CLBlastZGemmTempBufferSize);
  CheckTempSize<cl_half>(queue, CLBlastHGemmTempBufferSize);
}

OPENCL_TEST("CLBlastFillCache compiles and CLBlastClearCache frees", "S", "portable") {
  const ScopedVariable no_cache("CLBLAST_CACHE_DIR", "/dev/null/none");
  const Recorder recorder;
  REQUIRE(CLBlastClearCache() == CLBlastSuccess);
  const Index compiled = ProgramsCompiled();
  CHECK(CLBlastFillCache(AsOpenCl(setting.device).id()) == CLBlastSuccess);
  CHECK(ProgramsCompiled() > compiled);
  CHECK(CLBlastFillCache(nullptr) == CLBlastInvalidValue);

  const support::DeviceArray a(setting.device, size_t{1} << 20);
  const support::DeviceArray c(setting.device, 64);
  cl_command_queue queue = AsOpenCl(setting.device).queue();
  REQUIRE(CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeYes, 4, 4, 65536, 1, a, 0, 4, a, 0, 4,
                       0, c, 0, 4, &queue, nullptr) == CLBlastSuccess);
  CHECK(ScratchBytesHeld() > 0);
  CHECK(CLBlastClearCache() == CLBlastSuccess);
  CHECK(ScratchBytesHeld() == 0);
  CHECK(CLBlastLastError() == std::string());
}

OPENCL_TEST("CLBlastOverrideParameters pairs names with values", "S", "default") {
  cl_device_id device = AsOpenCl(setting.device).id();
  std::array<const char*, 3> names = {"VW2", "WPT2", "WGS2"};
  const std::array<size_t, 3> values = {2, 4, 128};
  const auto set = [&](const char* kernel, size_t count, const char** list, const size_t* numbers) {
    return CLBlastOverrideParameters(device, kernel, CLBlastPrecisionComplexSingle, count, list, numbers);
  };
  REQUIRE(set("XgemvFast", 3, names.data(), values.data()) == CLBlastSuccess);
  std::unordered_map<std::string, size_t> kept;
  clblast::RetrieveParameters(device, "XgemvFast", clblast::Precision::kComplexSingle, kept);
  CHECK(kept == decltype(kept){{"VW2", 2}, {"WPT2", 4}, {"WGS2", 128}});

  CHECK(set("XgemvFast", 2, names.data(), values.data()) == CLBlastMissingOverrideParameter);
  CHECK(set("XgemvFast", 0, nullptr, nullptr) == CLBlastMissingOverrideParameter);
  CHECK(set(nullptr, 3, names.data(), values.data()) == CLBlastInvalidValue);
  CHECK(set("XgemvFast", 3, nullptr, values.data()) == CLBlastInvalidValue);
  CHECK(set("XgemvFast", 3, names.data(), nullptr) == CLBlastInvalidValue);
  names[1] = nullptr;
  CHECK(set("XgemvFast", 3, names.data(), values.data()) == CLBlastInvalidValue);
  CHECK(CLBlastLastError() == std::string("OverrideParameters: an element of parameters_names is null"));
}

}  // namespace
}  // namespace twinblast::test

#endif
