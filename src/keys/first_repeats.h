#pragma once

#include <algorithm>
#include <vector>

#include "base/archive.h"
#include "column/column.h"

namespace assay {

/// For a key whose row is not known. It is counted, but never offered as a sample.
inline constexpr Address kNoAddress = ~Address{0};

/// The lowest addresses among the rows that repeat an earlier key.
class FirstRepeats {
 public:
  explicit FirstRepeats(size_t most_kept) : most_kept_(most_kept), cutoff_(most_kept > 0 ? kNoAddress : 0) {}

  size_t most_kept() const { return most_kept_; }
  /// In order.
  const std::vector<Address>& addresses() const { return lowest_; }

  void Add(Address address) {
    if (address < cutoff_) Keep(address);
  }
  /// `address_at(i)` must rise with i.
  template <typename AddressAt>
  void AddRows(const Bitmap& repeated, AddressAt address_at) {
    repeated.ForEach([&](size_t i) { Add(address_at(i)); }, most_kept_);
  }
  void Merge(const FirstRepeats& other) {
    for (const Address address : other.lowest_) Add(address);
  }
  void Transfer(Archive& archive) { archive(cutoff_, lowest_); }

 private:
  [[gnu::noinline]] void Keep(Address address) {
    lowest_.insert(std::ranges::upper_bound(lowest_, address), address);
    lowest_.resize(std::min(lowest_.size(), most_kept_));
    if (!lowest_.empty() && lowest_.size() == most_kept_) cutoff_ = lowest_.back();
  }

  size_t most_kept_;
  Address cutoff_;
  std::vector<Address> lowest_;
};

}  // namespace assay
