#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/number.h"
#include "config/files.h"
#include "config/node.h"

namespace assay::config {

class Object;

/// One value of a job file, read as the type that its key wants.
///
/// A mistake is reported to the diagnostics, with the key and the entry that it is in, and the read gives nothing.
/// So does every read of an absent value, in silence. Reading goes on, and all mistakes are shown together.
class Value {
 public:
  Value(const Node* node, std::string key, std::string entry, Diagnostics& diagnostics)
      : node_(node), key_(std::move(key)), entry_(std::move(entry)), diagnostics_(&diagnostics) {}

  explicit operator bool() const { return node_ != nullptr; }
  const Node* node() const { return node_; }
  Position position() const { return node_ != nullptr ? node_->position : Position(); }

  std::optional<std::string> Text() const;
  /// A text that is not empty, with its position.
  std::optional<Located<std::string>> Name() const;
  std::optional<bool> Boolean() const;
  std::optional<Number> Numeric() const;
  std::optional<int64_t> Integer(int64_t least = INT64_MIN, int64_t most = INT64_MAX) const;
  /// The index of one of `names`, in any letter case.
  std::optional<size_t> Choice(const std::vector<std::string>& names) const;

  std::vector<Value> List() const;
  std::vector<Value> NonEmptyList() const;
  /// A list of `name=value` texts.
  Pairs PairList() const;
  /// The same, with each value ready to be read as its type.
  std::vector<std::pair<std::string, Value>> NamedValues() const;

  /// Calls `read` if the value is an object, and then reports the keys that it did not ask for.
  void Read(const std::function<void(Object&)>& read) const;
  void ReadEach(const std::function<void(Object&)>& read) const;

  /// An object with no keys, in this value's place.
  Value EmptyObject() const;

  /// Converts the text with `parse`, and reports the BadValue that it may throw.
  template <typename Parse>
  auto Parsed(Parse parse) const -> std::optional<std::invoke_result_t<Parse, const std::string&>> {
    const std::optional<std::string> text = Text();
    if (!text) return std::nullopt;
    try {
      return parse(*text);
    } catch (const BadValue& error) {
      Error(node_->confidential ? fmt::format("{} is not valid", key_) : fmt::format("{}: {}", key_, error.what()));
      return std::nullopt;
    }
  }

  void Error(std::string_view message, std::string hint = {}) const;
  void Warn(std::string_view message, std::string_view hint = {}) const;
  /// Reports "KEY must be `expected`, not VALUE".
  void Mismatch(std::string_view expected, std::string hint = {}) const;

 private:
  friend class Object;

  Value Derived(std::string key, Node node) const;

  const Node* node_;
  NodePtr owned_;  // for a value that is not in the tree
  std::string key_;
  std::string entry_;
  Diagnostics* diagnostics_;
};

/// An object of a job file. It remembers the keys that were asked for, which makes the others unknown.
class Object {
 public:
  explicit Object(Value value) : self_(std::move(value)), mistakes_before_(self_.diagnostics_->count()) {}

  Value Optional(const std::string& key);
  Value Required(const std::string& key);
  /// Every member, for an object whose keys are the user's to choose.
  std::vector<std::pair<Located<std::string>, Value>> Members();
  /// Refuses a key of the format that Assay does not implement, if it is there and not empty.
  void Unsupported(const std::string& key, std::string hint = {});

  /// Names the entry in messages from here on: `metric "rows"`.
  void SetEntry(std::string entry) { self_.entry_ = std::move(entry); }
  const Value& value() const { return self_; }
  /// No mistake has been reported since reading this object began.
  bool sound() const { return self_.diagnostics_->count() == mistakes_before_; }

  void ReportUnknownKeys();
  void WarnOfUnknownKeys();
  /// The keys that were not asked for, which then count as known.
  std::vector<const Member*> TakeUnknownKeys();

 private:
  Value self_;
  size_t mistakes_before_;
  std::vector<std::string> known_;
};

/// Those of the values that are names.
std::vector<Located<std::string>> ReadNames(const std::vector<Value>& values);

}  // namespace assay::config
