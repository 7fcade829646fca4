#include "sparksql/functions/families.h"

namespace assay::sparksql {
namespace {

using Order = Aggregation::Order;

Translator Ranking(Type result, Order order) {
  return [result = std::move(result), order](Call& call) { return call.Aggregate({call.name(), "", result, order}); };
}

Typed Tiles(Call& call) {
  if (call.IntAt(0) < 1) call.Fail("the number of tiles must be positive");
  return call.Aggregate({"ntile", call.args[0].sql, TypeId::kInt, Order::kOfRows});
}

Typed Neighbour(Call& call) {
  // With an offset of 0 the row itself is meant, null or not.
  const bool ignore_nulls = call.IntAt(1) != 0 && call.syntax.ignore_nulls;
  call.Coerce(2, call.type(0));
  return call.Aggregate({.function = call.name(),
                         .arguments = JoinSql(call.args),
                         .type = call.type(0),
                         .order = Order::kOfRows,
                         .ignore_nulls = ignore_nulls});
}

}  // namespace

Functions WindowFunctions() {
  constexpr Function::Role kWindow = Function::Role::kWindow;
  return {
      {"row_number", "", Ranking(TypeId::kInt, Order::kOfRows), kWindow},
      {"rank, dense_rank", "", Ranking(TypeId::kInt, Order::kNone), kWindow},
      {"percent_rank, cume_dist", "", Ranking(TypeId::kDouble, Order::kNone), kWindow},
      {"ntile", "integer", Tiles, kWindow},
      {"lag, lead", "any, int=1, any=NULL", Neighbour, kWindow},
  };
}

}  // namespace assay::sparksql
