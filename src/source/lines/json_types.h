#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "column/cell.h"
#include "job/input.h"
#include "source/lines/json_tree.h"

// JSON values as Spark's reader types them.
namespace assay {

/// The narrowest type that all values seen so far have: whole numbers are `bigint`, mixed numbers `double`, objects
/// structs with their keys sorted, and anything mixed or always null `string`.
class JsonTypeGuess {
 public:
  void See(const JsonTree::Node& node);
  void Merge(const JsonTypeGuess& other);
  Type type() const;

 private:
  void Widen(JsonTree::Kind kind);

  JsonTree::Kind kind_ = JsonTree::Kind::kNull;
  bool beyond_long_ = false;
  /// An array's elements have the empty name.
  std::map<std::string, JsonTypeGuess, std::less<>> children_;
};

/// Null where the value, or a part of it, does not fit the type, which also clears `fits`.
Cell JsonToCell(const JsonTree::Node& node, const Type& type, const TextOptions& options, Arena& arena, bool& fits);

}  // namespace assay
