#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace assay {

/// Spreads the bits of a word, one to one (the finaliser of SplitMix64).
constexpr uint64_t MixBits(uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

/// The bits of a double, the same for every NaN. Two doubles have equal texts exactly when these are equal.
inline uint64_t TextIdentity(double value) { return std::isnan(value) ? ~uint64_t{0} : std::bit_cast<uint64_t>(value); }

/// Also the same for -0.0 and 0.0: equality as keys have it.
inline uint64_t KeyIdentity(double value) { return TextIdentity(value + 0.0); }

}  // namespace assay
