#include "base/suggest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/edit_distance.h"
#include "base/text.h"

namespace assay {

std::string Suggest(std::string_view wrong, std::span<const std::string> valid) {
  constexpr size_t kMostListed = 30;
  if (valid.empty()) return {};
  EditDistance distance;
  size_t too_far = std::clamp<size_t>((wrong.size() + 1) / 3, 1, 3) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& name : valid) {
    if (const size_t edits = distance.Between(LowerAscii(wrong), LowerAscii(name), too_far); edits < too_far) {
      too_far = edits;
      nearest = &name;
    }
  }
  if (nearest != nullptr) return fmt::format("did you mean \"{}\"?", *nearest);
  return fmt::format("expected one of: {}{}", fmt::join(valid.first(std::min(valid.size(), kMostListed)), ", "),
                     valid.size() > kMostListed ? ", …" : "");
}

}  // namespace assay
