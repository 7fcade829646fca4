#include "base/text.h"
#include "base/unicode.h"
#include "column/regex.h"
#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

using Groups = std::vector<std::string_view>;

Regex Searching(const std::string& pattern) { return Regex(pattern); }
Regex Whole(const std::string& pattern) { return Regex(pattern, true); }

/// Steps through the matches in a text, as Java's Matcher does.
class Matcher {
 public:
  Matcher(const Regex& regex, std::string_view text)
      : regex_(&regex), text_(text.empty() ? "" : text), ascii_(IsAscii(text)) {
    if (!ascii_ && FindInvalidUtf8(text) != std::string_view::npos) text_ = repaired_ = ToValidUtf8(text);
  }
  Matcher(const Matcher&) = delete;
  Matcher& operator=(const Matcher&) = delete;
  ~Matcher() = default;

  bool Next() {
    if (!groups_.empty()) {
      passed_ = from_ = End();
      if (groups_[0].empty() && from_ == text_.size()) return false;
      if (groups_[0].empty()) NextCodePoint(text_, from_);
    }
    return regex_->Find(text_, from_, ascii_, groups_);
  }

  std::string_view Group(int64_t number) const {
    if (number < 0 || number >= std::ssize(groups_)) throw BadValue("the regex has no group {}", number);
    return groups_[number];
  }
  size_t End() const { return groups_[0].data() - text_.data() + groups_[0].size(); }
  /// What lies between the previous match and this one.
  std::string_view Before() const { return text_.substr(passed_, End() - groups_[0].size() - passed_); }
  /// What follows the previous match.
  std::string_view Rest() const { return text_.substr(passed_); }

 private:
  const Regex* regex_;
  std::string_view text_;
  bool ascii_;
  std::string repaired_;
  Groups groups_;
  size_t from_ = 0;
  size_t passed_ = 0;
};

Translator Matches(Regex (*compile)(const std::string&)) {
  return [compile](Call& call) {
    return call.Strict(TypeId::kBoolean, [regex = call.Prepared(1, compile)](const Args& a) {
      return BoolCell(Matcher(regex(a), a.Text(0)).Next());
    });
  };
}

Typed Extract(Call& call) {
  const bool all = call.name() == "regexp_extract_all";
  const auto regex = call.Prepared(1, Searching);
  if (call.args[1].constant && call.args[2].constant && !call.args[1].IsNullConstant() &&
      !call.args[2].IsNullConstant() && std::cmp_greater(call.IntAt(2), Regex(call.TextAt(1)).groups())) {
    call.Fail(fmt::format("the regex has no group {}; group 0 is the whole match", call.IntAt(2)));
  }
  return call.Strict(all ? Type::ArrayOf(TypeId::kString) : TypeId::kString, [=](const Args& a) {
    Matcher matcher(regex(a), a.Text(0));
    if (!all) return a.Keep(std::string(matcher.Next() ? matcher.Group(a.Int(2)) : ""));
    std::string packed;
    while (matcher.Next()) Pack(matcher.Group(a.Int(2)), packed);
    return a.Keep(std::move(packed));
  });
}

/// `rest` follows a dollar sign. A number goes on for as long as there is such a group.
int64_t TakeGroupReference(const Regex& regex, std::string_view& rest) {
  if (const size_t end = rest.find('}'); rest.starts_with('{') && end != std::string_view::npos) {
    const std::string name(std::exchange(rest, rest.substr(end + 1)).substr(1, end - 1));
    if (const std::optional<size_t> number = regex.GroupNamed(name)) return static_cast<int64_t>(*number);
    throw BadValue("the regex has no group called {}", name);
  }
  if (rest.empty() || !IsDigit(rest[0])) throw BadValue("in a replacement, $ needs a group's number or a backslash");
  int64_t number = 0;
  do {
    number = (number * 10) + (rest[0] - '0');
    rest.remove_prefix(1);
  } while (!rest.empty() && IsDigit(rest[0]) && std::cmp_less_equal((number * 10) + (rest[0] - '0'), regex.groups()));
  return number;
}

void AppendReplacement(const Regex& regex, const Matcher& matcher, std::string_view rest, std::string& out) {
  while (!rest.empty()) {
    const char c = std::exchange(rest, rest.substr(1))[0];
    if (c == '\\' && rest.empty()) throw BadValue("a replacement cannot end in a lone backslash");
    if (c == '$') {
      out += matcher.Group(TakeGroupReference(regex, rest));
    } else {
      out += c == '\\' ? std::exchange(rest, rest.substr(1))[0] : c;
    }
  }
}

Typed Replace(Call& call) {
  if (call.args.size() > 3 && call.IntAt(3) != 1) Unsupported(call.place(), "regexp_replace from a later position");
  return call.Strict(TypeId::kString, [regex = call.Prepared(1, Searching)](const Args& a) {
    const Regex& compiled = regex(a);
    Matcher matcher(compiled, a.Text(0));
    std::string replaced;
    while (matcher.Next()) AppendReplacement(compiled, matcher, a.Text(2), replaced.append(matcher.Before()));
    return a.Keep(std::move(replaced.append(matcher.Rest())));
  });
}

Typed Split(Call& call) {
  return call.Strict(Type::ArrayOf(TypeId::kString), [regex = call.Prepared(1, Searching)](const Args& a) {
    const int64_t limit = a.Int(2) > 0 ? a.Int(2) : INT64_MAX;
    // An empty pattern gives single characters, and drops those past the limit.
    const bool characters = a.Text(1).empty() && !a.Text(0).empty();
    Matcher matcher(regex(a), a.Text(0));
    std::string packed;
    for (int64_t parts = characters ? 0 : 1; matcher.Next() && parts < limit;) {
      if (matcher.End() == 0) continue;
      Pack(matcher.Before(), packed);
      ++parts;
    }
    if (!characters) Pack(matcher.Rest(), packed);
    return a.Keep(std::move(packed));
  });
}

/// Whether the pattern escapes anything.
bool CheckEscapes(const Call& call, const std::string& pattern, char escape) {
  for (size_t at = pattern.find(escape); at != std::string::npos; at = pattern.find(escape, at + 2)) {
    if (const char next = pattern[at + 1]; next != '%' && next != '_' && next != escape) {
      call.Fail(fmt::format("in a pattern, {0} can only come before %, _ or {0}", escape));
    }
  }
  return pattern.find(escape) != std::string::npos;
}

Typed Like(Call& call) {
  const std::string escape = call.args.size() > 2 ? call.TextAt(2) : "\\";
  if (escape.size() != 1 || escape[0] == '\0') call.Fail("the escape must be one ASCII character");
  call.args.resize(2);
  if (call.name() == "ilike") {
    for (Typed& arg : call.args) {
      arg = call.emitter.Native("lower", arg.type, arg, [](const Args& a) { return a.Keep(ToLower(a.Text(0))); });
    }
  }
  const Typed& pattern = call.args[1];
  const bool escapes = !pattern.constant || pattern.IsNullConstant() || CheckEscapes(call, call.TextAt(1), escape[0]);
  const std::string suffix = escapes ? " ESCAPE " + Constant(TypeId::kString, std::string_view(escape)).sql : "";
  return Plain(TypeId::kBoolean, JoinSql(call.args, " LIKE ") + suffix);
}

}  // namespace

Functions PatternFunctions() {
  return {
      {"like, ilike", "string, string, string?", Like},
      {"rlike, regexp, regexp_like", "string, string", Matches(Searching)},
      {"regexp_extract, regexp_extract_all", "string, string, int=1", Extract},
      {"regexp_replace", "string, string, string, int=1", Replace},
      {"split", "string, string, int=-1", Split},
      {"matches", "string, string", Matches(Whole), Function::Role::kGriffin},
      {"reg_replace", "string, string, string", Replace, Function::Role::kGriffin},
  };
}

}  // namespace assay::sparksql
