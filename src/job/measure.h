#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "job/entry.h"
#include "metric/measures.h"

namespace assay {

/// Sorts a dataset's rows into good and bad, or describes its columns. It has no verdict.
struct Measure : Entry {
  /// By a boolean column that the front end has added to the dataset.
  struct ByCondition {
    Name column;
    bool true_is_bad = false;
  };
  /// A row is good if a row of the other dataset equals it in these columns.
  struct ByReference {
    std::vector<Name> columns;
    std::string dataset;
    std::vector<Name> reference_columns;
  };
  /// In these two, no columns means all.
  struct ByDuplicates {
    std::vector<Name> columns;
    KeyClass bad = KeyClass::kDuplicate;
  };
  struct Profile {
    std::vector<Name> columns;
    ProfileOptions options;
    int round_scale = 3;
    /// The chance that a row is looked at.
    double sample = 1;
  };
  /// How sinks get its figures.
  enum class Shape : uint8_t { kEntries, kMap, kList };

  std::string kind;
  /// The source that results name. It is `dataset`, or what that was made from.
  std::string source;
  std::string dataset;
  std::variant<ByCondition, ByReference, ByDuplicates, Profile> rule = ByCondition{};
  /// Columns that "all columns" leaves out.
  std::vector<std::string> not_data;
  std::vector<std::string> not_in_records;

  std::optional<Shape> sends_figures;
  bool sends_records = false;
};

/// The last column of a measure's records: `good` or `bad`.
inline constexpr const char* kStatusColumn = "__status";

}  // namespace assay
