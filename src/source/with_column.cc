#include "source/with_column.h"

#include <algorithm>

#include "base/sort_unique.h"
#include "column/column_builder.h"

namespace assay {
namespace {

class ExtendedSource final : public Source {
 public:
  ExtendedSource(std::shared_ptr<const Source> parent, std::vector<size_t> kept, AddedColumn added,
                 std::optional<SplitRequest> request)
      : parent_(std::move(parent)), kept_(std::move(kept)), added_(std::move(added)), request_(std::move(request)) {
    for (const size_t column : kept_) schema_.push_back(parent_->schema()[column]);
    schema_.push_back(added_.field);
  }

  const Schema& schema() const override { return schema_; }
  bool IsColumnar() const override { return parent_->IsColumnar(); }
  double CostOf(size_t column) const override { return IsKept(column) ? parent_->CostOf(kept_[column]) : 0; }
  double SizeHint() const override { return parent_->SizeHint(); }
  RowLocation Locate(const RowPlace& place) const override { return parent_->Locate(place); }
  std::unique_ptr<SplitCursor> Splits(const SplitRequest& request) const override {
    SplitRequest passed_on = request;
    passed_on.columns = ParentColumns(request.columns);
    return std::make_unique<Cursor>(*this, parent_->Splits(request_.value_or(passed_on)));
  }

 private:
  bool IsKept(size_t column) const { return column < kept_.size(); }

  /// In order, each once.
  std::vector<size_t> ParentColumns(std::span<const size_t> columns) const {
    std::vector<size_t> needed;
    for (const size_t column : columns) {
      if (IsKept(column)) {
        needed.push_back(kept_[column]);
      } else {
        needed.insert(needed.end(), added_.inputs.begin(), added_.inputs.end());
      }
    }
    SortUnique(needed);
    return needed;
  }

  class Reader final : public BatchReader {
   public:
    Reader(const ExtendedSource& source, const Split& split, uint64_t number, std::span<const size_t> columns)
        : source_(&source),
          number_(number),
          columns_(columns.begin(), columns.end()),
          needed_(source.ParentColumns(columns)),
          parent_(split.Open(needed_)) {}

    Batch* Next() override {
      Batch* given = parent_->Next();
      if (given == nullptr) return nullptr;
      const auto column_of = [&](size_t column) {
        return &given->columns[std::ranges::lower_bound(needed_, column) - needed_.begin()];
      };
      batch_ = {.rows = given->rows, .first = AddressOf(number_, given->first), .origins = given->origins};
      batch_.columns.resize(columns_.size());
      // The new column comes first, since the others are then moved away.
      if (const auto added = std::ranges::find(columns_, source_->kept_.size()); added != columns_.end()) {
        std::vector<const Column*> inputs;
        std::ranges::transform(source_->added_.inputs, std::back_inserter(inputs), column_of);
        batch_.columns[added - columns_.begin()] = source_->added_.make(inputs, batch_);
      }
      for (size_t i = 0; i < columns_.size(); ++i) {
        if (source_->IsKept(columns_[i])) batch_.columns[i] = std::move(*column_of(source_->kept_[columns_[i]]));
      }
      batch_.first = given->first;
      return &batch_;
    }
    void SkipTo(uint64_t row) override { parent_->SkipTo(row); }
    uint64_t rows_passed() const override { return parent_->rows_passed(); }
    RowPlace PlaceOf(size_t row) const override { return parent_->PlaceOf(row); }

   private:
    const ExtendedSource* source_;
    uint64_t number_;
    std::vector<size_t> columns_;
    std::vector<size_t> needed_;
    std::unique_ptr<BatchReader> parent_;
    Batch batch_;
  };

  class Cursor final : public SplitCursor {
   public:
    Cursor(const ExtendedSource& source, std::unique_ptr<SplitCursor> parent)
        : source_(&source), parent_(std::move(parent)) {}

    std::shared_ptr<const Split> Next() override {
      const std::shared_ptr<const Split> given = parent_->Next();
      if (!given) return nullptr;
      const auto open = [source = source_, given, number = next_++](std::span<const size_t> columns) {
        return std::make_unique<Reader>(*source, *given, number, columns);
      };
      return MakeSplit(open, given->share, given->load);
    }

   private:
    const ExtendedSource* source_;
    std::unique_ptr<SplitCursor> parent_;
    uint64_t next_ = 0;
  };

  std::shared_ptr<const Source> parent_;
  std::vector<size_t> kept_;
  AddedColumn added_;
  std::optional<SplitRequest> request_;
  Schema schema_;
};

}  // namespace

std::shared_ptr<const Source> WithColumn(std::shared_ptr<const Source> parent, std::vector<size_t> kept,
                                         AddedColumn added, std::optional<SplitRequest> request) {
  return std::make_shared<ExtendedSource>(std::move(parent), std::move(kept), std::move(added), std::move(request));
}

std::shared_ptr<const Source> WithConstant(std::shared_ptr<const Source> parent, const std::string& name,
                                           int64_t value) {
  std::vector<size_t> kept = FieldsOtherThan(parent->schema(), {name});
  const auto make = [value](Columns /*none*/, const Batch& batch) {
    const Cell cell = value;
    return Column::Constant(ColumnOf(TypeId::kLong, {&cell, 1}).values, batch.rows);
  };
  return WithColumn(std::move(parent), std::move(kept), {.field = {name, TypeId::kLong}, .make = make});
}

}  // namespace assay
