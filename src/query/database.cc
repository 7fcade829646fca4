#include "query/database.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "query/chunk_stream.h"
#include "query/kernels.h"
#include "query/tables.h"

namespace assay::query {
namespace {

/// A folder that only this user can read, or nothing, in which case DuckDB must make do with memory.
std::string MakeSpillFolder() {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "assay-sql-XXXXXX";
  return !error && mkdtemp(path.data()) != nullptr ? path : "";
}

/// Only the first line is about the problem. The rest quotes SQL that the user did not write.
[[noreturn]] void Fail(const char* message) {
  std::string_view text = message == nullptr ? "DuckDB gave no reason" : message;
  text = text.substr(0, text.find('\n'));
  if (text.find("Out of Memory") != std::string_view::npos)
    throw SqlFailure("the query needs a higher --memory-limit, or fewer --threads");
  if (text.find("More than one row returned") != std::string_view::npos) {
    throw SqlFailure("a subquery that is used as a value gave more than one row");
  }
  constexpr std::string_view kFromKernel = "Invalid Input Error: ";
  throw SqlFailure(std::string(text.substr(text.starts_with(kFromKernel) ? kFromKernel.size() : 0)));
}

}  // namespace

Database::~Database() {
  database_.reset();
  std::error_code ignored;
  if (!spill_folder_.empty()) std::filesystem::remove_all(spill_folder_, ignored);
}

void Database::Add(std::span<const sparksql::Kernel> kernels) {
  const std::scoped_lock lock(mutex_);
  unregistered_.insert(unregistered_.end(), kernels.begin(), kernels.end());
}

void Database::Start() {
  if (spills_ && spill_folder_.empty()) spill_folder_ = MakeSpillFolder();
  const std::vector<std::pair<const char*, std::string>> settings = {
      {"threads", std::to_string(threads_)},
      {"memory_limit", fmt::format("{}B", memory_limit_)},
      {"temp_directory", spill_folder_},
      {"preserve_insertion_order", threads_ == 1 ? "true" : "false"},
      // Division by zero is then null, as in Spark.
      {"ieee_floating_point_ops", "false"},
      // Our parser limits the depth, and each of its levels can be several here.
      {"max_expression_depth", "5000"},
      {"autoinstall_known_extensions", "false"},
      {"autoload_known_extensions", "false"},
      {"allow_community_extensions", "false"},
  };
  duckdb_config created = nullptr;
  Duck().create_config(&created);
  const Handle<duckdb_config, &DuckApi::destroy_config> config(created);
  for (const auto& [name, value] : settings) {
    if (Duck().set_config(created, name, value.c_str()) != DuckDBSuccess)
      throw RunFailure("DuckDB refused the setting {}", name);
  }
  duckdb_database opened = nullptr;
  char* message = nullptr;
  if (Duck().open_ext(nullptr, &opened, created, &message) != DuckDBSuccess) {
    const std::unique_ptr<char, void (*)(void*)> owned(message, Duck().free);
    throw RunFailure("DuckDB cannot start: {}", message);
  }
  database_.reset(opened);
}

Connection Database::NewConnection() const {
  duckdb_connection opened = nullptr;
  if (Duck().connect(database_.get(), &opened) != DuckDBSuccess) throw RunFailure("DuckDB refused a connection");
  return Connection(opened);
}

void Database::Prepare() {
  const Connection connection = NewConnection();
  // Only when it is closed off while running does DuckDB keep the right to its spill folder.
  if (Duck().query(connection.get(), "SET enable_external_access = false; SET lock_configuration = true", nullptr) !=
      DuckDBSuccess) {
    throw RunFailure("DuckDB cannot be closed off from files");
  }
  RegisterTableFunction(connection);
  RegisterOutlet(connection);
  RegisterKernel(connection, sparksql::TextLiteralKernel());
  prepared_ = true;
}

Connection Database::Connect() {
  const std::scoped_lock lock(mutex_);
  if (!database_) Start();
  if (!prepared_) Prepare();
  Connection connection = NewConnection();
  for (const sparksql::Kernel& kernel : std::exchange(unregistered_, {})) RegisterKernel(connection, kernel);
  return connection;
}

Statement::Statement(Database& database, const std::string& sql) : connection_(database.Connect()) {
  duckdb_prepared_statement prepared = nullptr;
  const duckdb_state state = Duck().prepare(connection_.get(), sql.c_str(), &prepared);
  prepared_.reset(prepared);
  if (state != DuckDBSuccess) Fail(Duck().prepare_error(prepared));
}

void Statement::Execute(bool streaming) {
  Duck().destroy_result(&result_);
  const auto execute = streaming ? Duck().execute_prepared_streaming : Duck().execute_prepared;
  if (execute(prepared_.get(), &result_) != DuckDBSuccess) Fail(Duck().result_error(&result_));
}

Chunk Statement::Fetch() {
  Chunk chunk(Duck().fetch_chunk(result_));
  if (const char* message = chunk ? nullptr : Duck().result_error(&result_)) Fail(message);
  return chunk;
}

}  // namespace assay::query
