#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"

namespace assay {

inline constexpr uint8_t kNotShort = 0xFF;

/// The Levenshtein distances of many pairs at once, one in each lane of a vector. A pair with a text that is not ASCII,
/// or has over 16 bytes, gets kNotShort and is left to EditDistance.
Buffer<uint8_t> ShortEditDistances(std::span<const std::string_view> a, std::span<const std::string_view> b);

}  // namespace assay
