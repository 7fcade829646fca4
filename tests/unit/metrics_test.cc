#include <cmath>
#include <set>

#include "base/text.h"
#include "metric/registry.h"
#include "metric_harness.h"

namespace assay::test {
namespace {

struct MetricCase {
  std::string kind;
  std::string settings;
  /// Each is a type, a colon, and values with `|` between them. `~` is null.
  std::vector<std::string> columns;
  std::string value;
  int64_t failed_rows;
};

const std::vector<MetricCase>& Cases() {
  static const std::vector<MetricCase> kCases = {
      {"rowCount", "", {"int:1|~|3"}, "3", 0},
      {"nullValues", "", {"string:~|~|", "double:~|NaN|1"}, "3", 2},
      {"nullValues", "reversed: false", {"string:~|a|b"}, "1", 2},
      {"emptyValues", "", {"string:| |~|"}, "2", 2},
      {"emptiness", "includeEmptyStrings: true", {"string:|a|~|b"}, "0.5", 2},
      {"completeness", "", {"string:|a|~|b"}, "0.75", 1},
      {"distinctValues", "", {"double:0|-0.0|NaN|NaN|~|1"}, "3", 1},
      {"distinctValues", "", {"string:ab|a|~|~|a", "string:c|bc|c|~|bc"}, "3", 1},
      {"duplicateValues", "", {"string:1|01|1|x|x|~|~"}, "2", 2},
      {"duplicateValues", "", {"int:0|~|0|~", "int:~|0|~|~"}, "1", 1},
      {"approximateDistinctValues", "", {"double:0|-0.0|1|1|~"}, "3", 1},
      {"approximateDistinctValues", "accuracyError: 0.00001", {"string:a|b|a"}, "2", 0},
      {"sequenceCompleteness", "increment: 2", {"string:2|4|04|8|x"}, "0.75", 1},
      {"approximateSequenceCompleteness", "incremet: 1", {"long:-1|2|~"}, "0.5", 1},
      {"topN", "targetNumber: 1", {"int:5|7|7|7|~"}, "0.75", 1},
      {"minString", "", {"string:øl|abc|~", "int:100|~|~"}, "2", 1},
      {"maxString", "", {"double:1e7|5"}, "5", 0},
      {"avgString", "", {"string:~|~"}, "null", 2},
      {"stringLength", "length: 2, compareRule: lte", {"string:ab|abc|😀😀|~"}, "2", 2},
      {"stringLength", "length: 2, compareRule: GT", {"string:ab|abc"}, "1", 1},
      {"stringInDomain", "domain: [a, true]", {"string:a|A|~", "boolean:true|true|true"}, "4", 2},
      {"stringOutDomain", "domain: [a]", {"string:a|b|~"}, "1", 2},
      {"stringValues", "compareValue: 1.50", {"decimal(5,2):1.5|15"}, "1", 1},
      {"regexMatch", R"(regex: "b+")", {"string:abba|ac|~"}, "1", 2},
      {"regexMismatch", R"(regex: "b+", reversed: true)", {"string:abba|ac|~"}, "1", 1},
      {"formattedDate", "dateFormat: yyyyMMdd", {"int:20200229|20210229|~", "date:2020|2021|2022"}, "4", 2},
      {"castedNumber", "", {"string: 1e3|1,5|NaN|~"}, "2", 2},
      {"formattedNumber", "precision: 3, scale: 1", {"double:-99.5|0.25|1000|NaN"}, "1", 3},
      {"formattedNumber", "precision: 3, scale: 1, compareRule: outbound", {"double:10.25|0.25|1000"}, "1", 2},
      {"numberInDomain", "domain: [0, 2.5]", {"string:-0|2.50|x|3"}, "2", 2},
      {"numberInDomain", "domain: [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]", {"double:-0.0|16|17|NaN"}, "2", 2},
      {"numberOutDomain", "domain: [1]", {"string:1|2|x|NaN"}, "2", 2},
      {"numberValues", "compareValue: 1234567890123456789", {"long:1234567890123456789|1234567890123456788"}, "1", 1},
      {"numberLessThan", "compareValue: 2, includeBound: true", {"double:2|2.1|NaN|-Inf"}, "2", 2},
      {"numberGreaterThan", "compareValue: 0.1", {"decimal(30,20):0.1|0.10000000000000000001"}, "1", 1},
      {"numberBetween", "lowerCompareValue: 1, upperCompareValue: 3", {"int:1|2|3|~"}, "1", 3},
      {"numberNotBetween",
       "lowerCompareValue: 1, upperCompareValue: 3, includeBound: true",
       {"double:1|2|3|NaN"},
       "3",
       1},
      {"minNumber", "", {"double:NaN|4|~", "string:x|3.5|x"}, "3.5", 1},
      {"minNumber", "", {"double:NaN"}, "NaN", 0},
      {"maxNumber", "", {"long:9007199254740993|9007199254740992"}, "9007199254740993", 0},
      {"maxNumber", "", {"double:Inf|NaN"}, "NaN", 0},
      {"sumNumber", "", {"decimal(3,2):0.1|0.2|~", "int:0|0|0"}, "0.3", 1},
      {"sumNumber", "", {"long:9223372036854775807|9223372036854775807|1"}, "18446744073709551615", 0},
      {"avgNumber", "", {"string:1|n/a|2"}, "1.5", 1},
      {"stdNumber", "", {"double:1000000000001|1000000000005|1000000000001|1000000000005"}, "2", 0},
      {"stdNumber", "", {"double:1|Inf"}, "NaN", 0},
      {"coMoment", "", {"int:1|3|~", "int:10|30|5"}, "20", 1},
      {"covariance", "", {"int:1|3", "int:30|10"}, "-10", 0},
      {"covarianceBessel", "", {"int:1", "int:1"}, "null", 0},
      {"medianValue", "", {"double:4|1|NaN|2|3|~"}, "2.5", 1},
      {"firstQuantile", "", {"int:1|2|3|4|5"}, "2", 0},
      {"thirdQuantile", "", {"int:-8|-8|-4"}, "-6", 0},
      {"getQuantile", "target: 1", {"string:9|10"}, "10", 0},
      {"getPercentile", "target: 2", {"int:1|2|2|3"}, "0.75", 0},
      {"columnEq", "reversed: true", {"int:1|2|~", "string:1|2.0|~"}, "1", 2},
      {"dayDistance",
       "threshold: 1, dateFormat: \"dd HH\"",
       {"string:01 23|01 00|x", "string:02 00|01 23|01 00"},
       "1",
       2},
      {"levenshteinDistance", "threshold: 2", {"string:Straße|abc|~", "string:STRASSE|xbz|a"}, "1", 2},
      {"levenshteinDistance", "threshold: 0.5, normalize: true", {"string:abcd|ab|", "string:abcx|ax|"}, "2", 1},
  };
  return kCases;
}

std::vector<TypedTexts> ColumnsOf(const MetricCase& c) {
  std::vector<TypedTexts> columns;
  for (const std::string& column : c.columns) {
    Texts& texts = columns.emplace_back(Type::Parse(column.substr(0, column.find(':')))).texts;
    for (const std::string& text : SplitAt(column.substr(column.find(':') + 1), '|')) {
      texts.push_back(text == "~" ? std::nullopt : std::optional(text));
    }
  }
  return columns;
}

void ExpectValue(const MetricOutcome& outcome, const std::string& expected) {
  const std::optional<Number>& value = outcome.value.number;
  if (value && !value->exact() && std::isfinite(value->ToDouble()) && expected != "null") {
    EXPECT_NEAR(value->ToDouble(), std::stod(expected), 1e-9 * (1 + std::abs(std::stod(expected))));
  } else {
    EXPECT_EQ(value ? value->ToString() : "null", expected);
  }
}

TEST(Metrics, GiveTheWorkedAnswersInEveryLayout) {
  for (const MetricCase& c : Cases()) {
    for (uint64_t seed = 0; seed < 12; ++seed) {
      SCOPED_TRACE(fmt::format("{} {} on {}, seed {}", c.kind, c.settings, c.columns[0], seed));
      const MetricOutcome outcome = Measure(c.kind, c.settings, ColumnsOf(c), seed);
      ExpectValue(outcome, c.value);
      EXPECT_EQ(outcome.failed_rows, c.failed_rows);
    }
  }
}

TEST(Metrics, AllHaveAWorkedAnswer) {
  std::set<std::string> covered;
  for (const MetricCase& c : Cases()) covered.insert(c.kind);
  EXPECT_EQ(covered.size(), MetricRegistry::Get().kinds().size());
}

TypedTexts RandomColumn(Random& random, size_t rows) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> pools = {
      {"string", {"", "a", "abba", "1", "01", "2.5", "-3", "øl", "20200229", "01 23"}},
      {"double", {"0", "-0.0", "1", "2.5", "1e9", "-7.25", "1e-5"}},
      {"long", {"0", "1", "2", "3", "-5", "20200229", "4000000000"}},
      {"decimal(20,2)", {"0", "0.1", "1.5", "2.5", "-123456789.25"}},
      {"boolean", {"true", "false"}},
      {"timestamp", {"1970-01-01 00:00:02.5", "1970-01-01 23:00:00", "1969-12-31"}}};
  const auto [type, pool] = random.Pick(pools);
  const size_t null_rate = random.Pick<size_t>({2, 20, 100'000});
  TypedTexts column{Type::Parse(type), Texts(rows)};
  for (auto& text : column.texts) {
    if (!random.OneIn(null_rate)) text = random.Pick(pool);
  }
  return column;
}

TEST(Metrics, DoNotDependOnSplitsEncodingMergeOrderOrSerialisation) {
  Random random(6);
  for (const MetricCase& c : Cases()) {
    for (uint64_t seed = 1; seed <= 10; ++seed) {
      const size_t rows = random.Below(400);
      std::vector<TypedTexts> columns;
      while (columns.size() < c.columns.size()) columns.push_back(RandomColumn(random, rows));
      SCOPED_TRACE(fmt::format("{} {} on {}, seed {}", c.kind, c.settings, columns[0].type.ToString(), seed));
      const MetricOutcome whole = Measure(c.kind, c.settings, columns, 0);
      const MetricOutcome pieces = Measure(c.kind, c.settings, columns, seed);
      ExpectValue(pieces, whole.value.number ? whole.value.number->ToString() : "null");
      EXPECT_EQ(pieces.failed_rows, whole.failed_rows);
      EXPECT_EQ(pieces.unread, whole.unread);
    }
  }
}

/// The numbers from 0 up, shuffled by a multiplication.
std::vector<TypedTexts> Shuffled(TypeId type, size_t count) {
  Texts texts;
  for (size_t i = 0; i < count; ++i) texts.emplace_back(std::to_string(i * 7919 % count));
  return {{type, texts}};
}

TEST(Sketches, StayWithinTheirStatedError) {
  constexpr double kCount = 150'000;
  const std::vector<TypedTexts> numbers = Shuffled(TypeId::kLong, static_cast<size_t>(kCount));
  for (uint64_t seed = 0; seed < 2; ++seed) {
    const auto value = [&](const char* kind, const char* settings) {
      return Measure(kind, settings, numbers, seed).value.number->ToDouble();
    };
    EXPECT_NEAR(value("approximateDistinctValues", ""), kCount, 0.04 * kCount);
    EXPECT_NEAR(value("getQuantile", "target: 0.9"), 0.9 * kCount, 0.02 * kCount);
    EXPECT_EQ(value("getQuantile", "target: 0"), 0);
    EXPECT_NEAR(value("getPercentile", "target: 30000, accuracyError: 0.001"), 0.2, 0.002);
  }
}

TEST(Sketches, TopNFindsAFrequentTextThatComesLateAmongManyRareOnes) {
  std::vector<TypedTexts> texts = Shuffled(TypeId::kString, 100'000);
  for (size_t i = 60'000; i < 100'000; i += 20) texts[0].texts[i] = "late";
  for (uint64_t seed = 0; seed < 2; ++seed) {
    const std::vector<TopEntry> top = *Measure("topN", "targetNumber: 3", texts, seed).value.top;
    ASSERT_EQ(top.size(), 3);
    EXPECT_EQ(top[0].value, "late");
    EXPECT_NEAR(top[0].frequency, 0.02, 0.001);
  }
}

}  // namespace
}  // namespace assay::test
