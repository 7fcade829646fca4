#include "column/values.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/unicode.h"
#include "column/from_text.h"
#include "column/kernels.h"
#include "column/to_text.h"

namespace assay {
namespace {

/// Fills `out` with what `convert` makes of each value. It returns a T, or an optional one.
template <typename From, typename T, typename Convert>
Bitmap ConvertEach(std::span<const From> from, std::span<T> out, Convert convert) {
  if constexpr (std::is_same_v<decltype(convert(from[0])), std::optional<T>>) {
    return Bitmap::Where(from.size(), [&](size_t i) {
      const std::optional<T> value = convert(from[i]);
      out[i] = value.value_or(T());
      return value.has_value();
    });
  } else {
    std::ranges::transform(from, out.begin(), convert);
    return Bitmap(from.size(), true);
  }
}

template <typename T>
Bitmap NoneReadable(std::span<T> out) {
  std::ranges::fill(out, T());
  return Bitmap(out.size());
}

template <typename T>
std::optional<int64_t> IfItFits(T whole) {
  constexpr auto kLimit = static_cast<T>(Int128{1} << 63);
  return whole >= -kLimit && whole < kLimit ? std::optional(static_cast<int64_t>(whole)) : std::nullopt;
}

}  // namespace

std::string NormalizeNested(const Type& type, std::string_view packed) {
  std::string normal;
  size_t i = 0;
  for (const Cell& child : Unpack(packed)) {
    const Type& child_type = type.children[i++ % type.children.size()].type;
    if (const auto* real = std::get_if<double>(&child)) {
      Pack(std::isnan(*real) ? std::nan("") : *real + 0.0, normal);
    } else if (child_type.IsNested() && !IsNull(child)) {
      Pack(std::string_view(NormalizeNested(child_type, std::get<std::string_view>(child))), normal);
    } else {
      Pack(child, normal);
    }
  }
  return normal;
}

[[gnu::flatten]] Fingerprint Fingerprint::Of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

void Values::Forget() {
  arena_.Clear();
  ascii_.reset();
  texts_.reading.reset();
  upper_case_.reading.reset();
  lengths_.reading.reset();
  numbers_.reading.reset();
  integers_.reading.reset();
  fingerprints_.reading.reset();
  for (auto& [pattern, cache] : times_) cache.reading.reset();
  remembered_.clear();
}

template <typename T, typename Read>
const Reading<T>& Values::Cached(Cache<T>& cache, Read read) const {
  if (cache.reading) return *cache.reading;
  const std::span<T> room = cache.room.Resize(size_);
  return cache.reading.emplace(room, read(room));
}

Cell Values::At(size_t i) const {
  return Visit([&](auto values) { return Cell(values[i]); });
}

std::shared_ptr<Values> Values::Take(std::span<const uint32_t> indices) const {
  auto taken = std::make_shared<Values>(type_);
  Visit([&]<typename T>(std::span<const T> values) {
    std::ranges::transform(indices, taken->Refill<T>(indices.size()).begin(), [&](uint32_t i) { return values[i]; });
  });
  if (ascii_ == true) taken->PromiseAscii();
  return taken;
}

std::span<const std::string_view> Values::Texts() const {
  if (type_.IsText()) return As<std::string_view>();
  const auto render = [&]<typename T>(std::span<const T> values, std::span<std::string_view> out) {
    if constexpr (std::is_same_v<T, std::string_view>) {
      return ConvertEach(values, out, [&](std::string_view packed) { return arena_.Copy(ToText(type_, packed)); });
    } else {
      char* end = arena_.Allocate(size_ * kLongestScalarText);
      return ConvertEach(values, out, [&](T value) {
        const char* start = end;
        end = WriteText(type_, value, end);
        return std::string_view(start, end);
      });
    }
  };
  return Cached(texts_, [&](auto out) { return Visit([&](auto values) { return render(values, out); }); }).values;
}

bool Values::IsAscii() const {
  if (type_.storage() != Storage::kBytes) return true;
  if (!ascii_) ascii_ = std::ranges::all_of(Texts(), assay::IsAscii);
  return *ascii_;
}

std::span<const uint32_t> Values::Lengths() const {
  const auto measure = [&](std::span<uint32_t> out) {
    if (IsAscii())
      return ConvertEach(Texts(), out, [](std::string_view text) { return static_cast<uint32_t>(text.size()); });
    return ConvertEach(Texts(), out,
                       [](std::string_view text) { return static_cast<uint32_t>(CountCodePoints(text)); });
  };
  return Cached(lengths_, measure).values;
}

std::span<const std::string_view> Values::UpperCaseTexts() const {
  const auto upper = [&](std::string_view text) -> std::string_view {
    if (!IsAscii() && !assay::IsAscii(text)) return arena_.Copy(ToUpper(text));
    char* copy = arena_.Allocate(text.size());
    std::ranges::transform(text, copy, UpperAscii);
    return {copy, text.size()};
  };
  if (upper_case_.reading) return upper_case_.reading->values;
  const bool has_letters = type_.IsFloating() ? !std::isfinite(kernels::Summarize(As<double>(), {}).sum)
                                              : type_.storage() == Storage::kBytes || type_.id == TypeId::kBoolean;
  if (!has_letters) return upper_case_.reading.emplace(Texts()).values;
  return Cached(upper_case_, [&](auto out) { return ConvertEach(Texts(), out, upper); }).values;
}

const Reading<double>& Values::Numbers() const {
  if (type_.IsFloating() && !numbers_.reading) numbers_.reading.emplace(As<double>(), Bitmap(size_, true));
  return Cached(numbers_, [&](std::span<double> out) {
    if (type_.IsText()) return TextsToDoubles(Texts(), out);
    if (type_.IsNested() || type_.id == TypeId::kDate) return NoneReadable(out);
    const auto scaled = [&](auto value) { return Decimal{value, type_.scale}.ToDouble(); };
    if (type_.id == TypeId::kDecimal) return ConvertEach(As<Int128>(), out, scaled);
    if (type_.id == TypeId::kTimestamp) return ConvertEach(As<int64_t>(), out, scaled);
    kernels::ToDoubles(As<int64_t>(), out);
    return Bitmap(size_, true);
  });
}

const Reading<int64_t>& Values::Integers() const {
  if (IsExact() && type_.id != TypeId::kDecimal && !integers_.reading) {
    integers_.reading.emplace(As<int64_t>(), Bitmap(size_, true));
  }
  return Cached(integers_, [&](std::span<int64_t> out) {
    const Int128 unit = PowerOfTen(type_.scale);
    if (type_.IsText()) return ConvertEach(Texts(), out, TextToInteger);
    if (type_.IsFloating())
      return ConvertEach(As<double>(), out, [](double value) { return IfItFits(std::trunc(value)); });
    if (type_.id == TypeId::kDecimal)
      return ConvertEach(As<Int128>(), out, [&](Int128 value) { return IfItFits(value / unit); });
    if (type_.id != TypeId::kTimestamp) return NoneReadable(out);
    return ConvertEach(As<int64_t>(), out, [&](int64_t ticks) { return FloorDiv(ticks, static_cast<int64_t>(unit)); });
  });
}

const Reading<Instant>& Values::Times(const DatePattern& pattern) const {
  auto known =
      std::ranges::find(times_, pattern.text(), [](const auto& entry) -> const std::string& { return entry.first; });
  Cache<Instant>& cache =
      known != times_.end() ? known->second : times_.emplace_back(pattern.text(), Cache<Instant>()).second;
  return Cached(cache, [&](std::span<Instant> out) {
    if (type_.id == TypeId::kDate) {
      constexpr int64_t kFarthest = kFarthestYear * 365;
      return ConvertEach(As<int64_t>(), out,
                         [](int64_t days) { return std::clamp(days, -kFarthest, +kFarthest) * kMicrosPerDay; });
    }
    if (type_.id != TypeId::kTimestamp) return pattern.ParseAll(Texts(), out);
    return ConvertEach(As<int64_t>(), out,
                       [&](int64_t ticks) { return type_.scale == 6 ? ticks : FloorDiv(ticks, 1000); });
  });
}

std::span<const Fingerprint> Values::Fingerprints() const {
  const auto hash = [&](std::string_view bytes) {
    return type_.IsNested() ? Fingerprint::Of(NormalizeNested(type_, bytes)) : Fingerprint::Of(bytes);
  };
  return Cached(fingerprints_, [&](auto out) { return ConvertEach(As<std::string_view>(), out, hash); }).values;
}

const Bitmap& Values::Remember(const void* key, const std::function<Bitmap()>& test) const {
  for (const auto& [known, result] : remembered_) {
    if (known == key) return result;
  }
  return remembered_.emplace_back(key, test()).second;
}

}  // namespace assay
