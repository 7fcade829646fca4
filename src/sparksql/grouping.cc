#include "sparksql/grouping.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sparksql/ordering.h"

namespace assay::sparksql {

void Grouping::AddKey(const Typed& key, const Place& place) {
  key_columns_.push_back({keys_.ColumnFor(*emitter_, key.sql)});
  normalized_[key_columns_.back().sql] = Normalized(*emitter_, key, place).sql;
}

std::optional<std::string> Grouping::FindUngrouped(const std::string& sql) const {
  const std::vector<std::string> read = ColumnsIn(keys_.Substitute(sql));
  for (const Attribute& column : input_->columns) {
    if (std::ranges::binary_search(read, column.value.sql)) return column.name;
  }
  return std::nullopt;
}

std::string Grouping::OverGroups(const std::string& sql, const Place& place) const {
  if (const std::optional<std::string> name = FindUngrouped(sql)) {
    throw SqlMistake(place, fmt::format("the column \"{}\" is neither in GROUP BY nor in an aggregate", *name));
  }
  return keys_.Substitute(sql);
}

Relation Grouping::Groups(const ComputedColumns& aggregates, const std::vector<std::vector<size_t>>& sets) const {
  std::string input = "*";
  std::vector<std::string> list;
  Relation groups;
  for (const auto& [column, sql] : normalized_) input += fmt::format(", {} AS {}", sql, column);
  for (const SortKey& key : key_columns_) {
    if (std::ranges::count(list, key.sql) == 0) list.push_back(groups.order.emplace_back(key).sql);
  }
  std::string clause = list.empty() ? "" : fmt::format(" GROUP BY {}", fmt::join(list, ", "));
  if (!sets.empty() && !list.empty()) {
    std::vector<std::string> written;
    for (const std::vector<size_t>& set : sets) {
      std::set<std::string> members;
      for (const size_t key : set) members.insert(key_columns_[key].sql);
      written.push_back(fmt::format("({})", fmt::join(members, ", ")));
    }
    // In Spark no rows make no grand total.
    clause = fmt::format(" GROUP BY GROUPING SETS ({}) HAVING count(*) > 0", fmt::join(written, ", "));
    groups.order.push_back({emitter_->NewColumn()});
    list.push_back(fmt::format("grouping({}) AS {}", fmt::join(list, ", "), groups.order.back().sql));
  }
  for (const auto& [sql, column] : aggregates.columns()) {
    list.push_back(fmt::format("{} AS {}", sql.starts_with("grouping(") ? keys_.Substitute(sql) : sql, column));
  }
  if (groups.order.empty()) {
    groups.order.push_back({emitter_->NewColumn()});
    list.push_back("count(*) AS " + groups.order.back().sql);
  }
  groups.sql = fmt::format("(SELECT {} FROM (SELECT {} FROM {}){})", fmt::join(list, ", "), input, input_->sql, clause);
  return groups;
}

}  // namespace assay::sparksql
