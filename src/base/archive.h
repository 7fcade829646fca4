#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "base/number.h"

namespace assay {

/// Writes a state to bytes, or reads it back. A type lists its fields once, in `void Transfer(Archive&)`, and that
/// serves both directions. The bytes are for the same release of Assay on little-endian machines.
class Archive {
 public:
  /// For writing.
  Archive() = default;
  /// For reading, which throws RunFailure if the bytes run out or make no sense.
  explicit Archive(std::string_view bytes) : input_(bytes), reading_(true) {}

  bool reading() const { return reading_; }
  const std::string& bytes() const { return output_; }

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (Field(fields), ...);
  }

  /// The length of a list whose elements each take at least one byte.
  size_t Length(size_t length) {
    Field(length);
    Check(!reading_ || length <= input_.size());
    return length;
  }

  void Raw(void* data, size_t size) {
    if (size == 0) return;
    if (!reading_) {
      output_.append(static_cast<const char*>(data), size);
      return;
    }
    Check(size <= input_.size());
    std::memcpy(data, input_.data(), size);
    input_.remove_prefix(size);
  }

  static void Check(bool sound) {
    if (!sound) throw RunFailure("a serialised metric state is damaged");
  }

 private:
  template <typename T>
  static constexpr bool kIsPlain = std::is_floating_point_v<T> || std::has_unique_object_representations_v<T>;

  template <typename T>
  void Field(T& value) {
    if constexpr (requires { value.Transfer(*this); }) {
      value.Transfer(*this);
    } else if constexpr (requires { value.resize(0); }) {
      value.resize(Length(value.size()));
      if constexpr (kIsPlain<typename T::value_type>) {
        Raw(value.data(), value.size() * sizeof value[0]);
      } else {
        for (auto& element : value) Field(element);
      }
    } else {
      static_assert(kIsPlain<T> || std::is_same_v<T, Int128>);
      Raw(&value, sizeof value);
    }
  }

  void Field(bool& value) {
    uint8_t byte = value ? 1 : 0;
    Field(byte);
    value = byte != 0;
  }

  template <typename T>
  void Field(std::optional<T>& value) {
    bool present = value.has_value();
    Field(present);
    if (present) Field(value ? *value : value.emplace());
  }

  void Field(Number& number) {
    bool is_exact = number.exact().has_value();
    Decimal exact = number.exact().value_or(Decimal());
    double nearest = number.ToDouble();
    (*this)(is_exact, exact.unscaled, exact.scale, nearest);
    Check(exact.scale >= 0 && exact.scale <= kMostDecimalDigits);
    number = is_exact ? Number(exact) : Number(nearest);
  }

  std::string output_;
  std::string_view input_;
  bool reading_ = false;
};

}  // namespace assay
