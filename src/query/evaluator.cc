#include "query/evaluator.h"

#include <fmt/ranges.h>

#include "query/tables.h"

namespace assay::query {
namespace {

/// A table that holds one batch at a time.
class BatchTable final : public SqlTable {
 public:
  explicit BatchTable(const Schema& schema) : schema_(&schema) {}

  void Hold(Columns columns, size_t rows) {
    columns_ = columns;
    rows_ = rows;
  }

  const Schema& schema() const override { return *schema_; }
  double EstimatedRows() const override { return kChunkRows; }
  int MostThreads() const override { return 1; }
  Pass StartPass(std::vector<size_t> columns) const override {
    return [this, columns = std::move(columns)]() -> Feed {
      return [this, &columns](TableRows& rows) {
        if (rows.count > 0 || rows_ == 0) return false;
        for (const size_t column : columns) rows.columns.push_back(columns_[column]);
        rows.count = rows_;
        return true;
      };
    };
  }

 private:
  const Schema* schema_;
  Columns columns_;
  size_t rows_ = 0;
};

}  // namespace

struct Evaluator::Prepared {
  Prepared(Database& database, const Schema& schema, const std::vector<std::string>& names,
           const std::string& select_list)
      : table(schema),
        statement(database, fmt::format("SELECT {} FROM {} AS batch(address{}{})", select_list, table.sql(),
                                        names.empty() ? "" : ", ", fmt::join(names, ", "))) {}

  BatchTable table;
  Statement statement;
};

Evaluator::Evaluator(std::shared_ptr<Database> database, Schema input, std::vector<std::string> input_names)
    : database_(std::move(database)), input_(std::move(input)), input_names_(std::move(input_names)) {}

Evaluator::~Evaluator() = default;

std::shared_ptr<const Chunks> Evaluator::Evaluate(const std::string& select_list, Columns columns, size_t rows) {
  std::unique_lock lock(mutex_);
  auto idle = idle_.extract(select_list);
  lock.unlock();
  std::unique_ptr<Prepared> prepared =
      idle ? std::move(idle.mapped()) : std::make_unique<Prepared>(*database_, input_, input_names_, select_list);
  prepared->table.Hold(columns, rows);
  prepared->statement.Execute(false);
  const auto chunks = std::make_shared<Chunks>();
  while (Chunk chunk = prepared->statement.Fetch()) chunks->Add(std::move(chunk));
  lock.lock();
  idle_.emplace(select_list, std::move(prepared));
  return chunks;
}

}  // namespace assay::query
