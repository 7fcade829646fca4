#include "metric/registry.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"

namespace assay {

std::string Arity::ToString() const {
  if (most == 0) return "no columns";
  return least == most ? "exactly " + CountOf(static_cast<int64_t>(least), "column")
                       : fmt::format("{} or more columns", least);
}

const MetricRegistry& MetricRegistry::Get() {
  static const MetricRegistry kRegistry = [] {
    MetricRegistry registry;
    AddPresenceMetrics(registry);
    AddCardinalityMetrics(registry);
    AddTextMetrics(registry);
    AddNumberConditions(registry);
    AddNumberStatistics(registry);
    AddComparisons(registry);
    return registry;
  }();
  return kRegistry;
}

void MetricRegistry::Add(MetricKind kind) {
  if (Find(kind.name) != nullptr) throw std::logic_error("the metric " + kind.name + " is defined twice");
  kinds_.push_back(std::move(kind));
}

const MetricKind* MetricRegistry::Find(std::string_view name) const {
  const auto found = std::ranges::find(kinds_, name, &MetricKind::name);
  return found == kinds_.end() ? nullptr : &*found;
}

std::vector<std::string> MetricRegistry::Names() const {
  std::vector<std::string> names;
  std::ranges::transform(kinds_, std::back_inserter(names), &MetricKind::name);
  return names;
}

Param DateFormatParam() {
  return {"dateFormat", Param::Kind::kDatePattern, "How texts are read. Date and timestamp columns need no pattern.",
          "yyyy-MM-dd'T'HH:mm:ss.SSSZ"};
}

Param AccuracyParam() {
  return {.name = "accuracyError",
          .kind = Param::Kind::kFraction,
          .doc = "The error e. Less costs more memory.",
          .fallback = "0.01",
          .above_zero = true};
}

}  // namespace assay
