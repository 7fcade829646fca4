#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "source/source.h"

namespace assay {

struct AddedColumn {
  Field field;
  /// The parent's columns that it is made from.
  std::vector<size_t> inputs;
  /// The batch has its rows' full addresses. Must be thread-safe.
  std::function<Column(Columns inputs, const Batch& batch)> make;
};

/// The `kept` columns of a source, and then one more. With `request`, the parent is always cut as that says, so that
/// addresses are those of an earlier scan.
std::shared_ptr<const Source> WithColumn(std::shared_ptr<const Source> parent, std::vector<size_t> kept,
                                         AddedColumn added, std::optional<SplitRequest> request = std::nullopt);

/// The source with a bigint column that is the same in every row, last, and in place of any other of its name.
std::shared_ptr<const Source> WithConstant(std::shared_ptr<const Source> parent, const std::string& name,
                                           int64_t value);

}  // namespace assay
