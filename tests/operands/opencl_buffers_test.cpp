// OpenCL buffers that lie in other buffers, or over the host's memory.
#include <numeric>

#include "handle/fixture.hpp"

#if TWINBLAST_HAS_OPENCL

namespace twinblast::test {
namespace {

using support::AsOpenCl;
using support::CheckOpenCl;
using Memory = std::shared_ptr<_cl_mem>;

// A multiple of the alignment that any device asks of a sub-buffer.
constexpr size_t kPageFloats = 1024;

Memory Over(support::Device& device, float* host, size_t count, cl_mem_flags flags = CL_MEM_USE_HOST_PTR) {
  cl_int status = CL_SUCCESS;
  cl_mem memory = clCreateBuffer(AsOpenCl(device).context(), flags, count * sizeof(float), host, &status);
  CheckOpenCl(status, "clCreateBuffer");
  return {memory, clReleaseMemObject};
}

Memory PartOf(const Memory& parent, size_t first, size_t count) {
  const cl_buffer_region region = {first * sizeof(float), count * sizeof(float)};
  cl_int status = CL_SUCCESS;
  cl_mem memory = clCreateSubBuffer(parent.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  CheckOpenCl(status, "clCreateSubBuffer");
  return {memory, clReleaseMemObject};
}

Floats Read(cl_command_queue queue, const Memory& memory, size_t count) {
  Floats values(count);
  CheckOpenCl(
      clEnqueueReadBuffer(queue, memory.get(), CL_TRUE, 0, count * sizeof(float), values.data(), 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
  return values;
}

// The element of `room` that is `floats` past a multiple of a page.
float* PastPage(Floats& room, size_t floats) {
  const size_t place = reinterpret_cast<std::uintptr_t>(room.data()) / sizeof(float);
  return room.data() + (kPageFloats - place % kPageFloats) + floats;
}

OPENCL_TEST("Operands overlap through sub-buffers and through the host's memory", "S", "default") {
  constexpr size_t kSize = 100 * kPageFloats;
  cl_command_queue queue = AsOpenCl(setting.device).queue();
  for (const bool through_host : {false, true}) {
    Floats room(kSize + 3 * kPageFloats);
    float* const host = PastPage(room, 0);
    std::iota(host, host + kSize + kPageFloats, 0.0F);
    const Floats expected(host, host + kSize);
    const Memory whole =
        Over(setting.device, host, kSize + kPageFloats, through_host ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR);
    const Memory x = PartOf(whole, 0, kSize);
    const Memory y = through_host ? Over(setting.device, host + kPageFloats, kSize) : PartOf(whole, kPageFloats, kSize);
    REQUIRE_OK(clblast::Copy<float>(kSize, x.get(), 0, 1, y.get(), 0, 1, &queue));
    CHECK((Read(queue, y, kSize) == expected));
    CHECK(clblast::Swap<float>(kSize, whole.get(), 0, 1, y.get(), 0, 1, &queue) == StatusCode::kInvalidValue);
    REQUIRE_OK(clblast::Swap<float>(kPageFloats, x.get(), 0, 1, y.get(), 0, 1, &queue));
    setting.device.Finish();
  }
}

// `count` small integers from `offset` of a buffer, or sub-buffer, whose host pointer is 4 bytes past a multiple of 16.
struct HostOperand {
  HostOperand(Setting& setting, size_t offset, size_t count, bool is_part)
      : size(offset + count), room(size + 3 * kPageFloats) {
    for (float& value : room) value = static_cast<float>(setting.random.Between(0, 6)) - 3;
    float* const host = PastPage(room, 1);
    expected.assign(host + (is_part ? kPageFloats : 0), host + (is_part ? kPageFloats : 0) + size);
    whole = Over(setting.device, host, size + (is_part ? kPageFloats : 0));
    memory = is_part ? PartOf(whole, kPageFloats, size) : whole;
  }

  size_t size;
  Floats room;
  Floats expected;
  Memory whole;
  Memory memory;
};

// At offset 3 an operand is aligned if the device works in the host's memory, and at offset 0 if it works in a copy.
OPENCL_TEST("Buffers over misaligned host memory are right wherever the device keeps them", "S", kPlainTiers) {
  constexpr int kM = 128;
  constexpr int kN = 64;
  cl_command_queue queue = AsOpenCl(setting.device).queue();
  for (const auto& [offset, k, is_part] : {std::tuple(3, 4, false), {0, 4, false}, {3, 48, true}, {0, 48, true}}) {
    CAPTURE(offset, k, is_part);
    const HostOperand a(setting, offset, size_t{kM} * k, is_part);
    const HostOperand b(setting, offset, size_t{kN} * k, is_part);
    HostOperand c(setting, offset, size_t{kM} * kN, is_part);
    const float* const a_host = &a.expected[offset];
    const float* const b_host = &b.expected[offset];
    float* const c_host = &c.expected[offset];

    REQUIRE_OK(clblast::Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, kM, kN, k, 1, a.memory.get(),
                                    offset, kM, b.memory.get(), offset, k, 0, c.memory.get(), offset, kM, &queue));
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, kM, kN, k, 1, a_host, kM, b_host, k, 0, c_host, kM);
    CHECK((Read(queue, c.memory, c.size) == c.expected));

    REQUIRE_OK(clblast::Gemv<float>(Layout::kColMajor, Transpose::kNo, kM, k, 1, a.memory.get(), offset, kM,
                                    b.memory.get(), offset, 1, 1, c.memory.get(), offset, 1, &queue));
    cblas_sgemv(CblasColMajor, CblasNoTrans, kM, k, 1, a_host, kM, b_host, 1, 1, c_host, 1);
    REQUIRE_OK(clblast::Ger<float>(Layout::kColMajor, kM, kN, 1, a.memory.get(), offset, 1, b.memory.get(), offset, 1,
                                   c.memory.get(), offset, kM, &queue));
    cblas_sger(CblasColMajor, kM, kN, 1, a_host, 1, b_host, 1, c_host, kM);
    REQUIRE_OK(clblast::Axpy<float>(size_t{kM} * k, 2, a.memory.get(), offset, 1, c.memory.get(), offset, 1, &queue));
    cblas_saxpy(kM * k, 2, a_host, 1, c_host, 1);
    CHECK((Read(queue, c.memory, c.size) == c.expected));
  }
}

}  // namespace
}  // namespace twinblast::test

#endif
