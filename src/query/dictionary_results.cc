#include "query/dictionary_results.h"

namespace assay::query {
namespace {

using sparksql::RowExpression;

constexpr uint32_t kNull = UINT32_MAX;

}  // namespace

bool DictionaryResults::Cover(Evaluator& evaluator, const RowExpression& expression, Columns columns) {
  const Column* input = expression.inputs.empty() ? nullptr : columns[expression.inputs[0]];
  if (expression.inputs.size() > 1 || (input != nullptr && !input->lasting)) return false;
  if (const auto dictionary = input != nullptr ? input->values : nullptr; !tried_ || dictionary != dictionary_) {
    dictionary_ = dictionary;
    tried_ = true;
    Evaluate(evaluator, expression, columns.size());
  }
  input_ = input;
  return results_.values != nullptr;
}

void DictionaryResults::Evaluate(Evaluator& evaluator, const RowExpression& expression, size_t width) {
  const size_t size = dictionary_ ? dictionary_->size() : 0;
  Column entries{.valid = Bitmap(size + 1, true), .values = dictionary_};
  entries.valid.Clear(size);
  try {
    results_ = ReadColumn(evaluator.Evaluate(expression.sql, std::vector<const Column*>(width, &entries), size + 1), 0,
                          expression.type);
  } catch (const SqlFailure&) {
    results_ = {};
    return;
  }
  codes_.assign(size + 1, kNull);
  results_.ForEachCell([&](size_t entry, size_t value) { codes_[entry] = static_cast<uint32_t>(value); });
  if (expression.type.id != TypeId::kBoolean) return;
  const auto is_true = [&](size_t entry) {
    return codes_[entry] != kNull && results_.values->As<int64_t>()[codes_[entry]] != 0;
  };
  true_entries_ = Bitmap::Where(size, is_true);
  true_for_null_ = is_true(size);
}

Bitmap DictionaryResults::TrueRows(size_t rows) const {
  if (input_ == nullptr) return Bitmap(rows, true_for_null_);
  const Bitmap chosen = input_->RowsWhere(true_entries_);
  return true_for_null_ ? chosen | ~input_->valid : chosen;
}

Column DictionaryResults::Rows(size_t rows) const {
  if (input_ == nullptr) return Column::Constant(results_.values, rows);
  Column column{.values = results_.values, .coded = true, .lasting = true};
  if (results_.cells() == dictionary_->size() && codes_.back() == kNull) {
    column.valid = input_->valid;
    column.codes.Append(input_->codes);
    return column;
  }
  uint32_t* out = column.codes.Resize(rows).data();
  const uint32_t* entries = input_->codes.data();
  column.valid = Bitmap::Where(rows, [&](size_t row) {
    *out = input_->valid[row] ? codes_[*entries++] : codes_.back();
    const bool present = *out != kNull;
    out += present ? 1 : 0;
    return present;
  });
  column.codes.Resize(out - column.codes.data());
  return column;
}

}  // namespace assay::query
