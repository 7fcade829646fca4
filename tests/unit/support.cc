#include "support.h"

#include <cstdlib>
#include <fstream>
#include <map>
#include <numeric>

#include "column/column_builder.h"
#include "column/to_text.h"
#include "config/hocon_syntax.h"
#include "source/delimited/field_types.h"

namespace assay::test {

std::string Random::Text(const std::vector<std::string>& pieces, size_t most) {
  std::string text;
  for (size_t count = Below(most + 1); count > 0; --count) text += Pick(pieces);
  return text;
}

TempFolder::TempFolder() {
  std::string name = std::filesystem::temp_directory_path() / "assay-test-XXXXXX";
  path_ = mkdtemp(name.data());
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::Write(const std::string& name, std::string_view content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

config::NodePtr ParseConfig(const std::string& hocon) {
  std::vector<config::Syntax> layers;
  layers.push_back(config::ParseHocon(std::make_shared<SourceFile>("test.conf", hocon)));
  return config::ResolveHocon({}, layers);
}

Column FlatColumn(const Type& type, const Texts& texts) {
  std::vector<Cell> cells;
  for (const auto& text : texts) {
    cells.push_back(text ? ParseField(*text, type, {}) : Cell());
    EXPECT_EQ(IsNull(cells.back()), !text) << text.value_or("") << " is no " << type.ToString();
  }
  return ColumnOf(type, cells);
}

Column DictionaryColumn(const Type& type, const Texts& texts) {
  // An entry that no row uses must not count.
  Texts entries = {type.id == TypeId::kBoolean ? "true" : (type.IsNumeric() || type.IsText() ? "7" : "2007")};
  std::map<std::string, uint32_t> codes;
  Column column{.valid = Bitmap(texts.size()), .coded = true, .lasting = true};
  for (size_t row = 0; row < texts.size(); ++row) {
    if (!texts[row]) continue;
    const auto [entry, is_new] = codes.emplace(*texts[row], entries.size());
    if (is_new) entries.push_back(texts[row]);
    column.valid.Set(row);
    column.codes.Append(entry->second);
  }
  column.values = FlatColumn(type, entries).values;
  return column;
}

Texts TextsOf(const Column& column) {
  Texts texts(column.rows());
  column.ForEachCell([&](size_t row, size_t value) { texts[row] = ToText(column.type(), column.values->At(value)); });
  return texts;
}

std::vector<Texts> ReadAll(const Source& source, size_t wanted_splits) {
  SplitRequest request{wanted_splits, std::vector<size_t>(source.schema().size())};
  std::iota(request.columns.begin(), request.columns.end(), 0);
  std::vector<Texts> table(request.columns.size());
  const std::unique_ptr<SplitCursor> cursor = source.Splits(request);
  while (const std::shared_ptr<const Split> split = cursor->Next()) {
    const std::unique_ptr<BatchReader> reader = split->Open(request.columns);
    while (const Batch* batch = reader->Next()) {
      for (size_t c = 0; c < table.size(); ++c)
        std::ranges::move(TextsOf(batch->columns[c]), std::back_inserter(table[c]));
    }
  }
  return table;
}

}  // namespace assay::test
