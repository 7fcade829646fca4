#pragma once

#include <exception>
#include <map>
#include <memory>
#include <string>

#include "job/job.h"
#include "query/session.h"
#include "source/open.h"

namespace assay {

/// The datasets of a run that have been opened so far.
class OpenDatasets {
 public:
  OpenDatasets(const Job& job, Resources& resources, Diagnostics& diagnostics);

  /// Opens a dataset after those that it reads. Null if it has a mistake, if it cannot be read, or if either holds for
  /// one of those.
  std::shared_ptr<const Source> Open(const Dataset& dataset);
  /// Opens a further query over the datasets. Null in the same cases.
  std::shared_ptr<const Source> Open(const SqlInput& input);
  /// Null if it is not open.
  std::shared_ptr<const Source> Find(const std::string& id) const;

  /// A mistake in the job is reported before, and in place of, a source that cannot be read.
  /// Throws InvalidJob or RunFailure.
  void ThrowIfAnyFailed() const;

 private:
  OpenOptions options_;
  query::Session session_;
  Diagnostics* diagnostics_;
  std::map<std::string, std::shared_ptr<const Source>> sources_;
  std::exception_ptr unreadable_;
};

}  // namespace assay
