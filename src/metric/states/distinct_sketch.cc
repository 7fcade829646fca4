#include "metric/states/distinct_sketch.h"

#include <hwy/contrib/sort/vqsort.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace assay {
namespace {

constexpr size_t kMostKeptExactly = 2048;
constexpr int kLeastIndexBits = 14;
constexpr int kMostIndexBits = 22;

/// The correction for empty registers in Ertl's estimator ("New cardinality estimation algorithms for HyperLogLog
/// sketches", 2017), which has no bias at any count and so needs no tables.
double Sigma(double x) {
  double sum = x;
  double factor = 1;
  for (double previous = -1; sum != previous; factor *= 2) {
    previous = sum;
    x *= x;
    sum += x * factor;
  }
  return sum;
}

}  // namespace

DistinctSketch::DistinctSketch(const AccumulatorContext& context, double error) {
  const double bits = error > 0 ? std::ceil(2 * std::log2(1.3 / error)) : kMostIndexBits + 1;
  if (bits > kMostIndexBits) exact_.emplace(*context.resources, 0);
  index_bits_ = static_cast<int>(std::clamp<double>(bits, kLeastIndexBits, kMostIndexBits));
}

template <typename HashAt>
void DistinctSketch::AddHashes(size_t count, HashAt hash_at) {
  size_t i = 0;
  for (; i < count && registers_.empty(); ++i) {
    few_.push_back(hash_at(i));
    if (few_.size() >= 2 * kMostKeptExactly) SortFew();
  }
  uint8_t* registers = registers_.data();
  const int bits = index_bits_;
  for (; i < count; ++i) {
    const uint64_t hash = hash_at(i);
    uint8_t& longest_run = registers[hash >> (64 - bits)];
    longest_run =
        std::max(longest_run, static_cast<uint8_t>(std::countr_zero(hash | (uint64_t{1} << (64 - bits))) + 1));
  }
}

void DistinctSketch::SortFew() {
  hwy::VQSort(few_.data(), few_.size(), hwy::SortAscending());
  few_.erase(std::ranges::unique(few_).begin(), few_.end());
  if (few_.size() > kMostKeptExactly) StartRegisters();
}

void DistinctSketch::StartRegisters() {
  registers_.resize(size_t{1} << index_bits_);
  const std::vector<uint64_t> hashes = std::exchange(few_, {});
  AddHashes(hashes.size(), [&](size_t i) { return hashes[i]; });
}

void DistinctSketch::AddIntegers(std::span<const int64_t> integers) {
  if (exact_) {
    exact_->AddIntegers(integers);
  } else {
    AddHashes(integers.size(), [&](size_t i) { return MixBits(integers[i]); });
  }
}

void DistinctSketch::AddTexts(const Values& values) {
  if (values.type().storage() == Storage::kInteger) {
    AddIntegers(values.As<int64_t>());
  } else if (exact_) {
    std::vector<Fingerprint> prints(values.size());
    std::ranges::transform(values.Texts(), prints.begin(), Fingerprint::Of);
    exact_->AddFingerprints(prints);
  } else if (values.type().IsFloating()) {
    AddHashes(values.size(), [reals = values.As<double>()](size_t i) { return MixBits(TextIdentity(reals[i])); });
  } else if (values.type().id == TypeId::kDecimal) {
    AddHashes(values.size(),
              [decimals = values.As<Int128>()](size_t i) { return XXH3_64bits(&decimals[i], sizeof(Int128)); });
  } else {
    AddHashes(values.size(),
              [texts = values.Texts()](size_t i) { return XXH3_64bits(texts[i].data(), texts[i].size()); });
  }
}

void DistinctSketch::AddKeys(const Values& values) {
  if (!values.type().IsFloating()) {
    AddTexts(values);
    return;
  }
  Buffer<int64_t> words(values.size());
  std::ranges::transform(values.As<double>(), words.begin(), KeyIdentity);
  AddIntegers(words);
}

void DistinctSketch::Compact() {
  if (exact_) exact_->Compact();
  SortFew();
}

void DistinctSketch::Merge(DistinctSketch& later) {
  if (exact_ && later.exact_) exact_->Merge(*later.exact_);
  AddHashes(later.few_.size(), [&](size_t i) { return later.few_[i]; });
  if (later.registers_.empty()) return;
  StartRegisters();
  std::ranges::transform(registers_, later.registers_, registers_.begin(), std::ranges::max);
}

void DistinctSketch::Transfer(Archive& archive) {
  if (exact_) archive(*exact_);
  archive(few_, registers_);
  Archive::Check(registers_.empty() || registers_.size() == size_t{1} << index_bits_);
}

int64_t DistinctSketch::Count() {
  if (exact_) return exact_->Count().distinct;
  SortFew();
  if (registers_.empty()) return std::ssize(few_);
  std::array<double, 256> histogram{};
  for (const uint8_t run : registers_) ++histogram[run];
  const auto size = static_cast<double>(registers_.size());
  double harmonic = 0;
  for (int run = 65 - index_bits_; run >= 1; --run) harmonic = (harmonic + histogram[run]) / 2;
  return std::llround(size * size / (2 * std::numbers::ln2 * (harmonic + (size * Sigma(histogram[0] / size)))));
}

}  // namespace assay
