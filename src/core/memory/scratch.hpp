// A loan of device memory from a Queue. It ends with its scope; launches already made keep the memory until they
// finish.
#pragma once

#include <memory>
#include <utility>

#include "core/memory/ledger.hpp"

namespace twinblast {

template <typename Queue, typename Block, typename Buffer>
class BasicScratch {
 public:
  BasicScratch() = default;
  BasicScratch(Queue* queue, std::unique_ptr<Block> block, Ledger::Loan loan = {})
      : queue_(queue), buffer_(block->buffer()), block_(std::move(block)), loan_(std::move(loan)) {}
  // A part of the caller's workspace that needs no object of the driver's.
  BasicScratch(Buffer buffer, Ledger::Loan loan) : buffer_(buffer), loan_(std::move(loan)) {}
  BasicScratch(BasicScratch&&) noexcept = default;
  BasicScratch& operator=(BasicScratch&& other) noexcept {
    std::swap(queue_, other.queue_);
    std::swap(buffer_, other.buffer_);
    std::swap(block_, other.block_);
    std::swap(loan_, other.loan_);
    return *this;
  }
  ~BasicScratch() {
    if (block_) queue_->Return(std::move(block_));
  }

  // Null for a loan of no bytes.
  Buffer buffer() const { return buffer_; }

 private:
  Queue* queue_ = nullptr;
  Buffer buffer_;
  std::unique_ptr<Block> block_;
  Ledger::Loan loan_;
};

}  // namespace twinblast
