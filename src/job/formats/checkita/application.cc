#include "job/formats/checkita/application.h"

#include "config/reader.h"

namespace assay::checkita {
namespace {

using config::Object;

void ReadDateOptions(Object& section, DateOptions& options) {
  const auto pattern = [](const std::string& text) { return DatePattern(text); };
  options.zone = section.Optional("timeZone").Parsed(TimeZone::Parse).value_or(TimeZone());
  options.reference_format = section.Optional("referenceDateFormat").Parsed(pattern);
  options.execution_format = section.Optional("executionDateFormat").Parsed(pattern);
}

void ReadEnablers(Object& enablers, Application& application) {
  application.allow_sql = enablers.Optional("allowSqlQueries").Boolean().value_or(false);
  application.case_sensitive = enablers.Optional("enableCaseSensitivity").Boolean().value_or(false);
  application.error_dump_size = enablers.Optional("errorDumpSize").Integer(1).value_or(application.error_dump_size);
  application.whole_regex = enablers.Optional("metricEngineAPI").Choice({"rdd", "df"}) != 1;
  application.fail_on =
      static_cast<FailOn>(enablers.Optional("checkFailureTolerance").Choice({"none", "critical", "all"}).value_or(0));
  enablers.Optional("allowNotifications").Boolean();
  enablers.Optional("aggregatedKafkaOutput").Boolean();
  application.files_per_output = enablers.Optional("outputRepartition").Integer(1, 1000).value_or(1);
}

/// These sections serve storage, targets and streams. A job that uses none of them still runs with a sound file.
void ValidateServices(Object& app) {
  app.Optional("storage").Read([](Object& storage) {
    storage.Required("dbType").Choice({"postgres", "oracle", "mysql", "mssql", "h2", "sqlite", "hive", "file"});
    storage.Required("url").Name();
    for (const char* key : {"username", "password", "schema"}) storage.Optional(key).Text();
    storage.Optional("saveErrorsToStorage").Boolean();
  });
  app.Optional("email").Read([](Object& email) {
    for (const char* key : {"host", "name"}) email.Required(key).Name();
    email.Required("port").Integer(1, UINT16_MAX);
    const config::Value address = email.Required("address");
    if (address.Text().value_or("@").find('@') == std::string::npos) address.Mismatch("an e-mail address");
    for (const char* key : {"username", "password"}) email.Optional(key).Text();
    for (const char* key : {"sslOnConnect", "tlsEnabled"}) email.Optional(key).Boolean();
  });
  app.Optional("mattermost").Read([](Object& mattermost) {
    for (const char* key : {"host", "token"}) mattermost.Required(key).Name();
  });
  app.Optional("encryption").Read([](Object& encryption) {
    const config::Value secret = encryption.Required("secret");
    if (const auto text = secret.Text(); text && text->size() < 32) secret.Mismatch("at least 32 characters long");
    for (const config::Value& field : encryption.Optional("keyFields").List()) field.Name();
    encryption.Optional("encryptErrorData").Boolean();
  });
  app.Optional("streaming").Read([](Object& streaming) {
    for (const char* key : {"trigger", "window", "watermark"}) streaming.Optional(key).Parsed(ParseDuration);
    streaming.Optional("allowEmptyWindows").Boolean();
    streaming.Optional("checkpointDir").Name();
  });
}

}  // namespace

Application ReadApplication(const JobRequest& request, Diagnostics& diagnostics) {
  Application application;
  DateOptions dates;
  if (request.application_file) {
    application = {.allow_sql = false, .whole_regex = true, .fail_on = FailOn::kNone};
    const config::NodePtr root = config::LoadFiles({*request.application_file}, request.variables);
    Object(config::Value(root.get(), "the file", "", diagnostics)).Required("appConfig").Read([&](Object& app) {
      app.Optional("applicationName").Text();
      app.Optional("defaultSparkOptions").PairList();
      app.Optional("dateTimeOptions").Read([&](Object& section) { ReadDateOptions(section, dates); });
      app.Optional("enablers").Read([&](Object& section) { ReadEnablers(section, application); });
      ValidateServices(app);
      if (request.use_store) app.Unsupported("storage", "pass --no-store to run the job without storing its results");
    });
  }
  application.dates = SettleDates(request, dates, diagnostics);
  return application;
}

}  // namespace assay::checkita
