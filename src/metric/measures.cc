#include "metric/measures.h"

#include <cmath>

#include "metric/states/key_states.h"
#include "metric/states/lengths.h"
#include "metric/states/moments.h"
#include "metric/states/shape.h"

namespace assay {
namespace {

/// The sketch stays within four times this, which is inside the 5% that a profile allows.
constexpr double kProfileError = 0.01;

Figure Total() {
  return {"total", {.finish = [](const Findings& found) { return found.rows; }}};
}

/// `key` is what lets two of the figures share the test.
std::vector<Figure> GoodAndBad(const std::string& good, RowTest test, std::string key) {
  test.key = std::move(key);
  const auto bad = [run = test.run](const Findings& found) {
    MetricValue value = found.failed_rows;
    value.bad_rows = [run](Columns columns, const Batch& /*batch*/) { return run(columns).failed_rows; };
    return value;
  };
  return {Total(),
          {good, {.test = test, .finish = [](const Findings& found) { return found.rows - found.failed_rows; }}},
          {"in" + good, {.test = test, .finish = bad}}};
}

Bitmap RowsOfClass(KeyClass wanted, const FirstRows& first_rows, Columns key, const Batch& batch) {
  if (wanted == KeyClass::kUnique) return first_rows.Alone(batch);
  if (wanted == KeyClass::kNonUnique) return first_rows.Repeated(batch);
  const Bitmap first = first_rows.Alone(batch) | first_rows.Repeated(batch);
  return wanted == KeyClass::kDistinct ? first : KeyedRows(key) & ~first;
}

std::optional<Number> SampleDeviation(const Shape& shape) {
  const std::optional<Number> variance = shape.Variance();
  return variance ? std::optional<Number>(std::sqrt(variance->ToDouble())) : std::nullopt;
}

}  // namespace

std::vector<Figure> ConditionFigures(bool true_is_bad) {
  const auto is_true = [](const Values& flags) { return ~kernels::Below(flags.Numbers().values, 0, true); };
  return GoodAndBad("complete", TestCells({is_true}, true_is_bad ? FailsIf::kAnyCellMeets : FailsIf::kAnyCellMisses),
                    fmt::format("is {}", true_is_bad));
}

Recipe CollectKeys() {
  return Aggregate<ReferenceKeys>({}, [](ReferenceKeys& keys) {
    keys.Seal();
    MetricValue value;
    value.keys = std::make_shared<KeySet>(std::move(keys));
    return value;
  });
}

std::vector<Figure> AccuracyFigures(const std::shared_ptr<std::shared_ptr<const KeySet>>& reference) {
  const RowTest test{[reference](Columns key) { return Tested{~(*reference)->Contains(key)}; }};
  return GoodAndBad("accurate", test, fmt::format("is in {}", fmt::ptr(reference.get())));
}

std::vector<Figure> DuplicationFigures(std::optional<KeyClass> bad) {
  const auto figure = [&](std::string name, KeyClass counted, int64_t (*count)(const KeyCounts&)) {
    const auto finish = [=](Keys& keys) {
      MetricValue value = count(keys.Count());
      if (bad != counted) return value;
      value.bad_rows = [counted, rows = keys.first_rows()](Columns key, const Batch& batch) {
        return RowsOfClass(counted, *rows, key, batch);
      };
      return value;
    };
    return Figure{std::move(name), Aggregate<Keys>({}, finish, int{bad ? Keys::kFirstRows : Keys::kRepeatedKeys})};
  };
  return {Total(), figure("duplicate", KeyClass::kDuplicate, [](const KeyCounts& c) { return c.rows - c.distinct; }),
          figure("unique", KeyClass::kUnique, [](const KeyCounts& c) { return c.distinct - c.repeated; }),
          figure("non_unique", KeyClass::kNonUnique, [](const KeyCounts& c) { return c.repeated; }),
          figure("distinct", KeyClass::kDistinct, [](const KeyCounts& c) { return c.distinct; })};
}

std::vector<Figure> ProfileFigures(const Type& type, const ProfileOptions& options) {
  using enum Figure::Form;
  const auto numeric = [&](Recipe recipe) {
    return type.IsNumeric() ? std::move(recipe)
                            : Recipe{.finish = [](const Findings& /*found*/) { return MetricValue(); }};
  };
  std::vector<Figure> figures = {
      Total(),
      {"null_count", {.test = NeedsValue(), .finish = [](const Findings& found) { return found.rows - found.met; }}},
      {"min_col_len", Aggregate<Lengths>({}, &Lengths::Min, true)},
      {"max_col_len", Aggregate<Lengths>({}, &Lengths::Max, true)},
      {"avg_col_len", Aggregate<Lengths>({}, &Lengths::Mean, true), kRounded},
      {"min", numeric(Aggregate<Moments>({}, &Moments::Min)), kOfColumn},
      {"max", numeric(Aggregate<Moments>({}, &Moments::Max)), kOfColumn},
      {"avg", numeric(Aggregate<Moments>({}, &Moments::Mean)), kRounded},
      {"variance", numeric(Aggregate<Shape>({}, &Shape::Variance)), kRounded},
      {"std_dev", numeric(Aggregate<Shape>({}, SampleDeviation)), kRounded},
      {"kurtosis", numeric(Aggregate<Shape>({}, &Shape::Kurtosis)), kRounded},
  };
  if (options.distinct == ProfileOptions::Distinct::kExact) {
    figures.push_back({"distinct_count", Aggregate<Keys>({}, &Keys::Distinct)});
  } else if (options.distinct == ProfileOptions::Distinct::kApproximate) {
    figures.push_back({"approx_distinct_count", Aggregate<DistinctValues>({}, &DistinctValues::Count, kProfileError)});
  }
  return figures;
}

}  // namespace assay
