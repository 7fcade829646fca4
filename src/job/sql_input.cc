#include "job/sql_input.h"

#include "sparksql/syntax/parse.h"

namespace assay {

SqlBuilder::SqlBuilder(std::string entry, Position position, Diagnostics& diagnostics)
    : input_{.entry = std::move(entry), .position = std::move(position)}, diagnostics_(&diagnostics) {}

SqlBuilder::~SqlBuilder() = default;

SqlBuilder& SqlBuilder::Append(const Located<std::string>& sql, void (*check)(const Tokens&)) {
  try {
    Tokens tokens = sparksql::Tokenize(sql);
    while (tokens.size() > 1 && tokens.end()[-2].kind == sparksql::Token::Kind::kSymbol &&
           tokens.end()[-2].text == ";") {
      tokens.erase(tokens.end() - 2);
    }
    check(tokens);
    tokens_.insert(tokens_.end(), tokens.begin(), tokens.end() - 1);
  } catch (const sparksql::SqlMistake& mistake) {
    mistake.Report(input_.entry, *diagnostics_);
    sound_ = false;
  }
  return *this;
}

SqlBuilder& SqlBuilder::Words(const std::string& sql) {
  const auto first = static_cast<ptrdiff_t>(tokens_.size());
  Append({sql, input_.position}, [](const Tokens&) {});
  // The user has never seen these words, so a mistake here is shown at the entry.
  const sparksql::Place entry{std::make_shared<const Located<std::string>>("", input_.position)};
  for (auto token = tokens_.begin() + first; token != tokens_.end(); ++token) token->place = entry;
  return *this;
}

SqlBuilder& SqlBuilder::Identifier(const Located<std::string>& name) {
  const auto text = std::make_shared<const Located<std::string>>(
      name.position.file ? name : Located<std::string>{"", input_.position});
  tokens_.push_back({sparksql::Token::Kind::kQuotedName, name.value, {text, 0, text->value.size()}});
  return *this;
}

SqlBuilder& SqlBuilder::Expression(const Located<std::string>& sql) {
  return Words("(").Append(sql, [](const Tokens& tokens) { sparksql::ParseExpression(tokens); }).Words(")");
}

SqlBuilder& SqlBuilder::Query(const Located<std::string>& sql) {
  return Words("(").Append(sql, [](const Tokens& tokens) { sparksql::ParseQuery(tokens); }).Words(")");
}

SqlBuilder& SqlBuilder::SelectItem(const Located<std::string>& sql) {
  return Append(sql, [](const Tokens& tokens) { sparksql::ParseSelectItem(tokens); });
}

SqlBuilder& SqlBuilder::Allow(std::string name, std::string dataset) {
  input_.tables.push_back({std::move(name), std::move(dataset)});
  return *this;
}

SqlBuilder& SqlBuilder::Table(const std::string& name, std::string dataset) {
  return Allow(name, std::move(dataset)).Identifier({name});
}

std::optional<SqlInput> SqlBuilder::Build() {
  if (!sound_) return std::nullopt;
  try {
    tokens_.push_back(sparksql::Tokenize({"", input_.position})[0]);
    input_.query = sparksql::ParseQuery(tokens_);
    return input_;
  } catch (const sparksql::SqlMistake& mistake) {
    mistake.Report(input_.entry, *diagnostics_);
    return std::nullopt;
  }
}

}  // namespace assay
