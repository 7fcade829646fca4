#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "config/hocon_syntax.h"

namespace assay::config {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// Reads a UTF-8 file, less its byte order mark. Throws InvalidJob.
std::shared_ptr<const SourceFile> ReadSourceFile(const std::string& path);

/// Files that have been parsed, but not yet resolved. `.yaml` and `.yml` files are YAML; all others are HOCON, of which
/// JSON is a part. Throws InvalidJob.
class Files {
 public:
  explicit Files(const std::vector<std::string>& paths);

  /// Whether any has this key at its root.
  bool Defines(std::string_view key) const;
  /// Merges `variables` and then the files, each over the one before, and resolves the whole.
  NodePtr Resolve(const Pairs& variables) const;

 private:
  std::vector<Syntax> layers_;
};

inline NodePtr LoadFiles(const std::vector<std::string>& paths, const Pairs& variables) {
  return Files(paths).Resolve(variables);
}

}  // namespace assay::config
