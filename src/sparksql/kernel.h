#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "column/cell.h"
#include "column/type.h"

namespace assay::sparksql {

/// One row's arguments to a kernel.
class Args {
 public:
  Args(std::span<const Cell> cells, std::string& scratch) : cells_(cells), scratch_(&scratch) {}

  size_t size() const { return cells_.size(); }
  std::span<const Cell> cells() const { return cells_; }
  const Cell& operator[](size_t i) const { return cells_[i]; }
  bool Null(size_t i) const { return IsNull(cells_[i]); }
  int64_t Int(size_t i) const { return std::get<int64_t>(cells_[i]); }
  double Real(size_t i) const { return std::get<double>(cells_[i]); }
  Int128 Unscaled(size_t i) const { return std::get<Int128>(cells_[i]); }
  std::string_view Text(size_t i) const { return std::get<std::string_view>(cells_[i]); }
  std::vector<Cell> Items(size_t i) const { return Unpack(Text(i)); }

  /// Holds a result's bytes until the next row.
  Cell Keep(std::string bytes) const { return std::string_view(*scratch_ = std::move(bytes)); }
  Cell KeepPacked(std::span<const Cell> children) const {
    std::string packed;
    for (const Cell& child : children) Pack(child, packed);
    return Keep(std::move(packed));
  }

 private:
  std::span<const Cell> cells_;
  std::string* scratch_;
};

inline Cell IntCell(int64_t value) { return value; }
inline Cell BoolCell(bool value) { return int64_t{value ? 1 : 0}; }
template <typename T>
Cell CellOrNull(const std::optional<T>& value) {
  return value ? Cell(*value) : Cell();
}

/// Many threads call it at once. It throws where Spark would stop the query.
using Compute = std::function<Cell(const Args&)>;

/// A function that translated SQL calls, made for the types and constants of one call.
struct Kernel {
  enum class Form : uint8_t {
    kStrict,     // null if any argument is
    kSeesNulls,  //
    kToList,     // from a packed array to DuckDB's list, with no `compute`
    kFromList,   // and back
  };

  std::string name;
  Form form = Form::kStrict;
  std::vector<Type> parameters;
  Type result;
  Compute compute;
};

/// All translations share it: it makes a text of the bytes that a literal spells out.
Kernel TextLiteralKernel();

}  // namespace assay::sparksql
