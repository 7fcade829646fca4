#include <algorithm>

#include "metric/registry.h"
#include "metric/states/frequent_texts.h"
#include "metric/states/key_states.h"

namespace assay {
namespace {

using Kind = Param::Kind;

struct Sequence : DistinctSketch {
  using DistinctSketch::DistinctSketch;
  int64_t least = INT64_MAX;
  int64_t greatest = INT64_MIN;

  void Add(const Values& values, Weights /*ignored*/) {
    const ReadableValues integers(values.Integers(), {});
    AddIntegers(integers.values);
    Widen(kernels::Range(integers.values));
  }
  void Merge(Sequence& later) {
    DistinctSketch::Merge(later);
    Widen({later.least, later.greatest});
  }
  void Transfer(Archive& archive) {
    DistinctSketch::Transfer(archive);
    archive(least, greatest);
  }
  void Widen(std::pair<int64_t, int64_t> range) {
    least = std::min(least, range.first);
    greatest = std::max(greatest, range.second);
  }
};

Recipe SequenceCompleteness(const Params& p, double error) {
  const auto share = [increment = p.Get<int64_t>("increment")](Sequence& sequence) {
    if (sequence.least > sequence.greatest) return 0.0;
    const auto range = static_cast<double>(Int128{sequence.greatest} - sequence.least);
    return static_cast<double>(sequence.Count()) / ((range / static_cast<double>(increment)) + 1);
  };
  return Aggregate<Sequence>(NeedsInteger(), share, error);
}

Recipe Duplicates(const Params& /*none*/) {
  Recipe recipe = Aggregate<Keys>({}, [](Keys& keys) {
    const int64_t repeats = keys.Count().rows - keys.Count().distinct;
    MetricValue value = repeats;
    value.late_failures = {repeats, keys.first_repeats()};
    return value;
  });
  recipe.fails_late = true;
  return recipe;
}

Recipe TopN(const Params& p) {
  const auto wanted = p.Get<int64_t>("targetNumber");
  const auto finish = [wanted](const FrequentTexts& texts) {
    MetricValue value;
    value.top = texts.Top(wanted);
    if (!value.top->empty()) value.number = value.top->front().frequency;
    return value;
  };
  return Aggregate<FrequentTexts>(NeedsValue(), finish, std::max(wanted, p.Get<int64_t>("maxCapacity")));
}

double ErrorOf(const Params& p) { return p.Get<Number>("accuracyError").ToDouble(); }

}  // namespace

void AddCardinalityMetrics(MetricRegistry& registry) {
  const Param increment{.name = "increment",
                        .kind = Kind::kInteger,
                        .doc = "The sequence's step.",
                        .fallback = "1",
                        .least = 1,
                        .alias = "incremet"};
  registry.Add({.name = "distinctValues",
                .doc = "Counts different values, or tuples of several columns, exactly. A row whose cells are all null "
                       "is left out, and fails.",
                .build = [](const Params& /*none*/) { return Aggregate<Keys>(NeedsValue(), &Keys::Distinct); }});
  registry.Add({.name = "duplicateValues",
                .doc = "Counts the rows that repeat an earlier row's value or tuple, exactly. Those rows fail. A row "
                       "whose cells are all null is left out.",
                .build = Duplicates});
  registry.Add({.name = "approximateDistinctValues",
                .doc = "Estimates the number of different texts, within a share of 4e. A null fails its row.",
                .columns = kOneColumn,
                .params = {AccuracyParam()},
                .build = [](const Params& p) {
                  return Aggregate<DistinctTexts>(NeedsValue(), &DistinctTexts::Count, ErrorOf(p));
                }});
  registry.Add({.name = "sequenceCompleteness",
                .doc = "The number of different integers over the number that a sequence from the least to the "
                       "greatest would have. A row fails if it has no integer.",
                .columns = kOneColumn,
                .params = {increment},
                .build = [](const Params& p) { return SequenceCompleteness(p, 0); }});
  registry.Add({.name = "approximateSequenceCompleteness",
                .doc = "Like sequenceCompleteness, with the different integers estimated within a share of 4e.",
                .columns = kOneColumn,
                .params = {increment, AccuracyParam()},
                .build = [](const Params& p) { return SequenceCompleteness(p, ErrorOf(p)); }});
  registry.Add(
      {.name = "topN",
       .doc = "Lists the most frequent texts with their shares of the non-null cells. Its value is the first share. A "
              "null fails its row.",
       .columns = kOneColumn,
       .params =
           {{.name = "targetNumber", .kind = Kind::kInteger, .doc = "How many to list.", .fallback = "10", .least = 1},
            {.name = "maxCapacity",
             .kind = Kind::kInteger,
             .doc = "Shares are exact up to this many different texts, and beyond that within its reciprocal.",
             .fallback = "100",
             .least = 1}},
       .build = TopN});
}

}  // namespace assay
