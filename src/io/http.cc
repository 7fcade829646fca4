#include "io/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

size_t Discard(char* /*bytes*/, size_t size, size_t count, void* /*context*/) { return size * count; }

}  // namespace

void SendHttp(const HttpEndpoint& endpoint, std::string_view content_type, std::string_view body) {
  const std::shared_ptr<CURL> handle(curl_easy_init(), curl_easy_cleanup);
  const std::shared_ptr<curl_slist> headers(
      curl_slist_append(nullptr, fmt::format("Content-Type: {}", content_type).c_str()), curl_slist_free_all);
  CURL* curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, endpoint.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, endpoint.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.data());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, endpoint.timeout_millis);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Discard);

  for (int attempt = 1;; ++attempt) {
    const CURLcode outcome = curl_easy_perform(curl);
    int64_t status = 0;
    int64_t bytes_sent = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytes_sent);
    if (outcome == CURLE_OK && status / 100 == 2) return;
    const bool may_pass = outcome != CURLE_URL_MALFORMAT && outcome != CURLE_PEER_FAILED_VERIFICATION;
    const bool repeatable = outcome == CURLE_OK ? status >= 500 || status == 408 || status == 429
                                                : may_pass && (bytes_sent == 0 || endpoint.method == "PUT");
    if (!repeatable || attempt > endpoint.retries) {
      throw RunFailure("{} after {}",
                       outcome == CURLE_OK ? fmt::format("HTTP status {}", status) : curl_easy_strerror(outcome),
                       CountOf(attempt, "attempt"));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(25 << std::min(attempt, 5)));
  }
}

}  // namespace assay
