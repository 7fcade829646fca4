#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "query/chunk_stream.h"
#include "query/query_source.h"
#include "query/result_splits.h"

namespace assay::query {
namespace {

constexpr size_t kBatchesInSplit = 4;
/// Of a result that will be read again. The rest goes to disk.
constexpr size_t kMostBytesKept = size_t{4} << 20;

class StreamSource final : public QuerySource {
 public:
  StreamSource(sparksql::Translation translation, std::vector<std::unique_ptr<SourceTable>> tables,
               std::shared_ptr<Database> database, SpillFile& spill, std::string entry)
      : translation_(std::move(translation)),
        database_(std::move(database)),
        tables_(std::move(tables)),
        spill_(&spill),
        entry_(std::move(entry)) {
    std::vector<size_t> all(schema().size());
    std::iota(all.begin(), all.end(), 0);
    const Statement trial(*database_, translation_.Sql(translation_.SelectList(all)));
  }

  const Schema& schema() const override { return translation_.schema; }
  double SizeHint() const override {
    double size = 0;
    for (size_t i = 0; i < tables_.size(); ++i)
      size += translation_.table_uses[i] > 0 ? tables_[i]->source().SizeHint() : 0;
    return size;
  }
  RowLocation Locate(const RowPlace& place) const override { return {.row = place.distance + 1}; }

  /// Running the query again could give its rows in another order, so a result that may be read again is recorded.
  std::unique_ptr<SplitCursor> Splits(const SplitRequest& request) const override {
    std::vector<size_t> columns = request.columns;
    std::ranges::sort(columns);
    if (request.once) return std::make_unique<Execution>(*this, std::move(columns));
    const std::scoped_lock lock(mutex_);
    for (const std::unique_ptr<Recording>& recording : recordings_) {
      if (std::ranges::includes(recording->execution.columns(), columns)) return std::make_unique<Replay>(*recording);
    }
    return std::make_unique<Replay>(*recordings_.emplace_back(std::make_unique<Recording>(*this, std::move(columns))));
  }

 private:
  class Execution final : public SplitCursor {
   public:
    Execution(const StreamSource& source, std::vector<size_t> columns)
        : source_(&source), columns_(std::move(columns)) {}

    const std::vector<size_t>& columns() const { return columns_; }
    std::shared_ptr<const Split> Next() override { return NextRows(); }

    std::shared_ptr<const ResultSplit> NextRows() {
      const auto split = std::make_shared<ResultSplit>(source_->schema(), columns_, rows_);
      try {
        for (size_t i = 0; i < kBatchesInSplit && !ended_; ++i) FetchBatch(*split);
      } catch (const SqlFailure& failure) {
        for (const std::unique_ptr<SourceTable>& table : source_->tables_) table->RethrowFailure();
        throw RunFailure("{}: {}", source_->entry_, failure.what());
      }
      rows_ += split->rows();
      return split->rows() > 0 ? split : nullptr;
    }

   private:
    void FetchBatch(ResultSplit& split) {
      if (!stream_) stream_ = StartQuery(*source_->database_, source_->translation_, columns_);
      const auto batch = std::make_shared<Chunks>();
      // Each chunk has room for a full one's rows, however few it holds.
      while (batch->list.size() < kBatchRows / kChunkRows && !ended_) {
        Chunk chunk = stream_->Fetch();
        ended_ = !chunk;
        if (chunk) batch->Add(std::move(chunk));
      }
      if (batch->rows > 0) split.Add(batch);
      if (ended_) stream_.reset();
    }

    const StreamSource* source_;
    std::vector<size_t> columns_;
    std::unique_ptr<ChunkStream> stream_;
    bool ended_ = false;
    int64_t rows_ = 0;
  };

  struct Recording {
    Recording(const StreamSource& source, std::vector<size_t> columns)
        : execution(source, std::move(columns)), spill(source.spill_) {}

    std::shared_ptr<const Split> At(size_t number) {
      const std::scoped_lock lock(mutex);
      if (failure) std::rethrow_exception(failure);
      if (number < splits.size()) return splits[number];
      try {
        std::shared_ptr<const ResultSplit> fresh = execution.NextRows();
        if (fresh)
          bytes_kept +=
              splits.emplace_back(fresh->Stored(bytes_kept < kMostBytesKept ? nullptr : spill))->bytes_in_memory();
        return fresh;
      } catch (...) {
        failure = std::current_exception();
        throw;
      }
    }

    Execution execution;
    SpillFile* spill;
    std::mutex mutex;
    std::vector<std::shared_ptr<const ResultSplit>> splits;
    size_t bytes_kept = 0;
    std::exception_ptr failure;
  };

  class Replay final : public SplitCursor {
   public:
    explicit Replay(Recording& recording) : recording_(&recording) {}
    std::shared_ptr<const Split> Next() override { return recording_->At(next_++); }

   private:
    Recording* recording_;
    size_t next_ = 0;
  };

  sparksql::Translation translation_;
  std::shared_ptr<Database> database_;
  std::vector<std::unique_ptr<SourceTable>> tables_;
  SpillFile* spill_;
  std::string entry_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Recording>> recordings_;
};

}  // namespace

std::shared_ptr<QuerySource> OpenStream(sparksql::Translation translation,
                                        std::vector<std::unique_ptr<SourceTable>> tables,
                                        std::shared_ptr<Database> database, SpillFile& spill, std::string entry) {
  return std::make_shared<StreamSource>(std::move(translation), std::move(tables), std::move(database), spill,
                                        std::move(entry));
}

}  // namespace assay::query
