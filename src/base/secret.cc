#include "base/secret.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"

namespace assay {

bool MayHoldSecret(std::string_view text) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"passw", "pwd", "secret", "token", "credential", "authorization", "apikey", "api_key", "api.key", "access.key"});
  const std::string lower = LowerAscii(text);
  const size_t scheme = lower.find("://");
  const bool has_user_info = scheme != std::string::npos && lower.find('@', scheme) != std::string::npos;
  return has_user_info ||
         std::ranges::any_of(kWords, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

}  // namespace assay
