#include "config/reader.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/secret.h"
#include "base/suggest.h"
#include "base/text.h"

namespace assay::config {
namespace {

std::string InEntry(std::string_view entry, std::string_view message) {
  return entry.empty() ? std::string(message) : fmt::format("{}: {}", entry, message);
}

}  // namespace

void Value::Error(std::string_view message, std::string hint) const {
  diagnostics_->Error(position(), InEntry(entry_, message), std::move(hint));
}

void Value::Warn(std::string_view message, std::string_view hint) const {
  diagnostics_->Warn(position(), InEntry(entry_, message), hint);
}

void Value::Mismatch(std::string_view expected, std::string hint) const {
  std::string found;
  if (node_->kind != Node::Kind::kScalar) {
    found = node_->kind == Node::Kind::kList ? ", not a list"
                                             : (node_->kind == Node::Kind::kNull ? ", not null" : ", not an object");
  } else if (!node_->confidential && !MayHoldSecret(key_) && !MayHoldSecret(node_->text)) {
    found = fmt::format(", not \"{}\"", Abbreviate(node_->text, 80));
  }
  Error(fmt::format("{} must be {}{}", key_, expected, found), std::move(hint));
}

std::optional<std::string> Value::Text() const {
  if (node_ == nullptr) return std::nullopt;
  if (node_->kind == Node::Kind::kScalar) return node_->text;
  Mismatch("a text");
  return std::nullopt;
}

std::optional<Located<std::string>> Value::Name() const {
  std::optional<std::string> text = Text();
  if (!text) return std::nullopt;
  if (!text->empty()) return Located<std::string>{std::move(*text), position()};
  Error(fmt::format("{} must not be empty", key_));
  return std::nullopt;
}

std::optional<bool> Value::Boolean() const {
  if (node_ == nullptr) return std::nullopt;
  const std::string word = LowerAscii(node_->text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  Mismatch("true or false");
  return std::nullopt;
}

std::optional<Number> Value::Numeric() const {
  if (node_ == nullptr) return std::nullopt;
  const std::optional<Number> number = Number::Parse(Trim(node_->text));
  if (!number) Mismatch("a number");
  return number;
}

std::optional<int64_t> Value::Integer(int64_t least, int64_t most) const {
  if (node_ == nullptr) return std::nullopt;
  const std::optional<Number> number = Number::Parse(Trim(node_->text));
  const std::optional<int64_t> whole = number ? ParseInt(number->ToString()) : std::nullopt;
  if (whole && *whole >= least && *whole <= most) return whole;
  if (most != INT64_MAX) {
    Mismatch(fmt::format("a whole number from {} to {}", least, most));
  } else {
    Mismatch(least == INT64_MIN ? "a whole number" : fmt::format("a whole number of at least {}", least));
  }
  return std::nullopt;
}

std::optional<size_t> Value::Choice(const std::vector<std::string>& names) const {
  if (node_ == nullptr) return std::nullopt;
  for (size_t i = 0; i < names.size(); ++i) {
    if (EqualsIgnoreCase(names[i], node_->text)) return i;
  }
  const std::string hint = Suggest(node_->text, names);
  Mismatch(fmt::format("one of {}", fmt::join(names, ", ")), hint.ends_with('?') ? hint : "");
  return std::nullopt;
}

std::vector<Value> Value::List() const {
  if (node_ == nullptr) return {};
  std::vector<const Node*> nodes;
  for (const NodePtr& element : node_->elements) nodes.push_back(element.get());
  // HOCON lets `a.0 = x, a.1 = y` stand for a list.
  std::vector<Member> numbered = node_->members;
  const auto index = [](const Member& member) { return ParseInt(member.key).value_or(-1); };
  std::ranges::sort(numbered, {}, index);
  if (node_->kind != Node::Kind::kList && (numbered.empty() || index(numbered[0]) < 0)) {
    Mismatch("a list", "put it in square brackets");
    return {};
  }
  for (const Member& member : numbered) nodes.push_back(member.value.get());
  std::vector<Value> values;
  values.reserve(nodes.size());
  for (const Node* node : nodes)
    values.emplace_back(node, fmt::format("an element of {}", key_), entry_, *diagnostics_);
  return values;
}

std::vector<Value> Value::NonEmptyList() const {
  if (node_ != nullptr && node_->kind == Node::Kind::kList && node_->elements.empty()) {
    Error(fmt::format("{} must not be empty", key_));
  }
  return List();
}

Pairs Value::PairList() const {
  Pairs pairs;
  for (const auto& [name, value] : NamedValues()) pairs.emplace_back(name, value.node_->text);
  return pairs;
}

std::vector<std::pair<std::string, Value>> Value::NamedValues() const {
  std::vector<std::pair<std::string, Value>> pairs;
  for (const Value& element : List()) {
    const std::optional<std::string> text = element.Text();
    if (!text) continue;
    const size_t equals = text->find('=');
    if (equals == std::string::npos || equals == 0) {
      element.Mismatch("a text of the form \"name=value\"");
      continue;
    }
    Node part = *element.node_;
    part.text.erase(0, equals + 1);
    pairs.emplace_back(text->substr(0, equals), Derived(text->substr(0, equals), std::move(part)));
  }
  return pairs;
}

Value Value::Derived(std::string key, Node node) const {
  Value value(nullptr, std::move(key), entry_, *diagnostics_);
  value.owned_ = Node::Make(std::move(node));
  value.node_ = value.owned_.get();
  return value;
}

Value Value::EmptyObject() const { return Derived(key_, {.kind = Node::Kind::kObject, .position = position()}); }

void Value::Read(const std::function<void(Object&)>& read) const {
  if (node_ == nullptr) return;
  if (node_->kind != Node::Kind::kObject) {
    Mismatch("an object");
    return;
  }
  Object object(*this);
  read(object);
  object.ReportUnknownKeys();
}

void Value::ReadEach(const std::function<void(Object&)>& read) const {
  for (const Value& element : List()) element.Read(read);
}

Value Object::Optional(const std::string& key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.push_back(key);
  const Member* member = self_ ? self_.node_->Find(key) : nullptr;
  return {member != nullptr ? member->value.get() : nullptr, key, self_.entry_, *self_.diagnostics_};
}

Value Object::Required(const std::string& key) {
  Value value = Optional(key);
  if (!value) self_.Error(fmt::format("the key \"{}\" is missing", key));
  return value;
}

std::vector<std::pair<Located<std::string>, Value>> Object::Members() {
  std::vector<std::pair<Located<std::string>, Value>> members;
  for (const Member* member : TakeUnknownKeys()) {
    members.emplace_back(Located<std::string>{member->key, member->key_position},
                         Value(member->value.get(), member->key, self_.entry_, *self_.diagnostics_));
  }
  return members;
}

void Object::Unsupported(const std::string& key, std::string hint) {
  const Node* node = Optional(key).node();
  if (node == nullptr || (node->kind != Node::Kind::kScalar && node->elements.empty() && node->members.empty())) return;
  self_.diagnostics_->Error(self_.node_->Find(key)->key_position,
                            InEntry(self_.entry_, fmt::format("this version of Assay does not support \"{}\"", key)),
                            std::move(hint));
}

std::vector<const Member*> Object::TakeUnknownKeys() {
  std::vector<const Member*> unknown;
  if (!self_) return unknown;
  for (const Member& member : self_.node_->members) {
    if (member.value->kind != Node::Kind::kNull && std::ranges::find(known_, member.key) == known_.end()) {
      unknown.push_back(&member);
    }
  }
  for (const Member* member : unknown) known_.push_back(member->key);
  return unknown;
}

void Object::ReportUnknownKeys() {
  const std::vector<std::string> valid = known_;
  for (const Member* member : TakeUnknownKeys()) {
    self_.diagnostics_->Error(member->key_position,
                              InEntry(self_.entry_, fmt::format("unknown key \"{}\"", member->key)),
                              Suggest(member->key, valid));
  }
}

void Object::WarnOfUnknownKeys() {
  const std::vector<std::string> valid = known_;
  for (const Member* member : TakeUnknownKeys()) {
    self_.diagnostics_->Warn(member->key_position,
                             InEntry(self_.entry_, fmt::format("the key \"{}\" is ignored", member->key)),
                             Suggest(member->key, valid));
  }
}

std::vector<Located<std::string>> ReadNames(const std::vector<Value>& values) {
  std::vector<Located<std::string>> names;
  for (const Value& value : values) {
    if (std::optional<Located<std::string>> name = value.Name()) names.push_back(std::move(*name));
  }
  return names;
}

}  // namespace assay::config
