#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "column/column.h"

namespace assay {

/// Writes batches as lines of text, encoding each entry of a dictionary only once. For one thread.
class LinePacker {
 public:
  /// Replaces those of the values' plain texts that the format writes differently. New texts go in the arena.
  using Encode = std::function<void(const Values& values, std::span<std::string_view> texts, Arena& arena)>;

  /// How one column is written.
  struct Layout {
    std::string before;
    std::string after;
    /// In place of all three, for a null.
    std::string absent;
  };

  LinePacker(const std::string& line_start, const std::vector<Layout>& layouts, Encode encode);

  std::shared_ptr<Buffer<char>> Pack(const Batch& batch);

 private:
  /// A text with room after it, so that a short one is copied in one move.
  struct Fixed {
    static constexpr size_t kMove = 32;
    explicit Fixed(const std::string& text) : size(text.size()), padded(text + std::string(kMove, '\0')) {}
    char* WriteTo(char* out) const;

    size_t size;
    std::string padded;
  };
  struct Field {
    Fixed before;
    Fixed after;
    Fixed absent;
    std::shared_ptr<const Values> dictionary;
    Buffer<std::string_view> by_value;
    Arena arena;
    Buffer<std::string_view> room;
    std::span<const std::string_view> by_row;
  };

  Fixed line_start_;
  std::vector<Field> fields_;
  Encode encode_;
};

}  // namespace assay
