#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "metric/accumulator.h"

namespace assay {

/// Passes one column's values to its accumulators. For a dictionary it only counts the codes, for as long as that
/// dictionary lasts, and then hands over each entry once with its count.
class ValueFeed {
 public:
  void Subscribe(Accumulator& accumulator) { subscribers_.push_back(&accumulator); }
  void Add(const Column& column);
  /// Hands over what has been counted.
  void Flush();

 private:
  void Send(const Values& values, Weights weights) const;

  std::vector<Accumulator*> subscribers_;
  std::shared_ptr<const Values> dictionary_;
  std::vector<uint32_t> counts_;
  size_t cells_ = 0;
};

}  // namespace assay
