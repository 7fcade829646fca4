#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <vector>

#include "source/lines/json_types.h"
#include "source/source.h"

namespace assay {

inline constexpr std::string_view kCorruptRecord = "_corrupt_record";

/// Gathers JSON objects into the columns of a batch. It borrows the schema and the options.
class JsonRows {
 public:
  JsonRows(const Schema& schema, std::span<const size_t> columns, const TextOptions& options);

  /// For texts that must last until the batch has been used.
  Arena& arena() { return arena_; }
  void Clear();

  /// Adds a row for an object, or with null for a text that is none. Returns false if the row is dropped.
  /// Throws BadValue if the options forbid such a row.
  bool Add(const JsonTree::Node* object, std::string_view text);
  void Finish(Batch& batch) const;

 private:
  struct Slot {
    const Field* field;
    std::vector<Cell> cells;
  };
  std::optional<size_t> SlotOf(std::string_view key, size_t position);

  const TextOptions* options_;
  /// The wanted columns, then others that only decide whether a row is malformed.
  std::vector<Slot> slots_;
  std::vector<size_t> wanted_;
  absl::flat_hash_map<std::string_view, size_t> slots_by_name_;
  /// Objects mostly have the keys of the one before, in the same order.
  std::vector<std::pair<std::string, std::optional<size_t>>> recent_keys_;
  size_t rows_ = 0;
  Arena arena_;
};

}  // namespace assay
