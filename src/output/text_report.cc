#include "output/text_report.h"

#include <fmt/color.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "output/table.h"

namespace assay {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr size_t kRowsShown = 3;
constexpr size_t kColumnsShown = 8;
constexpr size_t kLongestValue = 60;

std::string Definition(const MetricResult& metric) {
  if (metric.source.empty()) return Abbreviate(metric.formula, kLongestValue);
  return Abbreviate(fmt::format("{}({})", metric.kind, fmt::join(metric.columns, ", ")), kLongestValue);
}

std::string ShortValue(const MetricResult& metric) {
  if (!metric.value) return metric.error ? "error" : "null";
  const bool in_full = metric.value->exact() || !std::isfinite(metric.value->ToDouble());
  return in_full ? metric.value->ToString() : fmt::format("{:.10g}", metric.value->ToDouble());
}

std::vector<std::string> SampleRow(const FailedRow& row) {
  const RowLocation& at = row.location;
  std::vector<std::string> cells = {
      at.line ? fmt::format("{}:{}", at.file, *at.line)
              : fmt::format("{}{}row {}", at.file, at.file.empty() ? "" : " ", at.row.value_or(0))};
  for (const FailedRow::Value& value : row.values) {
    if (cells.size() > kColumnsShown) {
      cells.emplace_back("…");
      break;
    }
    const char* quote = value.text && Type(value.type).IsText() ? "\"" : "";
    cells.push_back(
        fmt::format("{}={}{}{}", value.column, quote, Abbreviate(value.text.value_or("null"), kLongestValue), quote));
  }
  return cells;
}

std::string Remarks(const MetricResult& metric) {
  if (metric.error) return *metric.error;
  std::vector<std::string> remarks;
  if (metric.failed_rows > 0) remarks.push_back(CountOf(metric.failed_rows, "failing row"));
  if (metric.unread > 0)
    remarks.push_back(fmt::format("passed over {} that it could not read", CountOf(metric.unread, "value")));
  for (const TopEntry& entry : metric.top.value_or(std::vector<TopEntry>())) {
    remarks.push_back(fmt::format("\"{}\" {:.3g}%", Abbreviate(entry.value, 20), entry.frequency * 100));
    if (remarks.size() > kRowsShown) break;
  }
  return fmt::format("{}", fmt::join(remarks, "; "));
}

/// A profile is a table with a row for each column.
Rows FigureRows(const MeasureResult& measure) {
  Rows rows(1);
  for (const MeasureResult::Section& section : measure.sections) {
    rows[0].clear();
    rows.emplace_back();
    const auto add = [&](const std::string& name, const std::string& text) {
      rows[0].push_back(name);
      rows.back().push_back(text);
    };
    if (section.column) add("column", *section.column);
    for (const Statistic& statistic : section.statistics) add(statistic.name, statistic.text.value_or("-"));
  }
  return rows;
}

class Report {
 public:
  Report(const Results& results, bool colour) : results_(&results), colour_(colour) {
    for (const MetricResult& metric : results.metrics) metrics_[metric.id.value] = &metric;
    for (const SourceResult& source : results.sources) rows_[source.id] = source.rows;
  }

  std::string Text() {
    Rows passed;
    for (const bool critical : {true, false}) {
      for (const CheckResult& check : results_->checks) {
        if (check.critical != critical) continue;
        check.status == Status::kSuccess ? passed.push_back({check.id.value, check.message}) : Failure(check);
      }
    }
    Section("Passed", passed);
    for (const SourceResult& source : results_->sources) {
      Section(fmt::format("Metrics of {}, {}", Printable(source.id), CountOf(source.rows, "row")),
              MetricRows(source.id));
    }
    Section("Composed metrics", MetricRows(""));
    for (const MeasureResult& measure : results_->measures) {
      Section(Printable(fmt::format("{}: {} of {}", measure.id.value, measure.kind, measure.source)),
              FigureRows(measure));
    }
    Verdict(std::ssize(results_->checks) - std::ssize(passed));
    return std::move(out_);
  }

 private:
  std::string Styled(const std::string& text, fmt::text_style style) const {
    return colour_ ? fmt::format(style, "{}", text) : text;
  }
  std::string Bad(const std::string& text) const {
    return Styled(text, fmt::emphasis::bold | fg(fmt::terminal_color::red));
  }

  void Failure(const CheckResult& check) {
    out_ += fmt::format("{} {}{}: {}\n", Bad(check.status == Status::kError ? "ERROR" : "FAILED"),
                        Styled(Printable(check.id.value), fmt::emphasis::bold), check.critical ? " (critical)" : "",
                        Printable(check.message));
    if (!check.description.empty()) out_ += fmt::format("  {}\n", Printable(check.description));
    // Composed metrics have no rows of their own, so follow them down to those that do.
    std::vector<std::string> beneath = check.metrics;
    std::set<std::string> seen;
    for (size_t i = 0; i < beneath.size(); ++i) {
      if (!seen.insert(beneath[i]).second) continue;
      const MetricResult& metric = *metrics_.at(beneath[i]);
      beneath.insert(beneath.end(), metric.operands.begin(), metric.operands.end());
      if (metric.failed_rows > 0) Evidence(metric);
    }
    out_ += '\n';
  }

  void Evidence(const MetricResult& metric) {
    out_ += fmt::format("  {} fails on {} of {}:\n", Printable(Definition(metric)),
                        fmt::group_digits(metric.failed_rows), CountOf(rows_.at(metric.source), "row"));
    Rows rows;
    for (size_t i = 0; i < std::min(kRowsShown, metric.samples.size()); ++i)
      rows.push_back(SampleRow(metric.samples[i]));
    out_ += AlignedRows(rows, "    ");
  }

  Rows MetricRows(const std::string& source) const {
    Rows rows;
    for (const MetricResult& metric : results_->metrics) {
      if (metric.source == source)
        rows.push_back({metric.id.value, Definition(metric), ShortValue(metric), Remarks(metric)});
    }
    return rows;
  }

  void Section(const std::string& title, const Rows& rows) {
    if (!rows.empty()) out_ += fmt::format("{}\n{}\n", Styled(title, fmt::emphasis::bold), AlignedRows(rows, "  "));
  }

  void Verdict(int64_t failed) {
    const std::string checks = CountOf(std::ssize(results_->checks), "check");
    std::string verdict =
        results_->measures.empty() ? "no checks" : CountOf(std::ssize(results_->measures), "measure") + " taken";
    if (failed > 0) {
      verdict = Bad(fmt::format("{} of {} failed", failed, checks));
      if (!results_->FailsTheRun()) verdict += " (none that counts for the exit status; see --fail-on)";
    } else if (!results_->checks.empty()) {
      verdict = Styled(checks + " passed", fmt::emphasis::bold | fg(fmt::terminal_color::green));
    }
    out_ += fmt::format("{} for {}: {}\n", Printable(results_->id.value), Printable(results_->reference_date.text),
                        verdict);
  }

  const Results* results_;
  bool colour_;
  std::map<std::string, const MetricResult*> metrics_;
  std::map<std::string, int64_t> rows_;
  std::string out_;
};

}  // namespace

std::string TextReport(const Results& results, bool colour) { return Report(results, colour).Text(); }

}  // namespace assay
