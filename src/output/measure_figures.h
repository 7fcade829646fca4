#pragma once

#include "engine/results.h"

namespace assay {

/// Writes a section's statistics as keys of the open object. A column's go into an object of their own.
template <typename Json>
void WriteSection(Json& json, const MeasureResult::Section& section, bool numbers_as_strings) {
  const auto write = [&] {
    for (const auto& [name, text, is_number] : section.statistics) {
      json.Key(name);
      if (!text) {
        json.Null();
      } else {
        is_number && !numbers_as_strings ? json.Raw(*text) : json.Value(*text);
      }
    }
  };
  section.column ? json.Key(*section.column).Object(write) : write();
}

}  // namespace assay
