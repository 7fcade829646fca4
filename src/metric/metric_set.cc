#include "metric/metric_set.h"

namespace assay {

size_t MetricSet::Slot(size_t column) {
  const auto [slot, is_new] = slots_.emplace(column, columns_.size());
  if (is_new) columns_.push_back(column);
  return slot->second;
}

size_t MetricSet::Add(const Recipe& recipe, const std::vector<size_t>& columns) {
  Slots slots;
  for (const size_t column : columns) slots.push_back(Slot(column));
  const auto share = [&](const std::string& key, auto& list, const auto& item) {
    const size_t position = key.empty() ? list.size() : shared_.try_emplace({key, slots}, list.size()).first->second;
    if (position == list.size()) list.push_back({item, slots});
    return position;
  };
  Metric metric{.finish = recipe.finish, .columns = columns.size()};
  if (recipe.test.run) metric.test = share(recipe.test.key, tests_, recipe.test);
  if (recipe.make_accumulator) metric.aggregation = share(recipe.accumulator_key, aggregations_, recipe);
  metrics_.push_back(std::move(metric));
  return metrics_.size() - 1;
}

}  // namespace assay
