#include "output/measure_sinks.h"

#include <deque>

#include "base/text.h"
#include "column/to_text.h"
#include "engine/export.h"
#include "io/output_file.h"
#include "output/measure_json.h"
#include "output/row_formats.h"
#include "output/table.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

std::string RecordTable(const Source& records, const ConsoleSink& sink, const TimeZone& zone) {
  constexpr size_t kLongestCell = 20;
  std::vector<std::vector<std::string>> rows = {FieldNames(records.schema())};
  const auto pack = [&](const Batch& batch) -> Parcel {
    for (size_t row = 0; row < batch.rows && std::ssize(rows) <= sink.rows; ++row) {
      rows.emplace_back();
      for (const Column& column : batch.columns) {
        rows.back().push_back(
            Abbreviate(ToText(column.type(), column.At(row), zone), sink.truncate ? kLongestCell : SIZE_MAX));
      }
    }
    return {0, [] {}};
  };
  ExportRows(records, /*threads=*/1, [&] { return pack; }, sink.rows);
  return AlignedRows(rows, "  ");
}

void DeliverTo(const ConsoleSink& sink, const Delivery& delivery) {
  for (const MeasureResult& measure : delivery.results->measures) {
    if (measure.shape) delivery.console(MeasureMessage(measure, *delivery.results, delivery.run_id) + "\n");
    if (measure.records) {
      delivery.console(fmt::format("First records of {}\n{}\n", Printable(measure.id.value),
                                   RecordTable(*measure.records, sink, delivery.zone)));
    }
  }
}

void DeliverTo(const HttpEndpoint& endpoint, const Delivery& delivery) {
  for (const MeasureResult& measure : delivery.results->measures) {
    if (measure.shape)
      SendHttp(endpoint, "application/json", MeasureMessage(measure, *delivery.results, delivery.run_id));
  }
}

/// One measure's records, in files called `name`, `name.1`, `name.2` and so on.
class RecordFiles {
 public:
  RecordFiles(const FolderSink& sink, fs::path first) : sink_(&sink), first_(std::move(first)) {}

  void Write(std::string_view lines, int64_t count) {
    while (count > 0 && written_ < sink_->most_records) {
      if (written_ % sink_->records_per_file == 0) {
        if (!files_.empty()) files_.back().Close();
        files_.emplace_back(PathOf(files_.size()));
      }
      const int64_t taken = std::min(
          {count, sink_->most_records - written_, sink_->records_per_file - (written_ % sink_->records_per_file)});
      size_t end = taken == count ? lines.size() : 0;
      for (int64_t i = 0; i < taken && taken < count; ++i) end = lines.find('\n', end) + 1;
      files_.back().Write(lines.substr(0, end));
      lines.remove_prefix(end);
      count -= taken;
      written_ += taken;
    }
  }

  /// Also removes the further files of an earlier run.
  void Publish() {
    for (OutputFile& file : files_) file.Publish();
    for (size_t number = files_.size(); RemoveFile(PathOf(number));) ++number;
  }

 private:
  fs::path PathOf(size_t number) const {
    return number == 0 ? first_ : fs::path(fmt::format("{}.{}", first_.string(), number));
  }

  const FolderSink* sink_;
  fs::path first_;
  std::deque<OutputFile> files_;
  int64_t written_ = 0;
};

void DeliverTo(const FolderSink& sink, const Delivery& delivery) {
  const Results& results = *delivery.results;
  const fs::path folder =
      fs::path(sink.path) / results.id.value / std::to_string(FloorDiv(results.reference_date.instant, 1000));
  MakeFolders(folder);
  // All records are written aside first, so that a failure leaves an earlier run's files as they were.
  std::deque<RecordFiles> records;
  std::string figures;
  for (const MeasureResult& measure : results.measures) {
    if (measure.shape) figures += MeasureMessage(measure, results, delivery.run_id) + "\n";
    if (!measure.records) continue;
    RecordFiles& files = records.emplace_back(sink, folder / measure.id.value);
    const auto new_packer = [&]() -> Packer {
      return [&, packer = std::make_shared<LinePacker>(JsonLines(measure.records->schema(), delivery.zone))](
                 const Batch& batch) -> Parcel {
        const std::shared_ptr<const Buffer<char>> lines = packer->Pack(batch);
        return {lines->size(), [&, lines, count = static_cast<int64_t>(batch.rows)] {
                  files.Write({lines->data(), lines->size()}, count);
                }};
      };
    };
    ExportRows(*measure.records, delivery.threads, new_packer, sink.most_records);
  }
  RemoveFile(folder / "_FINISH");
  WriteFile(folder / "_START", delivery.run_id);
  WriteFile(folder / "_METRICS", figures);
  for (RecordFiles& files : records) files.Publish();
  WriteFile(folder / "_FINISH", "");
}

}  // namespace

void Deliver(const Sink& sink, const Delivery& delivery) {
  std::visit([&](const auto& target) { DeliverTo(target, delivery); }, sink.target);
}

}  // namespace assay
