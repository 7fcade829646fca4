#pragma once

#include <cstdint>
#include <vector>

#include "sparksql/syntax/lexer.h"
#include "sparksql/syntax/tree.h"

// Each of these takes all its tokens, and throws SqlMistake.
namespace assay::sparksql {

QueryPtr ParseQuery(const std::vector<Token>& tokens);
ExprPtr ParseExpression(const std::vector<Token>& tokens);
/// An expression with an optional alias, or a star.
SelectItem ParseSelectItem(const std::vector<Token>& tokens);

}  // namespace assay::sparksql
