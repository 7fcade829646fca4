#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/resources.h"
#include "query/database.h"
#include "query/source_table.h"
#include "sparksql/translate.h"

namespace assay::query {

/// The result of a query.
class QuerySource : public Source {
 public:
  /// See sparksql::Table::origins.
  std::vector<std::string> origins;
};

/// Runs a step inside the scan of `parent`, whose splits, addresses and places it keeps. `database` has one thread.
std::shared_ptr<QuerySource> OpenRowStep(std::shared_ptr<const Source> parent, sparksql::RowStep step, Schema schema,
                                         std::shared_ptr<Database> database, std::string entry);

/// Runs the query in DuckDB, and cuts its rows into splits as they arrive. Throws SqlFailure if DuckDB cannot plan it.
std::shared_ptr<QuerySource> OpenStream(sparksql::Translation translation,
                                        std::vector<std::unique_ptr<SourceTable>> tables,
                                        std::shared_ptr<Database> database, SpillFile& spill, std::string entry);

}  // namespace assay::query
