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

struct Results : Entry {
  RunDate reference_date;
  RunDate execution_date;
  FailOn fail_on = FailOn::kAll;
  std::vector<SourceResult> sources;
  std::vector<MetricResult> metrics;
  std::vector<CheckResult> checks;

  /// Every check succeeded.
  bool Succeeded() const;
  /// A check that counts under `fail_on` did not.
  bool FailsTheRun() const;
};

}  // namespace assay
