#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "metric/registry.h"
#include "metric/states/lengths.h"

namespace assay {
namespace {

using Kind = Param::Kind;

MetricKind LengthStatistic(std::string name, std::string_view which,
                           std::optional<Number> (Lengths::*statistic)() const) {
  return {.name = std::move(name),
          .doc = fmt::format(
              "The {} length of the cells' texts, in code points. A row fails if all its cells are null.", which),
          .build = [statistic](const Params& /*none*/) { return Aggregate<Lengths>(NeedsValue(), statistic); }};
}

Recipe StringLength(const Params& p) {
  const auto length = p.Get<int64_t>("length");
  const auto& rule = p.Get<std::string>("compareRule");
  const bool shorter = rule.starts_with("lt");
  const bool longer = rule.starts_with("gt");
  const bool equal = rule == "eq" || rule.ends_with('e');
  return CountCells(p, {[=](const Values& values) {
                      return Bitmap::Where(values.size(), [=, lengths = values.Lengths()](size_t i) {
                        return (lengths[i] < length && shorter) || (lengths[i] == length && equal) ||
                               (lengths[i] > length && longer);
                      });
                    }});
}

Recipe CountAmong(const Params& p, const std::vector<std::string>& domain, bool inside) {
  return CountCells(
      p, {[inside, known = absl::flat_hash_set<std::string>(domain.begin(), domain.end())](const Values& values) {
        return Bitmap::Where(values.size(),
                             [&, texts = values.Texts()](size_t i) { return known.contains(texts[i]) == inside; });
      }});
}

MetricKind Domain(std::string name, bool inside) {
  return {
      .name = std::move(name),
      .doc = fmt::format("Counts cells whose text is {}in the list. Nulls never count.", inside ? "" : "not "),
      .params = {{"domain", Kind::kTexts, "The texts, compared byte for byte."}},
      .reversed = false,
      .build = [inside](const Params& p) { return CountAmong(p, p.Get<std::vector<std::string>>("domain"), inside); }};
}

MetricKind Matching(std::string name, bool matching) {
  return {.name = std::move(name),
          .doc = fmt::format("Counts cells whose text {} the regex. Nulls never count.",
                             matching ? "matches" : "does not match"),
          .params = {{"regex", Kind::kRegex, "Searched for anywhere in the text; ^ and $ anchor it."}},
          .reversed = false,
          .build = [matching](const Params& p) {
            return CountCells(p, {[matching, regex = p.Get<Regex>("regex")](const Values& values) {
                                const Bitmap matches = regex.MatchAll(values.Texts(), values.IsAscii());
                                return matching ? matches : ~matches;
                              }});
          }};
}

}  // namespace

void AddTextMetrics(MetricRegistry& registry) {
  registry.Add(LengthStatistic("minString", "least", &Lengths::Min));
  registry.Add(LengthStatistic("maxString", "greatest", &Lengths::Max));
  registry.Add(LengthStatistic("avgString", "mean", &Lengths::Mean));
  registry.Add({.name = "stringLength",
                .doc = "Counts cells whose length in code points meets the rule. Nulls never do.",
                .params = {{.name = "length", .kind = Kind::kInteger, .doc = "The length to compare with.", .least = 0},
                           {.name = "compareRule",
                            .kind = Kind::kChoice,
                            .doc = "How to compare.",
                            .choices = {"eq", "lt", "lte", "gt", "gte"}}},
                .reversed = false,
                .build = StringLength});
  registry.Add(Domain("stringInDomain", true));
  registry.Add(Domain("stringOutDomain", false));
  registry.Add({.name = "stringValues",
                .doc = "Counts cells whose text equals the given one.",
                .params = {{"compareValue", Kind::kText, "The text, compared byte for byte."}},
                .reversed = false,
                .build = [](const Params& p) { return CountAmong(p, {p.Get<std::string>("compareValue")}, true); }});
  registry.Add(Matching("regexMatch", true));
  registry.Add(Matching("regexMismatch", false));
  registry.Add({.name = "formattedDate",
                .doc = "Counts cells that are dates or timestamps, or whose text is one in the given format.",
                .params = {DateFormatParam()},
                .reversed = false,
                .build = [](const Params& p) { return CountCells(p, {HasTime(p.Get<DatePattern>("dateFormat"))}); }});
}

}  // namespace assay
