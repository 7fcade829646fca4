#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metric/params.h"
#include "metric/recipe.h"

namespace assay {

/// How many columns a metric takes.
struct Arity {
  size_t least;
  size_t most;

  bool Allows(size_t columns) const { return columns >= least && columns <= most; }
  /// "exactly 2 columns".
  std::string ToString() const;
};
inline constexpr Arity kNoColumns{0, 0};
inline constexpr Arity kOneColumn{1, 1};
inline constexpr Arity kTwoColumns{2, 2};
inline constexpr Arity kOneOrMore{1, SIZE_MAX};
inline constexpr Arity kTwoOrMore{2, SIZE_MAX};

/// The one definition of a regular metric.
struct MetricKind {
  std::string name;
  std::string doc;
  Arity columns = kOneOrMore;
  std::vector<Param> params;
  /// The default of `reversed`. Only metrics with a condition have one.
  std::optional<bool> reversed;
  /// Throws BadValue if the parameters do not fit together.
  std::function<Recipe(const Params&)> build;
};

class MetricRegistry {
 public:
  /// All regular metrics.
  static const MetricRegistry& Get();

  void Add(MetricKind kind);
  const MetricKind* Find(std::string_view name) const;
  const std::vector<MetricKind>& kinds() const { return kinds_; }
  std::vector<std::string> Names() const;

 private:
  std::vector<MetricKind> kinds_;
};

// One for each file in kinds/.
void AddPresenceMetrics(MetricRegistry& registry);
void AddCardinalityMetrics(MetricRegistry& registry);
void AddTextMetrics(MetricRegistry& registry);
void AddNumberConditions(MetricRegistry& registry);
void AddNumberStatistics(MetricRegistry& registry);
void AddComparisons(MetricRegistry& registry);

// Parameters that metrics of several files take.
Param DateFormatParam();
Param AccuracyParam();

}  // namespace assay
