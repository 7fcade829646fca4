#include "keys/key_counter.h"

#include <algorithm>

#include "base/text.h"
#include "column/kernels.h"

namespace assay {
namespace {

constexpr int64_t kMostWaiting = int64_t{1} << 21;
constexpr uint64_t kWidestDenseRange = uint64_t{1} << 34;

/// Marks the texts that are 1 to 18 digits with no leading zero.
Bitmap ReadPlainIntegers(std::span<const std::string_view> texts, std::span<int64_t> out) {
  return Bitmap::Where(texts.size(), [&](size_t i) {
    const std::string_view text = texts[i];
    out[i] = 0;
    if (text.empty() || text.size() > 18 || (text[0] == '0' && text.size() > 1)) return false;
    int64_t value = 0;
    for (const char c : text) {
      if (!IsDigit(c)) return false;
      value = (value * 10) + (c - '0');
    }
    out[i] = value;
    return true;
  });
}

}  // namespace

Bitmap KeyedRows(Columns key) {
  Bitmap keyed(key[0]->rows());
  for (const Column* column : key) keyed |= column->valid;
  return keyed;
}

void KeyCounter::Add(Columns key, const Batch& batch) {
  if (!last_rows_.empty() && SplitOf(last_rows_.back()) == SplitOf(batch.first)) last_rows_.pop_back();
  if (first_rows_) last_rows_.push_back(batch.AddressAt(batch.rows - 1));
  const Bitmap keyed = KeyedRows(key);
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

/// The first rows of each dictionary entry, which tell all that is wanted of its key.
Bitmap KeyCounter::FirstSightings(const Column& column, const Batch& batch) {
  if (dictionary_ != column.values) {
    dictionary_ = column.values;
    entry_seen_.assign(dictionary_->size(), 0);
    sightings_left_ = sightings_ * dictionary_->size();
  }
  Bitmap fresh(batch.rows);
  if (sightings_left_ > 0) {
    column.ForEachCell([&, seen = entry_seen_.data(), enough = sightings_](size_t row, size_t entry) {
      if (seen[entry] == enough) return;
      ++seen[entry];
      fresh.Set(row);
    });
    sightings_left_ -= fresh.Count();
  }
  repeats_.AddRows(column.valid & ~fresh, [&](size_t row) { return batch.AddressAt(row); });
  return fresh;
}

void KeyCounter::AddSingle(const Column& column, const Batch& batch) {
  const Values& values = *column.values;
  if (values.type().storage() == Storage::kInteger) {
    AddIntegerRows(column, values.As<int64_t>(), column.valid, batch);
    return;
  }
  // Ids in a text file are texts. Those written the one plain way are equal exactly when their integers are.
  Bitmap plain(batch.rows);
  if (values.type().IsText()) {
    Buffer<int64_t> integers(values.size());
    plain = column.RowsWhere(ReadPlainIntegers(values.Texts(), integers));
    AddIntegerRows(column, integers, plain, batch);
  }
  const Column* const key = &column;
  if (plain != column.valid) Log(printer_.ByRow({&key, 1}), column.valid & ~plain, batch);
}

void KeyCounter::AddIntegerRows(const Column& column, std::span<const int64_t> by_value, const Bitmap& rows,
                                const Batch& batch) {
  const size_t count = rows.Count();
  if (count == 0) return;
  Buffer<int64_t> room;
  const std::span<const int64_t> by_row = column.ByRow(by_value, room);
  WaitingKeys waiting{.first = batch.first};
  if (count == batch.rows && batch.origins.empty()) {
    waiting.keys.assign(by_row.begin(), by_row.end());
  } else {
    waiting.keys.resize(count);
    waiting.rows.resize(count);
    rows.ForEach([&, i = size_t{0}](size_t row) mutable {
      waiting.keys[i] = by_row[row];
      waiting.rows[i++] = static_cast<uint32_t>(batch.OriginOf(row));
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
  WaitingKeys settled;
  dense_.Drain([&](int64_t key) {
    settled.keys.push_back(key);
    if (settled.keys.size() == KeyRun::kMostEntries) LogIntegers(std::exchange(settled, {}));
  });
  if (!settled.keys.empty()) LogIntegers(settled);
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
    repeated.ForEach([&](size_t i) { dense_.MarkRepeated(waiting.keys[i]); });
    repeats_.AddRows(repeated, [&](size_t i) { return waiting.AddressAt(i); });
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
  last_rows_.insert(last_rows_.end(), later.last_rows_.begin(), later.last_rows_.end());
}

const KeyCounts& KeyCounter::Count() {
  if (counts_) return *counts_;
  Settle();
  for (const Address last : last_rows_) first_rows_->Cover(last);
  counts_ = KeyCounts{keys_, dense_.Count(), dense_.CountRepeated()};
  log_.Count(*counts_, repeats_, first_rows_.get());
  return *counts_;
}

void KeyCounter::Transfer(Archive& archive) {
  archive(keys_, dense_, waiting_, waiting_count_, least_, greatest_, sparse_, log_, repeats_, last_rows_);
  Archive::Check(first_rows_ || last_rows_.empty());
  for (const WaitingKeys& waiting : waiting_) {
    Archive::Check(std::ranges::all_of(waiting.keys, [&](int64_t key) { return key >= least_ && key <= greatest_; }));
  }
}

}  // namespace assay
