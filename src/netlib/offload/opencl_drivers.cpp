#include "netlib/offload/opencl_drivers.hpp"

#include <CL/cl_icd.h>
#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "support/environment.hpp"

namespace twinblast::netlib {
namespace {

namespace fs = std::filesystem;

// The variables are those of ocl-icd and of Khronos's loader.
std::vector<std::string> DriverFiles() {
  std::vector<std::string> drivers;
  std::istringstream listed(support::TextIn("OCL_ICD_FILENAMES"));
  for (std::string driver; std::getline(listed, driver, ':');) drivers.push_back(driver);

  const auto add = [&](const fs::path& file) {
    std::string driver;
    if (file.extension() != ".icd" || !std::getline(std::ifstream(file), driver)) return;
    drivers.push_back(driver.erase(driver.find_last_not_of(" \t\r") + 1));
  };
  fs::path place = support::TextIn("OPENCL_VENDOR_PATH");
  if (place.empty()) place = "/etc/OpenCL/vendors";
  std::error_code ignored;
  const fs::path named = support::TextIn("OCL_ICD_VENDORS");
  if (named.empty() || fs::is_directory(named, ignored)) {
    for (const fs::path& file : fs::directory_iterator(named.empty() ? place : named, ignored)) add(file);
  } else if (named.extension() == ".icd") {
    add(fs::exists(named, ignored) ? named : place / named);
  } else {
    drivers.push_back(named);
  }
  return drivers;
}

bool HasGpu(const std::string& driver) {
  for (const char* for_cpus : {"libpocl.", "libintelocl", "liboclgrind"}) {
    if (fs::path(driver).filename().string().rfind(for_cpus, 0) == 0) return false;
  }
  void* library = dlopen(driver.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) return false;
  // As cl_khr_icd lays down: a platform begins with a pointer to its driver's functions.
  const auto find = reinterpret_cast<void* (*)(const char*)>(dlsym(library, "clGetExtensionFunctionAddress"));
  const auto list =
      find != nullptr ? reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(find("clIcdGetPlatformIDsKHR")) : nullptr;
  cl_uint count = 0;
  if (list == nullptr || list(0, nullptr, &count) != CL_SUCCESS) return false;
  std::vector<cl_platform_id> platforms(count);
  if (list(count, platforms.data(), nullptr) != CL_SUCCESS) return false;
  return std::any_of(platforms.begin(), platforms.end(), [](cl_platform_id platform) {
    cl_uint devices = 0;
    const cl_icd_dispatch* functions = *reinterpret_cast<const cl_icd_dispatch* const*>(platform);
    functions->clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR, 0, nullptr, &devices);
    return devices > 0;
  });
}

}  // namespace

bool AnyOpenClDriverHasGpu() {
  const std::vector<std::string> drivers = DriverFiles();
  return std::any_of(drivers.begin(), drivers.end(), HasGpu);
}

}  // namespace twinblast::netlib
