#include "cublas/scene.hpp"

#include "harness/child.hpp"

namespace twinblast::test {

void DeviceData::Set(size_t index, Number value) {
  values.at(index) = support::Rounded(type, value);
  support::Store(type, value, static_cast<std::byte*>(address) + index * support::SizeOf(type));
}

cudaDataType DataTypeOf(Type type) {
  switch (type) {
    case Type::kS: return CUDA_R_32F;
    case Type::kD: return CUDA_R_64F;
    case Type::kC: return CUDA_C_32F;
    case Type::kZ: return CUDA_C_64F;
    case Type::kH: return CUDA_R_16F;
    case Type::kBFloat: return CUDA_R_16BF;
    case Type::kInt8: return CUDA_R_8I;
    default: return CUDA_R_32I;
  }
}

Scene::Scene(Type type, uint64_t seed) : type_(type), random_(seed) {
  setenv("CLBLAST_CUBLAS", ChildRole().empty() ? "all" : ChildRole().c_str(), 1);
  cublasCreate(&handle);
  device.is_measured_card = device.has_context = true;
  device.canned.reset();
  *MockLastCall() = {};
}

Scene::~Scene() { cublasDestroy(handle); }

void* Scene::Allocate(size_t bytes) {
  const size_t start = std::exchange(used_, used_ + (bytes + 255) / 256 * 256);
  REQUIRE(used_ <= StandIn::kArenaBytes);
  return device.arena + start;
}

DeviceData& Scene::Random(size_t count, Type type) {
  DeviceData& array =
      arrays_.emplace_back(DeviceData{{Allocate(count * support::SizeOf(type))}, type, std::vector<Number>(count)});
  const auto part = [&] { return static_cast<double>(random_.Between(0, 4)) - 2; };
  for (size_t i = 0; i < count; ++i) array.Set(i, {part(), part()});
  return array;
}

DeviceData& Scene::Factor(Type type) {
  DeviceData& factor = Random(1, type);
  factor.Set(0, {random_.Pick({-2.0, -1.0, 2.0, 3.0}), 1});
  return factor;
}

DeviceData& Scene::Triangles(int ld, int count) {
  const auto side = static_cast<size_t>(ld);
  DeviceData& array = Random(side * side * count);
  for (size_t i = 0; i < array.values.size(); ++i) {
    array.Set(i, i % (side * side) % (side + 1) == 0 ? Number(2, 1) : array.values[i] / 8.0);
  }
  return array;
}

Address Scene::Pointers(const DeviceData& array, size_t stride, size_t count) {
  void* memory = Allocate(count * sizeof(void*));
  for (size_t i = 0; i < count; ++i) {
    static_cast<void**>(memory)[count - 1 - i] =
        static_cast<std::byte*>(array.address) + i * stride * support::SizeOf(array.type);
  }
  return {memory};
}

void Scene::RequireRight(cublasStatus_t status) {
  REQUIRE(status == CUBLAS_STATUS_SUCCESS);
  for (DeviceData& array : arrays_) {
    const bool is_integer = IsInteger(ElementOfType(array.type));
    const double roundoff =
        is_integer ? 0 : support::StorageRoundoff(array.type) + 100 * support::ArithmeticRoundoff(array.type);
    for (size_t i = 0; i < array.values.size(); ++i) {
      const Number got =
          support::Load(array.type, static_cast<std::byte*>(array.address) + i * support::SizeOf(array.type));
      const Number expected = std::exchange(array.values[i], got);
      if (std::abs(got - expected) <= roundoff * (1 + std::abs(expected))) continue;
      FAIL("element " << i << " of " << array.values.size() << " is " << got << ", and should be " << expected);
    }
  }
}

}  // namespace twinblast::test
