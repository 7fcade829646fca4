#include "source/source.h"

namespace assay {
namespace {

class OpenedSplit final : public Split {
 public:
  explicit OpenedSplit(OpenSplit open) : open_(std::move(open)) {}
  std::unique_ptr<BatchReader> Open(std::span<const size_t> columns) const override { return open_(columns); }

 private:
  OpenSplit open_;
};

}  // namespace

std::shared_ptr<const Split> MakeSplit(OpenSplit open, double share, double load) {
  const auto split = std::make_shared<OpenedSplit>(std::move(open));
  split->share = share;
  split->load = load;
  return split;
}

}  // namespace assay
