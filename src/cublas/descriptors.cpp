#include "cublas/descriptors.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "cublas/original.hpp"

namespace twinblast::cublas {
namespace {

enum LayoutAttribute { kType, kOrder, kRows, kColumns, kLd, kBatchCount, kBatchStride };
enum ProductAttribute {
  kComputeType = 0,
  kScaleType = 1,
  kPointerMode = 2,
  kOperationOfA = 3,
  kOperationOfB = 4,
  kEpilogue = 7,
  kBias = 8,
  kBiasStride = 10,
  kScalesOfA = 17,
  kScalesOfB = 18,
  kFastAccumulation = 25,
  kBiasType = 26,
  kScaleModeOfA = 31,
  kScaleModeOfB = 32,
};

enum class Order : int32_t { kColumns = 0, kRows = 1 };
// An activation may be combined with a bias, and the first is used alone.
enum Epilogue : uint32_t { kPlain = 1, kRelu = 2, kWithBias = 4, kGeluTanh = 32 };
constexpr auto kTypeOfD = static_cast<DataType>(-1);

// One kind of descriptor.
class Kind {
 public:
  // `read` are the attributes that we act on. `create` and `destroy` serve to learn the defaults of the others.
  using Create = Status (*)(Release, Descriptor*);
  Kind(const char* get, Create create, const char* destroy, std::vector<int> read)
      : get_(get), create_(create), destroy_(destroy), read_(std::move(read)) {}

  template <typename T>
  T Get(Call& call, Descriptor descriptor, int attribute) {
    T value{};
    if (call.Require(descriptor != nullptr))
      call.Require(Read(call.release(), descriptor, attribute, &value, sizeof value));
    return value;
  }

  // For an attribute that came with a later cuBLASLt, and is 0 by default.
  template <typename T>
  T GetIfKnown(Call& call, Descriptor descriptor, int attribute) {
    T value{};
    return descriptor != nullptr && Read(call.release(), descriptor, attribute, &value, sizeof value) ? value : T{};
  }

  void RequireDefaults(Call& call, Descriptor descriptor) {
    Defaults& defaults = defaults_[static_cast<int>(call.release())];
    std::call_once(defaults.once, [&] { Learn(call.release(), defaults); });
    call.Require(defaults.are_known);
    for (const Value& usual : defaults.values) {
      Bytes bytes{};
      call.Require(Read(call.release(), descriptor, usual.attribute, &bytes, usual.size) && bytes == usual.bytes);
    }
  }

 private:
  // cuBLASLt 13.1 has no number above 38, and nothing longer than a pointer.
  static constexpr int kMostAttributes = 64;
  using Bytes = std::array<uint64_t, 2>;

  struct Value {
    int attribute;
    size_t size;
    Bytes bytes;
  };
  struct Defaults {
    std::once_flag once;
    bool are_known = false;
    std::vector<Value> values;
  };

  bool Read(Release release, Descriptor descriptor, int attribute, void* value, size_t size) {
    size_t written = 0;
    return get_(release, descriptor, attribute, value, size, &written) == Status::kSuccess;
  }

  void Learn(Release release, Defaults& defaults) {
    Descriptor fresh = nullptr;
    if (create_(release, &fresh) != Status::kSuccess) return;
    defaults.are_known = true;
    for (int attribute = 0; attribute < kMostAttributes; ++attribute) {
      if (std::find(read_.begin(), read_.end(), attribute) != read_.end()) continue;
      // Given no room, it tells the size.
      Value value = {attribute, 0, {}};
      if (get_(release, fresh, attribute, static_cast<void*>(nullptr), size_t{0}, &value.size) != Status::kSuccess)
        continue;
      defaults.are_known &= value.size <= sizeof(Bytes) && Read(release, fresh, attribute, &value.bytes, value.size);
      defaults.values.push_back(value);
    }
    destroy_(release, fresh);
  }

  Original get_;
  Create create_;
  Original destroy_;
  std::vector<int> read_;
  std::array<Defaults, 2> defaults_;
};

// These are never destroyed, since a call may come during exit.
Kind& Layouts() {
  static Original create("cublasLtMatrixLayoutCreate");
  static auto* const kKind =
      new Kind("cublasLtMatrixLayoutGetAttribute",
               [](Release release, Descriptor* made) {
                 return create(release, made, DataType::k32F, uint64_t{1}, uint64_t{1}, int64_t{1});
               },
               "cublasLtMatrixLayoutDestroy", {kType, kOrder, kRows, kColumns, kLd, kBatchCount, kBatchStride});
  return *kKind;
}

Kind& Products() {
  static Original create("cublasLtMatmulDescCreate");
  static auto* const kKind = new Kind(
      "cublasLtMatmulDescGetAttribute",
      [](Release release, Descriptor* made) { return create(release, made, ComputeType::k32F, DataType::k32F); },
      "cublasLtMatmulDescDestroy",
      {kComputeType, kScaleType, kPointerMode, kOperationOfA, kOperationOfB, kEpilogue, kBias, kBiasStride, kBiasType,
       kScalesOfA, kScalesOfB, kFastAccumulation, kScaleModeOfA, kScaleModeOfB});
  return *kKind;
}

}  // namespace

Layout LayoutOf(Call& call, Descriptor layout) {
  Kind& kind = Layouts();
  const auto order = kind.Get<Order>(call, layout, kOrder);
  call.Require(order == Order::kColumns || order == Order::kRows);
  return {ElementOf(kind.Get<DataType>(call, layout, kType)),
          order == Order::kRows,
          kind.Get<Index>(call, layout, kRows),
          kind.Get<Index>(call, layout, kColumns),
          kind.Get<Index>(call, layout, kLd),
          kind.Get<int32_t>(call, layout, kBatchCount),
          kind.Get<Stride>(call, layout, kBatchStride)};
}

ProductDescription ProductOf(Call& call, Descriptor product) {
  Kind& kind = Products();
  return {kind.Get<ComputeType>(call, product, kComputeType), kind.Get<Operation>(call, product, kOperationOfA),
          kind.Get<Operation>(call, product, kOperationOfB)};
}

EpilogueDescription EpilogueOf(Call& call, Descriptor product) {
  Kind& kind = Products();
  EpilogueDescription description{};
  description.scalars = ElementOf(kind.Get<DataType>(call, product, kScaleType));
  const auto pointers = kind.Get<PointerMode>(call, product, kPointerMode);
  description.scalars_on_device = pointers == PointerMode::kDevice;
  call.Require(description.scalars_on_device || pointers == PointerMode::kHost);

  const auto epilogue = kind.Get<uint32_t>(call, product, kEpilogue);
  const uint32_t activation = epilogue & ~kWithBias;
  call.Require(epilogue == kPlain || epilogue == kWithBias || activation == kRelu || activation == kGeluTanh);
  if (activation == kRelu) description.activation = CLBlastActivationRelu;
  if (activation == kGeluTanh) description.activation = CLBlastActivationGeluTanh;
  if ((epilogue & kWithBias) != 0) {
    const auto type = kind.Get<DataType>(call, product, kBiasType);
    description.bias = kind.Get<const void*>(call, product, kBias);
    description.bias_element = ElementOf(type);
    description.bias_stride = kind.Get<Stride>(call, product, kBiasStride);
    call.Require(description.bias != nullptr && (type == kTypeOfD || IsElement(description.bias_element)));
  }
  description.scale_a = {kind.Get<const void*>(call, product, kScalesOfA),
                         kind.GetIfKnown<ScaleMode>(call, product, kScaleModeOfA)};
  description.scale_b = {kind.Get<const void*>(call, product, kScalesOfB),
                         kind.GetIfKnown<ScaleMode>(call, product, kScaleModeOfB)};
  description.allows_short_sums = kind.Get<int8_t>(call, product, kFastAccumulation) != 0;
  return description;
}

void RequirePlainLayout(Call& call, Descriptor layout) { Layouts().RequireDefaults(call, layout); }

void RequirePlainProduct(Call& call, Descriptor product) { Products().RequireDefaults(call, product); }

}  // namespace twinblast::cublas
