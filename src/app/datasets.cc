#include "app/datasets.h"

#include "source/with_column.h"

namespace assay {

OpenDatasets::OpenDatasets(const Job& job, Resources& resources, Diagnostics& diagnostics)
    : options_{resources.threads, job.case_sensitive},
      session_(resources, {job.case_sensitive, job.sql_zone, job.execution_date.instant, job.griffin_functions}),
      diagnostics_(&diagnostics) {}

std::shared_ptr<const Source> OpenDatasets::Open(const Dataset& dataset) {
  std::shared_ptr<const Source> source;
  try {
    const auto* files = std::get_if<FileInput>(&dataset.input);
    source = files != nullptr ? OpenFiles(*files, options_) : Open(std::get<SqlInput>(dataset.input));
    if (source && dataset.stamp) source = WithConstant(source, dataset.stamp->first, dataset.stamp->second);
  } catch (const RunFailure&) {
    if (!unreadable_) unreadable_ = std::current_exception();
  }
  return sources_[dataset.id.value] = source;
}

std::shared_ptr<const Source> OpenDatasets::Open(const SqlInput& input) {
  std::vector<std::shared_ptr<const Source>> tables;
  for (const SqlInput::Table& table : input.tables) {
    if (!tables.emplace_back(Find(table.dataset))) return nullptr;
  }
  return session_.Open(input, tables, *diagnostics_);
}

std::shared_ptr<const Source> OpenDatasets::Find(const std::string& id) const {
  const auto found = sources_.find(id);
  return found == sources_.end() ? nullptr : found->second;
}

void OpenDatasets::ThrowIfAnyFailed() const {
  diagnostics_->ThrowIfAny();
  if (unreadable_) std::rethrow_exception(unreadable_);
}

}  // namespace assay
