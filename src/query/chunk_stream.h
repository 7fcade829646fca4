#pragma once

#include <memory>
#include <span>

#include "query/database.h"
#include "sparksql/translate.h"

namespace assay::query {

/// A running query, which computes no more than a few chunks ahead. Destroying it stops the query.
class ChunkStream {
 public:
  virtual ~ChunkStream() = default;
  /// Null at the end. Throws SqlFailure.
  virtual Chunk Fetch() = 0;
};

/// The chunks have these columns of the result. Throws SqlFailure.
std::unique_ptr<ChunkStream> StartQuery(Database& database, const sparksql::Translation& query,
                                        std::span<const size_t> columns);

/// Registers the function through which DuckDB's threads hand their chunks over. Throws RunFailure.
void RegisterOutlet(const Connection& connection);

}  // namespace assay::query
