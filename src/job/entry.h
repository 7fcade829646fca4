#pragma once

#include <string>

#include "base/error.h"
#include "config/files.h"

namespace assay {

using Name = Located<std::string>;

/// What every dataset, metric and check has.
struct Entry {
  Name id;
  std::string description;
  config::Pairs metadata;
};

}  // namespace assay
