#pragma once

#include <map>
#include <string>

#include "config/reader.h"
#include "job/formats/checkita/application.h"
#include "job/validation.h"

// The readers of the sections of `jobConfig`, one file each.
namespace assay::checkita {

/// What the sections share while a job is read.
struct Translation {
  const Application& application;
  Diagnostics& diagnostics;
  Namespace ids;
  std::map<std::string, Schema> schemas;
  Stage stage;
  std::string job_id;

  /// Reads `id`, `description` and `metadata`, and names the entry in messages from then on.
  Entry ReadEntry(config::Object& object, const std::string& category);
  /// Reads the id of another entry.
  std::optional<std::string> ReadReference(const config::Value& value, const std::string& category);
  /// Reads a formula and refers to its metrics.
  std::optional<Formula> ReadFormula(const config::Value& value, Formula::Yields yields);
  /// Declares the ids in a list that cannot be read, so that references to them are not reported as well.
  void DeclareIdsIn(const config::Value& list, const std::string& category);
  /// Refuses a section that Assay does not implement.
  void Refuse(config::Object& parent, const std::string& key, const std::string& category);
};

/// The position of `kind` among `kinds`, of which Assay has the first `supported`. After a mistake it is past them all.
size_t ReadKind(config::Object& object, const std::vector<std::string>& kinds, size_t supported);
/// A caching hint for Spark, which never changes a result.
void ValidatePersist(const config::Value& persist);

/// Reads `delimiter`, `quote`, `escape` and `header`.
FileInput ReadDelimitedKeys(config::Object& object);
/// `content` is what the folder's name says that it holds.
FileOutput ReadFileOutput(config::Object& save, const std::string& content, const Translation& translation);

void ReadSchema(config::Object& schema, Translation& translation);
void ReadSources(config::Object& sources, Translation& translation);
void ReadVirtualSource(config::Object& source, Translation& translation);
void ReadMetrics(config::Object& metrics, Translation& translation);
void ReadChecks(config::Object& checks, Translation& translation);

}  // namespace assay::checkita
