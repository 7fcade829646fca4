#include "query/chunk_stream.h"

#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <numeric>
#include <thread>

#include "query/kernels.h"
#include "query/listing.h"
#include "query/vectors.h"

namespace assay::query {
namespace {

constexpr const char* kOutletName = "assay_outlet";

/// DuckDB's own streaming. It keeps the order of the rows, but the last part of a query runs on about one core.
class PulledStream final : public ChunkStream {
 public:
  PulledStream(Database& database, const std::string& sql) : statement_(database, sql) { statement_.Execute(true); }
  Chunk Fetch() override { return statement_.Fetch(); }

 private:
  Statement statement_;
};

/// The query passes each chunk to a function of ours, on whichever thread made it.
class PushedStream final : public ChunkStream {
 public:
  PushedStream(Database& database, const sparksql::Translation& query, std::span<const size_t> columns)
      : listing_(this),
        statement_(database, query.Sql(fmt::format("count({}({}::BIGINT, {}))", kOutletName, listing_.number(),
                                                   query.SelectList(columns)))),
        rows_in_order_(Duck().create_selection_vector(kChunkRows)) {
    for (const size_t column : columns) types_.push_back(LogicalTypeOf(query.schema[column].type));
    if (columns.empty()) types_.push_back(LogicalTypeOf(TypeId::kBoolean));
    sel_t* rows = Duck().selection_vector_get_data_ptr(rows_in_order_.get());
    std::iota(rows, rows + kChunkRows, 0);
    driver_ = std::thread([this] { Drive(); });
  }
  PushedStream(const PushedStream&) = delete;
  PushedStream& operator=(const PushedStream&) = delete;

  ~PushedStream() override {
    std::unique_lock lock(mutex_);
    abandoned_ = true;
    has_room_.notify_all();
    // An interrupt is lost if the query has not begun.
    while (!ended_) {
      statement_.Interrupt();
      has_chunks_.wait_for(lock, std::chrono::milliseconds(10));
    }
    lock.unlock();
    driver_.join();
  }

  Chunk Fetch() override {
    std::unique_lock lock(mutex_);
    if (chunks_.empty()) has_chunks_.wait(lock, [&] { return ended_ || chunks_.size() >= kChunksWorthWaking; });
    if (failure_) std::rethrow_exception(failure_);
    if (chunks_.empty()) return nullptr;
    Chunk chunk = std::move(chunks_.front());
    chunks_.pop_front();
    if (chunks_.size() == kChunksWorthWaking) has_room_.notify_all();
    return chunk;
  }

  /// The first vector holds our number.
  void Accept(duckdb_data_chunk input) {
    std::vector<duckdb_logical_type> types;
    types.reserve(types_.size());
    for (const LogicalType& type : types_) types.push_back(type.get());
    Chunk copy(Duck().create_data_chunk(types.data(), types.size()));
    if (!copy) throw std::bad_alloc();
    const size_t rows = Duck().data_chunk_get_size(input);
    for (size_t i = 0; i < types.size(); ++i) {
      Duck().vector_copy_sel(Duck().data_chunk_get_vector(input, i + 1), Duck().data_chunk_get_vector(copy.get(), i),
                             rows_in_order_.get(), rows, 0, 0);
    }
    Duck().data_chunk_set_size(copy.get(), rows);

    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return abandoned_ || chunks_.size() < 2 * kChunksWorthWaking; });
    if (abandoned_) throw SqlFailure("the result is no longer wanted");
    chunks_.push_back(std::move(copy));
    if (chunks_.size() == kChunksWorthWaking) has_chunks_.notify_all();
  }

 private:
  static constexpr size_t kChunksWorthWaking = 40;

  void Drive() {
    std::exception_ptr failure;
    try {
      statement_.Execute(false);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
    ended_ = true;
    has_chunks_.notify_all();
  }

  Listing<PushedStream> listing_;
  Statement statement_;
  std::vector<LogicalType> types_;
  std::unique_ptr<std::remove_pointer_t<duckdb_selection_vector>,
                  decltype([](duckdb_selection_vector rows) { Duck().destroy_selection_vector(rows); })>
      rows_in_order_;

  std::mutex mutex_;
  std::condition_variable has_chunks_;
  std::condition_variable has_room_;
  std::deque<Chunk> chunks_;
  bool ended_ = false;
  bool abandoned_ = false;
  std::exception_ptr failure_;
  std::thread driver_;
};

void Outlet(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector /*only counted*/) {
  try {
    if (Duck().data_chunk_get_size(input) == 0) return;
    const auto* number = static_cast<const int64_t*>(Duck().vector_get_data(Duck().data_chunk_get_vector(input, 0)));
    Listing<PushedStream>::Find(*number).Accept(input);
  } catch (const std::exception& failure) {
    Duck().scalar_function_set_error(info, failure.what());
  }
}

}  // namespace

std::unique_ptr<ChunkStream> StartQuery(Database& database, const sparksql::Translation& query,
                                        std::span<const size_t> columns) {
  if (query.sorted || database.threads() == 1)
    return std::make_unique<PulledStream>(database, query.Sql(query.SelectList(columns)));
  return std::make_unique<PushedStream>(database, query, columns);
}

void RegisterOutlet(const Connection& connection) {
  const ScalarFunction function = NewScalarFunction(kOutletName, Outlet);
  Duck().scalar_function_set_varargs(function.get(), LogicalType(Duck().create_logical_type(DUCKDB_TYPE_ANY)).get());
  Duck().scalar_function_set_return_type(function.get(), LogicalTypeOf(TypeId::kBoolean).get());
  Duck().scalar_function_set_volatile(function.get());
  Register(connection, function);
}

}  // namespace assay::query
