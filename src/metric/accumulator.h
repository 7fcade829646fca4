#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "base/archive.h"
#include "column/column.h"
#include "column/kernels.h"
#include "io/resources.h"

namespace assay {

using kernels::Weights;

/// The running state of an aggregate over some of a source's rows. Several metrics may read one.
///
/// A fresh accumulator stands for no rows, so merging one in changes nothing. Splitting rows or reordering merges
/// leaves the result alone, except for floating-point rounding and the stated error of a sketch.
///
/// Not thread-safe: each task has its own, and they merge in task order. What is added is only borrowed.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  /// Some of one column's values, in no particular order. No weight is zero.
  virtual void AddValues(const Values& values, Weights weights) = 0;
  virtual void AddRows(Columns columns, const Batch& batch) = 0;
  /// The task has ended. Work that is done now, on its thread, does not hold up the merge.
  virtual void Compact() = 0;
  /// May leave `later` empty.
  virtual void Merge(Accumulator& later) = 0;
  virtual void Transfer(Archive& archive) = 0;
};

struct AccumulatorContext {
  Resources* resources;
  /// How many failing rows to remember for each metric.
  size_t samples;
};

/// A state that needs only values and their counts, and so works once for each entry of a dictionary.
template <typename State>
concept ByValue = requires(State state, const Values& values) { state.Add(values, Weights()); };

/// Makes an Accumulator of a plain struct with `Add(values, weights)` or `Add(columns, batch)`, `Merge` and `Transfer`.
template <typename State>
class AccumulatorOf final : public Accumulator {
 public:
  template <typename... Args>
  explicit AccumulatorOf(const AccumulatorContext& context, const Args&... args) : state(Make(context, args...)) {}

  void AddValues(const Values& values, Weights weights) override {
    if constexpr (ByValue<State>) state.Add(values, weights);
  }
  void AddRows(Columns columns, const Batch& batch) override {
    if constexpr (!ByValue<State>) state.Add(columns, batch);
  }
  void Compact() override {
    if constexpr (requires { state.Compact(); }) state.Compact();
  }
  void Merge(Accumulator& later) override { state.Merge(static_cast<AccumulatorOf&>(later).state); }
  void Transfer(Archive& archive) override { state.Transfer(archive); }

  State state;

 private:
  template <typename... Args>
  static State Make(const AccumulatorContext& context, const Args&... args) {
    if constexpr (std::is_constructible_v<State, const AccumulatorContext&, const Args&...>) {
      return State(context, args...);
    } else {
      return State(args...);
    }
  }
};

/// The readable values of a Reading with their weights, without gaps.
template <typename T>
class ReadableValues {
 public:
  ReadableValues(const Reading<T>& reading, Weights all_weights) : values(reading.values), weights(all_weights) {
    if (reading.readable.All()) return;
    reading.readable.ForEach([&](size_t i) {
      kept_values_.Append(reading.values[i]);
      if (!all_weights.empty()) kept_weights_.Append(all_weights[i]);
    });
    values = kept_values_;
    weights = kept_weights_;
  }

  std::span<const T> values;
  Weights weights;

 private:
  Buffer<T> kept_values_;
  Buffer<uint32_t> kept_weights_;
};

inline int64_t WeightAt(Weights weights, size_t i) { return weights.empty() ? 1 : weights[i]; }

}  // namespace assay
