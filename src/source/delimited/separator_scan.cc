#include "source/delimited/separator_scan.h"

#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "source/delimited/separator_scan.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kBlock = 64;

/// A bit for each byte of a block that is `wanted`.
HWY_INLINE uint64_t Find(const char* block, char wanted) {
  const hn::CappedTag<uint8_t, kBlock> d;
  uint64_t bits = 0;
  for (size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    bits |= hn::BitsFromMask(d, hn::Eq(hn::LoadU(d, reinterpret_cast<const uint8_t*>(block) + i), hn::Set(d, wanted)))
            << i;
  }
  return bits;
}

/// Bit i is set if an odd number of the bits up to i are.
HWY_INLINE uint64_t RunningParity(uint64_t bits) {
  HWY_UNROLL(6)
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

/// Writes in groups of eight, past the end if need be, since a loop of varying length would be mispredicted.
HWY_INLINE uint32_t* WriteOffsets(uint64_t bits, uint32_t base, uint32_t* out) {
  uint32_t* const end = out + std::popcount(bits);
  do {
    HWY_UNROLL(8)
    for (int i = 0; i < 8; ++i, bits &= bits - 1) *out++ = base + std::countr_zero(bits);
  } while (out < end);
  return end;
}

void Scan(std::string_view text, size_t from, const CsvDialect& dialect, Buffer<uint32_t>& separators,
          Buffer<uint32_t>& line_ends) {
  const char delimiter = dialect.delimiter[0];
  const char quote = dialect.quote;
  const char escape = dialect.escape;
  const char line_end = dialect.line_end;
  const uint64_t has_quote = quote != 0 ? ~uint64_t{0} : 0;
  const uint64_t has_escape = escape != 0 && escape != quote ? ~uint64_t{0} : 0;
  const size_t known = separators.size();
  uint32_t* const first = separators.Resize(known + (text.size() - from) + kBlock).data();
  uint32_t* out = first + known;
  const size_t known_lines = line_ends.size();
  uint32_t* line_out = line_ends.Resize(known_lines + (text.size() - from) + 1).data() + known_lines;

  // What the last byte of the block before was.
  uint64_t was_inside = 0;
  uint64_t was_separator = 1;
  uint64_t was_closing = 0;
  for (size_t at = from; at < text.size(); at += kBlock) {
    const char* block = text.data() + at;
    const uint64_t quotes = Find(block, quote) & has_quote;
    const uint64_t lines = Find(block, line_end);
    const uint64_t breaks = Find(block, delimiter) | lines;
    const uint64_t inside = RunningParity(quotes) ^ was_inside;  // with the opening quote, without the closing one
    const uint64_t closing = quotes & ~inside;
    uint64_t found = breaks & ~inside;
    uint64_t irregular = (quotes & inside & ~((found << 1) | was_separator)) |
                         (((closing << 1) | was_closing) & ~(breaks | Find(block, '\r'))) |
                         (inside & (lines | (Find(block, escape) & has_escape)));
    if (text.size() - at < kBlock) irregular |= ~uint64_t{0} << (text.size() - at);
    was_inside = -(inside >> 63);
    was_separator = found >> 63;
    was_closing = closing >> 63;

    found &= (irregular - 1) & ~irregular;
    // Most blocks have one line end or none.
    uint64_t ends = lines & found;
    do {
      *line_out = static_cast<uint32_t>(out - first) + std::popcount(found & ((ends - 1) & ~ends));
      line_out += ends != 0 ? 1 : 0;
      ends &= ends - 1;
    } while (ends != 0);
    out = WriteOffsets(found, static_cast<uint32_t>(at), out);
    if (irregular != 0) break;
  }
  separators.Resize(out - first);
  line_ends.Resize(line_out - line_ends.data());
}

}  // namespace
}  // namespace assay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay {

HWY_EXPORT(Scan);

void FindSeparators(std::string_view text, size_t from, const CsvDialect& dialect, Buffer<uint32_t>& separators,
                    Buffer<uint32_t>& line_ends) {
  HWY_DYNAMIC_DISPATCH(Scan)(text, from, dialect, separators, line_ends);
}

}  // namespace assay
#endif
