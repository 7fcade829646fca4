#include "job/formats/checkita/sections.h"
#include "job/formats/spark_options.h"

namespace assay::checkita {
namespace {

using config::Object;

/// The keys that `file` and `custom` sources share.
void FinishFileSource(Object& source, Entry entry, FileInput input, Translation& translation) {
  input.paths = {ReadLocalPath(source.Required("path")).value_or("")};
  for (const auto& [name, value] : source.Optional("options").NamedValues()) ApplySparkOption(name, value, input);
  ValidatePersist(source.Optional("persist"));
  source.Optional("windowBy").Name();
  std::vector<Name> key = ReadNames(source.Optional("keyFields").List());
  if (const auto id = translation.ReadReference(source.Optional("schema"), "schema")) {
    if (!translation.schemas.contains(*id)) return;
    input.schema = translation.schemas[*id];
  }
  source.ReportUnknownKeys();
  if (source.sound()) translation.stage.datasets.push_back({std::move(entry), std::move(input), std::move(key)});
}

void ReadFileSource(Object& source, Translation& translation) {
  Entry entry = translation.ReadEntry(source, "source");
  const size_t kind = ReadKind(source, {"parquet", "delimited", "fixed", "avro", "orc"}, 2);
  if (kind > 1) return;
  FileInput input = kind == 1 ? ReadDelimitedKeys(source) : FileInput();
  if (input.format == FileFormat::kDelimited) {
    input.text.malformed = Malformed::kFail;
    if (input.text.header == static_cast<bool>(source.Optional("schema"))) {
      source.value().Error(
          R"(a delimited file needs exactly one of "header: true" and "schema")",
          input.text.header ? R"(to skip a header line under a schema, write options: ["header=true"])" : "");
    }
  }
  FinishFileSource(source, std::move(entry), std::move(input), translation);
}

void ReadCustomSource(Object& source, Translation& translation) {
  Entry entry = translation.ReadEntry(source, "source");
  const FileFormat format = ReadSparkFormat(source.Required("format")).value_or(FileFormat::kParquet);
  FinishFileSource(source, std::move(entry), {.format = format}, translation);
}

}  // namespace

void ValidatePersist(const config::Value& persist) {
  std::vector<std::string> levels = {"NONE", "OFF_HEAP"};
  for (const std::string level :
       {"DISK_ONLY", "MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "MEMORY_AND_DISK_SER"}) {
    levels.insert(levels.end(), {level, level + "_2"});
  }
  persist.Choice(levels);
}

FileInput ReadDelimitedKeys(Object& object) {
  FileInput input{.format = FileFormat::kDelimited};
  for (const char* key : {"delimiter", "quote", "escape", "header"}) {
    if (const config::Value value = object.Optional(key)) ApplySparkOption(key, value, input);
  }
  return input;
}

void ReadSources(Object& sources, Translation& translation) {
  sources.Optional("file").ReadEach([&](Object& source) { ReadFileSource(source, translation); });
  sources.Optional("custom").ReadEach([&](Object& source) { ReadCustomSource(source, translation); });
  for (const char* key : {"table", "greenplum", "iceberg", "hive", "kafka"}) translation.Refuse(sources, key, "source");
}

}  // namespace assay::checkita
