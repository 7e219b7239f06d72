// Threads with a stack of a given size, which std::thread cannot ask for.
#pragma once

#include <cstddef>
#include <functional>

namespace twinblast {

// Runs `work`, which must not throw, on as many of `count` new threads as the process can have, and waits for them.
// Signals go to the program's own threads.
void RunOnNewThreads(std::size_t count, std::size_t stack_bytes, const std::function<void()>& work);

// 0 if it is not known.
std::size_t OwnStackBytes();

}  // namespace twinblast
