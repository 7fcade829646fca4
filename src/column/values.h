#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>

#include "base/buffer.h"
#include "base/number.h"
#include "column/bitmap.h"
#include "column/cell.h"
#include "column/date_pattern.h"
#include "column/type.h"

namespace assay {

/// Values read as a number, an integer or a time. Those that have no such reading hold zero.
template <typename T>
struct Reading {
  std::span<const T> values;
  Bitmap readable;
};

/// 128 bits of XXH3, which stand for a value wherever only equality matters.
struct Fingerprint {
  uint64_t low;
  uint64_t high;

  static Fingerprint Of(std::string_view bytes);
  bool operator==(const Fingerprint&) const = default;
};

/// Equal nested values must have equal bytes, which -0.0 and the many NaNs spoil.
std::string NormalizeNested(const Type& type, std::string_view packed);

/// Values of one type, none of them null: a dictionary's entries, or the cells of a batch that has none.
///
/// Each way of reading them is worked out on first use and kept, so all metrics on a column share it, and for a
/// dictionary so do all batches. That makes even a const one unsafe to share between threads.
class Values {
 public:
  explicit Values(Type type) : type_(std::move(type)) {}

  const Type& type() const { return type_; }
  size_t size() const { return size_; }

  /// Drops what was there, and gives room for `size` values. T is the type's storage.
  template <typename T>
  std::span<T> Refill(size_t size) {
    Forget();
    size_ = size;
    return std::get<Buffer<T>>(stored_).Resize(size);
  }
  void Truncate(size_t size) { size_ = size; }
  /// Holds bytes until the next Refill(). Texts may also borrow from a reader, until its next batch.
  Arena& arena() { return arena_; }
  /// A reader that has seen all the bytes can spare the check.
  void PromiseAscii() { ascii_ = true; }

  template <typename T>
  std::span<const T> As() const {
    return {std::get<Buffer<T>>(stored_).data(), size_};
  }
  /// Calls `visit` with the values in their storage.
  template <typename Visitor>
  decltype(auto) Visit(Visitor visit) const {
    switch (type_.storage()) {
      case Storage::kInteger:
        return visit(As<int64_t>());
      case Storage::kReal:
        return visit(As<double>());
      case Storage::kDecimal:
        return visit(As<Int128>());
      default:
        return visit(As<std::string_view>());
    }
  }
  Cell At(size_t i) const;
  /// A copy of the chosen values, which borrows its texts from this one.
  std::shared_ptr<Values> Take(std::span<const uint32_t> indices) const;

  // The readings of docs/metrics.md.
  std::span<const std::string_view> Texts() const;
  bool IsAscii() const;
  std::span<const uint32_t> Lengths() const;
  std::span<const std::string_view> UpperCaseTexts() const;
  const Reading<double>& Numbers() const;
  const Reading<int64_t>& Integers() const;
  const Reading<Instant>& Times(const DatePattern& pattern) const;

  /// Integers and decimals, whose numbers need not be rounded to doubles.
  bool IsExact() const { return type_.IsIntegral() || type_.id == TypeId::kBoolean || type_.id == TypeId::kDecimal; }
  Decimal ExactAt(size_t i) const {
    return type_.id == TypeId::kDecimal ? Decimal{As<Int128>()[i], type_.scale} : Decimal{As<int64_t>()[i], 0};
  }

  /// Of values held as bytes.
  std::span<const Fingerprint> Fingerprints() const;

  /// The result of `test`, which is run once for each `key`.
  const Bitmap& Remember(const void* key, const std::function<Bitmap()>& test) const;

 private:
  /// A reading, and the room behind it that outlives Refill().
  template <typename T>
  struct Cache {
    std::optional<Reading<T>> reading;
    Buffer<T> room;
  };

  void Forget();
  /// `read` fills the span that it is given, and returns what was readable.
  template <typename T, typename Read>
  const Reading<T>& Cached(Cache<T>& cache, Read read) const;

  Type type_;
  size_t size_ = 0;
  std::tuple<Buffer<int64_t>, Buffer<double>, Buffer<Int128>, Buffer<std::string_view>> stored_;
  mutable Arena arena_;

  mutable std::optional<bool> ascii_;
  mutable Cache<std::string_view> texts_;
  mutable Cache<std::string_view> upper_case_;
  mutable Cache<uint32_t> lengths_;
  mutable Cache<double> numbers_;
  mutable Cache<int64_t> integers_;
  mutable Cache<Fingerprint> fingerprints_;
  mutable std::deque<std::pair<std::string, Cache<Instant>>> times_;
  mutable std::deque<std::pair<const void*, Bitmap>> remembered_;
};

}  // namespace assay
