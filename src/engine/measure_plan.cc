#include "engine/measure_plan.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "column/column_builder.h"
#include "column/to_text.h"
#include "engine/export.h"
#include "source/with_column.h"
#include "sparksql/decimal_math.h"
#include "sparksql/ordering.h"

namespace assay {
namespace {

std::string EntryOf(const Measure& measure) { return fmt::format("measure \"{}\"", measure.id.value); }

/// Whether a cast would leave the stored values as they are.
bool IsHeldAs(const Type& type, const Type& common) {
  return type == common || (type.IsIntegral() && common.IsIntegral()) || (type.IsFloating() && common.IsFloating()) ||
         (type.id == TypeId::kDecimal && common.id == type.id && type.scale == common.scale);
}

Column Statuses(const Bitmap& bad) {
  const std::array<Cell, 2> words = {std::string_view("good"), std::string_view("bad")};
  Column column{.valid = Bitmap(bad.size(), true),
                .values = ColumnOf(TypeId::kString, words).values,
                .coded = true,
                .lasting = true};
  column.codes.Resize(bad.size());
  for (size_t row = 0; row < bad.size(); ++row) column.codes[row] = bad[row] ? 1 : 0;
  return column;
}

}  // namespace

MeasurePlan::MeasurePlan(const Measure& measure, const Context& context)
    : measure_(&measure),
      scan_(context.shared),
      record_columns_(FieldsOtherThan(scan_->source->schema(), measure.not_in_records)) {
  std::visit([&](const auto& rule) { Bind(rule, context); }, measure.rule);
  if (!measure.sends_records) return;
  scan_->read_later.insert(scan_->read_later.end(), record_columns_.begin(), record_columns_.end());
  scan_->splits.wanted = kSplitsForExport;
}

void MeasurePlan::AddSection(std::vector<Figure> figures, std::vector<size_t> columns, std::optional<Field> described) {
  const size_t first_value = scan_->metrics.size();
  for (const Figure& figure : figures) scan_->metrics.push_back({.recipe = figure.recipe, .columns = columns});
  sections_.push_back({std::move(described), std::move(figures), first_value});
  deciding_columns_ = std::move(columns);
}

void MeasurePlan::UseOwnScan(std::shared_ptr<const Source> source) {
  own_scan_ = std::make_unique<ScanPlan>(scan_->name, std::move(source));
  scan_ = own_scan_.get();
}

std::vector<size_t> MeasurePlan::FindOrAll(const std::vector<Name>& names, const Context& context) const {
  if (!names.empty()) return FindColumns(names, *scan_, EntryOf(*measure_), false, *context.diagnostics);
  return FieldsOtherThan(scan_->source->schema(), measure_->not_data);
}

void MeasurePlan::Bind(const Measure::ByCondition& rule, const Context& context) {
  const std::vector<size_t> columns = FindOrAll({rule.column}, context);
  for (const size_t column : columns) {
    if (const Type& type = scan_->source->schema()[column].type; type.id != TypeId::kBoolean) {
      context.diagnostics->Error(rule.column.position,
                                 fmt::format("{}: {} must be boolean, not {}", EntryOf(*measure_),
                                             rule.true_is_bad ? "bad.record.definition" : "expr", type.ToString()));
    }
  }
  AddSection(ConditionFigures(rule.true_is_bad), columns);
}

void MeasurePlan::Bind(const Measure::ByReference& rule, const Context& context) {
  ScanPlan& reference = reference_scan_.emplace(rule.dataset, context.reference);
  std::array<std::vector<size_t>, 2> columns = {
      FindOrAll(rule.columns, context),
      FindColumns(rule.reference_columns, reference, EntryOf(*measure_), false, *context.diagnostics)};
  if (columns[0].size() != rule.columns.size() || columns[1].size() != rule.columns.size()) return;

  // Both sides become what Spark's `=` would compare.
  const std::array<const Schema*, 2> schemas = {&scan_->source->schema(), &reference.source->schema()};
  std::array<std::vector<std::pair<Name, Type>>, 2> casts;
  for (size_t pair = 0; pair < rule.columns.size(); ++pair) {
    const std::array<Type, 2> types = {(*schemas[0])[columns[0][pair]].type, (*schemas[1])[columns[1][pair]].type};
    const std::optional<Type> common = sparksql::ComparisonType(types[0], types[1], /*equality=*/true);
    if (!common || (common->IsNested() && types[0] != types[1])) {
      context.diagnostics->Error(
          rule.columns[pair].position,
          fmt::format("{}: cannot compare {} with {}", EntryOf(*measure_), types[0].ToString(), types[1].ToString()));
      return;
    }
    for (size_t side = 0; side < 2; ++side) {
      if (IsHeldAs(types[side], *common) && IsHeldAs(types[1 - side], *common)) continue;
      columns[side][pair] = schemas[side]->size() + casts[side].size();
      casts[side].emplace_back((side == 0 ? rule.columns : rule.reference_columns)[pair], *common);
    }
  }
  if (!casts[0].empty()) {
    UseOwnScan(context.cast(measure_->dataset, casts[0]));
    reference.source = context.cast(rule.dataset, casts[1]);
  }
  reference.metrics.push_back({.recipe = CollectKeys(), .columns = columns[1]});
  reference_keys_ = std::make_shared<std::shared_ptr<const KeySet>>();
  AddSection(AccuracyFigures(reference_keys_), columns[0]);
}

void MeasurePlan::Bind(const Measure::ByDuplicates& rule, const Context& context) {
  const std::vector<size_t> columns = FindOrAll(rule.columns, context);
  if (columns.empty() && rule.columns.empty())
    context.diagnostics->Error(measure_->id.position, EntryOf(*measure_) + ": the source has no columns");
  AddSection(DuplicationFigures(measure_->sends_records ? std::optional(rule.bad) : std::nullopt), columns);
}

void MeasurePlan::Bind(const Measure::Profile& rule, const Context& context) {
  if (rule.sample < 1) {
    UseOwnScan(scan_->source);
    scan_->sample = rule.sample;
  }
  const std::vector<size_t> named = FindOrAll(rule.columns, context);
  const Schema& schema = scan_->source->schema();
  for (const size_t column : std::set(named.begin(), named.end())) {
    AddSection(ProfileFigures(schema[column].type, rule.options), {column}, schema[column]);
  }
}

void MeasurePlan::Prepare(const AccumulatorContext& context, const Progress& progress) {
  if (!reference_scan_) return;
  GroupMetrics(*reference_scan_);
  *reference_keys_ = Scan(*reference_scan_, context, progress).values[0].keys;
}

Statistic MeasurePlan::Describe(const Figure& figure, const MetricValue& value, const Section& section) const {
  if (!value.number) return {figure.name};
  const Type type = figure.form == Figure::Form::kOfColumn ? section.column->type : TypeId::kDouble;
  if (const std::optional<Decimal>& exact = value.number->exact(); exact && figure.form != Figure::Form::kRounded) {
    return {figure.name, ToText(Type::DecimalOf(kMostDecimalDigits, exact->scale), exact->unscaled), true};
  }
  double number = value.number->ToDouble();
  if (figure.form == Figure::Form::kRounded)
    number =
        sparksql::RoundReal(number, std::get<Measure::Profile>(measure_->rule).round_scale, /*half_even=*/true, false);
  return {figure.name, ToText(type, number), std::isfinite(number)};
}

std::shared_ptr<const Source> MeasurePlan::Records(const MetricValue& value) const {
  const auto make = [bad_rows = value.bad_rows](Columns columns, const Batch& batch) {
    return Statuses(bad_rows(columns, batch));
  };
  return WithColumn(scan_->source, record_columns_, {{kStatusColumn, TypeId::kString}, deciding_columns_, make},
                    scan_->splits);
}

MeasureResult MeasurePlan::Finish(const ScanResult& shared, const AccumulatorContext& context,
                                  const Progress& progress) {
  ScanResult own;
  if (own_scan_) {
    GroupMetrics(*own_scan_);
    own = Scan(*own_scan_, context, progress);
  }
  MeasureResult result{*measure_, measure_->kind, measure_->source, measure_->sends_figures};
  for (const Section& section : sections_) {
    MeasureResult::Section& described = result.sections.emplace_back();
    if (section.column) described = {section.column->name, {{"data_type", section.column->type.ToString()}}};
    for (size_t i = 0; i < section.figures.size(); ++i) {
      const MetricValue& value = (own_scan_ ? own : shared).values[section.first_value + i];
      described.statistics.push_back(Describe(section.figures[i], value, section));
      if (value.bad_rows && measure_->sends_records) result.records = Records(value);
    }
  }
  return result;
}

}  // namespace assay
