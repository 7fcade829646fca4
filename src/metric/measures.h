#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "keys/key_set.h"
#include "metric/recipe.h"

// The recipes of measures, which sort a dataset's rows into good and bad or describe its columns. They are made of the
// tests and accumulators of the regular metrics.
namespace assay {

/// One of a measure's numbers.
struct Figure {
  /// How a number is written: as a count, as one of its column's values, or as a rounded double.
  enum class Form : uint8_t { kCount, kOfColumn, kRounded };

  std::string name;
  Recipe recipe;
  Form form = Form::kCount;
};

/// `total`, `complete` and `incomplete`, over one boolean column that is true for good rows, or for bad ones.
std::vector<Figure> ConditionFigures(bool true_is_bad);

/// Gives the keys of a reference in MetricValue::keys.
Recipe CollectKeys();
/// `total`, `accurate` and `inaccurate`. `reference` is read only when the scan starts.
std::vector<Figure> AccuracyFigures(const std::shared_ptr<std::shared_ptr<const KeySet>>& reference);

enum class KeyClass : uint8_t { kDuplicate, kUnique, kNonUnique, kDistinct };
/// `total` and the rows of each class. With `bad`, the rows of that class can be told afterwards.
std::vector<Figure> DuplicationFigures(std::optional<KeyClass> bad);

struct ProfileOptions {
  enum class Distinct : uint8_t { kExact, kApproximate, kNone };

  Distinct distinct = Distinct::kApproximate;
};
/// The statistics of one column.
std::vector<Figure> ProfileFigures(const Type& type, const ProfileOptions& options);

}  // namespace assay
