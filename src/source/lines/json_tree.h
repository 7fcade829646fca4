#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace assay {

/// One JSON text as a flat list of its values, each followed by those inside it. Numbers stay as they were written.
/// Like Spark, it also takes NaN and the infinities.
class JsonTree {
 public:
  enum class Kind : uint8_t { kNull, kBoolean, kInteger, kReal, kString, kArray, kObject };

  struct Node {
    Kind kind;
    /// How many nodes it spans, itself included.
    uint32_t size;
    /// Within an object.
    std::string_view key;
    /// A scalar's. A string's is unescaped.
    std::string_view text;
    /// Where it starts in the JSON text.
    const char* start;

    /// Calls `visit` with each element or member.
    template <typename Visit>
    void ForEachChild(Visit visit) const {
      for (const Node* child = this + 1; child < this + size; child += child->size) visit(*child);
    }
  };

  JsonTree();
  JsonTree(const JsonTree&) = delete;
  JsonTree& operator=(const JsonTree&) = delete;
  ~JsonTree();

  /// The root, or null unless `json` is one object or array. 64 bytes must be readable after it.
  /// Nodes last until the next call; their texts borrow from `json` or `arena`.
  const Node* Parse(std::string_view json, Arena& arena);

  /// The objects that a text stands for: itself, or its elements. Nothing if any is no object.
  static bool ListObjects(const Node& root, std::vector<const Node*>& objects);

  /// Compact JSON again.
  static std::string ToJson(const Node& node);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace assay
