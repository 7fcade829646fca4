#include "source/schema_merge.h"

#include <algorithm>

#include "base/error.h"

namespace assay {
namespace {

bool IsReadableAs(const Type& stored, const Type& wanted) {
  if ((stored.IsIntegral() && wanted.IsIntegral()) || (stored.IsFloating() && wanted.IsFloating()))
    return stored.id <= wanted.id;
  if (stored.IsText() && wanted.IsText()) return true;
  if (stored.id != wanted.id) return false;
  if (stored.id == TypeId::kDecimal) return stored.scale == wanted.scale && stored.precision <= wanted.precision;
  return std::ranges::equal(stored.children, wanted.children, [](const Field& a, const Field& b) {
    return a.name == b.name && IsReadableAs(a.type, b.type);
  });
}

}  // namespace

std::vector<std::optional<size_t>> MatchColumns(const Schema& wanted, const Schema& file, bool case_sensitive) {
  std::vector<std::optional<size_t>> positions(wanted.size());
  for (size_t c = 0; c < wanted.size(); ++c) {
    if (c < file.size() && file[c].name == wanted[c].name) {
      positions[c] = c;
      continue;
    }
    std::vector<size_t> found = FindFields(file, wanted[c].name, true);
    if (found.empty()) found = FindFields(file, wanted[c].name, case_sensitive);
    if (!found.empty()) positions[c] = found[0];
  }
  return positions;
}

void MergeSchema(const Schema& file, Schema& merged, bool case_sensitive) {
  const std::vector<std::optional<size_t>> positions = MatchColumns(file, merged, case_sensitive);
  for (size_t c = 0; c < file.size(); ++c) {
    if (const std::optional<size_t> known = positions[c]; !known) {
      merged.push_back(file[c]);
    } else if (!IsReadableAs(file[c].type, merged[*known].type) && IsReadableAs(merged[*known].type, file[c].type)) {
      merged[*known].type = file[c].type;
    }
  }
}

void RequireReadableAs(const Type& stored, const Field& wanted, std::string_view path) {
  if (IsReadableAs(stored, wanted.type)) return;
  throw RunFailure("{}: the column \"{}\" is {} here, but {} in the source's schema{}", path, wanted.name,
                   stored.ToString(), wanted.type.ToString(),
                   IsReadableAs(wanted.type, stored) ? "; the option mergeSchema=true takes the wider type" : "");
}

}  // namespace assay
