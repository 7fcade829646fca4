#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <utility>

namespace assay {

/// The memory that a run may use. What grows with the data asks here first, and goes to disk when refused.
/// Thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(int64_t limit) : limit_(limit) {}

  /// Half of the machine's memory, or of the container's if that is less.
  static int64_t DefaultLimit();

  int64_t limit() const { return limit_; }

  /// Grants up to half the limit in all. The rest is for pages, batches and working through what was spilled.
  bool TryReserve(int64_t bytes) {
    if (reserved_.fetch_add(bytes) + bytes <= limit_ / 2) return true;
    Release(bytes);
    return false;
  }
  void Release(int64_t bytes) { reserved_ -= bytes; }

 private:
  int64_t limit_;
  std::atomic<int64_t> reserved_ = 0;
};

/// A share of the budget, given back on destruction.
class Reservation {
 public:
  explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
  Reservation(Reservation&& other) noexcept : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&&) = delete;
  ~Reservation() { Release(); }

  bool TryGrow(int64_t bytes) { return budget_->TryReserve(bytes) && (bytes_ += bytes, true); }
  void Release() { budget_->Release(std::exchange(bytes_, 0)); }

 private:
  MemoryBudget* budget_;
  int64_t bytes_ = 0;
};

/// Reads `512MiB`, `2GB`, `1.5g` or a number of bytes. A lone letter is a binary unit. Throws BadValue.
int64_t ParseSize(std::string_view text);

}  // namespace assay
