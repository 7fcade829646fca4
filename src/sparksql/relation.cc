#include "sparksql/relation.h"

#include <algorithm>

namespace assay::sparksql {

std::string JoinKeys(std::span<const SortKey> keys) {
  std::string joined;
  for (const SortKey& key : keys) joined += (joined.empty() ? "" : ", ") + key.sql + key.direction;
  return joined;
}

std::vector<SortKey> KeysOf(std::span<const Attribute> columns) {
  std::vector<SortKey> keys;
  keys.reserve(columns.size());
  for (const Attribute& column : columns) keys.push_back({column.value.sql});
  return keys;
}

std::vector<Attribute> VisibleColumns(const Relation& relation) {
  std::vector<Attribute> visible = relation.columns;
  std::erase_if(visible, [](const Attribute& column) { return column.hidden; });
  return visible;
}

std::string Projection::Add(const std::string& sql) {
  std::string column = emitter_->NewColumn();
  sql_ += fmt::format("{}{} AS {}", sql_.empty() ? "" : ", ", sql, column);
  return column;
}

std::vector<Attribute> Projection::Add(std::vector<Attribute> columns) {
  for (Attribute& column : columns) column.value = {Add(column.value.sql), column.value.type};
  return columns;
}

std::vector<SortKey> Projection::Add(std::vector<SortKey> keys) {
  for (SortKey& key : keys) key.sql = Add(key.sql);
  return keys;
}

std::string ComputedColumns::ColumnFor(Emitter& emitter, const std::string& sql) {
  const auto [entry, is_new] = columns_.try_emplace(sql);
  if (is_new) entry->second = emitter.NewColumn();
  return entry->second;
}

bool ComputedColumns::ReadBy(std::string_view sql) const {
  return std::ranges::any_of(columns_,
                             [&](const auto& entry) { return sql.find(entry.second) != std::string_view::npos; });
}

std::string ComputedColumns::Substitute(std::string sql) const {
  // The longest go first, since they may hold shorter ones.
  std::multimap<size_t, const std::pair<const std::string, std::string>*, std::greater<>> by_length;
  for (const auto& entry : columns_) by_length.emplace(entry.first.size(), &entry);
  for (const auto& [length, entry] : by_length) {
    if (entry->first.find('"') != std::string::npos) ReplaceAll(sql, entry->first, entry->second);
  }
  return sql;
}

void ReplaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace assay::sparksql
