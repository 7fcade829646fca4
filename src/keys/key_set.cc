#include "keys/key_set.h"

#include <algorithm>
#include <bit>

#include "column/kernels.h"
#include "keys/key_printer.h"

namespace assay {
namespace {

/// The table is larger than the cache, so each slot is asked for this many keys before it is needed.
constexpr size_t kLookAhead = 16;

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

size_t KeySet::SlotOf(const Fingerprint& print) const {
  const size_t mask = table_.size() - 1;
  size_t slot = print.high & mask;
  while (table_[slot] != print && table_[slot] != Fingerprint{}) slot = (slot + 1) & mask;
  return slot;
}

void KeySet::Insert(std::span<const Fingerprint> prints) {
  if (const size_t needed = std::bit_ceil(((size_ + prints.size()) * 3 / 2) + 1); needed > table_.size()) {
    Reserve(static_cast<int64_t>((needed - table_.size()) * sizeof(Fingerprint)));
    std::vector<Fingerprint> old = std::exchange(table_, std::vector<Fingerprint>(needed));
    std::erase(old, Fingerprint{});
    size_ = 0;
    Insert(old);
  }
  for (size_t i = 0; i < prints.size(); ++i) {
    if (i + kLookAhead < prints.size()) __builtin_prefetch(&table_[prints[i + kLookAhead].high & (table_.size() - 1)]);
    size_ += std::exchange(table_[SlotOf(prints[i])], prints[i]) == Fingerprint{} ? 1 : 0;
  }
}

void KeySet::Merge(KeySet& later) {
  Reserve(std::ssize(later.integers_) * 8);
  integers_.insert(integers_.end(), later.integers_.begin(), later.integers_.end());
  std::erase(later.table_, Fingerprint{});
  Insert(later.table_);
  Insert(later.waiting_);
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
  Insert(std::exchange(waiting_, {}));
}

Bitmap KeySet::Find(std::span<const Fingerprint> prints) const {
  return Bitmap::Where(prints.size(), [&](size_t i) {
    if (i + kLookAhead < prints.size()) __builtin_prefetch(&table_[prints[i + kLookAhead].high & (table_.size() - 1)]);
    return table_[SlotOf(prints[i])] == prints[i];
  });
}

Bitmap KeySet::Contains(Columns key) const {
  KeyPrinter printer;
  if (key.size() > 1) return Find(printer.ByRow(key)) & WholeRows(key);
  const Values& values = *key[0]->values;
  return key[0]->RowsWhere(values.Remember(this, [&] {
    if (!is_dense_) return Find(printer.ByValue(values));
    return Bitmap::Where(values.size(),
                         [&, keys = values.As<int64_t>()](size_t i) { return dense_.Contains(keys[i]); });
  }));
}

}  // namespace assay
