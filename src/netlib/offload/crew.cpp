#include "netlib/offload/crew.hpp"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "core/log.hpp"

namespace twinblast::netlib {
namespace {

using support::Lane;

// An MPI rank is often bound to a few cores. Even with one, a helper can copy while the caller waits for a kernel.
size_t MaxHelpers() {
  constexpr int kEnoughForTheBus = 11;
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return kEnoughForTheBus;
  return std::clamp(CPU_COUNT(&cores) - 1, 1, kEnoughForTheBus);
}

void CarryPiece(const Transfer& transfer, Piece& piece, Lane& lane) {
  const Region& region = transfer.region;
  if (transfer.is_download) {
    lane.Download(transfer.memory, piece.offset, piece.bytes);
    if (transfer.backup != nullptr) region.Pack(piece.offset, piece.bytes, transfer.backup + piece.offset);
    region.Unpack(piece.offset, piece.bytes, lane.staging());
  } else {
    region.Pack(piece.offset, piece.bytes, lane.staging());
    lane.Upload(transfer.memory, piece.offset, piece.bytes);
  }
  piece.is_done = true;
}

}  // namespace

Transfer::Transfer(const Region& whole, support::BufferHandle buffer, bool downloads)
    : region(whole), memory(buffer), is_download(downloads) {
  for (Index offset = 0; offset < region.bytes(); offset += Lane::kBytes) {
    pieces.push_back({offset, std::min<Index>(Lane::kBytes, region.bytes() - offset)});
  }
}

template <typename Task>
void Crew::RunUnlocked(std::unique_lock<std::mutex>& lock, const Task& task) {
  ++busy_;
  lock.unlock();
  std::exception_ptr failure;
  try {
    task();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure) {
    failure_ = failure;
    waiting_.clear();
  }
  if (--busy_ == 0) all_idle_.notify_one();
}

void Crew::Carry(std::vector<Transfer>& transfers, const std::function<void()>& meanwhile) {
  Index total = 0;
  for (const Transfer& transfer : transfers) total += transfer.region.bytes();
  // Waking a thread costs more than a small copy.
  const size_t wanted = total / Lane::kBytes;
  Hire(wanted);

  std::unique_lock lock(mutex_);
  waiting_.reserve(wanted + transfers.size());
  for (Transfer& transfer : transfers) {
    for (Piece& piece : transfer.pieces) waiting_.emplace_back(&transfer, &piece);
  }
  // Pieces are taken from the back. Mixing the transfers keeps both directions of the bus busy.
  std::sort(waiting_.begin(), waiting_.end(), [](auto a, auto b) { return a.second->offset > b.second->offset; });
  for (size_t i = 0; i < std::min(wanted, helpers_.size()); ++i) has_work_.notify_one();

  if (meanwhile) RunUnlocked(lock, meanwhile);
  Work(*lanes_.front(), lock);
  all_idle_.wait(lock, [&] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::Dismiss() {
  {
    const std::lock_guard lock(mutex_);
    is_dismissed_ = true;
  }
  has_work_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
  helpers_.clear();
  is_dismissed_ = false;
}

void Crew::Hire(size_t wanted) {
  if (helpers_.size() >= wanted) return;
  try {
    for (const size_t count = std::min(wanted, MaxHelpers()); helpers_.size() < count;) {
      if (lanes_.size() == helpers_.size() + 1) lanes_.push_back(device_.NewLane());
      helpers_.emplace_back([this, lane = lanes_[helpers_.size() + 1].get()] {
        std::unique_lock lock(mutex_);
        while (!is_dismissed_) {
          Work(*lane, lock);
          has_work_.wait(lock, [&] { return is_dismissed_ || !waiting_.empty(); });
        }
      });
    }
  } catch (const std::exception& error) {
    Log("netlib: copying with %zu helpers: %s", helpers_.size(), error.what());
  }
}

void Crew::Work(Lane& lane, std::unique_lock<std::mutex>& lock) {
  while (!waiting_.empty()) {
    const std::pair<const Transfer*, Piece*> next = waiting_.back();
    waiting_.pop_back();
    RunUnlocked(lock, [&] { CarryPiece(*next.first, *next.second, lane); });
  }
}

}  // namespace twinblast::netlib
