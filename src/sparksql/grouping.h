#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sparksql/scope.h"

namespace assay::sparksql {

/// The keys of a GROUP BY, and how expressions over its input become ones over its groups.
class Grouping {
 public:
  Grouping(Emitter& emitter, const Relation& input) : emitter_(&emitter), input_(&input) {}

  /// Throws SqlMistake.
  void AddKey(const Typed& key, const Place& place);
  /// The name of a column that `sql` reads other than through a key or an aggregate.
  std::optional<std::string> FindUngrouped(const std::string& sql) const;
  /// Throws SqlMistake if there is such a column.
  std::string OverGroups(const std::string& sql, const Place& place) const;
  /// The groups, with a column for each key and aggregate. `sets` are those of Select::grouping_sets.
  Relation Groups(const ComputedColumns& aggregates, const std::vector<std::vector<size_t>>& sets) const;

 private:
  Emitter* emitter_;
  const Relation* input_;
  ComputedColumns keys_;
  /// In the order of AddKey().
  std::vector<SortKey> key_columns_;
  std::map<std::string, std::string> normalized_;  // by column
};

}  // namespace assay::sparksql
