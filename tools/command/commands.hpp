// The subcommands of `clblast`. Each prints to standard output, and throws if it cannot do its job.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/selection.hpp"
#include "core/device_info.hpp"
#include "support/device.hpp"

namespace twinblast::command {

// By its number in ListDevices, or else the best.
std::unique_ptr<support::Device> OpenNumbered(std::optional<size_t> number);

// Through each back end that has them.
std::vector<std::unique_ptr<support::Device>> OpenGpus();

void ListDevices();

// The device with its driver, its limits and its tiers.
void PrintDevice(support::Device& device);

// That of a large product.
std::string TierAndReason(support::Device& device, const DeviceInfo& info, Element element);

void Bench(support::Device& device, const std::vector<std::string>& lines);

// Returns whether every result was right. An empty `report` asks for none.
bool Check(support::Device& device, const std::string& report);

struct TuneOptions {
  std::vector<std::string> shapes;
  std::string types = "SHDCZ";
  double seconds = 300;
  std::string file;
};
void Tune(support::Device& device, const TuneOptions& options);

// Becomes the program, with libclblast_cublas.so preloaded. If that cannot be run, it returns what a shell would.
int RunOnTwinblast(std::vector<std::string> words);

void ShowCache();
void FillDiskCache(support::Device& device, const Selection& selection);
void ClearDiskCache();

// With no device and no architecture, it is for all GPUs.
struct PackOptions {
  std::optional<size_t> device;
  std::vector<int> architectures;
  Selection selection;
  std::string folder;
};
void MakePacks(const PackOptions& options);

}  // namespace twinblast::command
