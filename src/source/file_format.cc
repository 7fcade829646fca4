#include "source/file_format.h"

#include "base/parallel.h"

namespace assay {
namespace {

class ListCursor final : public SplitCursor {
 public:
  explicit ListCursor(std::vector<std::shared_ptr<const Split>> splits) : splits_(std::move(splits)) {}
  std::shared_ptr<const Split> Next() override {
    return next_ < splits_.size() ? std::move(splits_[next_++]) : nullptr;
  }

 private:
  std::vector<std::shared_ptr<const Split>> splits_;
  size_t next_ = 0;
};

}  // namespace

std::unique_ptr<SplitCursor> CursorOver(std::vector<std::shared_ptr<const Split>> splits) {
  return std::make_unique<ListCursor>(std::move(splits));
}

void ForEachPiece(const FormatReader& format, size_t files, int threads,
                  const std::function<void(const Split&, std::mutex&)>& visit) {
  std::mutex cutting;
  std::mutex for_visitor;
  size_t file = 0;
  std::unique_ptr<SplitCursor> pieces;
  const auto next = [&]() -> std::shared_ptr<const Split> {
    const std::scoped_lock lock(cutting);
    for (; file < files; ++file, pieces.reset()) {
      if (!pieces) pieces = format.Cut(file, {});
      if (std::shared_ptr<const Split> piece = pieces->Next()) return piece;
    }
    return nullptr;
  };
  RunOnThreads(threads, [&] {
    while (const std::shared_ptr<const Split> piece = next()) visit(*piece, for_visitor);
  });
}

}  // namespace assay
