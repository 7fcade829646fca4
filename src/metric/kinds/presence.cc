#include "metric/registry.h"

namespace assay {
namespace {

Bitmap MarkEmpty(const Values& values) {
  if (!values.type().IsText()) return Bitmap(values.size());
  return Bitmap::Where(values.size(), [texts = values.Texts()](size_t i) { return texts[i].empty(); });
}

Bitmap MarkNone(const Values& values) { return Bitmap(values.size()); }

MetricKind Share(std::string name, std::string doc, bool of_missing) {
  return {.name = std::move(name),
          .doc = std::move(doc),
          .params = {{"includeEmptyStrings", Param::Kind::kBoolean, "Whether an empty text is missing too.", "false"}},
          .reversed = true,
          .build = [of_missing](const Params& p) {
            Recipe recipe =
                CountCells(p, {.meets = p.Get<bool>("includeEmptyStrings") ? MarkEmpty : MarkNone, .null_meets = true});
            recipe.finish = [of_missing](const Findings& found) -> MetricValue {
              if (found.cells == 0) return {};
              return static_cast<double>(of_missing ? found.met : found.cells - found.met) /
                     static_cast<double>(found.cells);
            };
            return recipe;
          }};
}

}  // namespace

void AddPresenceMetrics(MetricRegistry& registry) {
  registry.Add({.name = "rowCount", .doc = "Counts rows.", .columns = kNoColumns, .build = [](const Params& /*none*/) {
                  return Recipe{.finish = [](const Findings& found) { return found.rows; }};
                }});
  registry.Add({.name = "nullValues",
                .doc = "Counts null cells. NaN and empty texts are not null.",
                .reversed = true,
                .build = [](const Params& p) { return CountCells(p, {.meets = MarkNone, .null_meets = true}); }});
  registry.Add({.name = "emptyValues",
                .doc = "Counts cells whose text is empty. Nulls and blanks are not.",
                .reversed = true,
                .build = [](const Params& p) { return CountCells(p, {MarkEmpty}); }});
  registry.Add(Share("emptiness", "The share of cells that are missing, from 0 to 1. It is null for no rows.", true));
  registry.Add(Share("completeness",
                     "The share of cells that are not missing, from 0 to 1. It is null for no rows. Its condition is "
                     "that a cell is missing.",
                     false));
}

}  // namespace assay
