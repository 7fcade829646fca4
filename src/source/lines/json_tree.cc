#include "source/lines/json_tree.h"

#include <simdjson.h>

#include "base/json_text.h"
#include "base/text.h"

namespace assay {
namespace {

namespace ondemand = simdjson::ondemand;
using Kind = JsonTree::Kind;

constexpr int kDeepestNesting = 200;

std::optional<Kind> KindOfWord(std::string_view word) {
  size_t at = word.starts_with('-') ? 1 : 0;
  const auto digits = [&] {
    const size_t start = at;
    while (at < word.size() && IsDigit(word[at])) ++at;
    return at - start;
  };
  const auto take = [&](char a, char b) {
    return at < word.size() && (word[at] == a || word[at] == b) && (++at, true);
  };
  if (const size_t whole = digits(); whole > 0) {
    if (whole > 1 && word[at - whole] == '0') return std::nullopt;
    if (at == word.size()) return Kind::kInteger;
    if (take('.', '.') && digits() == 0) return std::nullopt;
    if (take('e', 'E') && (take('+', '-'), digits() == 0)) return std::nullopt;
    return at == word.size() ? std::optional(Kind::kReal) : std::nullopt;
  }
  if (word == "null") return Kind::kNull;
  if (word == "true" || word == "false") return Kind::kBoolean;
  return word == "NaN" || word.substr(at) == "Infinity" ? std::optional(Kind::kReal) : std::nullopt;
}

}  // namespace

struct JsonTree::Parser {
  ondemand::parser simd;
  Buffer<Node> nodes;
  Arena* arena = nullptr;
  bool has_escapes = false;

  bool Add(ondemand::value value, std::string_view key, int depth) {
    const std::string_view token = value.raw_json_token();
    if (token.empty()) return false;
    if (token[0] == '{' || token[0] == '[') return AddContainer(value, token.data(), key, depth);
    std::string_view text = TrimRight(token);
    std::optional<Kind> kind = Kind::kString;
    if (token[0] != '"') {
      kind = KindOfWord(text);
    } else if (!has_escapes || text.find('\\') == std::string_view::npos) {
      text = text.substr(1, text.size() - 2);
    } else if (value.get_string(/*allow_replacement=*/true).get(text) == simdjson::SUCCESS) {
      text = arena->Copy(text);
    } else {
      return false;
    }
    if (kind) nodes.Append({*kind, 1, key, text, token.data()});
    return kind.has_value();
  }

  bool AddMembers(simdjson::simdjson_result<ondemand::object> object, int depth) {
    for (auto member : object) {
      ondemand::field field;
      if (std::move(member).get(field) != simdjson::SUCCESS) return false;
      std::string_view key = field.escaped_key();
      if (has_escapes && key.find('\\') != std::string_view::npos) {
        if (field.unescaped_key(/*allow_replacement=*/true).get(key) != simdjson::SUCCESS) return false;
        key = arena->Copy(key);
      }
      if (!Add(field.value(), key, depth)) return false;
    }
    return object.error() == simdjson::SUCCESS;
  }

  bool AddElements(simdjson::simdjson_result<ondemand::array> array, int depth) {
    for (auto element : array) {
      if (element.error() != simdjson::SUCCESS || !Add(element.value_unsafe(), {}, depth)) return false;
    }
    return array.error() == simdjson::SUCCESS;
  }

  template <typename Value>
  bool AddContainer(Value& value, const char* start, std::string_view key, int depth) {
    const size_t position = nodes.size();
    nodes.Append({*start == '{' ? Kind::kObject : Kind::kArray, 0, key, {}, start});
    if (depth >= kDeepestNesting) return false;
    const bool sound =
        *start == '{' ? AddMembers(value.get_object(), depth + 1) : AddElements(value.get_array(), depth + 1);
    nodes[position].size = static_cast<uint32_t>(nodes.size() - position);
    return sound;
  }
};

JsonTree::JsonTree() : parser_(std::make_unique<Parser>()) {}
JsonTree::~JsonTree() = default;

const JsonTree::Node* JsonTree::Parse(std::string_view json, Arena& arena) {
  json = Trim(json);
  if (!json.starts_with('{') && !json.starts_with('[')) return nullptr;
  parser_->nodes.Resize(0);
  parser_->arena = &arena;
  parser_->has_escapes = json.find('\\') != std::string_view::npos;
  ondemand::document document;
  const bool sound =
      parser_->simd.iterate(json, json.size() + simdjson::SIMDJSON_PADDING).get(document) == simdjson::SUCCESS &&
      parser_->AddContainer(document, json.data(), {}, 0) && document.at_end();
  return sound ? parser_->nodes.data() : nullptr;
}

bool JsonTree::ListObjects(const Node& root, std::vector<const Node*>& objects) {
  objects.clear();
  if (root.kind == Kind::kObject) objects.push_back(&root);
  if (root.kind == Kind::kArray) root.ForEachChild([&](const Node& element) { objects.push_back(&element); });
  return std::ranges::all_of(objects, [](const Node* node) { return node->kind == Kind::kObject; });
}

std::string JsonTree::ToJson(const Node& node) {
  if (node.kind == Kind::kString) return JsonString(node.text);
  if (node.kind < Kind::kString) return std::string(node.text);
  const bool is_object = node.kind == Kind::kObject;
  std::string inner;
  node.ForEachChild([&](const Node& child) {
    inner += (inner.empty() ? "" : ",") + (is_object ? JsonString(child.key) + ":" : "") + ToJson(child);
  });
  return is_object ? "{" + inner + "}" : "[" + inner + "]";
}

}  // namespace assay
