#include <bit>
#include <cmath>

#include "column/date_pattern.h"
#include "column/from_text.h"
#include "column/regex.h"
#include "column/to_text.h"
#include "support.h"

namespace assay::test {
namespace {

TEST(ToText, WritesValuesAsSparkDoes) {
  const Type cents = Type::DecimalOf(12, 2);
  const Type tiny = Type::DecimalOf(12, 9);
  for (const auto& [type, cell, expected] : std::vector<std::tuple<Type, Cell, std::string>>{
           {TypeId::kDouble, 120.0, "120.0"},
           {TypeId::kDouble, -0.0, "-0.0"},
           {TypeId::kDouble, 0.1 + 0.2, "0.30000000000000004"},
           {TypeId::kDouble, 2.5e7, "2.5E7"},
           {TypeId::kDouble, 0.0004, "4.0E-4"},
           {TypeId::kFloat, double{3.3F}, "3.3"},
           {cents, Int128{-5}, "-0.05"},
           {tiny, Int128{1000}, "0.000001000"},
           {tiny, Int128{340}, "3.40E-7"},
           {tiny, Int128{0}, "0E-9"},
           {TypeId::kDate, int64_t{-1}, "1969-12-31"},
           {TypeId::kTimestamp, int64_t{-250'000}, "1969-12-31 23:59:59.75"},
           {Type::Timestamp(9), int64_t{1}, "1970-01-01 00:00:00.000000001"},
       }) {
    EXPECT_EQ(ToText(type, cell), expected);
  }
}

TEST(ToText, DoublesReadBackAndAreShortest) {
  Random random(2);
  for (int i = 0; i < 50'000; ++i) {
    const double value = i % 2 == 0
                             ? std::bit_cast<double>(random.Bits())
                             : static_cast<double>(random.Below(100'000'000'000)) / std::pow(10, random.Below(13));
    if (!std::isfinite(value)) continue;
    const std::string text = ToText(TypeId::kDouble, value);
    ASSERT_EQ(TextToDouble(text), value) << text;
    if (text.find('E') == std::string::npos) {
      ASSERT_EQ(text, fmt::format("{}{}", value, value == std::floor(value) ? ".0" : ""));
    }
  }
}

TEST(FromText, NumbersAndIntegers) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, double>>{
           {" +2.5f\t", 2.5}, {"3.", 3}, {"0x1.8p1", 3}, {"1e-999", 0}, {"-iNf", -HUGE_VAL}}) {
    EXPECT_EQ(TextToDouble(text), expected) << text;
  }
  for (const char* text : {"", ".", "2e", "0x1F", "0x", "--1", "-nan", "infd", "1 000"})
    EXPECT_FALSE(TextToDouble(text)) << text;
  EXPECT_EQ(TextToInteger(" -12.9"), -12);
  EXPECT_EQ(TextToInteger("-9223372036854775808.0"), INT64_MIN);
  for (const char* text : {"", "+", "1e2", "9223372036854775808"}) EXPECT_FALSE(TextToInteger(text)) << text;
}

TEST(FromText, ManyNumbersAtOnceAgreeWithOneAtATime) {
  Random random(10);
  std::vector<std::string> texts(50'000);
  for (std::string& text : texts)
    text = random.Text({"0", "1", "5", "9", "37", "802", ".", ".", "-", "/", ":", "\xFF"}, 6);
  std::vector<double> numbers(texts.size());
  const Bitmap read = TextsToDoubles(std::vector<std::string_view>(texts.begin(), texts.end()), numbers);
  for (size_t i = 0; i < texts.size(); ++i) {
    ASSERT_EQ(read[i] ? std::optional(numbers[i]) : std::nullopt, TextToDouble(texts[i])) << texts[i];
  }
}

std::string Shown(std::optional<Instant> instant) { return instant ? ToText(TypeId::kTimestamp, *instant) : "none"; }

TEST(FromText, Timestamps) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"2021-7", "2021-07-01 00:00:00"},
           {"2021-07-04T5:06:07.1234567+02:00", "2021-07-04 03:06:07.123456"},
           {"2021-07-04 12:00:00 Asia/Tokyo", "2021-07-04 03:00:00"},
           {"2021-02-29", "none"},
           {"2021-07-04 noon", "none"}}) {
    EXPECT_EQ(Shown(TextToTimestamp(text)), expected) << text;
  }
}

TEST(DatePattern, ParsesStrictly) {
  for (const auto& [pattern, text, expected] : std::vector<std::array<std::string, 3>>{
           {"dd.MM.yyyy", "29.02.2000", "2000-02-29 00:00:00"},
           {"dd.MM.yyyy", "29.02.1900", "none"},
           {"dd.MM.yyyy", "01.01.+12345", "+12345-01-01 00:00:00"},
           {"yyyy-MM-dd'T'HH:mm", "2021-07-04t23:59", "2021-07-04 23:59:00"},
           {"yyyy-MM-dd HH:mm", "2021-07-04 24:00", "none"},
           {"Hmm", "905", "1970-01-01 09:05:00"},
           {"h a", "12 am", "1970-01-01 00:00:00"},
           {"HH a", "14 AM", "none"},
           {"EEE d MMM yy", "sun 4 JUL 21", "2021-07-04 00:00:00"},
           {"EEE d MMM yy", "Mon 4 Jul 21", "none"},
           {"yyyy DDD", "2021 366", "none"},
           {"yyyy[-MM[-dd]] X", "2021-07 +02", "2021-06-30 22:00:00"},
           {"h 'o''clock'", "5 o'clock", "1970-01-01 05:00:00"},
       }) {
    EXPECT_EQ(Shown(DatePattern(pattern).Parse(text)), expected) << pattern << " " << text;
  }
  for (const char* pattern : {"YYYY", "ddd", "yyyy-bb", "'open", "]"})
    EXPECT_THROW(DatePattern{pattern}, BadValue) << pattern;
}

TEST(DatePattern, TheVectorPathAgreesWithTheGeneralOne) {
  Random random(3);
  for (const std::string pattern : {"yyyyMMdd", "dd/MM/yyyy", "HH:mm:ss", "yyyy-MM-dd HH:mm", "yyyy-MM-dd'T'HH:mm:ss",
                                    "ss mm HH 'on the day' dd-MM-yyyy"}) {
    const DatePattern fixed(pattern);
    // An optional section at the front keeps a pattern off the vector path.
    const DatePattern general("[~]" + pattern);
    std::vector<std::string> texts;
    for (int i = 0; i < 2000; ++i) {
      std::string& text = texts.emplace_back(
          fixed.Format((static_cast<int64_t>(random.Below(12'000'000'000)) - 4'000'000'000) * kMicrosPerSecond));
      if (random.OneIn(2)) text[random.Below(text.size())] = random.Pick<char>({'0', '2', '3', '9', ':', '/', '\xB1'});
    }
    std::vector<Instant> instants(texts.size());
    const Bitmap parsed = fixed.ParseAll(std::vector<std::string_view>(texts.begin(), texts.end()), instants);
    EXPECT_GT(parsed.Count(), 900);
    for (size_t i = 0; i < texts.size(); ++i) {
      ASSERT_EQ(parsed[i] ? std::optional(instants[i]) : std::nullopt, general.Parse(texts[i])) << texts[i];
    }
  }
}

bool Finds(const std::string& pattern, std::string_view text, bool whole = false) {
  return Regex(pattern, whole).MatchAll({&text, 1}, false)[0];
}

TEST(Regex, FollowsJava) {
  for (const auto& [pattern, match, mismatch] : std::vector<std::array<std::string, 3>>{
           {R"(^\w+$)", "a_1\r\n", "é"},
           {"^a$", "a\u2028", "a\v"},
           {"^.$", "😀", "\r"},
           {"(?i)^kå$", "Kå", "KÅ"},
           {"(?iu)^kå$", "KÅ", "KA"},
           {"(?i)[^a-c]", "d", "B"},
           {"^[0-9&&[^4-6]]$", "7", "5"},
           {"^[^a[b]]$", "c", "b"},
           {R"(^\p{IsGreek}\p{InArrows}\p{Upper}$)", "λ→A", "λ→Ä"},
           {R"(^[\Q]-\E]+\x41\0101$)", "]-AA", "aAA"},
           {R"((?<q>['"]).*\k<q>)", "'a'", "'a\""},
           {R"((?<=\d{1,3})x)", "12x", "x"},
           {R"((?x) a \  b # note)", "a b", "ab"},
           {R"((?m)^b$)", "a\r\nb\r\nc", "ab"},
           {R"(\bcat\b)", "a cat.", "écat"},
           {R"(^\uFFFD$)", "\xFF", "?"},
       }) {
    EXPECT_TRUE(Finds(pattern, match)) << pattern;
    EXPECT_FALSE(Finds(pattern, mismatch)) << pattern;
  }
  EXPECT_TRUE(Finds("a|ab", "ab", /*whole=*/true));
  EXPECT_FALSE(Finds("a|b", "ab", /*whole=*/true));
  for (const char* pattern : {"(", "a)", "[a", "a{", "*a", "(*FAIL)", R"(\y)", R"(\p{Nope})", "[z-a]", "(?P<n>a)"}) {
    EXPECT_THROW(Regex{pattern}, BadValue) << pattern;
  }
}

}  // namespace
}  // namespace assay::test
