#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/archive.h"
#include "column/column.h"

namespace assay {

/// For a key whose row is not known. It is counted, but never offered as a sample.
inline constexpr Address kNoAddress = ~Address{0};

/// The rows that repeat an earlier key: how many, and the lowest addresses among them.
class Repeats {
 public:
  explicit Repeats(size_t most_kept) : most_kept_(most_kept), cutoff_(most_kept > 0 ? kNoAddress : 0) {}

  int64_t count() const { return count_; }
  size_t most_kept() const { return most_kept_; }
  /// In order.
  const std::vector<Address>& lowest() const { return lowest_; }

  void Add(Address address) {
    ++count_;
    if (address < cutoff_) Keep(address);
  }
  /// `address_at(i)` must rise with i.
  template <typename AddressAt>
  void AddRows(const Bitmap& repeated, AddressAt address_at) {
    const int64_t total = count_ + static_cast<int64_t>(repeated.Count());
    repeated.ForEach([&](size_t i) { Add(address_at(i)); }, most_kept_);
    count_ = total;
  }
  void Merge(const Repeats& other) {
    count_ += other.count_;
    for (const Address address : other.lowest_) Keep(address);
  }
  void Transfer(Archive& archive) { archive(count_, cutoff_, lowest_); }

 private:
  [[gnu::noinline]] void Keep(Address address) {
    lowest_.insert(std::ranges::upper_bound(lowest_, address), address);
    lowest_.resize(std::min(lowest_.size(), most_kept_));
    if (!lowest_.empty() && lowest_.size() == most_kept_) cutoff_ = lowest_.back();
  }

  size_t most_kept_;
  Address cutoff_;
  int64_t count_ = 0;
  std::vector<Address> lowest_;
};

}  // namespace assay
