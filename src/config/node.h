#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace assay::config {

inline constexpr size_t kLargestFile = size_t{64} << 20;
inline constexpr int kDeepestNesting = 200;
/// The most that substitutions or aliases may expand to: bytes of text, plus 16 for each value.
inline constexpr size_t kLargestExpansion = size_t{256} << 20;

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Member {
  std::string key;
  Position key_position;
  NodePtr value;
};

/// A value of a HOCON, JSON or YAML file, with nothing left to resolve.
struct Node {
  /// Numbers and booleans are scalars too. They are kept as written, and the key that they belong to decides their
  /// type.
  enum class Kind : uint8_t { kNull, kScalar, kList, kObject };

  Kind kind = Kind::kNull;
  Position position;
  std::string text;
  std::vector<NodePtr> elements;
  std::vector<Member> members;  // in written order
  /// The value came from the environment or through a key that names a credential, so messages do not repeat it.
  bool confidential = false;

  /// Null if this is no object, or the key is absent or null.
  const Member* Find(std::string_view key) const;

  /// Freezes a node. Throws InvalidJob if it is past the limits above.
  static NodePtr Make(Node node);
  static NodePtr Scalar(std::string text, Position position = {});

  size_t expanded_size = 0;
  int depth = 0;
};

}  // namespace assay::config
