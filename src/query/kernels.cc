#include "query/kernels.h"

#include <algorithm>

#include "base/error.h"
#include "query/vectors.h"
#include "sparksql/types.h"

namespace assay::query {
namespace {

using sparksql::ElementOf;
using sparksql::Kernel;

void Compute(const Kernel& kernel, duckdb_data_chunk input, size_t rows, duckdb_vector output) {
  // Few enough rows at a time for their cells to stay in the nearest cache.
  constexpr size_t kStep = 128;
  const size_t width = kernel.parameters.size();
  const bool strict = kernel.form == Kernel::Form::kStrict;
  std::vector<Cell> cells(std::min(rows, kStep) * width);
  CellWriter writer(output, kernel.result);
  std::string scratch;
  for (size_t first = 0; first < rows; first += kStep) {
    const size_t count = std::min(kStep, rows - first);
    for (size_t i = 0; i < width; ++i) {
      ReadCells(Duck().data_chunk_get_vector(input, i), kernel.parameters[i], first, count, &cells[i], width);
    }
    for (size_t row = 0; row < count; ++row) {
      const std::span<const Cell> args(&cells[row * width], width);
      if (strict && std::ranges::any_of(args, IsNull)) {
        writer.WriteNull(first + row);
      } else {
        writer.Write(first + row, kernel.compute({args, scratch}));
      }
    }
  }
}

void ToLists(const Type& array, duckdb_vector input, size_t rows, duckdb_vector output) {
  std::vector<Cell> arrays(rows);
  ReadCells(input, array, 0, rows, arrays.data());
  auto* entries = static_cast<duckdb_list_entry*>(Duck().vector_get_data(output));
  CellWriter lists(output, array);
  std::vector<Cell> items;
  for (size_t row = 0; row < rows; ++row) {
    entries[row].offset = items.size();
    if (IsNull(arrays[row])) {
      lists.WriteNull(row);
    } else {
      std::ranges::copy(Unpack(std::get<std::string_view>(arrays[row])), std::back_inserter(items));
    }
    entries[row].length = items.size() - entries[row].offset;
  }
  if (Duck().list_vector_reserve(output, items.size()) != DuckDBSuccess) throw std::bad_alloc();
  Duck().list_vector_set_size(output, items.size());
  CellWriter writer(Duck().list_vector_get_child(output), ElementOf(array));
  for (size_t i = 0; i < items.size(); ++i) writer.Write(i, items[i]);
}

void FromLists(const Type& array, duckdb_vector input, size_t rows, duckdb_vector output) {
  const auto* entries = static_cast<const duckdb_list_entry*>(Duck().vector_get_data(input));
  const uint64_t* validity = Duck().vector_get_validity(input);
  CellWriter writer(output, array);
  std::vector<Cell> items;
  std::string packed;
  for (size_t row = 0; row < rows; ++row) {
    if (!IsValid(validity, row)) {
      writer.WriteNull(row);
      continue;
    }
    items.resize(entries[row].length);
    ReadCells(Duck().list_vector_get_child(input), ElementOf(array), entries[row].offset, items.size(), items.data());
    packed.clear();
    for (const Cell& item : items) Pack(item, packed);
    writer.Write(row, std::string_view(packed));
  }
}

void Call(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
  const auto& kernel = *static_cast<const Kernel*>(Duck().scalar_function_get_extra_info(info));
  const size_t rows = Duck().data_chunk_get_size(input);
  try {
    if (kernel.compute) {
      Compute(kernel, input, rows, output);
    } else {
      (kernel.form == Kernel::Form::kToList ? ToLists : FromLists)(
          kernel.result, Duck().data_chunk_get_vector(input, 0), rows, output);
    }
  } catch (const std::exception& failure) {
    Duck().scalar_function_set_error(info, failure.what());
  }
}

LogicalType TypeIn(const Type& type, bool as_list) {
  return as_list ? LogicalType(Duck().create_list_type(LogicalTypeOf(ElementOf(type)).get())) : LogicalTypeOf(type);
}

}  // namespace

ScalarFunction NewScalarFunction(const char* name, duckdb_scalar_function_t body) {
  ScalarFunction function(Duck().create_scalar_function());
  Duck().scalar_function_set_name(function.get(), name);
  Duck().scalar_function_set_function(function.get(), body);
  Duck().scalar_function_set_special_handling(function.get());
  return function;
}

void Register(const Connection& connection, const ScalarFunction& function) {
  if (Duck().register_scalar_function(connection.get(), function.get()) != DuckDBSuccess) {
    throw RunFailure("DuckDB refused a function of Assay's");
  }
}

void RegisterKernel(const Connection& connection, const Kernel& kernel) {
  const DuckApi& duck = Duck();
  const ScalarFunction function = NewScalarFunction(kernel.name.c_str(), Call);
  for (const Type& parameter : kernel.parameters) {
    duck.scalar_function_add_parameter(function.get(), TypeIn(parameter, kernel.form == Kernel::Form::kFromList).get());
  }
  duck.scalar_function_set_return_type(function.get(),
                                       TypeIn(kernel.result, kernel.form == Kernel::Form::kToList).get());
  duck.scalar_function_set_extra_info(function.get(), new Kernel(kernel), Delete<Kernel>);
  Register(connection, function);
}

}  // namespace assay::query
