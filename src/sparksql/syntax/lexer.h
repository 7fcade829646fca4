#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sparksql/syntax/place.h"

namespace assay::sparksql {

struct Token {
  enum class Kind : uint8_t { kWord, kQuotedName, kString, kNumber, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  /// Without quotes, and with escapes resolved.
  std::string text;
  Place place;
};

/// The last token is the end. Throws SqlMistake.
std::vector<Token> Tokenize(const Located<std::string>& sql);

}  // namespace assay::sparksql
