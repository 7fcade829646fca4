#pragma once

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_text.h"
#include "base/number.h"

namespace assay {

/// RapidJSON's writers, with texts made valid UTF-8 and exact numbers kept exact.
template <template <typename...> typename Style>
class JsonWriter {
 public:
  std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

  template <typename Body>
  void Object(Body body) {
    writer_.StartObject();
    body();
    writer_.EndObject();
  }
  template <typename Range, typename WriteOne>
  void Array(const Range& elements, WriteOne write_one) {
    writer_.StartArray();
    for (const auto& element : elements) write_one(element);
    writer_.EndArray();
  }
  JsonWriter& Key(std::string_view key) {
    Value(key);
    return *this;
  }

  void Null() { writer_.Null(); }
  void Boolean(bool value) { writer_.Bool(value); }
  /// `text` must be a JSON value.
  void Raw(std::string_view text, rapidjson::Type type = rapidjson::kNumberType) {
    writer_.RawValue(text.data(), text.size(), type);
  }
  void Value(std::string_view text) { Raw(JsonString(text), rapidjson::kStringType); }
  /// NaN and the infinities become strings.
  void Value(const Number& number) {
    std::isfinite(number.ToDouble()) ? Raw(number.ToString()) : Value(number.ToString());
  }

 private:
  rapidjson::StringBuffer buffer_;
  Style<rapidjson::StringBuffer> writer_{buffer_};
};

template <typename Stream>
using Compact = rapidjson::Writer<Stream>;
template <typename Stream>
using Indented = rapidjson::PrettyWriter<Stream>;

}  // namespace assay
