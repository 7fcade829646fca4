#pragma once

#include "config/node.h"

namespace assay::config {

/// Reads one YAML document, with its aliases and merge keys. Throws InvalidJob, also for a repeated key.
NodePtr ParseYaml(const std::shared_ptr<const SourceFile>& file);

}  // namespace assay::config
