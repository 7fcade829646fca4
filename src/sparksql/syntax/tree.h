#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "column/type.h"
#include "sparksql/syntax/place.h"

// Spark SQL as it was written. No name has been looked up yet.
namespace assay::sparksql {

struct Expr;
struct From;
struct Query;
using ExprPtr = std::shared_ptr<const Expr>;
using FromPtr = std::shared_ptr<const From>;
using QueryPtr = std::shared_ptr<const Query>;

struct Identifier {
  std::string text;
  Place place;
};

struct SortItem {
  ExprPtr key;
  bool descending = false;
  bool nulls_first = true;
};

struct FrameBound {
  /// `UNBOUNDED PRECEDING` or `CURRENT ROW`, say; or with an offset, `PRECEDING` or `FOLLOWING`.
  std::string words;
  ExprPtr offset;
};

struct Window {
  /// Of a window that the WINDOW clause defines.
  std::optional<Identifier> reference;
  std::vector<ExprPtr> partition;
  std::vector<SortItem> order;
  bool by_rows = false;
  /// Two, or none.
  std::vector<FrameBound> frame;
};

struct Expr {
  enum class Kind : uint8_t {
    kLiteral,   // type, packed, and in `name` as Spark prints it
    kColumn,    // parts
    kStar,      // parts, the qualifier
    kField,     // args[0].name
    kCall,      // name(args); operators are calls too
    kCast,      // args[0] to type; `name` is "cast", "try_cast" or "literal"
    kLambda,    // parts -> args[0]
    kSubquery,  // query
    kExists,    // query
    kInQuery,   // args IN query
  };

  Kind kind = Kind::kLiteral;
  Place place;
  std::string name;
  std::vector<ExprPtr> args;
  std::vector<std::string> parts;
  Type type;
  std::string packed;
  QueryPtr query;

  bool distinct = false;
  bool ignore_nulls = false;
  ExprPtr filter;
  std::optional<Window> over;

  int depth = 1;

  bool IsCall(std::string_view function) const { return kind == Kind::kCall && name == function; }
};

struct SelectItem {
  ExprPtr value;
  /// Only a generator can have several.
  std::vector<Identifier> aliases;
};

struct From {
  enum class Kind : uint8_t { kTable, kQuery, kJoin, kLateralView, kPivot };
  enum class Join : uint8_t { kInner, kLeft, kRight, kFull, kSemi, kAnti };

  Kind kind = Kind::kTable;
  Place place;
  std::string table;
  QueryPtr query;
  std::optional<Identifier> alias;
  std::vector<Identifier> column_aliases;

  FromPtr left;
  FromPtr right;
  Join join = Join::kInner;
  bool natural = false;
  std::vector<Identifier> using_columns;
  /// A join's condition, a lateral view's generator, or the column to pivot on.
  ExprPtr expression;
  bool outer = false;
  std::vector<SelectItem> pivot_aggregates;
  std::vector<SelectItem> pivot_values;
};

struct Select {
  bool distinct = false;
  std::vector<SelectItem> items;
  FromPtr from;
  ExprPtr where;
  std::vector<ExprPtr> group_by;
  bool group_by_all = false;
  /// For ROLLUP, CUBE and GROUPING SETS: positions in `group_by`.
  std::vector<std::vector<size_t>> grouping_sets;
  ExprPtr having;
  std::vector<std::pair<Identifier, Window>> windows;
};

struct Query {
  enum class Kind : uint8_t { kSelect, kValues, kSetOperation };

  Kind kind = Kind::kSelect;
  Place place;
  /// Each is a query with an alias.
  std::vector<FromPtr> with;

  Select select;
  std::vector<std::vector<ExprPtr>> rows;
  /// `UNION ALL` or `EXCEPT`, say, which applies to the operands from left to right.
  std::string operation;
  std::vector<QueryPtr> operands;

  /// These belong to `select`. The parser wraps any other query in one.
  std::vector<SortItem> order;
  std::vector<ExprPtr> distribute_by;
  ExprPtr limit;
  ExprPtr offset;
};

}  // namespace assay::sparksql
