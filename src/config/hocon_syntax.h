#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "config/node.h"

namespace assay::config {

using Path = std::vector<std::string>;

struct SyntaxField;

/// A HOCON value as written, before merging and substitution.
struct Syntax {
  enum class Kind : uint8_t { kLiteral, kSpace, kSubstitution, kConcatenation, kList, kObject };

  Kind kind = Kind::kObject;
  Position position;
  NodePtr literal;                  // also the white space between the parts of a concatenation
  Path path;                        // of a substitution
  Path include_point;               // where its file was included; the path is tried below that first
  bool optional = false;            // ${?path}
  std::vector<Syntax> parts;        // of a list or a concatenation
  std::vector<SyntaxField> fields;  // a key may repeat
};

struct SyntaxField {
  std::string key;
  Position key_position;
  Syntax value;
};

/// Parses a file and those that it includes. Throws InvalidJob.
Syntax ParseHocon(const std::shared_ptr<const SourceFile>& file);

/// Merges objects, weakest first, and then resolves their substitutions, with the environment as the last resort.
/// Throws InvalidJob.
NodePtr ResolveHocon(const std::vector<Syntax>& variables, const std::vector<Syntax>& files);

}  // namespace assay::config
