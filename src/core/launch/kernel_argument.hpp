// The arguments of a launch, as both drivers take them: the address and size of their bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include "core/compile/kernel_spec.hpp"
#include "core/error.hpp"
#include "core/index.hpp"
#include "core/scalar.hpp"

namespace twinblast {

// The leading bytes of a T that a kernel receives.
template <typename T, typename = void>
inline constexpr std::size_t kPassedBytes = sizeof(T);
template <typename T>
inline constexpr std::size_t kPassedBytes<T, std::void_t<typename T::Handle>> = sizeof(typename T::Handle);

struct KernelArgument {
  KernelArgument() = default;

  // An int, an Index, or a struct that host and kernel declare in one header. It has no padding, whose bytes would be
  // undefined. Or a shim's Buffer, of which the kernel receives the handle.
  template <typename T>
  KernelArgument(const T& value) : data(&value), size(kPassedBytes<T>) {  // NOLINT(google-explicit-constructor)
    static_assert(std::has_unique_object_representations_v<T> && !std::is_same_v<T, bool> && !std::is_pointer_v<T>);
  }

  // For a parameter that is declared with SCALAR.
  KernelArgument(const Scalar& value)  // NOLINT(google-explicit-constructor)
      : data(value.data()), size(value.size()), scalar(&value) {}

  const void* data = nullptr;
  std::size_t size = 0;
  const Scalar* scalar = nullptr;
};

inline constexpr std::size_t kMaxKernelArguments = 32;

struct KernelArguments {
  const KernelArgument* begin() const { return first; }
  const KernelArgument* end() const { return first + count; }

  const KernelArgument* first;
  std::size_t count;
};

// Turns each Scalar into the four arguments of kernels/dialect/scalar.cl.
class DeviceScalarLaunch {
 public:
  DeviceScalarLaunch(const KernelSpec& spec, std::initializer_list<KernelArgument> arguments, std::size_t buffer_size)
      : spec_(spec) {
    spec_.Define("DEVICE_SCALARS", 1);
    for (const KernelArgument& argument : arguments) {
      arguments_.at(count_++) = argument;
      if (argument.scalar == nullptr) continue;
      arguments_.at(count_) = argument.scalar->memory_;
      arguments_.at(count_++).size = buffer_size;
      arguments_.at(count_++) = argument.scalar->offset_;
      arguments_.at(count_++) = argument.scalar->form_;
    }
  }

  const KernelSpec& spec() const { return spec_; }
  KernelArguments arguments() const { return {arguments_.data(), count_}; }

 private:
  KernelSpec spec_;
  std::array<KernelArgument, kMaxKernelArguments> arguments_;
  std::size_t count_ = 0;
};

// Calls launch(spec, arguments), with the variant for scalars on the device if any of them lies there.
template <typename Buffer, typename Launch>
void WithScalarsPlaced(const KernelSpec& spec, std::initializer_list<KernelArgument> arguments, const Launch& launch) {
  const auto on_device = [](const KernelArgument& argument) {
    return argument.scalar != nullptr && argument.scalar->IsOnDevice();
  };
  if (std::none_of(arguments.begin(), arguments.end(), on_device)) {
    return launch(spec, KernelArguments{arguments.begin(), arguments.size()});
  }
  const DeviceScalarLaunch placed(spec, arguments, kPassedBytes<Buffer>);
  launch(placed.spec(), placed.arguments());
}

struct Grid {
  Grid(Index count = 0, int together = 1) : groups(count), cluster(together) {}  // NOLINT(google-explicit-constructor)

  Index groups;
  int cluster;  // Divides the groups. See DeviceInfo::has_clusters.
};

// Grids have one dimension, which is as long as CUDA allows.
inline void CheckGroupCount(Index groups) {
  constexpr Index kMaxGroups = 0x7fffffff;
  if (groups > kMaxGroups) {
    Fail(StatusCode::kInvalidGlobalWorkSize, "the call needs %jd work-groups; the limit is %jd", groups, kMaxGroups);
  }
}

}  // namespace twinblast
