#pragma once

#include <string_view>

namespace assay {

/// Whether a key, or a line of a job file, looks as if it carried a credential. Such text is never echoed.
bool MayHoldSecret(std::string_view text);

}  // namespace assay
