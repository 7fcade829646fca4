#pragma once

#include <memory>
#include <vector>

#include "query/evaluator.h"

namespace assay::query {

/// The results of an expression of one column for each entry of its dictionary, and last for null. They serve all
/// batches with that dictionary. An expression of no columns has just one result.
class DictionaryResults {
 public:
  /// Moves on to a batch. False if the expression must be evaluated row by row: there is no dictionary, or it fails
  /// on an entry, which perhaps no row has.
  bool Cover(Evaluator& evaluator, const sparksql::RowExpression& expression, Columns columns);

  /// Of the batch that was covered.
  Bitmap TrueRows(size_t rows) const;
  Column Rows(size_t rows) const;

 private:
  void Evaluate(Evaluator& evaluator, const sparksql::RowExpression& expression, size_t width);

  bool tried_ = false;
  std::shared_ptr<const Values> dictionary_;
  const Column* input_ = nullptr;
  Column results_;
  std::vector<uint32_t> codes_;  // of the results, by entry
  Bitmap true_entries_;
  bool true_for_null_ = false;
};

}  // namespace assay::query
