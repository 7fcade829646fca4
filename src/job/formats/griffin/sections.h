#pragma once

#include <string>
#include <vector>

#include "config/reader.h"
#include "job/job.h"

// The readers of the parts of a Griffin job, one file each.
namespace assay::griffin {

inline constexpr const char* kStampColumn = "__tmst";

/// What the parts share while a job is read.
struct Translation {
  Diagnostics& diagnostics;
  /// Of the run, in epoch milliseconds.
  int64_t stamp = 0;
  /// Sound or not. Each is also the id of its dataset.
  std::vector<std::string> sources;
  Stage stage;
};

/// Outside measures, real jobs carry keys that mean nothing to Griffin either. They only draw a warning.
void ReadLeniently(const config::Value& value, const std::function<void(config::Object&)>& read);

void ReadDataSource(config::Object& source, Translation& translation);
void ReadMeasures(const config::Value& measures, Translation& translation);

/// The sinks that `wanted` names among the env file's `declared` ones.
std::vector<Sink> ReadSinks(const config::Value& declared, const config::Value& wanted);
/// Reports a name that a folder sink could not use for a file or folder of its own.
void RequireFileNames(const Job& job, const std::vector<Measure>& measures, Diagnostics& diagnostics);

}  // namespace assay::griffin
