#include "job/formats/checkita/checkita.h"

#include <algorithm>

#include "base/suggest.h"
#include "job/formats/checkita/sections.h"

namespace assay::checkita {

using config::Object;

Entry Translation::ReadEntry(Object& object, const std::string& category) {
  Entry entry;
  if (const std::optional<Name> id = object.Required("id").Name()) {
    entry.id = *id;
    ids.Declare(category, *id, diagnostics);
    object.SetEntry(fmt::format("{} \"{}\"", category, id->value));
  }
  entry.description = object.Optional("description").Text().value_or("");
  entry.metadata = object.Optional("metadata").PairList();
  return entry;
}

std::optional<std::string> Translation::ReadReference(const config::Value& value, const std::string& category) {
  const std::optional<Name> id = value.Name();
  if (!id) return std::nullopt;
  ids.Refer(category, id->value, value);
  return id->value;
}

std::optional<Formula> Translation::ReadFormula(const config::Value& value, Formula::Yields yields) {
  std::optional<Formula> formula = value.Parsed([&](const std::string& text) { return Formula(text, yields); });
  if (!formula) return std::nullopt;
  for (const std::string& metric : formula->metrics()) ids.Refer("metric", metric, value);
  return formula;
}

void Translation::DeclareIdsIn(const config::Value& list, const std::string& category) {
  if (!list) return;
  for (const config::NodePtr& entry : list.node()->elements) {
    if (const config::Member* id = entry->Find("id"))
      ids.Declare(category, {id->value->text, id->value->position}, diagnostics);
  }
}

void Translation::Refuse(Object& parent, const std::string& key, const std::string& category) {
  parent.Unsupported(key);
  DeclareIdsIn(parent.Optional(key), category);
}

size_t ReadKind(Object& object, const std::vector<std::string>& kinds, size_t supported) {
  const config::Value value = object.Required("kind");
  const std::optional<std::string> kind = value.Text();
  const auto position = static_cast<size_t>(std::ranges::find(kinds, kind) - kinds.begin());
  if (position < supported) return position;
  if (position < kinds.size()) {
    value.Error(fmt::format("this version of Assay does not support the kind \"{}\"", kinds[position]));
  } else if (kind) {
    value.Error(fmt::format("unknown kind \"{}\"", *kind), Suggest(*kind, kinds));
  }
  // Which other keys belong here depends on the kind.
  object.TakeUnknownKeys();
  return kinds.size();
}

Job Load(const config::Files& files, const JobRequest& request, Diagnostics& diagnostics) {
  const Application application = ReadApplication(request, diagnostics);
  config::Pairs variables = request.variables;
  variables.emplace_back("referenceDate", application.dates.reference.text);
  variables.emplace_back("executionDate", application.dates.execution.text);
  const config::NodePtr root = files.Resolve(variables);

  Job job{.reference_date = application.dates.reference,
          .execution_date = application.dates.execution,
          .case_sensitive = application.case_sensitive,
          .fail_on = application.fail_on};
  job.samples = std::min<size_t>(job.samples, application.error_dump_size);
  Translation translation{application, diagnostics};
  Object(config::Value(root.get(), "the file", "", diagnostics)).Required("jobConfig").Read([&](Object& config) {
    job.id = config.Required("jobId").Name().value_or(Name());
    translation.job_id = job.id.value;
    job.description = config.Optional("jobDescription").Text().value_or("");
    job.metadata = config.Optional("jobMetadata").PairList();
    config.Optional("schemas").ReadEach([&](Object& schema) { ReadSchema(schema, translation); });
    config.Optional("sources").Read([&](Object& sources) { ReadSources(sources, translation); });
    config.Optional("virtualSources").ReadEach([&](Object& source) { ReadVirtualSource(source, translation); });
    config.Optional("metrics").Read([&](Object& metrics) { ReadMetrics(metrics, translation); });
    config.Optional("checks").Read([&](Object& checks) { ReadChecks(checks, translation); });
    for (const char* key : {"connections", "streams", "virtualStreams", "loadChecks", "targets"}) {
      translation.Refuse(config, key, "source");
    }
  });
  translation.ids.ReportUnknown();
  OrderDatasets(translation.stage, diagnostics);
  OrderComposedMetrics(translation.stage, diagnostics);
  job.stages.push_back(std::move(translation.stage));
  return job;
}

}  // namespace assay::checkita
