#include "formula/formula.h"

#include <cmath>

#include "support.h"

namespace assay::test {
namespace {

using enum Formula::Yields;

/// Every metric is -4.
std::optional<double> Evaluate(const std::string& text, Formula::Yields yields) {
  const Formula formula(text, yields);
  return formula.Evaluate(std::vector<double>(formula.metrics().size(), -4));
}

TEST(Formula, Arithmetic) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, double>>{
           {"20 - 4 - 2 * 3", 10},
           {"2 ^ 2 ^ 3", 64},
           {"-2 ^ 4", -16},
           {"{{ m }} ^ 2 * - -2", 32},
           {"4 ^ -.5", 0.5},
           {"ROUND(-0.5) + round(0.49999999999999994) + max(1, lg(1E3))", 3},
           {"1 / 0", HUGE_VAL},
           {"if ({{m}} < 0) -1 else 1", -1},
           {"case when false then 1 when (1 + 1) * 2 == 4 then 2 end", 2},
           {"1 + (case when 1 > 2 then 5 end)", 1},
       }) {
    EXPECT_EQ(Evaluate(text, kNumber), expected) << text;
  }
}

TEST(Formula, AComparisonWithNaNHasNoResultUnlessItIsNeverReached) {
  EXPECT_EQ(Evaluate("not(sqrt({{m}}) > 1)", kTruth), std::nullopt);
  EXPECT_EQ(Evaluate("{{m}} < 0 || sqrt({{m}}) > 1", kTruth), 1);
  EXPECT_EQ(Evaluate("true || false && false", kTruth), 1);
  EXPECT_TRUE(std::isnan(Evaluate("min(1, 0 / 0)", kNumber).value()));
}

TEST(Formula, SaysWhatIsWrongAndWhere) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"1 + * 2", "at character 5"},
           {"(1", "expected \")\" at the end"},
           {"sqr(2)", "did you mean \"sqrt\"?"},
           {"1 > 0", "must give a number"},
           {"1 + if (true) 1 else 2", "need parentheses"},
           {"abs(1 > 0)", "a condition stands where a number must"},
           {std::string(10'000, '('), "nests more than 200 deep"},
       }) {
    EXPECT_TRUE(Contains(MessageOf<BadValue>([&] { Evaluate(text, kNumber); }), expected));
  }
}

}  // namespace
}  // namespace assay::test
