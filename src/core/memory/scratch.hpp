// The device memory that one call has borrowed.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "core/memory/ledger.hpp"

namespace twinblast {

// A call holds its blocks until its launches have been enqueued, and meanwhile lends each as often as it can.
template <typename Block>
struct HeldBlock {
  std::unique_ptr<Block> block;
  bool is_lent;
};

// A loan, for the launches that are listed while it lasts.
template <typename Block, typename Buffer>
class BasicScratch {
 public:
  using Blocks = std::vector<HeldBlock<Block>>;

  BasicScratch() = default;
  BasicScratch(Blocks& blocks, std::size_t index)
      : buffer_(blocks[index].block->buffer()), blocks_(&blocks, EndLoan{index}) {
    blocks[index].is_lent = true;
  }
  // Memory that is not lent again, or a part of the caller's workspace.
  explicit BasicScratch(Buffer buffer, Ledger::Loan loan = {}) : buffer_(buffer), loan_(std::move(loan)) {}

  // Null for a loan of no bytes, and where the call is only planned.
  Buffer buffer() const { return buffer_; }

 private:
  struct EndLoan {
    void operator()(Blocks* blocks) const { (*blocks)[index].is_lent = false; }
    std::size_t index;
  };

  Buffer buffer_;
  std::unique_ptr<Blocks, EndLoan> blocks_{nullptr, EndLoan{0}};
  Ledger::Loan loan_;
};

}  // namespace twinblast
