#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "column/column.h"
#include "metric/sample.h"

// A source is a schema and splits, and a split is a run of batches. Everything here throws RunFailure.
namespace assay {

/// Few enough that a batch's columns and their readings stay in a core's cache.
inline constexpr size_t kBatchRows = 10'240;

class BatchReader {
 public:
  virtual ~BatchReader() = default;

  /// The next rows, or null at the end. They are valid until the next call, and the caller may change them.
  /// `Batch::first` counts from the start of the split.
  virtual Batch* Next() = 0;
  /// No row before this one is wanted. A reader may pass over them, or still return them.
  virtual void SkipTo(uint64_t /*row*/) {}
  /// The rows returned or passed over so far, dropped ones included.
  virtual uint64_t rows_passed() const = 0;
  /// Of one of the last batch's consecutive rows.
  virtual RowPlace PlaceOf(size_t row) const = 0;
};

/// Some consecutive rows. Many threads may read them at once.
class Split {
 public:
  virtual ~Split() = default;

  /// `columns` are positions in the schema, and may be none. The reader may borrow from the split and its source.
  virtual std::unique_ptr<BatchReader> Open(std::span<const size_t> columns) const = 0;

  /// Its share of the source, for showing progress.
  double share = 0;
  /// Its size, where 1 is just right for one task.
  double load = 1;
};

using OpenSplit = std::function<std::unique_ptr<BatchReader>(std::span<const size_t> columns)>;
/// A split that is no more than a way to open it. Its readers may borrow from what `open` holds.
std::shared_ptr<const Split> MakeSplit(OpenSplit open, double share, double load);

/// Gives the splits in order. It is used by one thread at a time, and may do work that cannot be shared, such as
/// decompressing a stream.
class SplitCursor {
 public:
  virtual ~SplitCursor() = default;
  /// Null at the end.
  virtual std::shared_ptr<const Split> Next() = 0;
};

/// The same request always gives the same splits, so addresses stay valid from one pass to the next.
struct SplitRequest {
  /// How many would keep the cores busy. Only a hint.
  size_t wanted = 1;
  /// All that any split will be opened with. Only a source of files can give others too.
  std::vector<size_t> columns;
  /// No later pass will rely on the addresses of this one, which spares a query from recording its result.
  bool once = false;
};

/// A row's place as a user would look for it. Both numbers count from 1.
struct RowLocation {
  std::string file;
  std::optional<int64_t> line;
  std::optional<int64_t> row;
};

class Source {
 public:
  virtual ~Source() = default;

  virtual const Schema& schema() const = 0;
  /// Whether reading columns apart costs no more than reading them together.
  virtual bool IsColumnar() const { return false; }
  /// The relative work of reading a column.
  virtual double CostOf(size_t /*column*/) const { return 1; }
  /// Roughly how many bytes it takes in files.
  virtual double SizeHint() const { return 0; }
  virtual std::unique_ptr<SplitCursor> Splits(const SplitRequest& request) const = 0;
  virtual RowLocation Locate(const RowPlace& place) const = 0;
};

}  // namespace assay
