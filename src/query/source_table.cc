#include "query/source_table.h"

#include <algorithm>
#include <utility>

namespace assay::query {
namespace {

constexpr size_t kWantedSplits = 16;

struct SharedCursor {
  std::vector<size_t> columns;
  std::mutex mutex;
  std::unique_ptr<SplitCursor> cursor;
  bool ended = false;
  uint64_t splits_taken = 0;
};

class SplitFeed {
 public:
  explicit SplitFeed(std::shared_ptr<SharedCursor> shared) : shared_(std::move(shared)) {}

  bool Next(TableRows& rows) {
    const Batch* batch = reader_ ? reader_->Next() : nullptr;
    while (batch == nullptr) {
      reader_.reset();
      if (!TakeSplit()) return false;
      reader_ = split_->Open(shared_->columns);
      batch = reader_->Next();
    }
    rows = {.count = batch->rows, .first = AddressOf(split_number_, batch->first), .origins = batch->origins};
    for (const Column& column : batch->columns) rows.columns.push_back(&column);
    return true;
  }

 private:
  bool TakeSplit() {
    const std::scoped_lock lock(shared_->mutex);
    // Also if Next() throws, after which it must not be called again.
    if (std::exchange(shared_->ended, true)) return false;
    split_ = shared_->cursor->Next();
    split_number_ = shared_->splits_taken++;
    shared_->ended = !split_;
    return split_ != nullptr;
  }

  std::shared_ptr<SharedCursor> shared_;
  std::shared_ptr<const Split> split_;
  uint64_t split_number_ = 0;
  std::unique_ptr<BatchReader> reader_;
};

}  // namespace

double SourceTable::EstimatedRows() const {
  // DuckDB only needs to know which side of a join is the smaller.
  constexpr double kBytesOfTypicalRow = 32;
  return source_->SizeHint() / kBytesOfTypicalRow;
}

SqlTable::Pass SourceTable::StartPass(std::vector<size_t> columns) const {
  SplitRequest request{.wanted = kWantedSplits, .columns = columns, .once = once_};
  std::ranges::sort(request.columns);
  const auto shared = std::make_shared<SharedCursor>();
  shared->columns = std::move(columns);
  shared->cursor = source_->Splits(request);
  return [shared]() -> Feed {
    return [feed = std::make_shared<SplitFeed>(shared)](TableRows& rows) { return feed->Next(rows); };
  };
}

}  // namespace assay::query
