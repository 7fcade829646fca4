#include "metric/states/quantile_sketch.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace assay {
namespace {

using Point = QuantileSketch::Point;

constexpr uint64_t kSignBit = uint64_t{1} << 63;
constexpr size_t kMostUnsorted = 1 << 15;
constexpr size_t kThinnedPerLevel = 16;

uint64_t KeyOf(double number) {
  const auto bits = std::bit_cast<uint64_t>(number + 0.0);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}
double NumberOf(uint64_t key) { return std::bit_cast<double>((key & kSignBit) != 0 ? key ^ kSignBit : ~key); }

/// Joins the equal ones among `count` points that come in order.
template <typename PointAt>
std::vector<Point> Coalesced(size_t count, PointAt point_at) {
  std::vector<Point> points(count);
  size_t last = 0;
  Point current = count > 0 ? Point{0, point_at(0).key} : Point{};
  for (size_t i = 0; i < count; ++i) {
    const Point point = point_at(i);
    const bool differs = point.key != current.key;
    last += differs ? 1 : 0;
    current = {(current.weight * (differs ? 0 : 1)) + point.weight, point.key};
    points[last] = current;
  }
  points.resize(std::min(count, last + 1));
  return points;
}

std::vector<Point> Sorted(std::vector<Point> points) {
  static_assert(sizeof(Point) == sizeof(hwy::K64V64) && offsetof(Point, key) == offsetof(hwy::K64V64, key));
  hwy::VQSort(reinterpret_cast<hwy::K64V64*>(points.data()), points.size(), hwy::SortAscending());
  return Coalesced(points.size(), [&](size_t i) { return points[i]; });
}

}  // namespace

QuantileSketch::QuantileSketch(double error)
    : resolution_(static_cast<size_t>(std::clamp(std::ceil(8 / error), 800.0, 1e12))) {}

void QuantileSketch::Add(const Values& values, Weights weights) {
  const ReadableValues numbers(values.Numbers(), weights);
  if (weights.empty()) {
    const size_t before = unsorted_.size();
    unsorted_.insert(unsorted_.end(), numbers.values.begin(), numbers.values.end());
    const auto is_nan = [](double number) { return std::isnan(number); };
    unsorted_.erase(std::remove_if(unsorted_.begin() + static_cast<ptrdiff_t>(before), unsorted_.end(), is_nan),
                    unsorted_.end());
    if (unsorted_.size() >= std::max(kMostUnsorted, resolution_ * kThinnedPerLevel)) Compact();
    return;
  }
  std::vector<Point> points;
  points.reserve(numbers.values.size());
  for (size_t i = 0; i < numbers.values.size(); ++i) {
    if (!std::isnan(numbers.values[i])) points.push_back({numbers.weights[i], KeyOf(numbers.values[i])});
  }
  Push(0, points);
}

void QuantileSketch::Compact() {
  if (unsorted_.empty()) return;
  hwy::VQSort(unsorted_.data(), unsorted_.size(), hwy::SortAscending());
  std::vector<Point> points = Coalesced(unsorted_.size(), [&](size_t i) { return Point{1, KeyOf(unsorted_[i])}; });
  unsorted_.clear();
  const bool full = points.size() >= resolution_ * kThinnedPerLevel;
  Push(full ? 1 : 0, full ? Thin(std::move(points)) : points);
}

std::vector<Point> QuantileSketch::Thin(std::vector<Point> sorted) const {
  if (sorted.size() <= 2 * resolution_) return sorted;
  uint64_t total = 0;
  for (const Point& point : sorted) total += point.weight;
  // The extremes stay as they are, so that the quantiles 0 and 1 are exact.
  std::vector<Point> thinned = {sorted.front()};
  for (size_t first = 1, end = 1; first + 1 < sorted.size(); first = end) {
    uint64_t weight = sorted[end++].weight;
    while (end + 1 < sorted.size() && weight + sorted[end].weight <= total / resolution_)
      weight += sorted[end++].weight;
    thinned.push_back({weight, sorted[(first + end) / 2].key});
  }
  thinned.push_back(sorted.back());
  return thinned;
}

void QuantileSketch::Push(size_t level, std::span<const Point> points) {
  levels_.resize(std::max(levels_.size(), level + 1));
  levels_[level].insert(levels_[level].end(), points.begin(), points.end());
  if (levels_[level].size() >= resolution_ * kThinnedPerLevel)
    Push(level + 1, Thin(Sorted(std::exchange(levels_[level], {}))));
}

void QuantileSketch::Merge(QuantileSketch& later) {
  later.Compact();
  for (size_t level = 0; level < later.levels_.size(); ++level) Push(level, later.levels_[level]);
}

void QuantileSketch::Transfer(Archive& archive) { archive(unsorted_, levels_); }

const std::vector<Point>& QuantileSketch::Ranked() {
  if (!ranked_.empty()) return ranked_;
  Compact();
  for (const std::vector<Point>& level : levels_) ranked_.insert(ranked_.end(), level.begin(), level.end());
  ranked_ = Sorted(std::move(ranked_));
  for (size_t i = 1; i < ranked_.size(); ++i) ranked_[i].weight += ranked_[i - 1].weight;
  return ranked_;
}

std::optional<Number> QuantileSketch::Quantile(double level) {
  const std::vector<Point>& ranked = Ranked();
  if (ranked.empty()) return std::nullopt;
  const double position = level * static_cast<double>(ranked.back().weight - 1);
  const auto at = [&](double rank) {
    const auto point =
        std::ranges::upper_bound(ranked.begin(), ranked.end() - 1, static_cast<uint64_t>(rank), {}, &Point::weight);
    return NumberOf(point->key);
  };
  const double below = at(std::floor(position));
  const double above = at(std::ceil(position));
  if (below == above || std::isinf(below)) return below;
  return std::isinf(above) ? above : std::lerp(below, above, position - std::floor(position));
}

std::optional<Number> QuantileSketch::ShareUpTo(double number) {
  const std::vector<Point>& ranked = Ranked();
  const auto above = std::ranges::upper_bound(ranked, KeyOf(number), {}, &Point::key);
  return above == ranked.begin() ? 0.0
                                 : static_cast<double>(above[-1].weight) / static_cast<double>(ranked.back().weight);
}

}  // namespace assay
