#pragma once

#include "query/duck.h"
#include "sparksql/kernel.h"

namespace assay::query {

/// Makes it a function of the connection's database. Throws RunFailure.
void RegisterKernel(const Connection& connection, const sparksql::Kernel& kernel);

}  // namespace assay::query
