#include "column/regex.h"

#include <pcre2.h>

#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "column/java_regex.h"

namespace assay {
namespace {

constexpr uint32_t kMostSteps = 10'000'000;
constexpr size_t kLargestStack = size_t{64} << 20;

/// What PCRE2 writes to while it matches; one for each thread.
struct Scratch {
  Scratch() {
    pcre2_set_match_limit(context.get(), kMostSteps);
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
  }

  std::shared_ptr<pcre2_match_data> data{pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
  std::shared_ptr<pcre2_jit_stack> stack{pcre2_jit_stack_create(32 << 10, kLargestStack, nullptr),
                                         pcre2_jit_stack_free};
  std::shared_ptr<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

}  // namespace

struct Regex::Code {
  Code(std::string_view pattern, bool whole, Alphabet alphabet) {
    std::string translated = JavaRegexToPcre(pattern, alphabet);
    if (whole) translated = "^(?:" + translated + ")\\z";
    int error = 0;
    PCRE2_SIZE offset = 0;
    compiled.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(translated.data()), translated.size(),
                                 alphabet == Alphabet::kUnicode ? PCRE2_UTF : 0, &error, &offset, nullptr),
                   pcre2_code_free);
    if (!compiled) {
      std::array<char, 256> message{};
      pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(message.data()), message.size());
      throw BadValue("{}", message.data());
    }
    if (pcre2_jit_compile(compiled.get(), PCRE2_JIT_COMPLETE) == 0) match = pcre2_jit_match;
  }

  /// `text` must be of the alphabet.
  int Match(std::string_view text, const Scratch& scratch, size_t from = 0) const {
    return match(compiled.get(), reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()), text.size(), from,
                 PCRE2_NO_UTF_CHECK, scratch.data.get(), scratch.context.get());
  }

  std::shared_ptr<pcre2_code> compiled;
  decltype(&pcre2_match) match = pcre2_match;
};

Regex::Regex(std::string pattern, bool whole) : pattern_(std::move(pattern)) {
  try {
    for_unicode_ = std::make_shared<Code>(pattern_, whole, Alphabet::kUnicode);
    for_ascii_ = std::make_shared<Code>(pattern_, whole, Alphabet::kAscii);
  } catch (const BadValue& mistake) {
    throw BadValue("\"{}\" is not a regular expression: {}", pattern_, mistake.what());
  }
  pcre2_pattern_info(for_unicode_->compiled.get(), PCRE2_INFO_CAPTURECOUNT, &groups_);
}

void Regex::RanAway(std::string_view text) const {
  throw MetricFault(
      fmt::format("the regex {} backtracks without end on a value of {}; make its repetitions unambiguous", pattern_,
                  CountOf(std::ssize(text), "byte")));
}

Bitmap Regex::MatchAll(std::span<const std::string_view> texts, bool ascii) const {
  thread_local const Scratch kScratch;
  const Scratch& scratch = kScratch;
  std::string repaired;
  return Bitmap::Where(texts.size(), [&](size_t i) {
    std::string_view text = texts[i];
    const bool plain = ascii || IsAscii(text);
    if (!plain && FindInvalidUtf8(text) != std::string_view::npos) text = repaired = ToValidUtf8(text);
    const int outcome = (plain ? for_ascii_ : for_unicode_)->Match(text, scratch);
    if (outcome < PCRE2_ERROR_NOMATCH) RanAway(text);
    return outcome >= 0;
  });
}

bool Regex::Find(std::string_view text, size_t from, bool ascii, std::vector<std::string_view>& groups) const {
  thread_local Scratch scratch;
  if (pcre2_get_ovector_count(scratch.data.get()) <= groups_) {
    scratch.data.reset(pcre2_match_data_create(groups_ + 1, nullptr), pcre2_match_data_free);
  }
  const int found = (ascii ? for_ascii_ : for_unicode_)->Match(text, scratch, from);
  if (found < PCRE2_ERROR_NOMATCH) RanAway(text);
  if (found < 0) return false;
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(scratch.data.get());
  groups.assign(groups_ + 1, {});
  for (size_t g = 0; std::cmp_less(g, found); ++g) {
    if (offsets[2 * g] != PCRE2_UNSET) groups[g] = text.substr(offsets[2 * g], offsets[(2 * g) + 1] - offsets[2 * g]);
  }
  return true;
}

std::optional<size_t> Regex::GroupNamed(const std::string& name) const {
  const int number =
      pcre2_substring_number_from_name(for_unicode_->compiled.get(), reinterpret_cast<PCRE2_SPTR>(name.c_str()));
  return number > 0 ? std::optional<size_t>(number) : std::nullopt;
}

}  // namespace assay
