#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "job/job.h"
#include "source/source.h"

// What a run found. docs/command-line.md describes it as JSON.
namespace assay {

enum class Status : uint8_t { kSuccess, kFailure, kError };

constexpr std::string_view ToString(Status status) {
  if (status == Status::kSuccess) return "Success";
  return status == Status::kFailure ? "Failure" : "Error";
}

struct SourceResult {
  std::string id;
  int64_t rows = 0;
};

struct FailedRow {
  struct Value {
    std::string column;
    TypeId type;
    std::optional<std::string> text;
  };

  RowLocation location;
  /// The dataset's key, then the metric's other columns.
  std::vector<Value> values;
};

struct MetricResult : Entry {
  std::string kind;
  /// Empty for a composed metric, which has a formula instead.
  std::string source;
  std::vector<std::string> columns;
  std::string formula;
  /// The metrics that the formula names.
  std::vector<std::string> operands;

  /// With this there is no value, and the status is `Error`.
  std::optional<std::string> error;
  std::optional<Number> value;
  std::optional<std::vector<TopEntry>> top;
  int64_t failed_rows = 0;
  /// Cells that were not null, but could not be read as the metric needs.
  int64_t unread = 0;
  std::vector<FailedRow> samples;

  Status status() const { return error ? Status::kError : Status::kSuccess; }
};

struct CheckResult : Entry {
  std::string kind;
  bool critical = false;
  Status status = Status::kError;
  std::string message;
  std::vector<std::string> metrics;
};

/// One figure of a measure, written as Spark writes it.
struct Statistic {
  std::string name;
  std::optional<std::string> text;
  bool is_number = false;
};

struct MeasureResult : Entry {
  struct Section {
    /// The column that it describes, in a profile.
    std::optional<std::string> column;
    std::vector<Statistic> statistics;
  };

  std::string kind;
  std::string source;
  /// Only if sinks are to get its figures.
  std::optional<Measure::Shape> shape;
  std::vector<Section> sections;
  /// Every row with its status, if sinks are to get them. It can be read only while the run lasts.
  std::shared_ptr<const Source> records;
};

struct Results : Entry {
  RunDate reference_date;
  RunDate execution_date;
  FailOn fail_on = FailOn::kAll;
  std::vector<SourceResult> sources;
  std::vector<MetricResult> metrics;
  std::vector<CheckResult> checks;
  std::vector<MeasureResult> measures;
  /// Why outputs or sinks failed. Any makes the run unfinished.
  std::vector<std::string> undelivered;

  /// Every check succeeded.
  bool Succeeded() const;
  /// A check that counts under `fail_on` did not.
  bool FailsTheRun() const;
};

}  // namespace assay
