// The threads that carry operands between the caller's memory and the device.
//
// The bus is several times faster than one thread's memcpy, so a transfer is cut into pieces of a lane's size, and each
// thread packs and sends whole pieces through its own lane.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "netlib/region.hpp"
#include "support/device.hpp"

namespace twinblast::netlib {

// A part of a region's image. A download that fails has written nothing of it.
struct Piece {
  Index offset;
  Index bytes;
  bool is_done = false;
};

struct Transfer {
  Transfer(const Region& whole, support::BufferHandle buffer, bool downloads);

  Region region;
  support::BufferHandle memory;
  bool is_download;
  std::vector<Piece> pieces;
  // Where a download saves, as an image, what it overwrites; or null.
  std::byte* backup = nullptr;
};

// One thread uses it at a time.
class Crew {
 public:
  explicit Crew(support::Device& device) : device_(device) { lanes_.push_back(device.NewLane()); }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() { Dismiss(); }

  // Makes the transfers while this thread runs `meanwhile`. It returns or throws only once nothing is under way.
  void Carry(std::vector<Transfer>& transfers, const std::function<void()>& meanwhile = nullptr);
  // Ends the threads. Their lanes are kept, since pinning memory is slow.
  void Dismiss();

 private:
  void Hire(size_t wanted);
  // Carries pieces until there are none left.
  void Work(support::Lane& lane, std::unique_lock<std::mutex>& lock);
  template <typename Task>
  void RunUnlocked(std::unique_lock<std::mutex>& lock, const Task& task);

  support::Device& device_;
  // The first is the calling thread's.
  std::vector<std::unique_ptr<support::Lane>> lanes_;
  std::vector<std::thread> helpers_;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable all_idle_;
  std::vector<std::pair<const Transfer*, Piece*>> waiting_;
  int busy_ = 0;
  bool is_dismissed_ = false;
  std::exception_ptr failure_;
};

}  // namespace twinblast::netlib
