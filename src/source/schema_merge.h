#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "column/type.h"

// For sources whose files do not all have the same columns.
namespace assay {

/// Where `file` has each of the `wanted` columns.
std::vector<std::optional<size_t>> MatchColumns(const Schema& wanted, const Schema& file, bool case_sensitive);

/// Adds the columns that `merged` lacks, and widens those that `file` has wider.
void MergeSchema(const Schema& file, Schema& merged, bool case_sensitive);

/// Throws RunFailure unless values of the `stored` type are values of the wanted one as they stand.
void RequireReadableAs(const Type& stored, const Field& wanted, std::string_view path);

}  // namespace assay
