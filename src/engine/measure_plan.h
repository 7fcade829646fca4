#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/scan.h"
#include "job/measure.h"

namespace assay {

/// One measure's figures within a scan, and the way back from their values to its result and records.
class MeasurePlan {
 public:
  /// Gives a source with the columns cast to the types appended to its own. Null if that is reported as a mistake.
  using Cast = std::function<std::shared_ptr<const Source>(const std::string& dataset,
                                                           const std::vector<std::pair<Name, Type>>& casts)>;

  struct Context {
    /// The scan of the measure's dataset, which it joins unless it needs one of its own. It must stay in place.
    ScanPlan* shared;
    /// The other dataset of a measure by reference.
    std::shared_ptr<const Source> reference;
    Cast cast;
    Diagnostics* diagnostics;
  };

  /// Reports columns that are missing or of the wrong type.
  MeasurePlan(const Measure& measure, const Context& context);

  /// Reads the reference, if there is one. It must come before the shared scan.
  void Prepare(const AccumulatorContext& context, const Progress& progress);
  /// `shared` is the result of the shared scan.
  MeasureResult Finish(const ScanResult& shared, const AccumulatorContext& context, const Progress& progress);

 private:
  struct Section {
    /// The column that it describes, in a profile.
    std::optional<Field> column;
    std::vector<Figure> figures;
    size_t first_value;
  };

  void Bind(const Measure::ByCondition& rule, const Context& context);
  void Bind(const Measure::ByReference& rule, const Context& context);
  void Bind(const Measure::ByDuplicates& rule, const Context& context);
  void Bind(const Measure::Profile& rule, const Context& context);
  std::vector<size_t> FindOrAll(const std::vector<Name>& names, const Context& context) const;
  void UseOwnScan(std::shared_ptr<const Source> source);
  void AddSection(std::vector<Figure> figures, std::vector<size_t> columns,
                  std::optional<Field> described = std::nullopt);
  Statistic Describe(const Figure& figure, const MetricValue& value, const Section& section) const;
  std::shared_ptr<const Source> Records(const MetricValue& value) const;

  const Measure* measure_;
  ScanPlan* scan_;
  std::unique_ptr<ScanPlan> own_scan_;
  std::vector<Section> sections_;
  /// What tells good rows from bad.
  std::vector<size_t> deciding_columns_;
  std::vector<size_t> record_columns_;
  std::optional<ScanPlan> reference_scan_;
  std::shared_ptr<std::shared_ptr<const KeySet>> reference_keys_;
};

}  // namespace assay
