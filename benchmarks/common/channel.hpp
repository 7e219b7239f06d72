// How the benchmark talks to a runner: whole messages over a socket, which is the runner's standard input.
//
//   request                       answer
//   (none, at the start)          kDone: "cpu" or "gpu", a space, the device and the library's file
//   kRun: a case                  kDone: the tier, a line break, a sample of the result as it lay in memory
//   kTime: a count of calls       kDone: the seconds that one of them took
//
// kLacking answers a case that the library does not offer. After kFailed, with the reason, the runner ends.
#pragma once

#include <optional>
#include <string>

namespace twinblast::benchmark {

// A runner's environment has Settings::cold_megabytes under this name.
inline constexpr const char* kColdVariable = "TWINBLAST_COLD_MB";

enum class Verb : char { kRun, kTime, kDone, kLacking, kFailed };

struct Message {
  Verb verb;
  std::string text = {};
};

// If the other end is gone, the next Receive shows it.
void Send(int socket, const Message& message);

// Empty if the other end is gone, or the socket's time limit has passed.
std::optional<Message> Receive(int socket);

}  // namespace twinblast::benchmark
