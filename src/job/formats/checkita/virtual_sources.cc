#include <array>
#include <utility>

#include "job/formats/checkita/sections.h"

namespace assay::checkita {
namespace {

using config::Object;

/// One entry of `virtualSources` on its way to a query.
struct VirtualSource {
  Object& keys;
  const Application& application;
  std::vector<std::string> parents;
  SqlBuilder& sql;

  /// Writes each element of a list with `write`, and `separator` between them.
  void List(const char* key, const char* separator, SqlBuilder& (SqlBuilder::*write)(const Name&)) const {
    const char* before = "";
    for (const Name& element : ReadNames(keys.Required(key).NonEmptyList())) {
      (sql.Words(std::exchange(before, separator)).*write)(element);
    }
  }
  SqlBuilder& From() const { return sql.Words("FROM").Table(parents[0], parents[0]); }
};

void WriteFilter(const VirtualSource& source) {
  source.sql.Words("SELECT *");
  source.From().Words("WHERE");
  source.List("expr", "AND", &SqlBuilder::Expression);
}

void WriteSelect(const VirtualSource& source) {
  source.sql.Words("SELECT");
  source.List("expr", ",", &SqlBuilder::SelectItem);
  source.From();
}

void WriteAggregate(const VirtualSource& source) {
  const std::vector<Name> keys = ReadNames(source.keys.Required("groupBy").NonEmptyList());
  // As in Spark's `col`, a dot picks a parent's column or a struct's field.
  const auto write = [&](const Name& key) {
    key.value.find_first_of(".`") == std::string::npos ? source.sql.Identifier(key) : source.sql.Expression(key);
  };
  source.sql.Words("SELECT");
  for (const Name& key : keys) {
    write(key);
    source.sql.Words(",");
  }
  source.List("expr", ",", &SqlBuilder::SelectItem);
  source.From();
  for (const Name& key : keys) {
    source.sql.Words(&key == keys.data() ? "GROUP BY" : ",");
    write(key);
  }
}

void WriteJoin(const VirtualSource& source) {
  constexpr std::array kJoins = {"INNER", "INNER", "LEFT", "LEFT", "RIGHT", "RIGHT", "FULL",
                                 "FULL",  "FULL",  "SEMI", "SEMI", "ANTI",  "ANTI"};
  const std::optional<size_t> join = source.keys.Required("joinType")
                                         .Choice({"inner", "cross", "left", "leftOuter", "right", "rightOuter", "outer",
                                                  "full", "fullOuter", "semi", "leftSemi", "anti", "leftAnti"});
  source.sql.Words("SELECT *");
  source.From()
      .Words(kJoins[join.value_or(0)])
      .Words("JOIN")
      .Table(source.parents[1], source.parents[1])
      .Words("USING (");
  source.List("joinBy", ",", &SqlBuilder::Identifier);
  source.sql.Words(")");
}

void WriteQuery(const VirtualSource& source) {
  const config::Value query = source.keys.Required("query");
  if (const std::optional<Name> text = query.Name()) source.sql.Query(*text);
  for (const std::string& parent : source.parents) source.sql.Allow(parent, parent);
  if (query && !source.application.allow_sql) {
    query.Error("the application file does not allow SQL queries", "set appConfig.enablers.allowSqlQueries to true");
  }
}

struct Kind {
  void (*write)(const VirtualSource&);
  /// 0 for any number.
  size_t parents;
};

}  // namespace

void ReadVirtualSource(Object& source, Translation& translation) {
  constexpr auto kKinds =
      std::to_array<Kind>({{WriteFilter, 1}, {WriteSelect, 1}, {WriteAggregate, 1}, {WriteJoin, 2}, {WriteQuery, 0}});
  Entry entry = translation.ReadEntry(source, "source");
  const size_t number = ReadKind(source, {"filter", "select", "aggregate", "join", "sql"}, kKinds.size());
  if (number >= kKinds.size()) return;
  const Kind& kind = kKinds[number];

  const config::Value listed = source.Required("parentSources");
  std::vector<std::string> parents;
  for (const config::Value& parent : listed.NonEmptyList())
    parents.push_back(translation.ReadReference(parent, "source").value_or(""));
  if (kind.parents > 0 && !parents.empty() && parents.size() != kind.parents) {
    listed.Error(fmt::format("parentSources must name {} for this kind, not {}", kind.parents, parents.size()));
  }
  if (kind.parents > 0) parents.resize(kind.parents);

  SqlBuilder sql(fmt::format("source \"{}\"", entry.id.value), entry.id.position, translation.diagnostics);
  kind.write({source, translation.application, std::move(parents), sql});
  std::vector<Name> key = ReadNames(source.Optional("keyFields").List());
  ValidatePersist(source.Optional("persist"));
  std::optional<FileOutput> save;
  source.Optional("save").Read([&](Object& keys) { save = ReadFileOutput(keys, entry.id.value, translation); });
  source.ReportUnknownKeys();
  if (std::optional<SqlInput> input = source.sound() ? sql.Build() : std::nullopt) {
    translation.stage.datasets.push_back({std::move(entry), std::move(*input), std::move(key)});
    translation.stage.datasets.back().save = std::move(save);
  }
}

}  // namespace assay::checkita
