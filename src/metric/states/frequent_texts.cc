#include "metric/states/frequent_texts.h"

#include <algorithm>

namespace assay {
namespace {

/// Whatever the job asks for, this many cost little, and keep most columns exact.
constexpr int64_t kLeastCapacity = 4096;
/// Pruning waits for this many times the capacity, so that its cost is spread thin.
constexpr size_t kSlack = 8;

}  // namespace

FrequentTexts::FrequentTexts(int64_t capacity) : capacity_(std::clamp(capacity, kLeastCapacity, int64_t{1} << 40)) {}

void FrequentTexts::Count(std::string_view text, Counts counts) {
  const auto found = positions_.lazy_emplace(text, [&](const auto& construct) {
    entries_.push_back({arena_.Copy(text), {}});
    construct(entries_.back().text, entries_.size() - 1);
  });
  entries_[found->second].counts.seen += counts.seen;
  entries_[found->second].counts.credit += counts.credit;
  if (entries_.size() > capacity_ * kSlack) Prune();
}

void FrequentTexts::Prune() {
  std::vector<Entry> all = std::exchange(entries_, {});
  const Arena old_texts = std::exchange(arena_, {});
  const auto first_dropped = all.begin() + static_cast<ptrdiff_t>(capacity_);
  std::ranges::nth_element(all, first_dropped, std::greater(), [](const Entry& entry) { return entry.counts.credit; });
  positions_.erase(positions_.begin(), positions_.end());
  for (const Entry& entry : std::span(all.begin(), first_dropped)) {
    Count(entry.text, {entry.counts.seen, entry.counts.credit - first_dropped->counts.credit});
  }
}

void FrequentTexts::Add(const Values& values, Weights weights) {
  const std::span<const std::string_view> texts = values.Texts();
  for (size_t i = 0; i < texts.size(); ++i) {
    const int64_t weight = WeightAt(weights, i);
    cells_ += weight;
    Count(texts[i], {weight, weight});
  }
}

void FrequentTexts::Merge(const FrequentTexts& later) {
  cells_ += later.cells_;
  for (const Entry& entry : later.entries_) Count(entry.text, entry.counts);
}

void FrequentTexts::Transfer(Archive& archive) {
  archive(cells_);
  const size_t size = archive.Length(entries_.size());
  for (size_t i = 0; i < size; ++i) {
    Entry entry = archive.reading() ? Entry() : entries_[i];
    std::string text(entry.text);
    archive(text, entry.counts);
    if (archive.reading()) Count(text, entry.counts);
  }
}

std::vector<TopEntry> FrequentTexts::Top(int64_t wanted) const {
  std::vector<Entry> best(std::min<size_t>(wanted, entries_.size()));
  const auto order = [](const Entry& entry) { return std::pair(-entry.counts.seen, entry.text); };
  std::ranges::partial_sort_copy(entries_, best, {}, order, order);
  std::vector<TopEntry> top;
  top.reserve(best.size());
  for (const Entry& entry : best) {
    top.push_back({std::string(entry.text), static_cast<double>(entry.counts.seen) / static_cast<double>(cells_)});
  }
  return top;
}

}  // namespace assay
