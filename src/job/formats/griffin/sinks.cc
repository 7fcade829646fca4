#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "job/formats/griffin/sections.h"
#include "job/formats/spark_options.h"

namespace assay::griffin {
namespace {

using config::Object;
using Target = decltype(Sink::target);

Target ReadConsole(Object& config) {
  ConsoleSink sink;
  sink.rows = config.Optional("numRows").Integer(0).value_or(sink.rows);
  sink.truncate = config.Optional("truncate").Boolean().value_or(sink.truncate);
  // Griffin's own examples carry this, and it has no effect on measures there either.
  config.Optional("max.log.lines");
  return sink;
}

Target ReadFolder(Object& config) {
  FolderSink sink{ReadLocalPath(config.Required("path")).value_or("")};
  if (const int64_t most = config.Optional("max.persist.lines").Integer().value_or(-1); most >= 0)
    sink.most_records = most;
  sink.records_per_file = config.Optional("max.lines.per.file").Integer(1).value_or(sink.records_per_file);
  return sink;
}

Target ReadHttp(Object& config) {
  const config::Value api = config.Required("api");
  HttpEndpoint endpoint{api.Name().value_or(Name{"http://"}).value};
  const std::string url = LowerAscii(endpoint.url);
  if (!url.starts_with("http://") && !url.starts_with("https://"))
    api.Error("api must be a URL that starts with http:// or https://");
  if (config.Optional("method").Choice({"post", "put"}) == 1) endpoint.method = "PUT";
  const config::Value timeout = config.Optional("connection.timeout");
  const auto millis = [](const std::string& text) {
    return ParseInt(text) ? *ParseInt(text) : ParseDuration(text) / 1000;
  };
  endpoint.timeout_millis = timeout.Parsed(millis).value_or(endpoint.timeout_millis);
  if (endpoint.timeout_millis <= 0) timeout.Mismatch("at least a millisecond");
  endpoint.retries = static_cast<int>(config.Optional("retry").Integer(0, 1000).value_or(10));
  return endpoint;
}

Sink ReadSink(Object& keys, const std::string& name) {
  keys.Optional("name");
  keys.SetEntry(fmt::format("sink \"{}\"", name));
  const config::Value type = keys.Required("type");
  const config::Value config = keys.Optional("config");
  const std::array readers = {ReadConsole, ReadConsole, ReadFolder, ReadHttp, ReadHttp, ReadHttp};
  const std::optional<size_t> kind =
      type.Choice({"console", "log", "hdfs", "elasticsearch", "es", "http", "mongodb", "mongo", "custom"});
  Sink sink{name};
  if (kind >= readers.size()) {
    type.Error(fmt::format("this version of Assay does not support the sink type \"{}\"", *type.Text()));
  } else if (kind) {
    ReadLeniently(config ? config : keys.value().EmptyObject(),
                  [&](Object& settings) { sink.target = readers[*kind](settings); });
  }
  return sink;
}

bool IsFileName(const std::string& name) {
  return name != "." && name != ".." && name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

}  // namespace

std::vector<Sink> ReadSinks(const config::Value& declared, const config::Value& wanted) {
  const std::vector<config::Value> entries = declared.List();
  std::vector<std::string> names;
  const auto find = [&](const std::string& name) {
    return static_cast<size_t>(
        std::ranges::find_if(names, [&](const std::string& known) { return EqualsIgnoreCase(known, name); }) -
        names.begin());
  };
  for (const config::Value& entry : entries) {
    const std::string name = Object(entry).Required("name").Text().value_or("");
    if (find(name) < names.size()) entry.Error(fmt::format("the sink name \"{}\" is used twice", name));
    names.push_back(name);
  }
  std::vector<Sink> sinks;
  for (const config::Value& value : wanted.List()) {
    const std::optional<Name> name = value.Name();
    if (!name) continue;
    if (const size_t i = find(name->value); i == names.size()) {
      value.Error(fmt::format("the env file has no sink \"{}\"", name->value), Suggest(name->value, names));
    } else if (std::ranges::count(sinks, names[i], &Sink::name) == 0) {
      ReadLeniently(entries[i], [&](Object& keys) { sinks.push_back(ReadSink(keys, names[i])); });
    }
  }
  return sinks;
}

void RequireFileNames(const Job& job, const std::vector<Measure>& measures, Diagnostics& diagnostics) {
  if (std::ranges::none_of(job.sinks, [](const Sink& sink) { return std::holds_alternative<FolderSink>(sink.target); }))
    return;
  if (!IsFileName(job.id.value)) diagnostics.Error(job.id.position, "an hdfs sink cannot make a folder of this name");
  for (const Measure& measure : measures) {
    const std::string& name = measure.id.value;
    const auto is_later_file_of = [&](const Measure& other) {
      return other.sends_records && name.starts_with(other.id.value + ".") &&
             ParseInt(name.substr(other.id.value.size() + 1));
    };
    const bool taken =
        name == "_START" || name == "_METRICS" || name == "_FINISH" || std::ranges::any_of(measures, is_later_file_of);
    if (measure.sends_records && (taken || !IsFileName(name))) {
      diagnostics.Error(measure.id.position,
                        fmt::format("an hdfs sink cannot keep records in a file called \"{}\"", name));
    }
  }
}

}  // namespace assay::griffin
