// Deals out the bytes of a caller's workspace, and counts the most that were out at once.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "core/index.hpp"

namespace twinblast {

class Ledger {
 public:
  // Loans end in the reverse order of their making, as scopes do.
  class Loan {
   public:
    Loan() = default;
    Loan(Ledger* ledger, Index start) : ledger_(ledger), start_(start) {}
    Loan(Loan&& other) noexcept : ledger_(std::exchange(other.ledger_, nullptr)), start_(other.start_) {}
    Loan& operator=(Loan&& other) noexcept {
      std::swap(ledger_, other.ledger_);
      std::swap(start_, other.start_);
      return *this;
    }
    ~Loan() {
      if (ledger_ != nullptr) ledger_->used_ = start_;
    }

    Index start() const { return start_; }

   private:
    Ledger* ledger_ = nullptr;
    Index start_ = 0;
  };

  Ledger(Index bytes, Index alignment) : bytes_(bytes), alignment_(alignment) {}

  Loan Lend(Index bytes) {
    const Index start = RoundUp(used_, alignment_);
    if (start + bytes > bytes_) {
      Fail(StatusCode::kInsufficientMemoryTemp, "the workspace has %jd bytes; the call needs at least %jd", bytes_,
           start + bytes);
    }
    used_ = start + bytes;
    peak_ = std::max(peak_, used_);
    return {this, start};
  }

  // The size of the workspace, or 0 for a ledger without limit, which only counts.
  Index memory_bytes() const { return bytes_ == std::numeric_limits<Index>::max() ? 0 : bytes_; }
  Index room() const { return std::max<Index>(bytes_ - RoundUp(used_, alignment_), 0); }
  Index peak() const { return peak_; }

 private:
  Index bytes_;
  Index alignment_;
  Index used_ = 0;
  Index peak_ = 0;
};

}  // namespace twinblast
