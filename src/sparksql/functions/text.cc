#include <unicode/uchar.h>

#include <algorithm>

#include "base/edit_distance.h"
#include "base/unicode.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

int64_t LengthOf(std::string_view text) { return static_cast<int64_t>(CountCodePoints(text)); }

/// The offset after `count` code points, or the end.
size_t OffsetAfter(std::string_view text, int64_t count) {
  size_t offset = 0;
  while (count-- > 0 && offset < text.size()) {
    if (static_cast<signed char>(text[offset]) >= 0) {
      ++offset;
    } else {
      NextCodePoint(text, offset);
    }
  }
  return offset;
}

std::string_view Head(std::string_view text, int64_t count) { return text.substr(0, OffsetAfter(text, count)); }

/// Positions count from 1, or from the end if negative. 0 is the start too.
std::string_view Substring(std::string_view text, int64_t position, int64_t length) {
  const int64_t start = position < 0 ? LengthOf(text) + position : std::max<int64_t>(position - 1, 0);
  return Head(text.substr(OffsetAfter(text, start)), length + std::min<int64_t>(start, 0));
}

Cell SubstringIndex(const Args& a) {
  const std::string_view text = a.Text(0);
  const std::string_view delimiter = a.Text(1);
  if (delimiter.empty() || a.Int(2) == 0) return std::string_view();
  const bool forward = a.Int(2) > 0;
  size_t at = forward ? text.find(delimiter) : text.rfind(delimiter);
  for (int64_t left = std::abs(a.Int(2)) - 1; left > 0 && at != kNowhere; --left) {
    if (!forward && at == 0) return text;
    at = forward ? text.find(delimiter, at + 1) : text.rfind(delimiter, at - 1);
  }
  if (at == kNowhere) return text;
  return forward ? text.substr(0, at) : text.substr(at + delimiter.size());
}

Cell Position(std::string_view text, std::string_view wanted, int64_t start) {
  if (start < 1 || wanted.empty()) return BoolCell(start >= 1);
  const size_t at = text.find(wanted, OffsetAfter(text, start - 1));
  return at == kNowhere ? 0 : LengthOf(text.substr(0, at)) + 1;
}

Typed Locate(Call& call) {
  return call.SeeingNulls(TypeId::kInt, [](const Args& a) {
    if (a.Null(2)) return IntCell(0);
    return a.Null(0) || a.Null(1) ? Cell() : Position(a.Text(1), a.Text(0), a.Int(2));
  });
}

/// With two arguments, the first holds the characters to remove.
template <bool kLeft, bool kRight>
Cell Strip(const Args& a) {
  std::string_view text = a.Text(a.size() - 1);
  const std::string_view unwanted = a.size() == 2 ? a.Text(0) : " ";
  while (kLeft && !text.empty() && unwanted.find(Head(text, 1)) != kNowhere) text.remove_prefix(Head(text, 1).size());
  while (kRight && !text.empty()) {
    size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (unwanted.find(text.substr(last)) == kNowhere) break;
    text = text.substr(0, last);
  }
  return text;
}

template <bool kLeft>
Cell Pad(const Args& a) {
  const int64_t missing = a.Int(1) - LengthOf(a.Text(0));
  const int64_t width = LengthOf(a.Text(2));
  if (missing <= 0 || width == 0) return Head(a.Text(0), a.Int(1));
  RequireModestSize("padding", missing);
  std::string padding;
  for (int64_t i = 0; i < missing / width; ++i) padding += a.Text(2);
  padding += Head(a.Text(2), missing % width);
  return a.Keep(kLeft ? padding.append(a.Text(0)) : padding.insert(0, a.Text(0)));
}

Cell Repeat(const Args& a) {
  RequireModestSize("repeat", Int128{a.Int(1)} * a.Text(0).size());
  std::string repeated;
  for (int64_t i = 0; i < a.Int(1) && !a.Text(0).empty(); ++i) repeated += a.Text(0);
  return a.Keep(std::move(repeated));
}

Cell InitialCapitals(const Args& a) {
  std::string title;
  char32_t previous = ' ';
  for (const char32_t c : ToCodePoints(ToLower(a.Text(0)))) {
    AppendCodePoint(previous == ' ' && c <= 0xFFFF ? u_totitle(static_cast<UChar32>(c)) : c, title);
    previous = c;
  }
  return a.Keep(std::move(title));
}

Cell TranslateCharacters(const Args& a) {
  const std::u32string from = ToCodePoints(a.Text(1));
  const std::u32string to = ToCodePoints(a.Text(2));
  std::string translated;
  for (const char32_t c : ToCodePoints(a.Text(0))) {
    const size_t at = from.find(c);
    if (at == kNowhere || (at < to.size() && to[at] != 0)) AppendCodePoint(at == kNowhere ? c : to[at], translated);
  }
  return a.Keep(std::move(translated));
}

Cell Levenshtein(const Args& a) {
  thread_local EditDistance distance;
  return static_cast<int64_t>(distance.Between(a.Text(0), a.Text(1)));
}

Typed Length(Call& call) {
  if (call.type(0).id == TypeId::kBinary) return Sql(TypeId::kInt, "octet_length({0})")(call);
  call.Coerce(0, TypeId::kString);
  return Sql(TypeId::kInt, call.name() == "octet_length" ? "strlen({0})" : "length({0})")(call);
}

Typed Reverse(Call& call) {
  if (call.type(0).id == TypeId::kArray) {
    return call.Strict(call.type(0), [](const Args& a) {
      std::vector<Cell> items = a.Items(0);
      std::ranges::reverse(items);
      return a.KeepPacked(items);
    });
  }
  call.Coerce(0, TypeId::kString);
  return call.Strict(TypeId::kString, [](const Args& a) {
    std::u32string points = ToCodePoints(a.Text(0));
    std::ranges::reverse(points);
    std::string reversed;
    for (const char32_t c : points) AppendCodePoint(c, reversed);
    return a.Keep(std::move(reversed));
  });
}

/// Packed arrays join as their bytes do.
Typed Concat(Call& call) {
  const auto all = [&](TypeId id) {
    return std::ranges::all_of(call.args, [id](const Typed& arg) { return arg.type.id == id; });
  };
  if (all(TypeId::kArray) || all(TypeId::kBinary)) {
    call.args = Unify(call.emitter, call.args, call.place(), "the arguments of concat");
  } else {
    for (size_t i = 0; i < call.args.size(); ++i) call.Coerce(i, TypeId::kString);
  }
  if (call.args.size() == 2 && !AllConstant(call.args)) return Plain(call.type(0), JoinSql(call.args, " || "));
  return call.Strict(call.type(0), [](const Args& a) {
    std::string joined;
    for (size_t i = 0; i < a.size(); ++i) joined += a.Text(i);
    return a.Keep(std::move(joined));
  });
}

Typed ConcatWithSeparator(Call& call) {
  std::vector<bool> is_array;
  for (size_t i = 0; i < call.args.size(); ++i) {
    is_array.push_back(call.type(i).id == TypeId::kArray);
    call.Coerce(i, is_array[i] ? Type::ArrayOf(TypeId::kString) : TypeId::kString);
  }
  return call.SeeingNulls(TypeId::kString, [is_array](const Args& a) {
    if (a.Null(0)) return Cell();
    std::string joined;
    bool first = true;
    const auto append = [&](const Cell& part) {
      if (!IsNull(part))
        joined.append(std::exchange(first, false) ? "" : a.Text(0)).append(std::get<std::string_view>(part));
    };
    for (size_t i = 1; i < a.size(); ++i) {
      if (is_array[i] && !a.Null(i)) {
        std::ranges::for_each(a.Items(i), append);
      } else {
        append(a[i]);
      }
    }
    return a.Keep(std::move(joined));
  });
}

}  // namespace

Functions TextFunctions() {
  const Type text = TypeId::kString;
  return {
      {"length, len, char_length, character_length, octet_length", "any", Length},
      {"upper, ucase", "string", Native(text, [](const Args& a) { return a.Keep(ToUpper(a.Text(0))); })},
      {"lower, lcase", "string", Native(text, [](const Args& a) { return a.Keep(ToLower(a.Text(0))); })},
      {"initcap", "string", Native(text, InitialCapitals)},
      {"trim", "string, string?", Native(text, Strip<true, true>)},
      {"ltrim", "string, string?", Native(text, Strip<true, false>)},
      {"rtrim", "string, string?", Native(text, Strip<false, true>)},
      {"lpad", "text, int, string=' '", Native(text, Pad<true>)},
      {"rpad", "text, int, string=' '", Native(text, Pad<false>)},
      {"substr, substring", "text, int, int=2147483647",
       Native(text, [](const Args& a) { return Cell(Substring(a.Text(0), a.Int(1), a.Int(2))); })},
      {"left", "text, int", Native(text, [](const Args& a) { return Cell(Head(a.Text(0), a.Int(1))); })},
      {"right", "string, int",
       Native(text, [](const Args& a) { return Cell(Substring(a.Text(0), -a.Int(1), a.Int(1))); })},
      {"substring_index", "string, string, int", Native(text, SubstringIndex)},
      {"instr", "string, string",
       Native(TypeId::kInt, [](const Args& a) { return Position(a.Text(0), a.Text(1), 1); })},
      {"locate, position", "string, string, int=1", Locate},
      {"contains", "string, string", Sql(TypeId::kBoolean, "contains({0}, {1})")},
      {"startswith", "string, string", Sql(TypeId::kBoolean, "prefix({0}, {1})")},
      {"endswith", "string, string", Sql(TypeId::kBoolean, "suffix({0}, {1})")},
      {"concat", "any, any*", Concat},
      {"concat_ws", "string, any*", ConcatWithSeparator},
      {"replace", "string, string, string=''", Sql(text, "replace({0}, {1}, {2})")},
      {"translate", "string, string, string", Native(text, TranslateCharacters)},
      {"repeat", "string, int", Native(text, Repeat)},
      {"reverse", "any", Reverse},
      {"levenshtein", "string, string", Native(TypeId::kInt, Levenshtein)},
  };
}

}  // namespace assay::sparksql
