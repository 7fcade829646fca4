#include "keys/key_set.h"

#include <algorithm>
#include <bit>

#include "column/kernels.h"
#include "keys/key_printer.h"

namespace assay {
namespace {

/// The table is larger than the cache, so each slot is asked for this many keys before it is needed.
constexpr size_t kLookAhead = 16;
constexpr size_t kMostWaiting = size_t{1} << 22;

Bitmap WholeRows(Columns key) {
  Bitmap whole(key[0]->rows(), true);
  for (const Column* column : key) whole &= column->valid;
  return whole;
}

}  // namespace

void KeySet::Reserve(int64_t bytes) {
  if (!memory_.TryGrow(bytes)) throw RunFailure("the keys of a reference do not fit in memory; raise --memory-limit");
}

void KeySet::Add(Columns key, const Batch& /*batch*/) {
  if (key.size() == 1 && key[0]->type().storage() == Storage::kInteger) {
    key[0]->ForEachCell(
        [&, values = key[0]->values->As<int64_t>()](size_t /*row*/, size_t i) { integers_.push_back(values[i]); });
    return;
  }
  KeyPrinter printer;
  WholeRows(key).ForEach([&, prints = printer.ByRow(key)](size_t row) { waiting_.push_back(prints[row]); });
}

void KeySet::Insert(std::span<const Fingerprint> prints) {
  if (const size_t needed = table_.size() + prints.size(); needed > room_) {
    const size_t room = std::bit_ceil(needed + (needed / 4)) / 8 * 7;
    Reserve(static_cast<int64_t>((std::max(room, room_) - room_) * (sizeof(Fingerprint) + 4)));
    table_.reserve(room_ = std::max(room, room_));
  }
  for (size_t i = 0; i < prints.size(); ++i) {
    if (i + kLookAhead < prints.size()) table_.prefetch(prints[i + kLookAhead]);
    table_.insert(prints[i]);
  }
}

void KeySet::Merge(KeySet& later) {
  Reserve(std::ssize(later.integers_) * 8);
  integers_.insert(integers_.end(), later.integers_.begin(), later.integers_.end());
  later.waiting_.insert(later.waiting_.end(), later.table_.begin(), later.table_.end());
  // Growing the table again and again costs more than filling it, so keys wait for as long as there is memory.
  if (waiting_memory_.TryGrow(static_cast<int64_t>(later.waiting_.size() * sizeof(Fingerprint))) &&
      waiting_.size() < kMostWaiting) {
    waiting_.insert(waiting_.end(), later.waiting_.begin(), later.waiting_.end());
    return;
  }
  waiting_memory_.Release();
  Insert(std::exchange(waiting_, {}));
  Insert(later.waiting_);
}

void KeySet::Transfer(Archive& archive) {
  waiting_.insert(waiting_.end(), table_.begin(), table_.end());
  table_.clear();
  archive(integers_, waiting_);
}

void KeySet::Seal() {
  const std::vector<int64_t> integers = std::exchange(integers_, {});
  const auto [least, greatest] = kernels::Range(integers);
  is_dense_ = !integers.empty() && dense_.Cover(least, greatest, std::ssize(integers));
  for (const int64_t key : integers) {
    if (is_dense_) {
      dense_.Insert(key);
    } else {
      waiting_.push_back(FingerprintOfWord(key));
    }
  }
  waiting_memory_.Release();
  Insert(std::exchange(waiting_, {}));
}

Bitmap KeySet::Find(std::span<const Fingerprint> prints) const {
  return Bitmap::Where(prints.size(), [&](size_t i) { return table_.contains(prints[i]); });
}

Bitmap KeySet::Contains(Columns key) const {
  KeyPrinter printer;
  if (key.size() > 1) return Find(printer.ByRow(key)) & WholeRows(key);
  const Values& values = *key[0]->values;
  return key[0]->RowsWhere(values.Remember(this, [&] {
    if (!is_dense_) return Find(printer.ByValue(values));
    return dense_.Contains(values.As<int64_t>());
  }));
}

}  // namespace assay
