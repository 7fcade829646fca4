#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "config/node.h"
#include "source/source.h"

namespace assay::test {

/// A column as texts, with nothing for null.
using Texts = std::vector<std::optional<std::string>>;

class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  size_t Below(size_t end) { return engine_() % end; }
  bool OneIn(size_t n) { return Below(n) == 0; }
  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Below(choices.size())];
  }
  /// Up to `most` of the pieces, joined.
  std::string Text(const std::vector<std::string>& pieces, size_t most);

 private:
  std::mt19937_64 engine_;
};

/// Removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  /// Returns the file's path.
  std::string Write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

config::NodePtr ParseConfig(const std::string& hocon);

/// Values are written as in a CSV file.
Column FlatColumn(const Type& type, const Texts& texts);
Column DictionaryColumn(const Type& type, const Texts& texts);
Texts TextsOf(const Column& column);

/// All columns of a source, split by split.
std::vector<Texts> ReadAll(const Source& source, size_t wanted_splits = 1);

/// The message of what `action` throws, or "no error".
template <typename Error, typename Action>
std::string MessageOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline testing::AssertionResult Contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << part << "\" is not in: " << text;
}

}  // namespace assay::test
