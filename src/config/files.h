#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "config/node.h"

namespace assay::config {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// Reads a UTF-8 file, less its byte order mark. Throws InvalidJob.
std::shared_ptr<const SourceFile> ReadSourceFile(const std::string& path);

/// Merges `variables` and then the files, each over the one before, and resolves the whole. `.yaml` and `.yml` files
/// are YAML; all others are HOCON, of which JSON is a part. Throws InvalidJob.
NodePtr LoadFiles(const std::vector<std::string>& paths, const Pairs& variables);

}  // namespace assay::config
