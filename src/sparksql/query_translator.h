#pragma once

#include <span>
#include <string>
#include <vector>

#include "sparksql/relation.h"

namespace assay::sparksql {

class Scope;

/// Translates one query and those inside it. Everything here throws SqlMistake.
///
/// translate.cc has the queries, select.cc the SELECT, and from.cc what a FROM clause holds.
class QueryTranslator {
 public:
  QueryTranslator(std::span<const Table> tables, const Options& options)
      : tables_(tables), emitter_(options), table_uses_(tables.size()) {}

  Translation Whole(const Query& query);
  /// `outer` is null unless this is a subquery in an expression.
  Relation TranslateQuery(const Query& query, const Scope* outer);
  Relation TranslateFrom(const From& from, const Scope* outer);
  /// Adds the columns of a generator such as `explode`, whose value is `rows`, and returns them.
  std::vector<Attribute> Generate(Relation& input, const Typed& rows, bool outer, std::span<const Identifier> names);

  Emitter& emitter() { return emitter_; }
  bool SameName(const std::string& a, const std::string& b) const;
  /// Counts SQL that was made, and stops a query that aliases or common tables blow up.
  void Charge(size_t bytes, const Place& place);
  /// Counts levels of expressions across subqueries, which the parser limits only one by one.
  void Descend(int levels, const Place& place);
  void ReadInOrder() { reads_in_order_ = true; }
  int queries_translated() const { return queries_translated_; }

 private:
  struct CommonTable {
    std::string name;
    /// Its SQL is its name in the WITH clause.
    Relation relation;
  };

  void Define(const From& common_table);
  Relation TranslateValues(const Query& query);
  Relation TranslateSetOperation(const Query& query, const Scope* outer);

  Relation ReadTable(const From& from);
  Relation Join(const From& from, const Scope* outer);
  std::string JoinUsing(const From& from, const Relation& left, const Relation& right, Relation& joined,
                        Projection& merged);
  Relation LateralView(const From& from, const Scope* outer);

  std::span<const Table> tables_;
  Emitter emitter_;
  std::vector<int> table_uses_;
  /// Those in reach, the innermost last.
  std::vector<CommonTable> common_tables_;
  std::string with_;
  bool reads_in_order_ = false;
  int queries_translated_ = 0;
  size_t charged_ = 0;
  int depth_ = 0;
};

Relation TranslateSelect(QueryTranslator& translator, const Query& query, const Scope* outer);
Relation TranslatePivot(QueryTranslator& translator, const From& from, const Scope* outer);

/// Gives the columns new names, of which there must be as many, or none.
void RenameColumns(std::span<Attribute> columns, std::span<const Identifier> names);

}  // namespace assay::sparksql
