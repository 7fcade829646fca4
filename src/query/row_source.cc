#include <algorithm>

#include "base/error.h"
#include "query/dictionary_results.h"
#include "query/query_source.h"

namespace assay::query {
namespace {

using sparksql::RowExpression;

class RowSource final : public QuerySource {
 public:
  RowSource(std::shared_ptr<const Source> parent, sparksql::RowStep step, Schema schema,
            std::shared_ptr<Database> database, std::string entry)
      : parent_(std::move(parent)),
        step_(std::move(step)),
        schema_(std::move(schema)),
        entry_(std::move(entry)),
        evaluator_(std::move(database), parent_->schema(), step_.input_names) {}

  const Schema& schema() const override { return schema_; }
  /// Columns that are read apart would each be filtered anew.
  bool IsColumnar() const override { return step_.filters.empty() && parent_->IsColumnar(); }
  double CostOf(size_t column) const override {
    double cost = 0;
    for (const size_t input : step_.outputs[column].inputs) cost += parent_->CostOf(input);
    return cost;
  }
  double SizeHint() const override { return parent_->SizeHint(); }
  RowLocation Locate(const RowPlace& place) const override { return parent_->Locate(place); }
  std::unique_ptr<SplitCursor> Splits(const SplitRequest& request) const override {
    SplitRequest inputs = request;
    inputs.columns = InputsOf(request.columns, true);
    return std::make_unique<Cursor>(*this, parent_->Splits(inputs));
  }

 private:
  std::vector<size_t> InputsOf(std::span<const size_t> columns, bool with_filters) const {
    std::vector<size_t> inputs;
    for (const size_t column : columns) std::ranges::copy(step_.outputs[column].inputs, std::back_inserter(inputs));
    for (const RowExpression& filter : step_.filters) {
      if (with_filters) std::ranges::copy(filter.inputs, std::back_inserter(inputs));
    }
    std::ranges::sort(inputs);
    inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
    return inputs;
  }

  class Reader final : public BatchReader {
   public:
    Reader(const RowSource& source, const Split& split, std::span<const size_t> columns)
        : source_(&source),
          columns_(columns.begin(), columns.end()),
          inputs_(source.InputsOf(columns, true)),
          kept_inputs_(source.InputsOf(columns, false)),
          parent_(split.Open(inputs_)),
          by_position_(source.step_.input_names.size()),
          filters_(source.step_.filters.size()),
          outputs_(columns.size()) {}

    Batch* Next() override {
      try {
        while (Batch* input = parent_->Next()) {
          for (size_t i = 0; i < inputs_.size(); ++i) by_position_[inputs_[i]] = &input->columns[i];
          batch_ = {.rows = input->rows, .first = input->first, .origins = input->origins};
          if (!filters_.empty() && batch_.rows > 0) Keep(Filter(), kept_inputs_);
          if (batch_.rows == 0) continue;
          Project();
          return &batch_;
        }
        return nullptr;
      } catch (const SqlFailure& failure) {
        throw RunFailure("{}: {}", source_->entry_, failure.what());
      }
    }
    void SkipTo(uint64_t row) override { parent_->SkipTo(row); }
    uint64_t rows_passed() const override { return parent_->rows_passed(); }
    RowPlace PlaceOf(size_t row) const override { return parent_->PlaceOf(row); }

   private:
    Bitmap TrueRows(const std::string& condition) const {
      // Under CASE, DuckDB narrows the rows down from one part of the condition to the next, and gives no nulls.
      const std::string sql = fmt::format("CASE WHEN {} THEN true ELSE false END", condition);
      return ReadTrueRows(*source_->evaluator_.Evaluate(sql, by_position_, batch_.rows));
    }

    Bitmap Filter() {
      const std::vector<RowExpression>& filters = source_->step_.filters;
      Bitmap chosen(batch_.rows, true);
      std::string rest;
      for (size_t i = 0; i < filters.size(); ++i) {
        if (filters_[i].Cover(source_->evaluator_, filters[i], by_position_)) {
          chosen &= filters_[i].TrueRows(batch_.rows);
        } else {
          rest += (rest.empty() ? "" : " AND ") + filters[i].sql;
        }
      }
      try {
        return rest.empty() || chosen.None() ? chosen : chosen & TrueRows(rest);
      } catch (const SqlFailure&) {
        // It may have failed on a row that an earlier condition drops.
        for (const RowExpression& filter : filters) Keep(TrueRows(filter.sql), inputs_);
        return Bitmap(batch_.rows, true);
      }
    }

    /// Narrows the batch, and those of the inputs that are still needed.
    void Keep(const Bitmap& chosen, std::span<const size_t> inputs) {
      if (chosen.All()) return;
      for (const size_t input : inputs) *by_position_[input] = by_position_[input]->Select(chosen);
      batch_ = batch_.Select(chosen);
    }

    void Project() {
      batch_.columns.resize(columns_.size());
      std::vector<size_t> by_row;
      std::string select_list;
      for (size_t i = 0; i < columns_.size(); ++i) {
        const RowExpression& output = source_->step_.outputs[columns_[i]];
        if (output.sql.empty()) continue;
        if (outputs_[i].Cover(source_->evaluator_, output, by_position_)) {
          batch_.columns[i] = outputs_[i].Rows(batch_.rows);
        } else {
          select_list += (by_row.empty() ? "" : ", ") + output.sql;
          by_row.push_back(i);
        }
      }
      const auto chunks =
          by_row.empty() ? nullptr : source_->evaluator_.Evaluate(select_list, by_position_, batch_.rows);
      for (size_t n = 0; n < by_row.size(); ++n) {
        batch_.columns[by_row[n]] = ReadColumn(chunks, n, source_->schema_[columns_[by_row[n]]].type);
      }
      PassOn();
    }

    /// A column moves to its first place in the batch. Any further place shares its values.
    void PassOn() {
      std::vector<bool> moved(by_position_.size());
      for (size_t i = 0; i < columns_.size(); ++i) {
        const RowExpression& output = source_->step_.outputs[columns_[i]];
        if (!output.sql.empty()) continue;
        Column*& input = by_position_[output.inputs[0]];
        batch_.columns[i] = moved[output.inputs[0]] ? input->Select(Bitmap(batch_.rows, true)) : std::move(*input);
        moved[output.inputs[0]] = true;
        input = &batch_.columns[i];
      }
    }

    const RowSource* source_;
    std::vector<size_t> columns_;
    std::vector<size_t> inputs_;
    std::vector<size_t> kept_inputs_;
    std::unique_ptr<BatchReader> parent_;
    std::vector<Column*> by_position_;  // in the parent's schema
    std::vector<DictionaryResults> filters_;
    std::vector<DictionaryResults> outputs_;
    Batch batch_;
  };

  struct RowSplit final : Split {
    RowSplit(const RowSource& owner, std::shared_ptr<const Split> rows) : source(&owner), parent(std::move(rows)) {
      share = parent->share;
      load = parent->load;
    }
    std::unique_ptr<BatchReader> Open(std::span<const size_t> columns) const override {
      return std::make_unique<Reader>(*source, *parent, columns);
    }

    const RowSource* source;
    std::shared_ptr<const Split> parent;
  };

  struct Cursor final : SplitCursor {
    Cursor(const RowSource& owner, std::unique_ptr<SplitCursor> splits) : source(&owner), parent(std::move(splits)) {}
    std::shared_ptr<const Split> Next() override {
      std::shared_ptr<const Split> split = parent->Next();
      return split ? std::make_shared<RowSplit>(*source, std::move(split)) : nullptr;
    }

    const RowSource* source;
    std::unique_ptr<SplitCursor> parent;
  };

  std::shared_ptr<const Source> parent_;
  sparksql::RowStep step_;
  Schema schema_;
  std::string entry_;
  mutable Evaluator evaluator_;
};

}  // namespace

std::shared_ptr<QuerySource> OpenRowStep(std::shared_ptr<const Source> parent, sparksql::RowStep step, Schema schema,
                                         std::shared_ptr<Database> database, std::string entry) {
  return std::make_shared<RowSource>(std::move(parent), std::move(step), std::move(schema), std::move(database),
                                     std::move(entry));
}

}  // namespace assay::query
