#include <chrono>
#include <numeric>

#include "base/edit_distance.h"
#include "base/number.h"
#include "base/time.h"
#include "base/unicode.h"
#include "column/short_edits.h"
#include "io/memory_budget.h"
#include "support.h"

namespace assay::test {
namespace {

Number N(std::string_view text) { return Number::Parse(text).value(); }

TEST(Number, StaysExactWhereADoubleWouldNot) {
  EXPECT_EQ((N("0.10") + N("0.20")).ToString(), "0.3");
  EXPECT_LT(N("9007199254740992"), N("9007199254740993"));
  EXPECT_EQ((Number(INT64_MAX) + Number(INT64_MAX)).ToString(), "18446744073709551614");
  EXPECT_EQ(N("-1.5e-3").ToString(), "-0.0015");
}

TEST(Number, FallsBackOnDoubles) {
  EXPECT_EQ(N("0.1"), Number(0.1));
  EXPECT_EQ(N("1e300").ToString(), "1e+300");
  EXPECT_EQ((N("9e37") + N("9e37")).ToDouble(), 1.8e38);
  for (const char* text : {"", "-", "1e", "1,5", "NaN", "1 "}) EXPECT_FALSE(Number::Parse(text)) << text;
}

TEST(CivilDate, AgreesWithTheStandardCalendar) {
  for (int64_t days = -800'000; days < 3'000'000; days += 97) {
    const std::chrono::year_month_day expected{std::chrono::sys_days(std::chrono::days(days))};
    const CivilDate date = CivilDate::FromDays(days);
    ASSERT_EQ(date.year, static_cast<int>(expected.year()));
    ASSERT_EQ(date.ToDays(), days);
    ASSERT_EQ(date.DaysInMonth(),
              static_cast<unsigned>((expected.year() / expected.month() / std::chrono::last).day()));
  }
}

TEST(TimeZone, ReadsJavaIds) {
  EXPECT_EQ(TimeZone::Parse("GMT+3").OffsetAt(0), 3 * 3600);
  EXPECT_EQ(TimeZone::Parse("-01:30").OffsetAt(0), -5400);
  EXPECT_EQ(TimeZone::Parse("Europe/Oslo").OffsetAt(CivilDate{2024, 7, 1}.ToDays() * kMicrosPerDay), 7200);
  for (const char* id : {"Nowhere/Town", "+19:00", "GMT+", "europe/oslo"}) EXPECT_FALSE(TimeZone::Find(id)) << id;
}

TEST(Units, DurationsAndSizes) {
  EXPECT_EQ(ParseDuration("1.5 h"), 5400 * kMicrosPerSecond);
  EXPECT_EQ(ParseDuration("90 minutes"), 5400 * kMicrosPerSecond);
  EXPECT_EQ(ParseDuration("2ms"), 2000);
  for (const char* text : {"7", "2w", "1D", "1h30m", "1ds"}) EXPECT_THROW(ParseDuration(text), BadValue) << text;
  EXPECT_EQ(ParseSize("512MiB"), 512 << 20);
  EXPECT_EQ(ParseSize("1.5 GB"), 1'500'000'000);
  for (const char* text : {"", "0", "-1g", "4 bananas"}) EXPECT_THROW(ParseSize(text), BadValue) << text;
}

size_t TextbookDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t c : a) {
    std::vector<size_t> next = {row[0] + 1};
    for (size_t j = 0; j < b.size(); ++j)
      next.push_back(std::min({row[j] + (c == b[j] ? 0 : 1), row[j + 1] + 1, next[j] + 1}));
    row = next;
  }
  return row.back();
}

TEST(EditDistance, AgreesWithTheTextbook) {
  Random random(1);
  EditDistance distance;
  std::vector<std::string> texts;
  for (int i = 0; i < 3000; ++i) {
    const std::vector<std::string> letters = {"a", "b", "c", i % 10 < 2 ? "é" : "d"};
    texts.push_back(random.Text(letters, i % 20 < 4 ? 90 : 18));
  }
  const std::vector<std::string_view> a(texts.begin(), texts.end() - 1);
  const std::vector<std::string_view> b(texts.begin() + 1, texts.end());
  const Buffer<uint8_t> in_lanes = ShortEditDistances(a, b);
  for (size_t i = 0; i < a.size(); ++i) {
    const size_t expected = TextbookDistance(ToCodePoints(a[i]), ToCodePoints(b[i]));
    const size_t limit = random.Below(expected + 4);
    ASSERT_EQ(distance.Between(a[i], b[i]), expected) << a[i] << " " << b[i];
    ASSERT_EQ(distance.Between(a[i], b[i], limit), std::min(expected, limit)) << a[i] << " " << b[i];
    const bool is_short = IsAscii(a[i]) && IsAscii(b[i]) && std::max(a[i].size(), b[i].size()) <= 16;
    ASSERT_EQ(in_lanes[i], is_short ? expected : kNotShort) << a[i] << " " << b[i];
  }
}

}  // namespace
}  // namespace assay::test
