// Names one variant of one kernel. It is the key of the kernel cache, and building one allocates nothing.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "core/element.hpp"

namespace twinblast {

class KernelSpec {
 public:
  // The kernel `entry` in `file` ("kernels/map/gpu.cl"), for groups of `group_size` work-items. The source sees
  // ELEMENT and GROUP_SIZE. All strings given to a KernelSpec are literals.
  KernelSpec(const char* file, const char* entry, Element element, int group_size)
      : file_(file), entry_(entry), element_(element), group_size_(group_size) {}

  // Sets a macro for the source. Only integers ever reach it.
  template <typename Integer>
  KernelSpec& Define(const char* name, Integer value) {
    names_.at(count_) = name;
    values_.at(count_++) = static_cast<int>(value);
    return *this;
  }

  // The size of the kernel's SHARED_POOL, which may exceed what a portable kernel can declare.
  KernelSpec& Pool(int bytes) {
    pool_bytes_ = bytes;
    return *this;
  }

  // Asks NVRTC to use few enough registers that this many groups fit on one compute unit.
  KernelSpec& Resident(int groups) {
    resident_ = groups;
    return *this;
  }

  // Gives NVIDIA's OpenCL the registers that Resident allows, in place of its own guess. Not every kernel gains by
  // that: GEMM and the solves are faster, and most of the matvec family is slower.
  KernelSpec& CapsRegisters() {
    caps_registers_ = true;
    return *this;
  }

  // The kernel uses SM90A instructions.
  KernelSpec& ForSm90a() {
    sm90a_ = true;
    return *this;
  }

  // The kernel begins with AwaitEarlierKernels, so CUDA may start it while those end. Such a launch costs both the host
  // and the device less.
  KernelSpec& StartsEarly() {
    starts_early_ = true;
    return *this;
  }

  bool starts_early() const { return starts_early_; }
  const char* entry() const { return entry_; }
  int group_size() const { return group_size_; }
  int pool_bytes() const { return pool_bytes_; }
  int resident() const { return resident_; }
  bool caps_registers() const { return caps_registers_; }
  bool sm90a() const { return sm90a_; }

  // The whole program: macros, the back end's `prelude`, and the file, with each #include expanded once.
  std::string Source(const char* prelude, int nvidia_sm) const;

  // One line for logs and errors.
  std::string Describe() const;

  // Whether both are variants of one kernel for one type.
  bool IsSameKernel(const KernelSpec& other) const;
  // Whether it is `other`, perhaps with further macros.
  bool Extends(const KernelSpec& other) const;

  bool operator==(const KernelSpec& other) const { return count_ == other.count_ && Extends(other); }
  bool operator<(const KernelSpec& other) const;
  std::size_t Hash() const;

 private:
  static constexpr std::size_t kMaxDefines = 30;

  const char* file_;
  const char* entry_;
  Element element_;
  int group_size_;
  int pool_bytes_ = 0;
  int resident_ = 1;
  bool sm90a_ = false;
  // These follow from the file, so they are no part of the key.
  bool starts_early_ = false;
  bool caps_registers_ = false;
  std::size_t count_ = 0;
  std::array<const char*, kMaxDefines> names_{};
  std::array<int, kMaxDefines> values_{};
};

}  // namespace twinblast
