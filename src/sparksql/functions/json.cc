#include <algorithm>

#include "base/text.h"
#include "sparksql/functions/families.h"
#include "sparksql/functions/json_tree.h"

namespace assay::sparksql {
namespace {

struct Step {
  enum class Kind : uint8_t { kMember, kIndex, kEach };
  Kind kind;
  std::string name;
  int64_t index = 0;
};

/// Nothing for a path that Spark does not understand, which finds nothing.
using Path = std::optional<std::vector<Step>>;

std::optional<Step> TakeStep(std::string_view& rest) {
  const auto take = [&](size_t start, size_t end, size_t closer) {
    return std::string(std::exchange(rest, rest.substr(end + closer)).substr(start, end - start));
  };
  if (rest.starts_with(".*") || rest.starts_with("['*']"))
    throw BadValue("Assay does not support * for a member's name");
  if (rest.starts_with('.')) {
    const std::string name(TrimLeft(take(1, std::min(rest.size(), rest.find_first_of(".[", 1)), 0)));
    return name.empty() ? std::nullopt : std::optional(Step{Step::Kind::kMember, name});
  }
  const bool quoted = rest.starts_with("['");
  const size_t end = rest.find(quoted ? "']" : "]", quoted ? 2 : 1);
  if (!rest.starts_with('[') || end == std::string_view::npos) return std::nullopt;
  if (quoted) return Step{Step::Kind::kMember, take(2, end, 2)};
  const std::string subscript = take(1, end, 1);
  if (subscript == "*") return Step{Step::Kind::kEach};
  const int64_t index = ParseInt(subscript).value_or(-1);
  return index < 0 ? std::nullopt : std::optional(Step{Step::Kind::kIndex, "", index});
}

Path ReadPath(const std::string& text) {
  if (!text.starts_with('$')) return std::nullopt;
  std::vector<Step> steps;
  for (std::string_view rest = std::string_view(text).substr(1); !rest.empty();) {
    const std::optional<Step> step = TakeStep(rest);
    if (!step) return std::nullopt;
    if (step->kind == Step::Kind::kEach && !steps.empty() &&
        (steps.back().kind == Step::Kind::kIndex || std::ranges::count(steps, step->kind, &Step::kind) > 0)) {
      throw BadValue("Assay does not support [*] after an index or another [*]");
    }
    steps.push_back(*step);
  }
  return steps;
}

/// A string loses its quotes unless it was found under `[*]`.
std::optional<std::string> Follow(const Json& json, std::span<const Step> steps, bool quoted) {
  if (steps.empty()) return json.kind == Json::Kind::kString && !quoted ? json.text : json.ToString();
  const Step& step = steps[0];
  if (json.kind != (step.kind == Step::Kind::kMember ? Json::Kind::kObject : Json::Kind::kArray)) return std::nullopt;
  if (step.kind == Step::Kind::kIndex) {
    return step.index < std::ssize(json.children) ? Follow(json.children[step.index], steps.subspan(1), quoted)
                                                  : std::nullopt;
  }
  const bool each = step.kind == Step::Kind::kEach;
  std::string joined;
  int found = 0;
  for (const Json& child : json.children) {
    if (!each && (child.key != step.name || child.kind == Json::Kind::kNull)) continue;
    std::optional<std::string> text = Follow(child, steps.subspan(1), quoted || each);
    if (text && !each) return text;
    if (text) joined += (found++ > 0 ? "," : "") + *text;
  }
  if (found == 0) return std::nullopt;
  return found == 1 ? joined : "[" + joined + "]";
}

Typed GetJsonObject(Call& call) {
  return call.Strict(TypeId::kString, [path = call.Prepared(1, ReadPath)](const Args& a) {
    const Path& steps = path(a);
    const std::optional<Json> json = Json::Parse(a.Text(0), false);
    std::optional<std::string> text = steps && json ? Follow(*json, *steps, false) : std::nullopt;
    return text ? a.Keep(std::move(*text)) : Cell();
  });
}

bool FitsScalar(const Json& json, const Type& type) {
  using enum Json::Kind;
  if (IsBoolean(type)) return json.kind == kBoolean;
  if (json.kind == kInteger || json.kind == kReal)
    return type.IsNumeric() && (json.kind == kInteger || !type.IsIntegral());
  if (json.kind != kString) return false;
  const bool special = json.text == "NaN" || json.text == "Infinity" || json.text == "+Infinity" ||
                       json.text == "-Infinity" || json.text == "+INF" || json.text == "-INF";
  return IsDecimal(type) || (type.IsFloating() && special);
}

void PackJson(const Json& json, const Type& type, std::string& packed, bool& sound);

/// A field that does not fit is null, and its struct stays.
std::string PackFields(const Json& json, const Type& type) {
  std::string packed;
  for (const Field& field : type.children) {
    const auto member = std::ranges::find(json.children.rbegin(), json.children.rend(), field.name, &Json::key);
    bool sound = true;
    PackJson(member == json.children.rend() ? Json() : *member, field.type, packed, sound);
  }
  return packed;
}

/// Nothing if it does not fit, as when an element does not.
std::optional<std::string> PackNested(const Json& json, const Type& type) {
  if (json.kind != (type.id == TypeId::kArray ? Json::Kind::kArray : Json::Kind::kObject)) return std::nullopt;
  if (type.id == TypeId::kStruct) return PackFields(json, type);
  std::string packed;
  bool sound = true;
  for (const Json& child : json.children) {
    if (type.id == TypeId::kMap) Pack(std::string_view(child.key), packed);
    PackJson(child, type.children.back().type, packed, sound);
  }
  return sound ? std::optional(packed) : std::nullopt;
}

/// Packs null, and clears `sound`, if the value does not fit the type.
void PackJson(const Json& json, const Type& type, std::string& packed, bool& sound) {
  std::optional<std::string> bytes;
  std::string scratch;
  Cell cell;
  if (json.kind == Json::Kind::kNull) {
    Pack(cell, packed);
    return;
  }
  if (type.IsNested()) {
    bytes = PackNested(json, type);
  } else if (IsString(type)) {
    bytes = json.kind == Json::Kind::kString ? json.text : json.ToString();
  } else if (FitsScalar(json, type)) {
    scratch = json.kind == Json::Kind::kInteger ? json.ToString() : json.text;
    std::erase(scratch, ',');
    const Cell text = std::string_view(scratch);
    cell = CastFunction(TypeId::kString, type, {})(Args({&text, 1}, scratch));
  }
  if (bytes) cell = std::string_view(*bytes);
  sound = sound && !IsNull(cell);
  Pack(cell, packed);
}

Type ReadSchema(const Call& call) {
  const std::string text = call.TextAt(1);
  const std::string head = LowerAscii(Trim(std::string_view(text).substr(0, text.find('<'))));
  try {
    return Type::Parse(head == "array" || head == "map" || head == "struct" ? text : "struct<" + text + ">");
  } catch (const BadValue& mistake) {
    call.Fail(mistake.what());
  }
}

Typed FromJson(Call& call) {
  const Type type = ReadSchema(call);
  if (Contains(type, [](const Type& part) {
        return IsTime(part) || part.id == TypeId::kBinary ||
               (part.id == TypeId::kMap && !IsString(part.children[0].type));
      })) {
    Unsupported(call.place(), "dates, timestamps, binaries or keys other than strings in from_json",
                "read the field as a string, and cast that");
  }
  return call.Strict(type, [type](const Args& a) {
    if (a.Text(0).find_first_not_of(" \t\r\n") == std::string_view::npos) return Cell();
    Json json = Json::Parse(a.Text(0), true).value_or(Json());
    if (type.id == TypeId::kArray && ElementOf(type).id == TypeId::kStruct && json.kind == Json::Kind::kObject) {
      json = {.kind = Json::Kind::kArray, .children = {json}};
    }
    std::optional<std::string> packed = PackNested(json, type);
    if (!packed && type.id == TypeId::kStruct) packed = PackFields({}, type);
    return packed ? a.Keep(std::move(*packed)) : Cell();
  });
}

}  // namespace

Functions JsonFunctions() {
  return {
      {"get_json_object", "string, string", GetJsonObject},
      {"from_json", "string, string", FromJson},
  };
}

}  // namespace assay::sparksql
