#include "keys/fingerprint_log.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "base/parallel.h"

namespace assay {
namespace {

constexpr size_t kRecentKeys = 1 << 15;

/// An open-addressing set that is kept sparse, since a probe that meets another key is a mispredicted branch.
class FingerprintSet {
 public:
  static constexpr int64_t kMostBytesPerKey = 64;

  struct Member {
    KeyEntry first;
    bool repeated;
  };

  void Reset(size_t expected) {
    members_.Resize(0);
    slots_.assign(std::bit_ceil(std::max<size_t>(expected * 4, 64)), 0);
  }

  /// Returns whether it was there already.
  bool Insert(const KeyEntry& entry) {
    uint32_t& slot = Find(entry.print);
    if (slot != 0) return members_[slot - 1].repeated = true;
    members_.Append({entry, false});
    slot = static_cast<uint32_t>(members_.size());
    if (members_.size() * 2 > slots_.size()) Grow();
    return false;
  }

  void Report(KeyCounts& counts, FirstRows* first_rows) const {
    counts.distinct += std::ssize(members_);
    counts.repeated += std::ranges::count(members_, true, &Member::repeated);
    if (first_rows == nullptr) return;
    for (const Member& member : members_) first_rows->Mark(member.first.address, member.repeated);
  }

 private:
  uint32_t& Find(const Fingerprint& print) {
    const size_t mask = slots_.size() - 1;
    size_t i = print.high & mask;
    while (slots_[i] != 0 && members_[slots_[i] - 1].first.print != print) i = (i + 1) & mask;
    return slots_[i];
  }

  void Grow() {
    slots_.assign(slots_.size() * 2, 0);
    for (uint32_t i = 0; i < members_.size(); ++i) Find(members_[i].first.print) = i + 1;
  }

  std::vector<uint32_t> slots_;  // positions in members_, from 1
  Buffer<Member> members_;
};

}  // namespace

void FingerprintLog::Add(std::span<const KeyEntry> entries, FirstRepeats& repeats) {
  if (probes_ > kRecentKeys && hits_ < probes_ / 16) {
    Append(entries);
    return;
  }
  recent_.resize(kRecentKeys);
  recent_twice_.resize(kRecentKeys);
  const Bitmap repeated = Bitmap::Where(entries.size(), [&, recent = recent_.data(), twice = recent_twice_.data(),
                                                         always = once_is_enough_ ? 1 : 0](size_t i) {
    const Fingerprint print = entries[i].print;
    const size_t slot = (print.high >> 32) % kRecentKeys;
    const Fingerprint previous = std::exchange(recent[slot], print);
    const uint8_t same = ((previous.low ^ print.low) | (previous.high ^ print.high)) == 0 ? 1 : 0;
    return ((std::exchange(twice[slot], same) | always) & same) != 0;
  });
  const size_t hits = repeated.Count();
  probes_ += entries.size();
  hits_ += hits;
  repeats.AddRows(repeated, [&](size_t i) { return entries[i].address; });
  Buffer<KeyEntry> fresh(entries.size() - hits);
  (~repeated).ForEach([&, out = fresh.data()](size_t i) mutable { *out++ = entries[i]; });
  Append(fresh);
}

void FingerprintLog::Append(std::span<const KeyEntry> entries) {
  while (!entries.empty()) {
    const size_t count = std::min(entries.size(), KeyRun::kMostEntries - open_.size());
    open_.Append(entries.first(count));
    entries = entries.subspan(count);
    if (open_.size() == KeyRun::kMostEntries) CloseRun();
  }
}

void FingerprintLog::CloseRun() {
  if (!open_.empty()) runs_.emplace_back(open_, *resources_);
  open_.Resize(0);
}

void FingerprintLog::Compact() {
  recent_ = std::vector<Fingerprint>();
  recent_twice_ = std::vector<uint8_t>();
  if (open_.size() < KeyRun::kMostEntries / 4) return;
  CloseRun();
  open_ = Buffer<KeyEntry>();
}

void FingerprintLog::Merge(FingerprintLog& later) {
  if (!later.runs_.empty()) CloseRun();
  for (KeyRun& run : later.runs_) runs_.push_back(std::move(run));
  Append(later.open_);
}

void FingerprintLog::Count(KeyCounts& counts, FirstRepeats& repeats, FirstRows* first_rows) {
  if (empty()) return;
  CloseRun();
  const int threads = runs_.size() > 1 ? resources_->threads : 1;
  const size_t most_keys =
      std::clamp<int64_t>(resources_->memory.limit() / 8 / threads / FingerprintSet::kMostBytesPerKey, 1024, 1 << 28);
  std::atomic<size_t> next = 0;
  std::mutex merging;
  RunOnThreads(threads, [&] {
    FirstRepeats found(repeats.most_kept());
    KeyCounts counted;
    FingerprintSet seen;
    Buffer<KeyEntry> room;
    for (size_t partition = next++; partition < KeyRun::kPartitions; partition = next++) {
      size_t keys = 0;
      for (const KeyRun& run : runs_) keys += run.SizeOf(partition);
      // A partition that is too large for memory is read several times, for a share of its keys each.
      const size_t passes = std::bit_ceil((keys + most_keys - 1) / most_keys);
      for (size_t pass = 0; pass < passes; ++pass) {
        seen.Reset(keys / passes);
        for (const KeyRun& run : runs_) {
          for (const KeyEntry& entry : run.Partition(partition, room)) {
            if (((entry.print.high >> 32) & (passes - 1)) == pass && seen.Insert(entry)) found.Add(entry.address);
          }
        }
        seen.Report(counted, first_rows);
      }
    }
    const std::scoped_lock lock(merging);
    repeats.Merge(found);
    counts.distinct += counted.distinct;
    counts.repeated += counted.repeated;
  });
  runs_.clear();
}

void FingerprintLog::Transfer(Archive& archive) {
  CloseRun();
  const size_t runs = archive.Length(runs_.size());
  Buffer<KeyEntry> room;
  for (size_t r = 0; r < runs; ++r) {
    std::vector<KeyEntry> entries;
    for (size_t partition = 0; !archive.reading() && partition < KeyRun::kPartitions; ++partition) {
      std::ranges::copy(runs_[r].Partition(partition, room), std::back_inserter(entries));
    }
    archive(entries);
    if (archive.reading()) Append(entries);
  }
}

}  // namespace assay
