#include "column/short_edits.h"

#include <algorithm>
#include <array>
#include <cstring>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "column/short_edits.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kLongest = 16;
constexpr size_t kPairs = 64;

/// A block of texts, each in 16 bytes of its own. What follows a text there does not matter.
struct Texts {
  std::array<uint64_t, 2 * kPairs> words;
  std::array<uint16_t, kPairs> lengths;

  /// False unless it is short and ASCII. Two loads that overlap cover a text without reading past it.
  HWY_INLINE bool Put(size_t i, std::string_view text) {
    const size_t size = text.size();
    uint64_t low = 0;
    uint64_t high = 0;
    if (size >= 8) {
      low = LoadUnaligned<uint64_t>(text.data());
      high = LoadUnaligned<uint64_t>(&text[size - 8]) >> (8 * (kLongest - size) % 64);
    } else if (size >= 4) {
      low = LoadUnaligned<uint32_t>(text.data()) |
            (uint64_t{LoadUnaligned<uint32_t>(&text[size - 4])} << (8 * (size - 4)));
    } else {
      for (size_t at = 0; at < size; ++at) low |= uint64_t{static_cast<uint8_t>(text[at])} << (8 * at);
    }
    words[2 * i] = low;
    words[(2 * i) + 1] = high;
    lengths[i] = static_cast<uint16_t>(size <= kLongest ? size : 0);
    return size <= kLongest && ((low | high) & 0x8080808080808080) == 0;
  }
};

/// For each pair, a bit for each place at which `a` has the byte that `b` has at `column`.
HWY_INLINE void FindPlaces(const Texts& a, const Texts& b, size_t column, uint16_t* places) {
  const hn::CappedTag<uint8_t, 64> d;
  for (size_t i = 0; i < kPairs; i += hn::Lanes(d) / kLongest) {
    const auto load = [&](const Texts& texts)
                          HWY_ATTR { return hn::LoadU(d, reinterpret_cast<const uint8_t*>(&texts.words[2 * i])); };
    const uint64_t bits = hn::BitsFromMask(d, hn::Eq(load(a), hn::TableLookupBytes(load(b), hn::Set(d, column))));
    std::memcpy(places + i, &bits, hn::Lanes(d) / 8);
  }
}

/// Myers' algorithm, as in EditDistance, with a pair in each lane.
void MeasureBlock(const Texts& a, const Texts& b, std::array<uint16_t, kPairs>& distances) {
  const size_t columns = std::ranges::max(b.lengths);
  std::array<std::array<uint16_t, kPairs>, kLongest> places;  // filled as far as it is read
  for (size_t column = 0; column < columns; ++column) FindPlaces(a, b, column, places[column].data());

  const hn::CappedTag<uint16_t, kPairs> d;
  for (size_t i = 0; i < kPairs; i += hn::Lanes(d)) {
    const auto length = hn::LoadU(d, &b.lengths[i]);
    auto rises = hn::Set(d, 0xFFFF);
    auto falls = hn::Zero(d);
    for (size_t column = 0; column < columns; ++column) {
      const auto equal = hn::Or(hn::LoadU(d, &places[column][i]), falls);
      const auto level = hn::Or(hn::Xor(hn::Add(hn::And(equal, rises), rises), rises), equal);
      const auto rises_across = hn::Or(hn::ShiftLeft<1>(hn::Or(falls, hn::Not(hn::Or(level, rises)))), hn::Set(d, 1));
      const auto falls_across = hn::ShiftLeft<1>(hn::And(rises, level));
      const auto active = hn::Lt(hn::Set(d, column), length);
      rises = hn::IfThenElse(active, hn::Or(falls_across, hn::Not(hn::Or(level, rises_across))), rises);
      falls = hn::IfThenElse(active, hn::And(rises_across, level), falls);
    }
    const auto height = hn::LoadU(d, &a.lengths[i]);
    const auto below = hn::Sub(hn::Shl(hn::Set(d, 1), hn::And(height, hn::Set(d, 15))), hn::Set(d, 1));
    const auto rows = hn::Or(below, hn::VecFromMask(d, hn::Eq(height, hn::Set(d, kLongest))));
    const auto change = hn::Sub(hn::PopulationCount(hn::And(rises, rows)), hn::PopulationCount(hn::And(falls, rows)));
    hn::StoreU(hn::Add(length, change), d, &distances[i]);
  }
}

void MeasureAll(std::span<const std::string_view> a, std::span<const std::string_view> b, std::span<uint8_t> out) {
  Texts left{};
  Texts right{};
  std::array<uint16_t, kPairs> distances{};
  for (size_t first = 0; first < out.size(); first += kPairs) {
    const size_t count = std::min(kPairs, out.size() - first);
    for (size_t i = 0; i < count; ++i)
      out[first + i] = left.Put(i, a[first + i]) && right.Put(i, b[first + i]) ? 0 : kNotShort;
    MeasureBlock(left, right, distances);
    for (size_t i = 0; i < count; ++i) out[first + i] |= distances[i];
  }
}

}  // namespace
}  // namespace assay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay {

HWY_EXPORT(MeasureAll);

Buffer<uint8_t> ShortEditDistances(std::span<const std::string_view> a, std::span<const std::string_view> b) {
  Buffer<uint8_t> distances(a.size());
  HWY_DYNAMIC_DISPATCH(MeasureAll)(a, b, distances);
  return distances;
}

}  // namespace assay
#endif
