#include "metric/value_feed.h"

namespace assay {
namespace {

/// A small dictionary has several counters for each entry, used in turn, so that equal neighbours do not wait for
/// each other.
constexpr size_t kWays = 4;
size_t WaysFor(const Values& dictionary) { return dictionary.size() <= 1024 ? kWays : 1; }

}  // namespace

void ValueFeed::Send(const Values& values, Weights weights) const {
  for (Accumulator* subscriber : subscribers_) subscriber->AddValues(values, weights);
}

void ValueFeed::Add(const Column& column) {
  if (column.cells() == 0) return;
  if (!column.lasting) {
    column.coded ? Send(*column.values->Take(column.codes), {}) : Send(*column.values, {});
    return;
  }
  if (dictionary_ != column.values || cells_ + column.cells() > UINT32_MAX) {
    Flush();
    dictionary_ = column.values;
    counts_.assign(dictionary_->size() * WaysFor(*dictionary_), 0);
  }
  cells_ += column.cells();
  const std::span<const uint32_t> codes = column.codes;
  uint32_t* counts = counts_.data();
  const size_t stride = WaysFor(*dictionary_) > 1 ? dictionary_->size() : 0;
  size_t i = 0;
  for (; i + kWays <= codes.size(); i += kWays) {
#pragma GCC unroll 4
    for (size_t way = 0; way < kWays; ++way) ++counts[(way * stride) + codes[i + way]];
  }
  for (; i < codes.size(); ++i) ++counts[codes[i]];
}

void ValueFeed::Flush() {
  const std::shared_ptr<const Values> dictionary = std::exchange(dictionary_, nullptr);
  if (!dictionary) return;
  cells_ = 0;
  const size_t entries = dictionary->size();
  for (size_t way = 1; way < WaysFor(*dictionary); ++way) {
    for (size_t entry = 0; entry < entries; ++entry) counts_[entry] += counts_[(way * entries) + entry];
  }
  Buffer<uint32_t> used(entries);
  size_t kept = 0;
  for (uint32_t entry = 0; entry < entries; ++entry) {
    used[kept] = entry;
    counts_[kept] = counts_[entry];
    kept += counts_[entry] != 0 ? 1 : 0;
  }
  const Weights weights(counts_.data(), kept);
  kept == entries ? Send(*dictionary, weights) : Send(*dictionary->Take(used.Resize(kept)), weights);
}

}  // namespace assay
