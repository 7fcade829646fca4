#include "job/validation.h"

#include "base/dependency_order.h"
#include "base/suggest.h"

namespace assay {
namespace {

/// Sorts entries so that each follows those whose ids `needs_of` gives.
template <typename Item, typename NeedsOf>
void OrderEntries(std::vector<Item>& items, std::string_view noun, NeedsOf needs_of, Diagnostics& diagnostics) {
  std::map<std::string_view, size_t> positions;
  for (size_t i = 0; i < items.size(); ++i) positions.emplace(items[i].id.value, i);
  std::vector<std::vector<size_t>> needs(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    for (const std::string& id : needs_of(items[i])) {
      if (const auto found = positions.find(id); found != positions.end()) needs[i].push_back(found->second);
    }
  }
  const DependencyOrder sorted = SortByDependency(needs);
  for (const std::vector<size_t>& cycle : sorted.cycles) {
    std::string path;
    for (const size_t i : cycle) path += items[i].id.value + " -> ";
    const Name& first = items[cycle[0]].id;
    diagnostics.Error(first.position, fmt::format("{} form a cycle: {}{}", noun, path, first.value));
  }
  std::vector<Item> ordered;
  ordered.reserve(items.size());
  for (const size_t i : sorted.order) ordered.push_back(std::move(items[i]));
  items = std::move(ordered);
}

}  // namespace

void Namespace::Declare(const std::string& category, const Name& id, Diagnostics& diagnostics) {
  const auto [earlier, is_new] = declared_.try_emplace(id.value, category, id.position);
  if (is_new) return;
  diagnostics.Error(
      id.position, fmt::format("the id \"{}\" is used twice", id.value),
      fmt::format("it is also the {} at {}", earlier->second.category, earlier->second.position.ToString()));
}

void Namespace::Refer(std::string category, std::string id, const config::Value& where) {
  references_.push_back({std::move(category), std::move(id), where});
}

void Namespace::ReportUnknown() const {
  for (const Reference& reference : references_) {
    const auto found = declared_.find(reference.id);
    if (found != declared_.end() && found->second.category == reference.category) continue;
    std::vector<std::string> valid;
    for (const auto& [id, declaration] : declared_) {
      if (declaration.category == reference.category) valid.push_back(id);
    }
    reference.where.Error(fmt::format("unknown {} \"{}\"", reference.category, reference.id),
                          Suggest(reference.id, valid));
  }
}

void OrderDatasets(Stage& stage, Diagnostics& diagnostics) {
  const auto parents = [](const Dataset& dataset) {
    std::vector<std::string> ids;
    if (const auto* sql = std::get_if<SqlInput>(&dataset.input)) {
      for (const SqlInput::Table& table : sql->tables) ids.push_back(table.dataset);
    }
    return ids;
  };
  OrderEntries(stage.datasets, "sources", parents, diagnostics);
}

void OrderComposedMetrics(Stage& stage, Diagnostics& diagnostics) {
  OrderEntries(
      stage.composed, "metrics", [](const ComposedMetric& metric) { return metric.formula.metrics(); }, diagnostics);
}

}  // namespace assay
