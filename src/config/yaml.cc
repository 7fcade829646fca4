#include "config/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_set>

namespace assay::config {
namespace {

/// Builds the tree from events, so that an alias shares its anchor's node rather than expanding it.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const SourceFile> file) : file_(std::move(file)) {}

  const NodePtr& root() const { return root_; }
  Position At(const YAML::Mark& mark, size_t length = 1) const {
    return {file_, std::min(static_cast<size_t>(std::max(mark.pos, 0)), file_->text.size()), length};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add(Node::Make({.position = At(mark)}), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor)) Reject(At(mark), "an alias cannot stand inside its own anchor");
    Add(anchors_[anchor], YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    Add(Node::Scalar(value, At(mark, value.size())), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({{.kind = Node::Kind::kList, .position = At(mark)}, anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({{.kind = Node::Kind::kObject, .position = At(mark)}, anchor});
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override {
    PairUp(open_.back().first);
    Close();
  }

 private:
  /// A map's keys and values arrive in turn as elements.
  static void PairUp(Node& map) {
    std::unordered_set<std::string_view> keys;
    std::vector<NodePtr> merged;
    for (size_t i = 0; i + 1 < map.elements.size(); i += 2) {
      const Node& key = *map.elements[i];
      const NodePtr& value = map.elements[i + 1];
      if (key.kind != Node::Kind::kScalar) Reject(key.position, "a key must be a text");
      if (!keys.insert(key.text).second) Reject(key.position, fmt::format("the key \"{}\" is repeated", key.text));
      if (key.text != "<<") {
        map.members.push_back({key.text, key.position, value});
      } else {
        merged = value->kind == Node::Kind::kList ? value->elements : std::vector{value};
      }
    }
    for (const NodePtr& base : merged) {
      if (base->kind != Node::Kind::kObject) Reject(base->position, "only a map can be merged with <<");
      for (const Member& member : base->members) {
        if (keys.insert(member.key).second) map.members.push_back(member);
      }
    }
    map.elements.clear();
  }

  void Close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    Add(Node::Make(std::move(node)), anchor);
  }

  void Add(const NodePtr& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (!open_.empty()) {
      open_.back().first.elements.push_back(node);
    } else if (node->kind != Node::Kind::kNull) {
      if (root_) Reject(node->position, "the file must hold one YAML document, not several");
      root_ = node;
    }
  }

  std::shared_ptr<const SourceFile> file_;
  std::vector<std::pair<Node, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, NodePtr> anchors_;
  NodePtr root_;
};

}  // namespace

NodePtr ParseYaml(const std::shared_ptr<const SourceFile>& file) {
  TreeBuilder builder(file);
  try {
    std::istringstream stream(file->text);
    YAML::Parser parser(stream);
    // The parser can report empty documents for ever on a stray comma, and a file has no use for many.
    constexpr int kMostDocuments = 16;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == kMostDocuments) Reject({file}, "the file is not one YAML document");
    }
  } catch (const YAML::Exception& error) {
    Reject(builder.At(error.mark), error.msg);
  }
  if (!builder.root()) return Node::Make({.kind = Node::Kind::kObject, .position = {file}});
  if (builder.root()->kind != Node::Kind::kObject) Reject(builder.root()->position, "the file must hold a map");
  return builder.root();
}

}  // namespace assay::config
