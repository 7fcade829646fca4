#include "job/formats/griffin/griffin.h"

#include "job/formats/griffin/sections.h"
#include "job/formats/run_dates.h"

namespace assay::griffin {
namespace {

using config::Object;

constexpr int64_t kLatestTimestamp = kFarthestYear * 365 * kSecondsPerDay * 1000;

void ReadEnvironment(const config::Value& root, const config::Value& wanted_sinks, Job& job) {
  Object env(root);
  Object spark(env.Optional("spark"));
  job.sql_zone = Object(spark.Optional("config"))
                     .Optional("spark.sql.session.timeZone")
                     .Parsed(TimeZone::Parse)
                     .value_or(TimeZone());
  job.sinks = ReadSinks(env.Optional("sinks"), wanted_sinks);
}

void ReadJob(Object& root, const JobRequest& request, Job& job, Translation& translation) {
  job.id = root.Required("name").Name().value_or(Name());
  const config::Value process = root.Required("process.type");
  if (process.Choice({"batch", "streaming"}) == 1) process.Error("this version of Assay does not support streaming");

  const config::Value sinks = root.Optional("sinks");
  if (request.application_file) {
    const config::NodePtr env = config::LoadFiles({*request.application_file}, {});
    ReadEnvironment({env.get(), "the file", "", translation.diagnostics}, sinks, job);
  } else if (!sinks.List().empty()) {
    translation.diagnostics.Warn(sinks.position(), "no env file was given with -a, so the sinks get nothing");
  }

  const int64_t timestamp = root.Optional("timestamp").Integer(INT64_MIN, kLatestTimestamp).value_or(0);
  const RunDates dates = SettleDates(request, {.zone = job.sql_zone}, translation.diagnostics,
                                     timestamp > 0 ? std::optional(timestamp * 1000) : std::nullopt);
  job.reference_date = dates.reference;
  job.execution_date = dates.execution;
  translation.stamp = FloorDiv(dates.reference.instant, 1000);

  for (const config::Value& source : root.Required("data.sources").NonEmptyList()) {
    ReadLeniently(source, [&](Object& keys) { ReadDataSource(keys, translation); });
  }
  if (root.Optional("evaluate.rule") && !root.Optional("measures")) {
    root.Optional("evaluate.rule")
        .Error(R"(this version of Assay does not support "evaluate.rule")", R"(write the rules as "measures")");
  } else {
    ReadMeasures(root.Required("measures"), translation);
  }
}

}  // namespace

void ReadLeniently(const config::Value& value, const std::function<void(Object&)>& read) {
  value.Read([&](Object& object) {
    read(object);
    object.WarnOfUnknownKeys();
  });
}

Job Load(const config::Files& files, const JobRequest& request, Diagnostics& diagnostics) {
  const config::NodePtr root = files.Resolve({});
  Job job{.griffin_functions = true};
  Translation translation{diagnostics};
  ReadLeniently({root.get(), "the file", "", diagnostics},
                [&](Object& keys) { ReadJob(keys, request, job, translation); });
  RequireFileNames(job, translation.stage.measures, diagnostics);
  job.stages.push_back(std::move(translation.stage));
  return job;
}

}  // namespace assay::griffin
