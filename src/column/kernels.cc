#include "column/kernels.h"

#include <limits>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "column/kernels.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using Words = hn::ScalableTag<uint32_t>;
using Bytes = hn::ScalableTag<uint8_t>;
using DoubleVector = hn::Vec<Doubles>;

/// Calls `step(offset, count)` for each vector's worth of `size`. The count is a constant for all but the last call,
/// so their partial loads compile to whole ones.
template <typename Tag, typename Step>
HWY_INLINE void ForEachVector(Tag tag, size_t size, Step step) {
  const size_t lanes = hn::Lanes(tag);
  size_t i = 0;
  for (; i + lanes <= size; i += lanes) step(i, lanes);
  if (i < size) step(i, size - i);
}

template <typename Tag, typename T>
HWY_INLINE hn::Vec<Tag> LoadUpTo(Tag tag, const T* data, size_t count) {
  return count == hn::Lanes(tag) ? hn::LoadU(tag, data) : hn::LoadN(tag, data, count);
}

/// A bitmap from the masks that `test(offset, count)` gives.
template <typename Tag, typename Test>
HWY_INLINE Bitmap Mark(Tag tag, size_t size, Test test) {
  Bitmap bits(size);
  const size_t lanes = hn::Lanes(tag);
  const size_t whole_words = size / Bitmap::kWordBits;
  for (size_t w = 0; w < whole_words; ++w) {
    uint64_t word = 0;
    HWY_UNROLL(8)
    for (size_t i = 0; i < Bitmap::kWordBits; i += lanes) {
      word |= hn::BitsFromMask(tag, test((w * Bitmap::kWordBits) + i, lanes)) << i;
    }
    bits.words()[w] = word;
  }
  ForEachVector(tag, size % Bitmap::kWordBits, [&](size_t i, size_t count) HWY_ATTR {
    const auto mask = hn::And(test((whole_words * Bitmap::kWordBits) + i, count), hn::FirstN(tag, count));
    bits.words()[whole_words] |= hn::BitsFromMask(tag, mask) << i;
  });
  return bits;
}

/// Zero in the lanes past `count`.
HWY_INLINE DoubleVector LoadWeights(Weights weights, size_t offset, size_t count) {
  const Doubles d;
  if (weights.empty()) return hn::IfThenElseZero(hn::FirstN(d, count), hn::Set(d, 1));
  return hn::PromoteTo(d, LoadUpTo(hn::Rebind<uint32_t, Doubles>(), &weights[offset], count));
}

Extent Summarize(std::span<const double> values, Weights weights) {
  const Doubles d;
  DoubleVector sum = hn::Zero(d);
  DoubleVector total = hn::Zero(d);
  DoubleVector least = hn::Set(d, std::numeric_limits<double>::infinity());
  DoubleVector greatest = hn::Neg(least);
  ForEachVector(d, values.size(), [&](size_t i, size_t count) HWY_ATTR {
    const DoubleVector x = LoadUpTo(d, &values[i], count);
    const DoubleVector weight = LoadWeights(weights, i, count);
    sum = hn::Add(sum, hn::Mul(x, weight));
    total = hn::Add(total, weight);
    least = hn::MaskedMinOr(least, hn::FirstN(d, count), least, x);
    greatest = hn::MaskedMaxOr(greatest, hn::FirstN(d, count), greatest, x);
  });
  return {.sum = hn::ReduceSum(d, sum),
          .min = hn::ReduceMin(d, least),
          .max = hn::ReduceMax(d, greatest),
          .count = static_cast<int64_t>(hn::ReduceSum(d, total))};
}

Deviations SumDeviations(std::span<const double> x, double x_mean, std::span<const double> y, double y_mean,
                         Weights weights) {
  const Doubles d;
  DoubleVector products = hn::Zero(d);
  DoubleVector x_drift = hn::Zero(d);
  DoubleVector y_drift = hn::Zero(d);
  ForEachVector(d, x.size(), [&](size_t i, size_t count) HWY_ATTR {
    const DoubleVector weight = LoadWeights(weights, i, count);
    const DoubleVector dx = hn::Mul(hn::Sub(LoadUpTo(d, &x[i], count), hn::Set(d, x_mean)), weight);
    const DoubleVector dy = hn::Sub(LoadUpTo(d, &y[i], count), hn::Set(d, y_mean));
    products = hn::Add(products, hn::Mul(dx, dy));
    x_drift = hn::Add(x_drift, dx);
    y_drift = hn::Add(y_drift, hn::Mul(dy, weight));
  });
  return {hn::ReduceSum(d, x_drift), hn::ReduceSum(d, y_drift), hn::ReduceSum(d, products)};
}

std::array<double, 5> SumPowers(std::span<const double> values, double origin, Weights weights) {
  const Doubles d;
  std::array<DoubleVector, 5> sums = {hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
  ForEachVector(d, values.size(), [&](size_t i, size_t count) HWY_ATTR {
    const DoubleVector distance = hn::Sub(LoadUpTo(d, &values[i], count), hn::Set(d, origin));
    DoubleVector term = LoadWeights(weights, i, count);
    HWY_UNROLL(5)
    for (DoubleVector& sum : sums) {
      sum = hn::Add(sum, term);
      term = hn::Mul(term, distance);
    }
  });
  std::array<double, 5> totals{};
  for (size_t k = 0; k < totals.size(); ++k) totals[k] = hn::ReduceSum(d, sums[k]);
  return totals;
}

Bitmap Below(std::span<const double> values, double bound, bool inclusive) {
  const Doubles d;
  const DoubleVector limit = hn::Set(d, bound);
  return Mark(d, values.size(), [&](size_t i, size_t count) HWY_ATTR {
    const DoubleVector x = LoadUpTo(d, &values[i], count);
    return inclusive ? hn::Le(x, limit) : hn::Lt(x, limit);
  });
}

void ToDoubles(std::span<const int64_t> integers, std::span<double> out) {
  const Doubles d;
  ForEachVector(d, integers.size(), [&](size_t i, size_t count) HWY_ATTR {
    hn::StoreN(hn::ConvertTo(d, LoadUpTo(hn::RebindToSigned<Doubles>(), &integers[i], count)), d, &out[i], count);
  });
}

std::pair<int64_t, int64_t> Range(std::span<const int64_t> integers) {
  const hn::ScalableTag<int64_t> d;
  auto least = hn::Set(d, INT64_MAX);
  auto greatest = hn::Set(d, INT64_MIN);
  ForEachVector(d, integers.size(), [&](size_t i, size_t count) HWY_ATTR {
    const auto x = LoadUpTo(d, &integers[i], count);
    least = hn::MaskedMinOr(least, hn::FirstN(d, count), least, x);
    greatest = hn::MaskedMaxOr(greatest, hn::FirstN(d, count), greatest, x);
  });
  return {hn::ReduceMin(d, least), hn::ReduceMax(d, greatest)};
}

uint32_t Greatest(std::span<const uint32_t> codes) {
  const Words d;
  auto greatest = hn::Zero(d);
  ForEachVector(d, codes.size(),
                [&](size_t i, size_t count) HWY_ATTR { greatest = hn::Max(greatest, LoadUpTo(d, &codes[i], count)); });
  return hn::ReduceMax(d, greatest);
}

Bitmap LookUpBits(const Bitmap& table, std::span<const uint32_t> codes) {
  const Words d;
  const auto* words = reinterpret_cast<const uint32_t*>(table.words().data());
  const auto look_up = [&](auto fetch_word) HWY_ATTR {
    return Mark(d, codes.size(), [&](size_t i, size_t count) HWY_ATTR {
      const auto code = LoadUpTo(d, &codes[i], count);
      const auto word = fetch_word(hn::BitCast(hn::RebindToSigned<Words>(), hn::ShiftRight<5>(code)));
      return hn::TestBit(hn::Shr(word, hn::And(code, hn::Set(d, 31))), hn::Set(d, 1));
    });
  };
  if (table.words().size() * 2 > hn::Lanes(d)) {
    return look_up([&](auto index) HWY_ATTR { return hn::GatherIndex(d, words, index); });
  }
  const auto whole_table = hn::LoadN(d, words, table.words().size() * 2);
  return look_up([&](auto index) HWY_ATTR { return hn::TableLookupLanes(whole_table, hn::IndicesFromVec(d, index)); });
}

void Pick(const Bitmap& chosen, const uint32_t* from, uint32_t* out) {
  const Words d;
  ForEachVector(d, chosen.size(), [&](size_t i, size_t count) HWY_ATTR {
    const uint64_t bits = chosen.words()[i / Bitmap::kWordBits] >> (i % Bitmap::kWordBits);
    const auto values = from != nullptr ? LoadUpTo(d, from + i, count) : hn::Iota(d, i);
    out += hn::CompressBlendedStore(values, hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&bits)), d, out);
  });
}

Bitmap LookUpKeys(std::span<const uint64_t> words, int64_t first, std::span<const int64_t> keys) {
  const hn::ScalableTag<uint64_t> d;
  const hn::ScalableTag<int64_t> signed_tag;
  return Mark(d, keys.size(), [&](size_t i, size_t count) HWY_ATTR {
    const auto bit = hn::Sub(hn::BitCast(d, LoadUpTo(signed_tag, &keys[i], count)), hn::Set(d, first));
    const auto covered = hn::Lt(hn::ShiftRight<6>(bit), hn::Set(d, words.size()));
    const auto index = hn::BitCast(signed_tag, hn::IfThenElseZero(covered, hn::ShiftRight<6>(bit)));
    const auto word = hn::Shr(hn::GatherIndex(d, words.data(), index), hn::And(bit, hn::Set(d, 63)));
    return hn::And(covered, hn::TestBit(word, hn::Set(d, 1)));
  });
}

HWY_INLINE uint64_t Deposit(uint64_t bits, uint64_t slots) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  return _pdep_u64(bits, slots);
#else
  if (slots == ~uint64_t{0}) return bits;
  uint64_t dealt = 0;
  for (; slots != 0; slots &= slots - 1, bits >>= 1) dealt |= (slots & -slots) * (bits & 1);
  return dealt;
#endif
}

Bitmap Spread(const Bitmap& dense, const Bitmap& slots) {
  Bitmap spread(slots.size());
  const std::span<const uint64_t> words = dense.words();
  size_t taken = 0;
  for (size_t w = 0; w < slots.words().size() && taken < dense.size(); ++w) {
    const size_t word = taken / Bitmap::kWordBits;
    const size_t shift = taken % Bitmap::kWordBits;
    const uint64_t next = word + 1 < words.size() ? words[word + 1] : 0;
    spread.words()[w] = Deposit((words[word] >> shift) | (next << 1 << (63 - shift)), slots.words()[w]);
    taken += std::popcount(slots.words()[w]);
  }
  return spread;
}

bool IsAscii(std::string_view bytes) {
  const Bytes d;
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  auto seen = hn::Zero(d);
  ForEachVector(d, bytes.size(),
                [&](size_t i, size_t count) HWY_ATTR { seen = hn::Or(seen, LoadUpTo(d, data + i, count)); });
  return hn::AllFalse(d, hn::TestBit(seen, hn::Set(d, 0x80)));
}

size_t CountByte(std::string_view bytes, char wanted) {
  const Bytes d;
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  size_t found = 0;
  ForEachVector(d, bytes.size(), [&](size_t i, size_t count) HWY_ATTR {
    found += hn::CountTrue(d, hn::And(hn::Eq(LoadUpTo(d, data + i, count), hn::Set(d, wanted)), hn::FirstN(d, count)));
  });
  return found;
}

}  // namespace
}  // namespace assay::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::kernels {

HWY_EXPORT(Summarize);
HWY_EXPORT(SumDeviations);
HWY_EXPORT(SumPowers);
HWY_EXPORT(Below);
HWY_EXPORT(ToDoubles);
HWY_EXPORT(Range);
HWY_EXPORT(Greatest);
HWY_EXPORT(LookUpBits);
HWY_EXPORT(Pick);
HWY_EXPORT(LookUpKeys);
HWY_EXPORT(Spread);
HWY_EXPORT(IsAscii);
HWY_EXPORT(CountByte);

Extent Summarize(std::span<const double> values, Weights weights) {
  return HWY_DYNAMIC_DISPATCH(Summarize)(values, weights);
}
Deviations SumDeviations(std::span<const double> x, double x_mean, std::span<const double> y, double y_mean,
                         Weights weights) {
  return HWY_DYNAMIC_DISPATCH(SumDeviations)(x, x_mean, y, y_mean, weights);
}
std::array<double, 5> SumPowers(std::span<const double> values, double origin, Weights weights) {
  return HWY_DYNAMIC_DISPATCH(SumPowers)(values, origin, weights);
}
Bitmap Below(std::span<const double> values, double bound, bool inclusive) {
  return HWY_DYNAMIC_DISPATCH(Below)(values, bound, inclusive);
}
void ToDoubles(std::span<const int64_t> integers, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(ToDoubles)(integers, out);
}
std::pair<int64_t, int64_t> Range(std::span<const int64_t> integers) { return HWY_DYNAMIC_DISPATCH(Range)(integers); }
uint32_t Greatest(std::span<const uint32_t> codes) { return HWY_DYNAMIC_DISPATCH(Greatest)(codes); }
Bitmap LookUpBits(const Bitmap& table, std::span<const uint32_t> codes) {
  return HWY_DYNAMIC_DISPATCH(LookUpBits)(table, codes);
}
void Pick(const Bitmap& chosen, const uint32_t* from, uint32_t* out) { HWY_DYNAMIC_DISPATCH(Pick)(chosen, from, out); }
Bitmap LookUpKeys(std::span<const uint64_t> words, int64_t first, std::span<const int64_t> keys) {
  return HWY_DYNAMIC_DISPATCH(LookUpKeys)(words, first, keys);
}
Bitmap Spread(const Bitmap& dense, const Bitmap& slots) { return HWY_DYNAMIC_DISPATCH(Spread)(dense, slots); }
bool IsAscii(std::string_view bytes) { return HWY_DYNAMIC_DISPATCH(IsAscii)(bytes); }
size_t CountByte(std::string_view bytes, char wanted) { return HWY_DYNAMIC_DISPATCH(CountByte)(bytes, wanted); }

}  // namespace assay::kernels
#endif
