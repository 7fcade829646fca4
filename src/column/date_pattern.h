#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "column/bitmap.h"

namespace assay {

/// A pattern of Java's DateTimeFormatter, such as `yyyy-MM-dd HH:mm`. docs/metrics.md lists the letters.
///
/// date_pattern.cc compiles and formats; date_parser.cc parses.
class DatePattern {
 public:
  /// Throws BadValue.
  explicit DatePattern(std::string pattern);

  const std::string& text() const { return text_; }
  bool HasDate() const;

  /// The whole text must match. Missing fields are those of 1970-01-01 00:00, and `zone` is for texts that name none.
  std::optional<Instant> Parse(std::string_view text, const TimeZone& zone = {}) const;
  /// The same for many texts, in UTC. Returns which of them match.
  Bitmap ParseAll(std::span<const std::string_view> texts, std::span<Instant> out) const;

  std::string Format(Instant instant, const TimeZone& zone = {}) const;

 private:
  class Parser;

  enum Part : uint8_t {
    kYear,
    kMonth,
    kDay,
    kHour,
    kMinute,
    kSecond,
    kNanos,
    // These are rare, and only checked when a text has one.
    kDayOfYear,
    kWeekday,
    kClockHour,      // 1 to 24
    kHalfDayHour,    // 0 to 11
    kHalfClockHour,  // 1 to 12
    kAfternoon,
    kCommonEra,
    kPartCount,
  };
  enum class Form : uint8_t { kLiteral, kNumber, kShortYear, kFraction, kName, kOffset, kZone, kOptional };

  struct Element {
    Form form = Form::kLiteral;
    Part part = kYear;
    char letter = 0;  // of the pattern, or the literal itself
    size_t count = 1;
    size_t end = 0;                  // of an optional section: the element after it
    size_t reserved = 0;             // digits that a number of free width leaves for the fields that touch it
    std::vector<std::string> names;  // for the values from 1 up
  };

  /// The leading numbers and literals of fixed width, which most patterns consist of. They are read as two vectors,
  /// which hold a text's first and last bytes: 16 of each, or 8 of each in the first if it is shorter.
  struct FixedHead {
    using Bytes = std::array<uint8_t, 16>;
    struct Half {
      Bytes expected;  // the literal, or '0'
      Bytes greatest;  // of the byte ^ expected: 0 or 9
      Bytes picks;     // for each digit of yyyyMMddHHmmss, where it is, or 0x80
    };
    static constexpr size_t kShortest = 8;
    static constexpr size_t kLongest = 32;

    size_t length = 0;
    size_t elements = 0;
    uint32_t parts = 0;  // a bit for each that it holds
    std::array<Half, 2> halves{};
    Bytes missing_digits{};
  };

  static Element FieldElement(char letter, size_t count);
  size_t CompileQuoted(size_t start);
  void ReserveDigits();
  void FindFixedHead();
  Bitmap ParseFixed(std::span<const std::string_view> texts, std::span<Instant> out) const;

  std::string text_;
  std::vector<Element> elements_;
  FixedHead head_;
};

}  // namespace assay
