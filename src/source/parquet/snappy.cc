#include "source/parquet/snappy.h"

#include <parquet/exception.h>

#include <array>
#include <cstring>

#include "source/parquet/varint.h"

namespace assay {
namespace {

/// The quick loop copies this much whatever an element's length, and the next element overwrites the surplus.
constexpr size_t kStride = 32;
/// The most that three bytes of input can stand for is a copy of 64.
constexpr size_t kGreatestRatio = 22;

[[noreturn]] void Damaged() { throw parquet::ParquetException("a page's compressed data is damaged"); }

/// What an element's first byte says. It is a literal, or a copy of earlier output with an offset of 1, 2 or 4 bytes.
struct Tag {
  uint32_t offset_mask;
  uint16_t offset_base;
  uint8_t length;  // 61 to 64 for a literal mean that 1 to 4 bytes of length follow
  uint8_t size;    // in the input
};

constexpr auto kTags = [] {
  std::array<Tag, 256> tags{};
  for (unsigned byte = 0; byte < tags.size(); ++byte) {
    const auto length = static_cast<uint8_t>((byte >> 2) + 1);
    const std::array<Tag, 4> by_kind = {
        {{0, 0, length, static_cast<uint8_t>(length + 1)},
         {0xFF, static_cast<uint16_t>((byte >> 5) << 8), static_cast<uint8_t>(((byte >> 2) & 7) + 4), 2},
         {0xFFFF, 0, length, 3},
         {0xFFFFFFFF, 0, length, 5}}};
    tags[byte] = by_kind[byte & 3];
  }
  return tags;
}();

struct Cursor {
  const uint8_t* in;
  const uint8_t* in_end;
  uint8_t* start;
  uint8_t* out;
  uint8_t* out_end;

  size_t TakeLittleEndian(size_t bytes) {
    if (std::cmp_greater(bytes, in_end - in)) Damaged();
    size_t value = 0;
    for (size_t i = 0; i < bytes; ++i) value |= size_t{*in++} << (8 * i);
    return value;
  }

  /// Any one element, with every check.
  void TakeElement() {
    const uint8_t byte = *in++;
    const Tag& tag = kTags[byte];
    const bool literal = (byte & 3) == 0;
    const size_t length = literal && tag.length > 60 ? TakeLittleEndian(tag.length - 60) + 1 : tag.length;
    if (std::cmp_greater(length, out_end - out)) Damaged();
    if (literal) {
      if (std::cmp_greater(length, in_end - in)) Damaged();
      std::memcpy(out, std::exchange(in, in + length), length);
    } else {
      const size_t offset = tag.offset_base + TakeLittleEndian(tag.size - 1);
      if (offset == 0 || std::cmp_greater(offset, out - start)) Damaged();
      // A copy may overlap itself, and then repeats.
      const size_t step = offset >= 8 ? 8 : 1;
      for (size_t i = 0; i < length; i += step)
        step == 8 ? std::memcpy(out + i, out + i - offset, 8) : std::memcpy(out + i, out + i - offset, 1);
    }
    out += length;
  }

  /// Short elements, with no branch on their kind, since that is as good as random. Stops before any other.
  void TakeShortElements() {
    if (in_end - in < 2 * std::ptrdiff_t{kStride}) return;
    const uint8_t* from = in;
    const uint8_t* const last = in_end - (2 * kStride);
    uint8_t* to = out;
    const auto first = reinterpret_cast<uintptr_t>(start);
    uint8_t* const end = out_end;
    while (from < last && to < end) {
      const size_t byte = *from;
      const Tag tag = kTags[byte];
      const size_t offset = (LoadUnaligned<uint32_t>(from + 1) & tag.offset_mask) + size_t{tag.offset_base};
      const uintptr_t literal = -static_cast<uintptr_t>((byte & 3) == 0);
      const uintptr_t here = reinterpret_cast<uintptr_t>(to);
      if (tag.length > kStride || offset > here - first || (offset | literal) < tag.length) break;
      const uintptr_t source = (reinterpret_cast<uintptr_t>(from + 1) & literal) | ((here - offset) & ~literal);
      const auto* bytes = reinterpret_cast<const uint8_t*>(source);  // NOLINT(performance-no-int-to-ptr)
      const auto low = LoadUnaligned<std::array<uint8_t, kStride / 2>>(bytes);
      const auto high = LoadUnaligned<std::array<uint8_t, kStride / 2>>(bytes + (kStride / 2));
      std::memcpy(to, &low, sizeof low);
      std::memcpy(to + sizeof low, &high, sizeof high);
      to += tag.length;
      from += tag.size;
    }
    in = from;
    out = to;
    if (out > out_end) Damaged();
  }
};

}  // namespace

std::span<const uint8_t> DecompressSnappy(std::span<const uint8_t> compressed, Buffer<uint8_t>& room) {
  const uint64_t size = TakeVarint(compressed);
  if (size > compressed.size() * kGreatestRatio || size > INT32_MAX) Damaged();
  uint8_t* const start = room.Resize(size + (2 * kStride)).data();
  Cursor cursor{compressed.data(), compressed.data() + compressed.size(), start, start, start + size};
  while (cursor.in < cursor.in_end) {
    cursor.TakeShortElements();
    cursor.TakeElement();
  }
  if (cursor.out != cursor.out_end) Damaged();
  return {start, size};
}

}  // namespace assay
