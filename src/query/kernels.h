#pragma once

#include "query/duck.h"
#include "sparksql/kernel.h"

namespace assay::query {

using ScalarFunction = Handle<duckdb_scalar_function, &DuckApi::destroy_scalar_function>;

/// It is called for nulls too. Its types are still to be set.
ScalarFunction NewScalarFunction(const char* name, duckdb_scalar_function_t body);
/// Throws RunFailure.
void Register(const Connection& connection, const ScalarFunction& function);

/// Makes it a function of the connection's database. Throws RunFailure.
void RegisterKernel(const Connection& connection, const sparksql::Kernel& kernel);

}  // namespace assay::query
