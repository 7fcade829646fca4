#include "keys/key_counter.h"

#include <algorithm>

#include "column/kernels.h"

namespace assay {
namespace {

constexpr int64_t kMostWaiting = int64_t{1} << 21;
constexpr uint64_t kWidestDenseRange = uint64_t{1} << 34;

}  // namespace

void KeyCounter::Add(Columns key, const Batch& batch) {
  Bitmap keyed(batch.rows);
  for (const Column* column : key) keyed |= column->valid;
  keys_ += static_cast<int64_t>(keyed.Count());
  if (key.size() > 1) {
    Log(printer_.ByRow(key), keyed, batch);
  } else if (!key[0]->lasting) {
    AddSingle(*key[0], batch);
  } else if (const Bitmap fresh = FirstSightings(*key[0], batch); !fresh.None()) {
    const Batch selected = Batch{.first = batch.first, .origins = batch.origins}.Select(fresh);
    Column column = key[0]->Select(fresh);
    column.values = column.values->Take(column.codes);
    column.coded = false;
    AddSingle(column, selected);
  }
}

/// Counts the rows whose dictionary entry an earlier row had, and returns the others.
Bitmap KeyCounter::FirstSightings(const Column& column, const Batch& batch) {
  if (dictionary_ != column.values) {
    dictionary_ = column.values;
    entry_seen_.assign(dictionary_->size(), 0);
    entries_unseen_ = dictionary_->size();
  }
  Bitmap fresh(batch.rows);
  if (entries_unseen_ > 0) {
    column.ForEachCell([&, seen = entry_seen_.data()](size_t row, size_t entry) {
      if (std::exchange(seen[entry], 1) == 0) fresh.Set(row);
    });
    entries_unseen_ -= fresh.Count();
  }
  repeats_.AddRows(column.valid & ~fresh, batch);
  return fresh;
}

void KeyCounter::AddSingle(const Column& column, const Batch& batch) {
  if (column.type().storage() != Storage::kInteger || sparse_) {
    const Column* const key = &column;
    Log(printer_.ByRow({&key, 1}), column.valid, batch);
    return;
  }
  const std::span<const int64_t> values = column.values->As<int64_t>();
  WaitingKeys waiting{.first = batch.first};
  if (!column.coded && column.cells() == batch.rows && batch.origins.empty()) {
    waiting.keys.assign(values.begin(), values.end());
  } else {
    waiting.keys.reserve(column.cells());
    waiting.rows.reserve(column.cells());
    column.ForEachCell([&](size_t row, size_t value) {
      waiting.keys.push_back(values[value]);
      waiting.rows.push_back(static_cast<uint32_t>(batch.OriginOf(row)));
    });
  }
  Wait(std::move(waiting));
}

void KeyCounter::AddIntegers(std::span<const int64_t> keys) {
  keys_ += std::ssize(keys);
  Wait({.keys = {keys.begin(), keys.end()}});
}

void KeyCounter::AddFingerprints(std::span<const Fingerprint> keys) {
  keys_ += std::ssize(keys);
  std::ranges::transform(keys, entries_.Resize(keys.size()).begin(),
                         [](Fingerprint print) { return KeyEntry{print, kNoAddress}; });
  log_.Add(entries_, repeats_);
}

void KeyCounter::Log(std::span<const Fingerprint> by_row, const Bitmap& rows, const Batch& batch) {
  KeyEntry* out = entries_.Resize(rows.Count()).data();
  rows.ForEach([&](size_t row) { *out++ = {by_row[row], batch.AddressAt(row)}; });
  log_.Add(entries_, repeats_);
}

void KeyCounter::LogIntegers(const WaitingKeys& waiting) {
  entries_.Resize(waiting.keys.size());
  for (size_t i = 0; i < waiting.keys.size(); ++i)
    entries_[i] = {FingerprintOfWord(waiting.keys[i]), waiting.AddressAt(i)};
  log_.Add(entries_, repeats_);
}

void KeyCounter::Wait(WaitingKeys waiting) {
  if (sparse_) {
    LogIntegers(waiting);
    return;
  }
  if (waiting.keys.empty()) return;
  const auto [least, greatest] = kernels::Range(waiting.keys);
  least_ = std::min(least_, least);
  greatest_ = std::max(greatest_, greatest);
  waiting_count_ += std::ssize(waiting.keys);
  waiting_.push_back(std::move(waiting));
  const uint64_t range = static_cast<uint64_t>(greatest_) - static_cast<uint64_t>(least_);
  if (waiting_count_ > kMostWaiting || range > kWidestDenseRange) GiveUpOnBitmap();
}

void KeyCounter::GiveUpOnBitmap() {
  sparse_ = true;
  dense_.Drain([&](int64_t key) {
    const KeyEntry entry{FingerprintOfWord(key), kNoAddress};
    log_.Add({&entry, 1}, repeats_);
  });
  for (const WaitingKeys& waiting : std::exchange(waiting_, {})) LogIntegers(waiting);
  waiting_count_ = 0;
}

void KeyCounter::Settle() {
  if (waiting_.empty()) return;
  if (sparse_ || !dense_.Cover(least_, greatest_, keys_)) {
    GiveUpOnBitmap();
    return;
  }
  for (const WaitingKeys& waiting : std::exchange(waiting_, {})) {
    const Bitmap repeated =
        Bitmap::Where(waiting.keys.size(), [&](size_t i) { return dense_.Insert(waiting.keys[i]); });
    repeats_.AddRows(repeated, waiting);
  }
  waiting_count_ = 0;
}

void KeyCounter::Compact() {
  log_.Compact();
  printer_ = KeyPrinter();
  entries_ = Buffer<KeyEntry>();
  dictionary_.reset();
}

void KeyCounter::Merge(KeyCounter& later) {
  keys_ += later.keys_;
  least_ = std::min(least_, later.least_);
  greatest_ = std::max(greatest_, later.greatest_);
  WaitingKeys settled;
  later.dense_.Drain([&](int64_t key) { settled.keys.push_back(key); });
  if (!settled.keys.empty()) waiting_.push_back(std::move(settled));
  std::ranges::move(later.waiting_, std::back_inserter(waiting_));
  if (later.sparse_) GiveUpOnBitmap();
  Settle();
  log_.Merge(later.log_);
  repeats_.Merge(later.repeats_);
}

const Repeats& KeyCounter::FindRepeats() {
  Settle();
  log_.FindRepeats(repeats_);
  return repeats_;
}

void KeyCounter::Transfer(Archive& archive) {
  archive(keys_, dense_, waiting_, waiting_count_, least_, greatest_, sparse_, log_, repeats_);
  for (const WaitingKeys& waiting : waiting_) {
    Archive::Check(std::ranges::all_of(waiting.keys, [&](int64_t key) { return key >= least_ && key <= greatest_; }));
  }
}

}  // namespace assay
