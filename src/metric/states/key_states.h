#pragma once

#include "keys/key_counter.h"
#include "keys/key_set.h"
#include "metric/states/distinct_sketch.h"

// Key counting in the form that recipes take.
namespace assay {

struct Keys : KeyCounter {
  explicit Keys(const AccumulatorContext& context, int detail = kNothing)
      : KeyCounter(*context.resources, context.samples, static_cast<Detail>(detail)) {}
  int64_t Distinct() { return Count().distinct; }
};

struct DistinctTexts : DistinctSketch {
  using DistinctSketch::DistinctSketch;
  void Add(const Values& values, Weights /*ignored*/) { AddTexts(values); }
};

struct DistinctValues : DistinctSketch {
  using DistinctSketch::DistinctSketch;
  void Add(const Values& values, Weights /*ignored*/) { AddKeys(values); }
};

struct ReferenceKeys : KeySet {
  explicit ReferenceKeys(const AccumulatorContext& context) : KeySet(*context.resources) {}
};

}  // namespace assay
