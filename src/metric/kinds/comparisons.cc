#include <algorithm>
#include <cmath>

#include "base/edit_distance.h"
#include "base/unicode.h"
#include "column/short_edits.h"
#include "keys/hash.h"
#include "metric/registry.h"

namespace assay {
namespace {

using Kind = Param::Kind;

/// What `read` gives for the values of two columns, by row.
template <typename Read>
struct Pairs {
  using T = std::invoke_result_t<Read, const Values&>::value_type;

  Pairs(const Column& left, const Column& right, Read read)
      : a(left.ByRow(read(*left.values), left_room)), b(right.ByRow(read(*right.values), right_room)) {}

  Buffer<T> left_room;
  Buffer<T> right_room;
  std::span<const T> a;
  std::span<const T> b;
};

template <typename Read, typename Test>
Bitmap Pairwise(const Column& left, const Column& right, Read read, Test test) {
  const Pairs pairs(left, right, read);
  return Bitmap::Where(pairs.a.size(), [&](size_t row) { return test(pairs.a[row], pairs.b[row]); });
}

Bitmap EqualTexts(const Column& left, const Column& right) {
  const bool alike = left.type() == right.type() || (left.type().IsIntegral() && right.type().IsIntegral());
  if (!alike || left.type().storage() == Storage::kBytes) {
    return Pairwise(left, right, [](const Values& values) { return values.Texts(); }, std::equal_to());
  }
  // Within one type, the values tell whether the texts are equal.
  return left.values->Visit([&]<typename T>(std::span<const T> /*only its type*/) {
    return Pairwise(
        left, right, [](const Values& values) { return values.As<T>(); },
        [](const T& a, const T& b) {
          if constexpr (std::is_same_v<T, double>) {
            return TextIdentity(a) == TextIdentity(b);
          } else {
            return a == b;
          }
        });
  });
}

Recipe ColumnEq(const Params& p) {
  const auto all_equal = [](Columns columns) {
    Bitmap equal(columns[0]->rows(), true);
    for (const Column* other : columns.subspan(1)) equal &= EqualTexts(*columns[0], *other);
    return equal;
  };
  return Count(CompareCells(all_equal, nullptr, p.reversed));
}

Recipe DayDistance(const Params& p) {
  const auto& pattern = p.Get<DatePattern>("dateFormat");
  const auto near = [pattern, threshold = p.Get<int64_t>("threshold")](Columns columns) {
    return Pairwise(
        *columns[0], *columns[1], [&](const Values& values) { return values.Times(pattern).values; },
        [&](Instant a, Instant b) {
          return std::abs(FloorDiv(a, kMicrosPerDay) - FloorDiv(b, kMicrosPerDay)) < threshold;
        });
  };
  return Count(CompareCells(near, HasTime(pattern), p.reversed));
}

Recipe Levenshtein(const Params& p) {
  const double threshold = p.Get<Number>("threshold").ToDouble();
  const bool normalize = p.Get<bool>("normalize");
  if (normalize && threshold > 1) throw BadValue("with normalize, threshold must be from 0 to 1");
  const auto most_edits = static_cast<size_t>(std::ceil(std::min(threshold, 1e15)));
  const auto near = [=](Columns columns) {
    const Pairs pairs(*columns[0], *columns[1], [](const Values& values) { return values.UpperCaseTexts(); });
    const Buffer<uint8_t> known = ShortEditDistances(pairs.a, pairs.b);
    EditDistance distance;
    return Bitmap::Where(known.size(), [&](size_t row) {
      const auto edits = [&](size_t limit) {
        return known[row] != kNotShort ? known[row] : distance.Between(pairs.a[row], pairs.b[row], limit);
      };
      if (!normalize) return edits(most_edits) < most_edits;
      const auto length =
          static_cast<double>(std::max({CountCodePoints(pairs.a[row]), CountCodePoints(pairs.b[row]), size_t{1}}));
      return static_cast<double>(edits(static_cast<size_t>(threshold * length) + 2)) / length < threshold;
    });
  };
  return Count(CompareCells(near, nullptr, p.reversed));
}

}  // namespace

void AddComparisons(MetricRegistry& registry) {
  registry.Add({.name = "columnEq",
                .doc = "Counts rows whose cells all have the same text. A row with a null always fails.",
                .columns = kTwoOrMore,
                .reversed = false,
                .build = ColumnEq});
  registry.Add({.name = "dayDistance",
                .doc = "Counts rows whose two UTC calendar dates are close. A row that lacks a time always fails.",
                .columns = kTwoColumns,
                .params = {{.name = "threshold",
                            .kind = Kind::kInteger,
                            .doc = "They must be fewer days apart than this.",
                            .least = 1},
                           DateFormatParam()},
                .reversed = false,
                .build = DayDistance});
  registry.Add(
      {.name = "levenshteinDistance",
       .doc = "Counts rows whose two texts, in upper case, are few edits apart. A row with a null always fails.",
       .columns = kTwoColumns,
       .params =
           {{.name = "threshold", .kind = Kind::kNumber, .doc = "The distance must be less than this.", .least = 0},
            {"normalize", Kind::kBoolean, "Divide the distance by the greater length.", "false"}},
       .reversed = false,
       .build = Levenshtein});
}

}  // namespace assay
