// A runner is a process that holds one library. So CLBlast, which has our names, can take part, and a call that
// crashes or hangs loses only its own case.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cases/lacking.hpp"
#include "cases/operands.hpp"

namespace twinblast::benchmark {

class Library {
 public:
  virtual ~Library() = default;

  virtual support::Device& device() = 0;

  // The file that its code came from, and its version where it tells one.
  virtual std::string Origin() = 0;

  // The case as a call that can be repeated. `arguments` outlives it.
  virtual CallOnCopy Bind(const Arguments& arguments) = 0;

  // Makes `calls` into something that runs their work again without the host, or returns null if it cannot.
  virtual std::function<void()> Record(const std::function<void()>& /*calls*/) { return nullptr; }

  // The tier of the latest matrix product.
  virtual std::string Tier() { return ""; }

  // Returns when the library no longer takes processor time from the next one.
  virtual void Rest() {}
};

// Answers requests until the benchmark ends, and gives the exit status.
int Serve(const std::function<std::unique_ptr<Library>()>& open);

// The loaded file that defines `symbol`, with links resolved.
std::string FileDefining(const char* symbol);

}  // namespace twinblast::benchmark
