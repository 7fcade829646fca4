#include "engine/export.h"

#include <atomic>
#include <chrono>
#include <thread>

#include "engine/ordered_work.h"

namespace assay {
namespace {

/// A task that has packed this much waits for its turn to write.
constexpr size_t kMostBytesHeld = size_t{48} << 20;

class Exporter {
 public:
  Exporter(const Source& source, const std::function<Packer()>& new_packer, int64_t most_rows)
      : request_{kSplitsForExport, FieldsOtherThan(source.schema(), {}), true},
        cursor_(source.Splits(request_)),
        new_packer_(&new_packer),
        rows_left_(most_rows) {}

  OrderedWork::Task NextTask() {
    const std::shared_ptr<const Split> split = rows_left_ > 0 ? cursor_->Next() : nullptr;
    if (!split) return nullptr;
    return [this, split, number = splits_++](const std::function<bool()>& cancelled) -> OrderedWork::Merge {
      return [this, held = Pack(*split, number, cancelled)] {
        Write(held);
        ++turn_;
      };
    };
  }

 private:
  struct Held {
    std::vector<Parcel> parcels;
    size_t bytes = 0;
    int64_t rows = 0;
  };

  void Write(const Held& held) {
    for (const Parcel& parcel : held.parcels) parcel.write();
    rows_left_ -= held.rows;
  }

  Held Pack(const Split& split, size_t number, const std::function<bool()>& cancelled) {
    const std::unique_ptr<BatchReader> reader = split.Open(request_.columns);
    const Packer pack = (*new_packer_)();
    Held held;
    for (const Batch* batch = nullptr; held.rows < rows_left_ && !cancelled() && (batch = reader->Next()) != nullptr;) {
      if (batch->rows == 0) continue;
      held.bytes += held.parcels.emplace_back(pack(*batch)).bytes;
      held.rows += static_cast<int64_t>(batch->rows);
      // Polling, since the turn never comes if an earlier task fails.
      while (held.bytes > kMostBytesHeld && turn_ != number && !cancelled())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      if (turn_ == number) Write(std::exchange(held, {}));
    }
    return held;
  }

  SplitRequest request_;
  std::unique_ptr<SplitCursor> cursor_;
  const std::function<Packer()>* new_packer_;
  size_t splits_ = 0;
  std::atomic<size_t> turn_ = 0;
  std::atomic<int64_t> rows_left_;
};

}  // namespace

void ExportRows(const Source& source, int threads, const std::function<Packer()>& new_packer, int64_t most_rows) {
  Exporter exporter(source, new_packer, most_rows);
  OrderedWork{.next = [&] { return exporter.NextTask(); }, .window = static_cast<size_t>(threads) + 1}.Run(threads);
}

}  // namespace assay
