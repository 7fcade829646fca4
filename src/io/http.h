#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace assay {

struct HttpEndpoint {
  /// It may hold a password, so no message repeats it.
  std::string url;
  std::string method = "POST";
  /// For each attempt.
  int64_t timeout_millis = 60'000;
  int retries = 0;
};

/// Sends the body, and throws RunFailure unless the answer is 2xx. TLS is verified, and redirects are not followed.
///
/// It tries again, after growing pauses, if nothing was sent or the server answered 408, 429 or 5xx. A request that
/// was sent but got no answer may have taken effect, so only a PUT is repeated then.
void SendHttp(const HttpEndpoint& endpoint, std::string_view content_type, std::string_view body);

}  // namespace assay
