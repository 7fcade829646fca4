#pragma once

#include <memory>
#include <span>

#include "io/resources.h"
#include "job/sql_input.h"
#include "source/source.h"
#include "sparksql/options.h"

namespace assay::query {

class Database;

/// Opens the queries of one run as sources, which may outlive it. DuckDB is loaded only when one needs it.
class Session {
 public:
  Session(Resources& resources, const sparksql::Options& options);

  /// `tables` has a source for each of the input's. Nothing is scanned yet. Reports a mistake in the query, and then
  /// gives null. Throws RunFailure.
  std::shared_ptr<const Source> Open(const SqlInput& input, std::span<const std::shared_ptr<const Source>> tables,
                                     Diagnostics& diagnostics) const;

 private:
  Resources* resources_;
  sparksql::Options options_;
  std::shared_ptr<Database> for_queries_;
  /// It has no threads of its own: the scan's workers bring theirs.
  std::shared_ptr<Database> for_batches_;
};

}  // namespace assay::query
