#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

namespace assay {

namespace sparksql {
struct Query;
struct Token;
}  // namespace sparksql

/// A Spark SQL query whose syntax is sound. Its names and types are checked when it is opened.
struct SqlInput {
  struct Table {
    std::string name;
    std::string dataset;
  };

  std::shared_ptr<const sparksql::Query> query;
  /// All that it may read.
  std::vector<Table> tables;
  /// What it belongs to, for messages: `source "orders"`.
  std::string entry;
  Position position;
};

/// Makes a query from our words and the user's. Each of the user's texts must be complete in itself, so none can change
/// the meaning of the rest, and mistakes are reported in that text.
///
///     SqlBuilder(entry, position, diagnostics).Words("SELECT *,").Expression(test).Words("AS good FROM").Table("t",
///     id).Build()
class SqlBuilder {
 public:
  SqlBuilder(std::string entry, Position position, Diagnostics& diagnostics);
  SqlBuilder(const SqlBuilder&) = delete;
  SqlBuilder& operator=(const SqlBuilder&) = delete;
  ~SqlBuilder();

  /// SQL of our own. It must hold nothing that a user wrote.
  SqlBuilder& Words(const std::string& sql);
  /// A column or an alias, whatever characters it has. Without a position, it stands at the entry's.
  SqlBuilder& Identifier(const Located<std::string>& name);
  /// These two are put in parentheses.
  SqlBuilder& Expression(const Located<std::string>& sql);
  SqlBuilder& Query(const Located<std::string>& sql);
  /// An expression with an optional alias, or a star.
  SqlBuilder& SelectItem(const Located<std::string>& sql);
  /// Lets the query read a dataset under a name.
  SqlBuilder& Allow(std::string name, std::string dataset);
  /// The same, and writes the name.
  SqlBuilder& Table(const std::string& name, std::string dataset);

  /// Nothing if a mistake was reported.
  std::optional<SqlInput> Build();

 private:
  using Tokens = std::vector<sparksql::Token>;
  SqlBuilder& Append(const Located<std::string>& sql, void (*check)(const Tokens&));

  SqlInput input_;
  Diagnostics* diagnostics_;
  Tokens tokens_;
  bool sound_ = true;
};

}  // namespace assay
