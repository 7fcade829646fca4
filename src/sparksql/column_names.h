#pragma once

#include <string>

#include "sparksql/options.h"
#include "sparksql/syntax/tree.h"

namespace assay::sparksql {

/// What Spark calls a column that has no alias, such as `count(1)` or `(a + 1)`. The expression must be valid.
std::string DefaultName(const Expr& expr, const Options& options);

}  // namespace assay::sparksql
