#include "metric/params.h"

#include <fmt/ranges.h>

namespace assay {
namespace {

using Kind = Param::Kind;

template <typename ReadOne>
auto ReadList(const config::Value& list, ReadOne read_one) {
  std::vector<typename std::invoke_result_t<ReadOne, const config::Value&>::value_type> elements;
  for (const config::Value& element : list.NonEmptyList()) {
    if (auto read = std::invoke(read_one, element)) elements.push_back(std::move(*read));
  }
  return elements;
}

std::optional<Number> ReadNumber(const Param& param, const config::Value& value) {
  const std::optional<Number> number = value.Numeric();
  if (!number) return std::nullopt;
  const bool too_low = param.kind == Kind::kFraction ? *number < 0 || (param.above_zero && *number == 0)
                                                     : param.least && *number < *param.least;
  if (too_low || (param.kind == Kind::kFraction && *number > 1)) value.Mismatch(param.DescribeType());
  return number;
}

std::optional<Params::Value> ReadValue(const Param& param, const config::Value& value, bool whole_regex) {
  switch (param.kind) {
    case Kind::kInteger:
      return value.Integer(param.least.value_or(INT64_MIN));
    case Kind::kNumber:
    case Kind::kFraction:
      return ReadNumber(param, value);
    case Kind::kBoolean:
      return value.Boolean();
    case Kind::kText:
      return value.Text();
    case Kind::kChoice:
      return param.choices[value.Choice(param.choices).value_or(0)];
    case Kind::kTexts:
      return ReadList(value, &config::Value::Text);
    case Kind::kNumbers:
      return ReadList(value, &config::Value::Numeric);
    case Kind::kRegex:
      return value.Name() ? value.Parsed([&](const std::string& text) { return Regex(text, whole_regex); })
                          : std::nullopt;
    case Kind::kDatePattern:
      return value.Name() ? value.Parsed([](const std::string& text) { return DatePattern(text); }) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::string Param::DescribeType() const {
  const std::string from = least ? fmt::format(" of at least {}", *least) : "";
  switch (kind) {
    case Kind::kInteger:
      return "a whole number" + from;
    case Kind::kNumber:
      return "a number" + from;
    case Kind::kFraction:
      return above_zero ? "a number above 0, up to 1" : "a number from 0 to 1";
    case Kind::kBoolean:
      return "true or false";
    case Kind::kText:
      return "a text";
    case Kind::kChoice:
      return fmt::format("one of {}", fmt::join(choices, ", "));
    case Kind::kTexts:
      return "a list of texts";
    case Kind::kNumbers:
      return "a list of numbers";
    case Kind::kRegex:
      return "a Java regular expression";
    case Kind::kDatePattern:
      return "a Java date pattern";
  }
  return {};
}

Params Params::Read(const std::vector<Param>& declared, config::Object& object, bool whole_regex) {
  Params params;
  for (const Param& param : declared) {
    const bool by_alias = !param.alias.empty() && !object.Optional(param.name) && object.Optional(param.alias);
    config::Value value =
        param.fallback ? object.Optional(by_alias ? param.alias : param.name) : object.Required(param.name);
    const config::NodePtr fallback = config::Node::Scalar(param.fallback.value_or(""));
    Diagnostics never_used;
    if (!value && param.fallback) value = config::Value(fallback.get(), param.name, "", never_used);
    if (std::optional<Value> read = ReadValue(param, value, whole_regex))
      params.values_.emplace(param.name, std::move(*read));
  }
  return params;
}

}  // namespace assay
