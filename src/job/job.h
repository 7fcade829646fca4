#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/number.h"
#include "config/files.h"
#include "formula/formula.h"
#include "job/entry.h"
#include "job/input.h"
#include "job/measure.h"
#include "job/output.h"
#include "job/sql_input.h"
#include "metric/registry.h"

// The one model that every job format is translated into.
namespace assay {

struct Dataset : Entry {
  std::variant<FileInput, SqlInput> input;
  /// The columns that identify a row in samples.
  std::vector<Name> key;
  /// A bigint column that is added to every row: its name and value.
  std::optional<std::pair<std::string, int64_t>> stamp;
  /// Its rows are counted, and the result lists it, by its id unless it has another name there.
  bool listed = true;
  std::optional<std::string> listed_as;
  std::optional<FileOutput> save;
};

/// A regular metric.
struct Measurement : Entry {
  const MetricKind* kind = nullptr;
  Recipe recipe;
  std::string dataset;
  std::vector<Name> columns;

  bool TakesAllColumns() const { return columns.size() == 1 && columns[0].value == "*"; }
};

struct ComposedMetric : Entry {
  Formula formula;
};

/// Compares a metric with a threshold or another metric.
struct SnapshotCheck {
  enum class Test : uint8_t { kEqual, kLess, kGreater, kDiffersByLess };

  Test test = Test::kEqual;
  std::string metric;
  std::optional<std::string> other_metric;
  std::optional<Number> threshold;
};

struct Check : Entry {
  std::string kind;
  bool critical = false;
  std::variant<SnapshotCheck, Formula> condition;
};

/// A stage binds its schemas when it begins, so it can read what an earlier one wrote.
struct Stage {
  /// Each comes after those that it reads.
  std::vector<Dataset> datasets;
  std::vector<Measurement> measurements;
  std::vector<Measure> measures;
  /// Each comes after those that it names.
  std::vector<ComposedMetric> composed;
  std::vector<Check> checks;
};

/// Which failed checks make the run fail.
enum class FailOn : uint8_t { kNone, kCritical, kAll };

/// A moment, and how the job wants it written.
struct RunDate {
  Instant instant = 0;
  std::string text;
};

struct Job : Entry {
  RunDate reference_date;
  RunDate execution_date;
  bool case_sensitive = false;
  /// The session time zone of its SQL.
  TimeZone sql_zone;
  /// Its SQL has `matches`, `reg_replace` and `index_of`.
  bool griffin_functions = false;
  FailOn fail_on = FailOn::kAll;
  /// How many failing rows to show for each metric.
  size_t samples = 10;
  std::vector<Stage> stages;
  std::vector<Sink> sinks;
};

}  // namespace assay
