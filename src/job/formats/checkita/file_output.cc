#include "base/text.h"
#include "job/formats/checkita/sections.h"
#include "job/formats/spark_options.h"

namespace assay::checkita {

FileOutput ReadFileOutput(config::Object& save, const std::string& content, const Translation& translation) {
  const Application& application = translation.application;
  std::string name = fmt::format("{}_{}_{}_{}", translation.job_id, content, application.dates.reference.text,
                                 application.dates.execution.text);
  std::erase_if(name, [](char c) { return !IsLetter(c) && !IsDigit(c) && c != '_'; });
  FileOutput output{.folder = ReadLocalPath(save.Required("path")).value_or("") + "/" + name,
                    .files = application.files_per_output};
  for (const Dataset& other : translation.stage.datasets) {
    if (other.save && other.save->folder == output.folder)
      save.value().Error(fmt::format("\"{}\" is saved to the same folder", other.id.value));
  }
  if (ReadKind(save, {"parquet", "delimited", "orc", "avro"}, 2) != 1) return output;
  const TextOptions text = ReadDelimitedKeys(save).text;
  if (text.dialect.quote == 0)
    save.Optional("quote").Error("without a quote, a text that holds the delimiter could not be written");
  output.format = FileFormat::kDelimited;
  output.dialect = text.dialect;
  output.header = text.header;
  return output;
}

}  // namespace assay::checkita
