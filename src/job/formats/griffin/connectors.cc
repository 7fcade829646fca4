#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "job/formats/griffin/sections.h"
#include "job/formats/spark_options.h"

namespace assay::griffin {
namespace {

using config::Object;

Schema ReadSchema(const config::Value& list) {
  Schema schema;
  for (const config::Value& column : list.List()) {
    ReadLeniently(column, [&](Object& field) {
      schema.push_back({ToLower(field.Required("name").Name().value_or(Name()).value),
                        field.Required("type").Parsed(Type::Parse).value_or(Type())});
      field.Optional("nullable").Boolean();
    });
  }
  return schema;
}

FileInput ReadFileConfig(Object& config) {
  const config::Value format = config.Optional("format");
  FileInput input{.format = ReadSparkFormat(format, {"tsv"}).value_or(FileFormat::kParquet)};
  const std::string name = LowerAscii(format ? format.node()->text : "");
  if (name == "tsv") input.text.dialect.delimiter = "\t";
  for (const config::Value& path : config.Required("paths").NonEmptyList())
    input.paths.push_back(ReadLocalPath(path).value_or(""));
  for (const char* key : {"skipErrorPaths", "skipOnError"})
    input.skip_missing = config.Optional(key).Boolean().value_or(input.skip_missing);
  if (Schema schema = ReadSchema(config.Optional("schema")); !schema.empty()) input.schema = std::move(schema);
  bool says_header = false;
  config.Optional("options").Read([&](Object& options) {
    for (const auto& [option, value] : options.Members()) {
      ApplySparkOption(option.value, value, input);
      says_header = says_header || EqualsIgnoreCase(option.value, "header");
    }
  });
  if (name == "csv" && !says_header && !input.schema)
    format.Error(R"(a csv file needs the option "header" or a "schema")");
  return input;
}

/// The file, and then each step of `pre.proc` as a dataset over the one before. The last has the source's name.
void ReadConnector(Object& connector, const Name& name, Translation& translation) {
  const config::Value type = connector.Required("type");
  const std::optional<size_t> kind =
      type.Choice({"file", "avro", "jdbc", "hive", "elasticsearch", "kafka", "text-dir", "custom"});
  if (kind != 0) {
    if (kind) type.Error(fmt::format("this version of Assay does not support the connector \"{}\"", *type.Text()));
    connector.TakeUnknownKeys();
    return;
  }
  std::vector<Dataset> steps(1);
  ReadLeniently(connector.Required("config"), [&](Object& config) { steps[0].input = ReadFileConfig(config); });
  std::string table = connector.Optional("dataframe.name").Text().value_or("");
  if (table.empty()) table = "this";
  for (const Name& query : config::ReadNames(connector.Optional("pre.proc").List())) {
    steps.back().id = {fmt::format("{}, before step {} of pre.proc", name.value, steps.size()), name.position};
    SqlBuilder sql(fmt::format("source \"{}\"", name.value), query.position, translation.diagnostics);
    std::optional<SqlInput> input = sql.Query(query).Allow(table, steps.back().id.value).Build();
    if (input) steps.emplace_back().input = std::move(*input);
  }
  if (!connector.sound()) return;
  steps.back().id = name;
  steps.back().stamp = {kStampColumn, translation.stamp};
  for (Dataset& step : steps) {
    step.listed = false;
    translation.stage.datasets.push_back(std::move(step));
  }
}

}  // namespace

void ReadDataSource(Object& source, Translation& translation) {
  const std::optional<Name> name = source.Required("name").Name();
  // Of two sources with one name, the first counts.
  if (!name || std::ranges::count(translation.sources, name->value) > 0) {
    source.TakeUnknownKeys();
    return;
  }
  source.SetEntry(fmt::format("source \"{}\"", name->value));
  translation.sources.push_back(name->value);
  source.Optional("baseline");
  source.Optional("checkpoint");
  ReadLeniently(source.Required("connector"), [&](Object& connector) { ReadConnector(connector, *name, translation); });
}

}  // namespace assay::griffin
