#include "config/node.h"

#include <algorithm>

namespace assay::config {

const Member* Node::Find(std::string_view key) const {
  const auto found = std::ranges::find(members, key, &Member::key);
  return found == members.end() || found->value->kind == Kind::kNull ? nullptr : &*found;
}

NodePtr Node::Make(Node node) {
  node.expanded_size = 16 + node.text.size();
  const auto include = [&](const Node& child) {
    node.expanded_size += child.expanded_size;
    node.depth = std::max(node.depth, child.depth + 1);
  };
  for (const NodePtr& element : node.elements) include(*element);
  for (const Member& member : node.members) include(*member.value);
  if (node.expanded_size > kLargestExpansion) {
    Reject(node.position, fmt::format("this value expands to more than {} MiB", kLargestExpansion >> 20));
  }
  if (node.depth > kDeepestNesting)
    Reject(node.position, fmt::format("values nest more than {} deep", kDeepestNesting));
  return std::make_shared<const Node>(std::move(node));
}

NodePtr Node::Scalar(std::string text, Position position) {
  return Make({.kind = Kind::kScalar, .position = std::move(position), .text = std::move(text)});
}

}  // namespace assay::config
