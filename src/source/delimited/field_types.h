#pragma once

#include <cstdint>
#include <string_view>

#include "column/column.h"
#include "job/input.h"

// Typed values from the fields of a text file, by the rules of Spark's CSV reader.
namespace assay {

/// Null if the text is not of the type.
Cell ParseField(std::string_view text, const Type& type, const TextOptions& options);

/// Refills `typed` from a column of texts. A field that is not of the type becomes null.
Column ParseFields(const Column& texts, const std::shared_ptr<Values>& typed, const TextOptions& options);

/// The first of int, bigint, double, date, timestamp, boolean and string that all texts seen so far fit.
class TypeGuess {
 public:
  void See(std::string_view text, const TextOptions& options);
  void Merge(const TypeGuess& other);
  /// No further text can change it.
  bool settled() const { return candidates_ == 0; }
  Type type() const;

 private:
  uint8_t candidates_ = 0x3F;
  bool seen_any_ = false;
};

}  // namespace assay
