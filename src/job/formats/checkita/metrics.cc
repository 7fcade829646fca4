#include "base/suggest.h"
#include "job/formats/checkita/sections.h"

namespace assay::checkita {
namespace {

using config::Object;

void ReadColumns(Object& metric, Measurement& measurement) {
  const Arity arity = measurement.kind->columns;
  if (arity.most == 0) return;
  const config::Value columns = metric.Required("columns");
  measurement.columns = ReadNames(columns.NonEmptyList());
  const size_t count = measurement.columns.size();
  if (count > 0 && !arity.Allows(count) && !measurement.TakesAllColumns()) {
    columns.Error(fmt::format("{} takes {}, not {}", measurement.kind->name, arity.ToString(), count));
  }
}

Params ReadParams(Object& metric, const MetricKind& kind, const Application& application) {
  Params params;
  const auto read = [&](Object& object) { params = Params::Read(kind.params, object, application.whole_regex); };
  if (const config::Value given = metric.Optional("params")) {
    given.Read(read);
  } else {
    // Stands at the metric, so that a missing parameter is reported there.
    metric.value().EmptyObject().Read(read);
  }
  if (kind.reversed) params.reversed = metric.Optional("reversed").Boolean().value_or(*kind.reversed);
  return params;
}

void ReadRegular(Object& metric, const MetricKind& kind, Translation& translation) {
  Measurement measurement{translation.ReadEntry(metric, "metric"), &kind};
  measurement.dataset = translation.ReadReference(metric.Required("source"), "source").value_or("");
  ReadColumns(metric, measurement);
  const Params params = ReadParams(metric, kind, translation.application);
  try {
    if (metric.sound()) measurement.recipe = kind.build(params);
  } catch (const BadValue& mistake) {
    metric.Optional("params").Error(mistake.what());
  }
  // Even a faulty metric is kept, so that its columns are checked too.
  translation.stage.measurements.push_back(std::move(measurement));
}

void ReadRegularKinds(Object& regular, Translation& translation) {
  const MetricRegistry& registry = MetricRegistry::Get();
  for (const auto& [name, list] : regular.Members()) {
    if (const MetricKind* kind = registry.Find(name.value)) {
      list.ReadEach([&](Object& metric) { ReadRegular(metric, *kind, translation); });
      continue;
    }
    translation.diagnostics.Error(name.position, fmt::format("unknown metric \"{}\"", name.value),
                                  Suggest(name.value, registry.Names()));
    translation.DeclareIdsIn(list, "metric");
  }
}

void ReadComposed(Object& metric, Translation& translation) {
  Entry entry = translation.ReadEntry(metric, "metric");
  if (std::optional<Formula> formula = translation.ReadFormula(metric.Required("formula"), Formula::Yields::kNumber)) {
    translation.stage.composed.push_back({std::move(entry), std::move(*formula)});
  }
}

}  // namespace

void ReadMetrics(Object& metrics, Translation& translation) {
  metrics.Optional("regular").Read([&](Object& regular) { ReadRegularKinds(regular, translation); });
  metrics.Optional("composed").ReadEach([&](Object& metric) { ReadComposed(metric, translation); });
  translation.Refuse(metrics, "trend", "metric");
}

}  // namespace assay::checkita
