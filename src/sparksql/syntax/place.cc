#include "sparksql/syntax/place.h"

#include <algorithm>
#include <optional>

#include "base/unicode.h"

namespace assay::sparksql {
namespace {

/// Nothing if escapes or substitutions stand between the file and the text.
std::optional<Position> PositionInFile(const Place& place) {
  const Position& whole = place.text->position;
  if (!whole.file) return std::nullopt;
  constexpr size_t kLongestQuote = 3;
  const std::string_view head = std::string_view(place.text->value).substr(0, place.offset + place.length);
  const size_t start = std::string_view(whole.file->text).substr(whole.offset, head.size() + kLongestQuote).find(head);
  if (start == std::string_view::npos) return std::nullopt;
  return Position{whole.file, whole.offset + start + place.offset, place.length};
}

}  // namespace

void SqlMistake::Report(const std::string& entry, Diagnostics& diagnostics) const {
  const std::string message = fmt::format("{}: {}", entry, what());
  if (const std::optional<Position> exact = PositionInFile(place_)) {
    diagnostics.Error(*exact, message, hint_);
    return;
  }
  const std::string_view before = std::string_view(place_.text->value).substr(0, place_.offset);
  diagnostics.Error(place_.text->position,
                    fmt::format("{} (line {}, column {} of the SQL)", message, std::ranges::count(before, '\n') + 1,
                                CountCodePoints(before.substr(before.rfind('\n') + 1)) + 1),
                    hint_);
}

void RequireShallow(int depth, const Place& place) {
  constexpr int kDeepest = 200;
  if (depth > kDeepest) throw SqlMistake(place, fmt::format("the SQL is nested more than {} levels deep", kDeepest));
}

void Unsupported(const Place& place, const std::string& what, std::string hint) {
  throw SqlMistake(place, fmt::format("Assay does not support {}", what), std::move(hint));
}

}  // namespace assay::sparksql
