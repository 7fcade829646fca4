#include "output/measure_json.h"

#include "base/text.h"
#include "output/json_writer.h"
#include "output/measure_figures.h"

namespace assay {
namespace {

using Json = JsonWriter<Compact>;
using Section = MeasureResult::Section;

void WriteEntries(Json& json, const std::vector<Section>& sections) {
  if (sections.size() != 1 || sections[0].column) {
    json.Array(sections, [&](const Section& section) {
      json.Object([&] { WriteSection(json, section, /*numbers_as_strings=*/true); });
    });
    return;
  }
  json.Array(sections[0].statistics, [&](const Statistic& statistic) {
    json.Object([&] {
      json.Key("metric_name").Value(statistic.name);
      json.Key("metric_value").Value(statistic.text.value_or(""));
    });
  });
}

void WriteMeasure(Json& json, const MeasureResult& measure) {
  json.Key("measure_name").Value(measure.id.value);
  json.Key("measure_type").Value(UpperAscii(measure.kind[0]) + measure.kind.substr(1));
  json.Key("data_source").Value(measure.source);
  json.Key("metrics");
  if (measure.shape == Measure::Shape::kEntries) {
    WriteEntries(json, measure.sections);
    return;
  }
  json.Object([&] {
    for (const Section& section : measure.sections) WriteSection(json, section, /*numbers_as_strings=*/true);
  });
}

}  // namespace

std::string MeasureMessage(const MeasureResult& measure, const Results& results, const std::string& run_id) {
  Json json;
  const auto as_object = [&](const MeasureResult& one) { json.Object([&] { WriteMeasure(json, one); }); };
  json.Object([&] {
    json.Key("applicationId").Value(run_id);
    json.Key("job_name").Value(results.id.value);
    json.Key("tmst").Value(FloorDiv(results.reference_date.instant, 1000));
    if (measure.shape == Measure::Shape::kEntries) {
      WriteMeasure(json, measure);
      return;
    }
    json.Key("value").Object([&] {
      json.Key(measure.id.value);
      measure.shape == Measure::Shape::kMap ? as_object(measure) : json.Array(std::span(&measure, 1), as_object);
    });
  });
  return json.text();
}

}  // namespace assay
