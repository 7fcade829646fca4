#include "sparksql/functions/json_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "column/from_text.h"
#include "column/to_text.h"

namespace assay::sparksql {
namespace {

constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t/'";
constexpr std::string_view kEscapeLetters = "\"\\bfnrt/'";

class JsonParser {
 public:
  JsonParser(std::string_view text, bool for_schema) : rest_(text), for_schema_(for_schema) {}

  bool Value(Json& json, int depth) {
    constexpr int kDeepest = 1000;
    if (depth > kDeepest) return false;
    if (TakeAfterBlanks("[")) return Children(json, Json::Kind::kArray, depth);
    if (Take("{")) return Children(json, Json::Kind::kObject, depth);
    json.kind = Json::Kind::kString;
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return String(json.text);
    const std::string_view start = rest_;
    const bool sound = Word(json.kind) || Number(json.kind);
    json.text = start.substr(0, start.size() - rest_.size());
    return sound && (depth > 0 || rest_.empty() || IsBlank(rest_[0]));
  }

 private:
  bool Take(std::string_view text) { return rest_.starts_with(text) && (rest_.remove_prefix(text.size()), true); }
  void SkipBlanks() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n"))); }
  bool TakeAfterBlanks(std::string_view text) {
    SkipBlanks();
    return Take(text);
  }
  bool TakeDigits() {
    const auto count = std::ranges::find_if_not(rest_, IsDigit) - rest_.begin();
    rest_.remove_prefix(count);
    return count > 0;
  }

  bool Children(Json& json, Json::Kind kind, int depth) {
    json.kind = kind;
    const std::string_view closer = kind == Json::Kind::kArray ? "]" : "}";
    if (TakeAfterBlanks(closer)) return true;
    do {
      Json& child = json.children.emplace_back();
      SkipBlanks();
      if (kind == Json::Kind::kObject && !(String(child.key) && TakeAfterBlanks(":"))) return false;
      if (!Value(child, depth + 1)) return false;
    } while (TakeAfterBlanks(","));
    return Take(closer);
  }

  bool Word(Json::Kind& kind) {
    kind = rest_.starts_with('n') ? Json::Kind::kNull : Json::Kind::kBoolean;
    if (Take("null") || Take("true") || Take("false")) return true;
    kind = Json::Kind::kReal;
    return for_schema_ && (Take("NaN") || Take("Infinity") || Take("+Infinity") || Take("-Infinity"));
  }

  bool Number(Json::Kind& kind) {
    Take("-");
    if (!Take("0") && !TakeDigits()) return false;
    const size_t after_whole = rest_.size();
    if (Take(".") && !TakeDigits()) return false;
    if (Take("e") || Take("E")) {
      if (!Take("+")) Take("-");
      if (!TakeDigits()) return false;
    }
    kind = rest_.size() == after_whole ? Json::Kind::kInteger : Json::Kind::kReal;
    return true;
  }

  std::optional<char32_t> TakeUnit() {
    const bool complete = rest_.starts_with("\\u") && rest_.size() >= 6 && rest_[2] != '-';
    const std::optional<int64_t> unit = complete ? ParseInt(rest_.substr(2, 4), 16) : std::nullopt;
    if (!unit) return std::nullopt;
    rest_.remove_prefix(6);
    return static_cast<char32_t>(*unit);
  }

  bool Escape(std::string& out) {
    if (const std::optional<char32_t> unit = TakeUnit()) {
      const char32_t low = *unit >> 10 == 0x36 ? TakeUnit().value_or(0) : 0;
      const char32_t single = *unit >> 11 == 0x1B ? U'?' : *unit;
      AppendCodePoint(low >> 10 == 0x37 ? 0x10000 + ((*unit & 0x3FF) << 10) + (low & 0x3FF) : single, out);
      return true;
    }
    const size_t letter = rest_.size() < 2 ? std::string_view::npos : kEscapeLetters.find(rest_[1]);
    if (letter == std::string_view::npos) return false;
    out += kEscaped[letter];
    rest_.remove_prefix(2);
    return true;
  }

  bool String(std::string& out) {
    const std::string_view quote = rest_.starts_with('"') ? "\"" : "'";
    if (!Take(quote)) return false;
    while (!Take(quote)) {
      if (rest_.empty() || (for_schema_ && IsBlank(rest_[0]) && rest_[0] != ' ')) return false;
      if (rest_[0] != '\\') {
        out += rest_[0];
        rest_.remove_prefix(1);
      } else if (!Escape(out)) {
        return false;
      }
    }
    return true;
  }

  std::string_view rest_;
  bool for_schema_;
};

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (const size_t letter = kEscaped.find(c); letter < kEscaped.find('/')) {
      quoted.append({'\\', kEscapeLetters[letter]});
    } else if (IsBlank(c) && c != ' ') {
      quoted += fmt::format("\\u{:04X}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + "\"";
}

}  // namespace

std::optional<Json> Json::Parse(std::string_view text, bool for_schema) {
  Json json;
  return JsonParser(text, for_schema).Value(json, 0) ? std::optional(std::move(json)) : std::nullopt;
}

std::string Json::ToString() const {
  if (kind == Kind::kString) return Quoted(text);
  if (kind == Kind::kReal) {
    const double value = TextToDouble(text).value_or(0);
    return std::isfinite(value) ? ToText(TypeId::kDouble, value) : Quoted(ToText(TypeId::kDouble, value));
  }
  if (kind < Kind::kArray) return text == "-0" ? "0" : text;
  std::string joined;
  for (const Json& child : children) {
    joined += (joined.empty() ? "" : ",") + (kind == Kind::kObject ? Quoted(child.key) + ":" : "") + child.ToString();
  }
  return kind == Kind::kObject ? "{" + joined + "}" : "[" + joined + "]";
}

}  // namespace assay::sparksql
