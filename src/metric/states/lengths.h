#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/number.h"
#include "metric/accumulator.h"

namespace assay {

/// The lengths of texts, in code points.
class Lengths {
 public:
  /// With `binary_in_bytes`, a binary value is measured as Spark's `length` does.
  explicit Lengths(bool binary_in_bytes = false) : binary_in_bytes_(binary_in_bytes) {}

  void Add(const Values& values, Weights weights) {
    if (binary_in_bytes_ && values.type().id == TypeId::kBinary) {
      AddEach(values.size(), weights,
              [texts = values.Texts()](size_t i) { return static_cast<uint32_t>(texts[i].size()); });
    } else {
      AddEach(values.size(), weights, [lengths = values.Lengths()](size_t i) { return lengths[i]; });
    }
  }
  void Merge(const Lengths& other) { totals_.Merge(other.totals_); }
  void Transfer(Archive& archive) { archive(totals_); }

  std::optional<Number> Min() const { return IfAny(totals_.least); }
  std::optional<Number> Max() const { return IfAny(totals_.greatest); }
  std::optional<Number> Mean() const {
    return IfAny(static_cast<double>(totals_.sum) / static_cast<double>(totals_.count));
  }

 private:
  struct Totals {
    int64_t count = 0;
    int64_t sum = 0;
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;

    void Merge(const Totals& other) {
      count += other.count;
      sum += other.sum;
      least = std::min(least, other.least);
      greatest = std::max(greatest, other.greatest);
    }
  };

  template <typename LengthAt>
  void AddEach(size_t count, Weights weights, LengthAt length_at) {
    Totals added;
    for (size_t i = 0; i < count; ++i)
      added.Merge({WeightAt(weights, i), WeightAt(weights, i) * length_at(i), length_at(i), length_at(i)});
    totals_.Merge(added);
  }

  std::optional<Number> IfAny(const Number& value) const {
    return totals_.count > 0 ? std::optional(value) : std::nullopt;
  }

  bool binary_in_bytes_;
  Totals totals_;
};

}  // namespace assay
