#pragma once

#include <duckdb.h>

#include <memory>
#include <type_traits>

// clang-format off
#define ASSAY_DUCKDB_FUNCTIONS(X)                                                                                      \
  X(bind_add_result_column) X(bind_get_parameter) X(bind_set_bind_data) X(bind_set_cardinality) X(close) X(connect)    \
  X(create_config) X(create_data_chunk) X(create_list_type) X(create_logical_type) X(create_scalar_function)           \
  X(create_selection_vector) X(create_table_function) X(data_chunk_get_size) X(data_chunk_get_vector)                  \
  X(data_chunk_set_size) X(destroy_config) X(destroy_data_chunk) X(destroy_logical_type) X(destroy_prepare)            \
  X(destroy_result) X(destroy_scalar_function) X(destroy_selection_vector) X(destroy_table_function) X(destroy_value)  \
  X(disconnect) X(execute_prepared) X(execute_prepared_streaming) X(fetch_chunk) X(free) X(function_get_init_data)     \
  X(function_get_local_init_data) X(function_set_error) X(get_int64) X(init_get_bind_data) X(init_get_column_count)    \
  X(init_get_column_index) X(init_set_error) X(init_set_init_data) X(init_set_max_threads) X(interrupt)                \
  X(list_vector_get_child) X(list_vector_reserve) X(list_vector_set_size) X(open_ext) X(prepare) X(prepare_error)      \
  X(query) X(register_scalar_function) X(register_table_function) X(result_error) X(scalar_function_add_parameter)     \
  X(scalar_function_get_extra_info) X(scalar_function_set_error) X(scalar_function_set_extra_info)                     \
  X(scalar_function_set_function) X(scalar_function_set_name) X(scalar_function_set_return_type)                       \
  X(scalar_function_set_special_handling) X(scalar_function_set_varargs) X(scalar_function_set_volatile)               \
  X(selection_vector_get_data_ptr) X(set_config) X(table_function_add_parameter) X(table_function_set_bind)            \
  X(table_function_set_function) X(table_function_set_init) X(table_function_set_local_init)                           \
  X(table_function_set_name) X(table_function_supports_projection_pushdown) X(unsafe_vector_assign_string_element_len) \
  X(vector_copy_sel) X(vector_ensure_validity_writable) X(vector_get_data) X(vector_get_validity)
// clang-format on

namespace assay::query {

/// The functions of DuckDB's C API that Assay calls, without their prefix.
struct DuckApi {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define ASSAY_DECLARE(name) std::add_pointer_t<decltype(duckdb_##name)> name;
  ASSAY_DUCKDB_FUNCTIONS(ASSAY_DECLARE)  // NOLINT(bugprone-macro-parentheses)
#undef ASSAY_DECLARE
};

/// Loads the library on first use, which a job without SQL is spared. Throws RunFailure.
const DuckApi& Duck();

/// The most rows that a chunk holds.
inline constexpr size_t kChunkRows = 2048;

template <typename Pointer, void (*DuckApi::*kDestroy)(Pointer*)>
struct Destroyer {
  void operator()(Pointer pointer) const { (Duck().*kDestroy)(&pointer); }
};

/// Owns one of DuckDB's objects.
template <typename Pointer, void (*DuckApi::*kDestroy)(Pointer*)>
using Handle = std::unique_ptr<std::remove_pointer_t<Pointer>, Destroyer<Pointer, kDestroy>>;

using Chunk = Handle<duckdb_data_chunk, &DuckApi::destroy_data_chunk>;
using Connection = Handle<duckdb_connection, &DuckApi::disconnect>;
using LogicalType = Handle<duckdb_logical_type, &DuckApi::destroy_logical_type>;

/// The callback by which DuckDB frees what it was given.
template <typename T>
void Delete(void* object) {
  delete static_cast<T*>(object);
}

}  // namespace assay::query
