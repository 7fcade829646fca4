#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "source/file_list.h"
#include "source/open.h"
#include "source/source.h"

namespace assay {

/// What a file format supplies. The file source around it adds partition columns, and joins small pieces into splits.
class FormatReader {
 public:
  virtual ~FormatReader() = default;

  /// The columns in the files themselves.
  virtual const Schema& schema() const = 0;
  virtual bool IsColumnar() const { return false; }
  virtual double CostOf(size_t /*column*/) const { return 1; }
  /// The pieces of one file. A piece's `share` is of that file.
  virtual std::unique_ptr<SplitCursor> Cut(size_t file, const SplitRequest& request) const = 0;
  virtual RowLocation Locate(const RowPlace& place) const = 0;
};

/// A cursor over splits that are all known at once.
std::unique_ptr<SplitCursor> CursorOver(std::vector<std::shared_ptr<const Split>> splits);

/// Visits every piece of the first `files` files, on several threads and in no order. The mutex is for the visitor's
/// use.
void ForEachPiece(const FormatReader& format, size_t files, int threads,
                  const std::function<void(const Split&, std::mutex&)>& visit);

/// These borrow their arguments.
std::unique_ptr<FormatReader> OpenParquet(const FileList& list, const FileInput& input, const OpenOptions& options);
std::unique_ptr<FormatReader> OpenDelimited(const FileList& list, const FileInput& input, const OpenOptions& options);
std::unique_ptr<FormatReader> OpenJson(const FileList& list, const FileInput& input, const OpenOptions& options);
std::unique_ptr<FormatReader> OpenText(const FileList& list, const FileInput& input, const OpenOptions& options);

}  // namespace assay
