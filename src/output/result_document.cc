#include "output/result_document.h"

#include "base/text.h"
#include "output/json_writer.h"
#include "output/measure_figures.h"

namespace assay {
namespace {

using Json = JsonWriter<Indented>;

void WriteId(Json& json, const Entry& entry, std::string_view kind) {
  json.Key("id").Value(entry.id.value);
  json.Key("kind").Value(kind);
  if (!entry.description.empty()) json.Key("description").Value(entry.description);
  if (entry.metadata.empty()) return;
  json.Key("metadata").Array(entry.metadata, [&](const auto& pair) { json.Value(pair.first + "=" + pair.second); });
}

void WriteCell(Json& json, const FailedRow::Value& value) {
  if (!value.text) {
    json.Null();
    return;
  }
  const bool finite_number = Type(value.type).IsNumeric() && IsDigit(value.text->back());
  finite_number || value.type == TypeId::kBoolean ? json.Raw(*value.text) : json.Value(*value.text);
}

void WriteSample(Json& json, const FailedRow& row) {
  json.Object([&] {
    if (!row.location.file.empty()) json.Key("file").Value(row.location.file);
    if (row.location.line) json.Key("line").Value(*row.location.line);
    if (row.location.row) json.Key("row").Value(*row.location.row);
    json.Key("values").Object([&] {
      for (const FailedRow::Value& value : row.values) WriteCell(json.Key(value.column), value);
    });
  });
}

void WriteMetric(Json& json, const MetricResult& metric) {
  WriteId(json, metric, metric.kind);
  if (metric.source.empty()) {
    json.Key("formula").Value(metric.formula);
  } else {
    json.Key("source").Value(metric.source);
    json.Key("columns").Array(metric.columns, [&](const std::string& column) { json.Value(column); });
  }
  json.Key("status").Value(ToString(metric.status()));
  if (metric.error) json.Key("message").Value(*metric.error);
  metric.value ? json.Key("value").Value(*metric.value) : json.Key("value").Null();
  if (metric.top) {
    json.Key("top").Array(*metric.top, [&](const TopEntry& entry) {
      json.Object([&] {
        json.Key("value").Value(entry.value);
        json.Key("frequency").Value(entry.frequency);
      });
    });
  }
  if (metric.source.empty() || metric.error) return;
  json.Key("failedRows").Value(metric.failed_rows);
  if (metric.unread > 0) json.Key("unreadValues").Value(metric.unread);
  if (!metric.samples.empty())
    json.Key("samples").Array(metric.samples, [&](const FailedRow& row) { WriteSample(json, row); });
}

void WriteCheck(Json& json, const CheckResult& check) {
  WriteId(json, check, check.kind);
  json.Key("status").Value(ToString(check.status));
  json.Key("critical").Boolean(check.critical);
  json.Key("message").Value(check.message);
}

void WriteMeasure(Json& json, const MeasureResult& measure) {
  WriteId(json, measure, measure.kind);
  json.Key("source").Value(measure.source);
  json.Key("metrics").Object([&] {
    for (const MeasureResult::Section& section : measure.sections)
      WriteSection(json, section, /*numbers_as_strings=*/false);
  });
}

void WriteSource(Json& json, const SourceResult& source) {
  json.Key("id").Value(source.id);
  json.Key("rows").Value(source.rows);
}

template <typename Item>
void WriteObjects(Json& json, std::string_view key, const std::vector<Item>& items, void (*write)(Json&, const Item&)) {
  json.Key(key).Array(items, [&](const Item& item) { json.Object([&] { write(json, item); }); });
}

}  // namespace

std::string ResultDocument(const Results& results) {
  Json json;
  json.Object([&] {
    json.Key("jobId").Value(results.id.value);
    json.Key("status").Value(ToString(results.Succeeded() ? Status::kSuccess : Status::kFailure));
    json.Key("referenceDate").Value(results.reference_date.text);
    json.Key("executionDate").Value(results.execution_date.text);
    WriteObjects(json, "sources", results.sources, WriteSource);
    WriteObjects(json, "metrics", results.metrics, WriteMetric);
    WriteObjects(json, "checks", results.checks, WriteCheck);
    WriteObjects(json, "measures", results.measures, WriteMeasure);
    json.Key("published").Raw("[]");
  });
  return json.text() + "\n";
}

}  // namespace assay
