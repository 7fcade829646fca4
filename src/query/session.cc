#include "query/session.h"

#include "query/query_source.h"

namespace assay::query {
namespace {

/// The columns between two steps need no names.
Schema SchemaAfter(const sparksql::RowStep& step) {
  Schema schema;
  for (const sparksql::RowExpression& output : step.outputs) schema.push_back({"", output.type});
  return schema;
}

}  // namespace

// MemoryBudget grants half the limit to what grows with the data. DuckDB gets the other half.
Session::Session(Resources& resources, const sparksql::Options& options)
    : resources_(&resources),
      options_(options),
      for_queries_(std::make_shared<Database>(resources.threads, resources.memory.limit() / 2, true)),
      for_batches_(std::make_shared<Database>(1, resources.memory.limit() / 2, false)) {}

std::shared_ptr<const Source> Session::Open(const SqlInput& input,
                                            std::span<const std::shared_ptr<const Source>> tables,
                                            Diagnostics& diagnostics) const {
  std::vector<std::unique_ptr<SourceTable>> readable;
  std::vector<sparksql::Table> described;
  for (size_t i = 0; i < tables.size(); ++i) {
    const auto* result = dynamic_cast<const QuerySource*>(tables[i].get());
    described.push_back({input.tables[i].name, tables[i]->schema(),
                         result != nullptr ? result->origins : std::vector<std::string>(),
                         readable.emplace_back(std::make_unique<SourceTable>(tables[i]))->sql()});
  }
  try {
    sparksql::Translation translation = sparksql::Translate(*input.query, described, options_);
    std::vector<std::string> origins = std::move(translation.origins);
    std::shared_ptr<QuerySource> source;
    if (const std::optional<sparksql::RowPlan>& plan = translation.row_plan) {
      for_batches_->Add(translation.kernels);
      for (const sparksql::RowStep& step : plan->steps) {
        source = OpenRowStep(source ? source : tables[plan->table], step,
                             &step == &plan->steps.back() ? translation.schema : SchemaAfter(step), for_batches_,
                             input.entry);
      }
    } else {
      for_queries_->Add(translation.kernels);
      for (size_t i = 0; i < readable.size(); ++i) {
        readable[i]->SetReading(translation.reads_in_order ? 1 : resources_->threads, translation.table_uses[i] == 1);
      }
      source = OpenStream(std::move(translation), std::move(readable), for_queries_, resources_->spill, input.entry);
    }
    source->origins = std::move(origins);
    return source;
  } catch (const sparksql::SqlMistake& mistake) {
    mistake.Report(input.entry, diagnostics);
  } catch (const SqlFailure& refusal) {
    diagnostics.Error(input.position, fmt::format("{}: Assay cannot run this query: {}", input.entry, refusal.what()));
  }
  return nullptr;
}

}  // namespace assay::query
