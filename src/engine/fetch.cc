#include "engine/fetch.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "engine/ordered_work.h"

namespace assay {
namespace {

/// Rows of one split, and the columns to read for them.
struct Errand {
  std::set<size_t> columns;
  std::map<uint64_t, std::vector<Sample*>> rows;
};

/// The row of `batch` that has this number in its split.
std::optional<size_t> FindRow(const Batch& batch, uint64_t row) {
  if (row < batch.first) return std::nullopt;
  const uint64_t origin = row - batch.first;
  const size_t position =
      batch.origins.empty() ? origin : std::ranges::find(batch.origins, origin) - batch.origins.begin();
  return position < batch.rows ? std::optional(position) : std::nullopt;
}

/// One for each of the errand's rows.
std::vector<Sample> RunErrand(const Split& split, const Errand& errand) {
  const std::vector<size_t> columns(errand.columns.begin(), errand.columns.end());
  const std::unique_ptr<BatchReader> reader = split.Open(columns);
  std::vector<Sample> found;
  const Batch* batch = nullptr;
  for (const auto& [row, samples] : errand.rows) {
    std::optional<size_t> position = batch != nullptr ? FindRow(*batch, row) : std::nullopt;
    while (!position) {
      reader->SkipTo(row);
      batch = reader->Next();
      if (batch == nullptr) throw RunFailure("a source changed while it was being read");
      position = FindRow(*batch, row);
    }
    Sample& sample = found.emplace_back(0, reader->PlaceOf(batch->OriginOf(*position)));
    for (size_t i = 0; i < columns.size(); ++i) sample.Note(columns[i], batch->columns[i], *position);
  }
  return found;
}

void Deliver(const Errand& errand, const std::vector<Sample>& found) {
  auto cells = found.begin();
  for (const auto& [row, samples] : errand.rows) {
    for (Sample* sample : samples) {
      sample->place = cells->place;
      sample->values.insert(sample->values.end(), cells->values.begin(), cells->values.end());
    }
    ++cells;
  }
}

}  // namespace

void FetchCells(const Source& source, const SplitRequest& request, const std::vector<WantedCells>& wanted,
                int threads) {
  // By split, and where columns can be read apart, by column.
  std::map<std::pair<uint64_t, size_t>, Errand> errands;
  for (const auto& [sample, columns] : wanted) {
    for (const size_t column : columns) {
      if (sample->Find(column) != nullptr) continue;
      Errand& errand = errands[{SplitOf(sample->address), source.IsColumnar() ? column : 0}];
      errand.columns.insert(column);
      std::vector<Sample*>& samples = errand.rows[RowOf(sample->address)];
      if (samples.empty() || samples.back() != sample) samples.push_back(sample);
    }
  }
  if (errands.empty()) return;

  const std::unique_ptr<SplitCursor> cursor = source.Splits(request);
  std::shared_ptr<const Split> split;
  uint64_t splits_passed = 0;
  auto next = errands.begin();
  const auto next_task = [&]() -> OrderedWork::Task {
    if (next == errands.end()) return nullptr;
    for (; splits_passed <= next->first.first; ++splits_passed) split = cursor->Next();
    if (!split) throw RunFailure("a source changed while it was being read");
    return [split, &errand = (next++)->second](const auto& /*cancelled*/) {
      return [&errand, found = RunErrand(*split, errand)] { Deliver(errand, found); };
    };
  };
  OrderedWork{.next = next_task, .window = errands.size() + 1}.Run(threads);
}

}  // namespace assay
