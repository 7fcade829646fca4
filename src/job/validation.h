#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader.h"
#include "job/job.h"

namespace assay {

/// The ids of a job, which share one namespace, and the references to them. An entry that is faulty in itself is still
/// declared, so that its one mistake does not cause others.
class Namespace {
 public:
  /// `category` is a noun such as "metric".
  void Declare(const std::string& category, const Name& id, Diagnostics& diagnostics);
  /// `where` is the value that names `id`.
  void Refer(std::string category, std::string id, const config::Value& where);
  void ReportUnknown() const;

 private:
  struct Declaration {
    std::string category;
    Position position;
  };
  struct Reference {
    std::string category;
    std::string id;
    config::Value where;
  };

  std::map<std::string, Declaration> declared_;
  std::vector<Reference> references_;
};

/// Puts each dataset after those that its SQL reads, and reports cycles.
void OrderDatasets(Stage& stage, Diagnostics& diagnostics);
/// Puts each composed metric after those that it names, and reports cycles.
void OrderComposedMetrics(Stage& stage, Diagnostics& diagnostics);

}  // namespace assay
