#include <algorithm>
#include <array>
#include <map>

#include "base/suggest.h"
#include "base/text.h"
#include "job/formats/griffin/sections.h"
#include "job/validation.h"

namespace assay::griffin {
namespace {

using config::Object;

/// Writes a boolean expression.
using Condition = std::function<void(SqlBuilder&)>;

class MeasureReader {
 public:
  explicit MeasureReader(Translation& translation) : translation_(&translation) {}

  void Read(Object& keys) {
    struct Kind {
      const char* name;
      void (MeasureReader::*read)(Object&, Measure&);
    };
    constexpr auto kKinds = std::to_array<Kind>({{"completeness", &MeasureReader::Completeness},
                                                 {"sparkSQL", &MeasureReader::SparkSql},
                                                 {"schemaConformance", &MeasureReader::SchemaConformance},
                                                 {"accuracy", &MeasureReader::Accuracy},
                                                 {"duplication", &MeasureReader::Duplication},
                                                 {"profiling", &MeasureReader::Profiling}});
    Measure measure{{keys.Required("name").Name().value_or(Name())}};
    if (!measure.id.value.empty()) names_.Declare("measure", measure.id, translation_->diagnostics);
    keys.SetEntry(EntryOf(measure));
    measure.dataset = measure.source = ReadSource(keys.Required("data.source"));
    measure.not_data = {kStampColumn};
    measure.not_in_records = {kStatusColumn};

    std::vector<std::string> names;
    std::ranges::transform(kKinds, std::back_inserter(names), &Kind::name);
    const std::optional<size_t> kind = keys.Required("type").Choice(names);
    const config::Value config = keys.Optional("config");
    if (kind) {
      measure.kind = names[*kind];
      (config ? config : keys.value().EmptyObject()).Read([&](Object& settings) {
        (this->*kKinds[*kind].read)(settings, measure);
      });
    }
    keys.Optional("out").ReadEach([&](Object& out) { ReadOutput(out, measure); });
    if (keys.sound()) translation_->stage.measures.push_back(std::move(measure));
  }

  /// Gives each dataset's conditions to it as further columns, so that all its measures share one scan.
  void Finish() {
    Stage& stage = translation_->stage;
    for (Dataset& dataset : stage.datasets) {
      dataset.listed = std::ranges::count(stage.measures, dataset.id.value, &Measure::source) > 0;
    }
    for (const auto& [id, conditions] : conditions_) {
      const auto base = std::ranges::find(stage.datasets, id, [](const Dataset& dataset) { return dataset.id.value; });
      if (base == stage.datasets.end()) continue;
      SqlBuilder sql(fmt::format("source \"{}\"", id), base->id.position, translation_->diagnostics);
      sql.Words("SELECT *");
      for (const auto& [column, write] : conditions) {
        write(sql.Words(","));
        sql.Words("AS").Identifier({column});
      }
      std::optional<SqlInput> input = sql.Words("FROM").Table(id, id).Build();
      if (!input) continue;
      Dataset flagged{{{id + ", with its conditions", base->id.position}}, std::move(*input)};
      flagged.listed = std::exchange(base->listed, false);
      flagged.listed_as = id;
      for (Measure& measure : stage.measures) {
        if (measure.dataset != id) continue;
        measure.dataset = flagged.id.value;
        for (const auto& [column, write] : conditions) {
          measure.not_data.push_back(column);
          measure.not_in_records.push_back(column);
        }
      }
      stage.datasets.insert(base + 1, std::move(flagged));
    }
  }

 private:
  static std::string EntryOf(const Measure& measure) { return fmt::format("measure \"{}\"", measure.id.value); }

  std::string ReadSource(const config::Value& value) const {
    const std::string name = value.Name().value_or(Name()).value;
    const std::vector<std::string>& known = translation_->sources;
    if (!name.empty() && std::ranges::count(known, name) == 0)
      value.Error(fmt::format("unknown source \"{}\"", name), Suggest(name, known));
    return name;
  }

  void ReadOutput(Object& out, Measure& measure) const {
    out.Optional("name").Text();
    const std::optional<size_t> type = out.Required("type").Choice({"metric", "record", "records"});
    const size_t flatten = out.Optional("flatten").Choice({"default", "entries", "map", "array", "list"}).value_or(0);
    using enum Measure::Shape;
    if (type == 0 && !measure.sends_figures)
      measure.sends_figures = std::array{kEntries, kEntries, kMap, kList, kList}[flatten];
    if (type <= 0) return;
    measure.sends_records = !std::holds_alternative<Measure::Profile>(measure.rule);
    if (!measure.sends_records)
      translation_->diagnostics.Warn(out.value().position(), EntryOf(measure) + ": profiling has no records");
  }

  void AddCondition(Measure& measure, const Position& position, bool true_is_bad, Condition condition) {
    const std::string column = fmt::format("condition {} of {}", ++conditions_made_, measure.id.value);
    conditions_[measure.dataset].emplace_back(column, std::move(condition));
    measure.rule = Measure::ByCondition{{column, position}, true_is_bad};
  }

  void AddExpression(Measure& measure, const config::Value& value, bool true_is_bad) {
    if (const std::optional<Name> text = value.Name()) {
      AddCondition(measure, text->position, true_is_bad, [text = *text](SqlBuilder& sql) { sql.Expression(text); });
    }
  }

  void Completeness(Object& config, Measure& measure) { AddExpression(measure, config.Required("expr"), false); }

  void SparkSql(Object& config, Measure& measure) {
    measure.dataset = "the result of " + EntryOf(measure);
    measure.not_in_records.push_back("__measure_" + measure.id.value);
    AddExpression(measure, config.Required("bad.record.definition"), true);
    const std::optional<Name> query = config.Required("expr").Name();
    if (!query) return;
    SqlBuilder sql(EntryOf(measure), query->position, translation_->diagnostics);
    for (const std::string& source : translation_->sources) sql.Allow(source, source);
    if (std::optional<SqlInput> input = sql.Query(*query).Build()) {
      translation_->stage.datasets.push_back({{{measure.dataset, measure.id.position}}, std::move(*input)});
    }
  }

  void SchemaConformance(Object& config, Measure& measure) {
    std::vector<std::pair<Name, Name>> casts;
    for (const config::Value& pair : config.Required("expr").NonEmptyList()) {
      pair.Read([&](Object& keys) {
        const std::optional<Name> column = keys.Required("source.col").Name();
        const config::Value written = keys.Required("type");
        const std::optional<Type> type = written.Parsed(Type::Parse);
        if (type && type->IsNested()) written.Error("a text cannot be cast to " + type->ToString());
        if (column && type && !type->IsNested()) casts.emplace_back(*column, Name{type->ToString()});
      });
    }
    AddCondition(measure, measure.id.position, false, [casts](SqlBuilder& sql) {
      for (const auto& [column, type] : casts) {
        sql.Words("CAST(CAST(").Identifier(column).Words(fmt::format("AS STRING) AS {}) IS NOT NULL AND", type.value));
      }
      sql.Words("TRUE");
    });
  }

  void Accuracy(Object& config, Measure& measure) {
    Measure::ByReference rule{.dataset = ReadSource(config.Required("ref.source"))};
    for (const config::Value& pair : config.Required("expr").NonEmptyList()) {
      pair.Read([&](Object& keys) {
        rule.columns.push_back(keys.Required("source.col").Name().value_or(Name()));
        rule.reference_columns.push_back(keys.Required("ref.col").Name().value_or(Name()));
      });
    }
    measure.rule = std::move(rule);
  }

  static std::vector<Name> ReadColumnList(const config::Value& list) {
    std::vector<Name> columns;
    for (const std::string& name : SplitAt(list.Text().value_or(""), ',')) {
      if (!Trim(name).empty()) columns.push_back({std::string(Trim(name)), list.position()});
    }
    return columns;
  }

  // NOLINTBEGIN(readability-convert-member-functions-to-static): the table of kinds holds members
  void Duplication(Object& config, Measure& measure) {
    const size_t bad =
        config.Required("bad.record.definition").Choice({"duplicate", "unique", "non_unique", "distinct"}).value_or(0);
    measure.rule = Measure::ByDuplicates{ReadColumnList(config.Optional("expr")), static_cast<KeyClass>(bad)};
  }

  void Profiling(Object& config, Measure& measure) {
    using enum ProfileOptions::Distinct;
    Measure::Profile profile{ReadColumnList(config.Optional("expr"))};
    profile.round_scale =
        static_cast<int>(config.Optional("round.scale").Integer(-300, 300).value_or(profile.round_scale));
    const config::Value sample = config.Optional("dataset.sample");
    profile.sample = sample.Numeric().value_or(1).ToDouble();
    if (profile.sample <= 0 || profile.sample > 1) sample.Mismatch("a number above 0, up to 1");
    const bool approximate = config.Optional("approx.distinct.count").Boolean().value_or(true);
    profile.options.distinct = profile.sample < 1 ? kNone : (approximate ? kApproximate : kExact);
    measure.rule = std::move(profile);
  }
  // NOLINTEND(readability-convert-member-functions-to-static)

  Translation* translation_;
  Namespace names_;
  /// By dataset, each with the name of its column.
  std::map<std::string, std::vector<std::pair<std::string, Condition>>> conditions_;
  size_t conditions_made_ = 0;
};

}  // namespace

void ReadMeasures(const config::Value& measures, Translation& translation) {
  MeasureReader reader(translation);
  for (const config::Value& measure : measures.NonEmptyList()) measure.Read([&](Object& keys) { reader.Read(keys); });
  reader.Finish();
}

}  // namespace assay::griffin
