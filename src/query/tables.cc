#include "query/tables.h"

#include <algorithm>

#include "base/error.h"
#include "query/vectors.h"

namespace assay::query {
namespace {

constexpr const char* kFunctionName = "assay_table";

/// What the threads of a pass share.
struct SharedPass {
  SqlTable* table = nullptr;
  SqlTable::Pass make_feed;
  /// Where each of the columns goes.
  std::vector<size_t> vectors;
  std::vector<size_t> address_vectors;
};

class Worker {
 public:
  void Fill(const SharedPass& pass, duckdb_data_chunk chunk) {
    if (!feed_) feed_ = pass.make_feed();
    while (done_ == rows_.count) {
      if (!feed_(rows_)) return;
      done_ = 0;
      writers_.resize(rows_.columns.size());
      for (size_t i = 0; i < writers_.size(); ++i) writers_[i].Start(*rows_.columns[i]);
    }
    const size_t count = std::min(kChunkRows, rows_.count - done_);
    for (size_t i = 0; i < writers_.size(); ++i)
      writers_[i].Write(count, Duck().data_chunk_get_vector(chunk, pass.vectors[i]));
    for (const size_t vector : pass.address_vectors) {
      auto* addresses = static_cast<Address*>(Duck().vector_get_data(Duck().data_chunk_get_vector(chunk, vector)));
      for (size_t i = 0; i < count; ++i)
        addresses[i] = rows_.first + (rows_.origins.empty() ? done_ + i : rows_.origins[done_ + i]);
    }
    done_ += count;
    Duck().data_chunk_set_size(chunk, count);
  }

 private:
  SqlTable::Feed feed_;
  TableRows rows_;
  size_t done_ = 0;
  std::vector<ColumnWriter> writers_;
};

void Bind(duckdb_bind_info info) {
  const Handle<duckdb_value, &DuckApi::destroy_value> number(Duck().bind_get_parameter(info, 0));
  SqlTable& table = Listing<SqlTable>::Find(Duck().get_int64(number.get()));
  const Schema& schema = table.schema();
  Duck().bind_add_result_column(info, "address", LogicalTypeOf(TypeId::kLong).get());
  for (size_t i = 0; i < schema.size(); ++i) {
    Duck().bind_add_result_column(info, fmt::format("column{}", i).c_str(), LogicalTypeOf(schema[i].type).get());
  }
  Duck().bind_set_cardinality(info, static_cast<idx_t>(table.EstimatedRows()) + 1, false);
  Duck().bind_set_bind_data(info, &table, nullptr);
}

void StartPass(duckdb_init_info info) {
  auto& table = *static_cast<SqlTable*>(Duck().init_get_bind_data(info));
  try {
    auto pass = std::make_unique<SharedPass>();
    std::vector<size_t> columns;
    pass->table = &table;
    for (size_t vector = 0; vector < Duck().init_get_column_count(info); ++vector) {
      // DuckDB has numbers of its own for "no column in particular".
      const size_t column = Duck().init_get_column_index(info, vector) - 1;
      const bool stored = column < table.schema().size();
      (stored ? pass->vectors : pass->address_vectors).push_back(vector);
      if (stored) columns.push_back(column);
    }
    pass->make_feed = table.StartPass(std::move(columns));
    Duck().init_set_max_threads(info, table.MostThreads());
    Duck().init_set_init_data(info, pass.release(), Delete<SharedPass>);
  } catch (const std::exception& failure) {
    table.NoteFailure();
    Duck().init_set_error(info, failure.what());
  }
}

void StartWorker(duckdb_init_info info) { Duck().init_set_init_data(info, new Worker(), Delete<Worker>); }

void FillChunk(duckdb_function_info info, duckdb_data_chunk chunk) {
  const auto& pass = *static_cast<const SharedPass*>(Duck().function_get_init_data(info));
  try {
    static_cast<Worker*>(Duck().function_get_local_init_data(info))->Fill(pass, chunk);
  } catch (const std::exception& failure) {
    pass.table->NoteFailure();
    Duck().function_set_error(info, failure.what());
  }
}

}  // namespace

std::string SqlTable::sql() const { return fmt::format("{}({})", kFunctionName, listing_.number()); }

void SqlTable::NoteFailure() {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::current_exception();
}

void SqlTable::RethrowFailure() const {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void RegisterTableFunction(const Connection& connection) {
  const DuckApi& duck = Duck();
  const Handle<duckdb_table_function, &DuckApi::destroy_table_function> function(duck.create_table_function());
  duck.table_function_set_name(function.get(), kFunctionName);
  duck.table_function_add_parameter(function.get(), LogicalTypeOf(TypeId::kLong).get());
  duck.table_function_set_bind(function.get(), Bind);
  duck.table_function_set_init(function.get(), StartPass);
  duck.table_function_set_local_init(function.get(), StartWorker);
  duck.table_function_set_function(function.get(), FillChunk);
  duck.table_function_supports_projection_pushdown(function.get(), true);
  if (duck.register_table_function(connection.get(), function.get()) != DuckDBSuccess) {
    throw RunFailure("DuckDB refused the function {}", kFunctionName);
  }
}

}  // namespace assay::query
