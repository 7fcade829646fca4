#include "base/error.h"

#include <algorithm>
#include <string_view>

#include "base/secret.h"
#include "base/text.h"
#include "base/unicode.h"

namespace assay {
namespace {

constexpr size_t kMostMistakesShown = 100;
constexpr size_t kLongestLineShown = 240;

struct Line {
  size_t number;
  std::string_view before;  // from the start of the line to the position
  std::string_view rest;
};

Line LineAt(const Position& position) {
  const std::string_view text = position.file->text;
  const std::string_view head = text.substr(0, position.offset);
  const std::string_view tail = text.substr(head.size());
  return {.number = static_cast<size_t>(std::ranges::count(head, '\n')) + 1,
          .before = head.substr(head.rfind('\n') + 1),
          .rest = tail.substr(0, tail.find_first_of("\r\n"))};
}

std::string Excerpt(const Position& position) {
  const Line line = LineAt(position);
  std::string whole = std::string(line.before) + std::string(line.rest);
  // A value may stand on the line after its key.
  const std::string_view head = std::string_view(position.file->text).substr(0, position.offset - line.before.size());
  const std::string_view previous = Trim(head).substr(Trim(head).rfind('\n') + 1);
  if (Trim(whole).empty() || whole.size() > kLongestLineShown || MayHoldSecret(whole) || MayHoldSecret(previous)) {
    return {};
  }
  std::ranges::replace(whole, '\t', ' ');
  const size_t width = std::max<size_t>(1, CountCodePoints(line.rest.substr(0, position.length)));
  return fmt::format("{:>5} | {}\n      | {}{}\n", line.number, Printable(whole),
                     std::string(CountCodePoints(line.before), ' '), std::string(width, '^'));
}

}  // namespace

std::string Position::ToString() const {
  if (!file) return "assay";
  const Line line = LineAt(*this);
  return fmt::format("{}:{}:{}", file->name, line.number, CountCodePoints(line.before) + 1);
}

void Diagnostics::Error(const Position& position, std::string message, std::string hint) {
  mistakes_.push_back({position, std::move(message), std::move(hint)});
}

void Diagnostics::Warn(const Position& position, std::string_view message, std::string_view hint) {
  // Only a near miss is worth a mention.
  warnings_ += fmt::format("{}: warning: {}{}\n", position.ToString(), Printable(message),
                           hint.ends_with('?') ? "; " + Printable(hint) : "");
}

void Diagnostics::ThrowIfAny() const {
  if (mistakes_.empty()) return;
  std::vector<Mistake> sorted = mistakes_;
  std::ranges::stable_sort(sorted, {}, [](const Mistake& mistake) {
    const Position& at = mistake.position;
    return std::pair(at.file ? std::string_view(at.file->name) : std::string_view(), at.offset);
  });
  sorted.resize(std::min(sorted.size(), kMostMistakesShown));
  std::string report;
  for (const Mistake& mistake : sorted) {
    report += fmt::format("{}: error: {}\n", mistake.position.ToString(), Printable(mistake.message));
    if (mistake.position.file) report += Excerpt(mistake.position);
    if (!mistake.hint.empty()) report += fmt::format("  {}\n", Printable(mistake.hint));
  }
  if (mistakes_.size() > sorted.size()) report += fmt::format("and {} more\n", mistakes_.size() - sorted.size());
  report.pop_back();
  throw InvalidJob(report);
}

void Reject(const Position& position, std::string message, std::string hint) {
  Diagnostics diagnostics;
  diagnostics.Error(position, std::move(message), std::move(hint));
  diagnostics.ThrowIfAny();
  __builtin_unreachable();
}

}  // namespace assay
