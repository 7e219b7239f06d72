#pragma once

#include "runners/serve.hpp"

namespace twinblast::benchmark {

inline bool NeedsHandle(const Case& c) {
  return !support::IsClblastType(c.type) || c.math != clblast::MathMode::kExact || c.routine == "solver" ||
         c.routine == "matmul" || c.routine == "trsmstridedbatched";
}

// A library with CLBlast's C++ interface: ours, or CLBlast itself.
class ApiLibrary : public Library {
 public:
  explicit ApiLibrary(support::Backend backend) : device_(support::OpenDevice(backend)) {}

  support::Device& device() override { return *device_; }
  CallOnCopy Bind(const Arguments& arguments) override;

 protected:
  // Why the latest call failed, if the library can tell.
  virtual std::string Reason() { return ""; }

 private:
  std::unique_ptr<support::Device> device_;
};

}  // namespace twinblast::benchmark
