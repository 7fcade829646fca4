#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/decimal.h"

namespace assay {

/// One value in its type's storage, or null. It borrows its bytes. For the odd value, not for hot loops.
using Cell = std::variant<std::monostate, int64_t, double, Int128, std::string_view>;

inline bool IsNull(const Cell& cell) { return std::holds_alternative<std::monostate>(cell); }

/// A nested value is its children packed one after another: an array's elements, a struct's fields, or a map's keys
/// and values in turn. So it travels as bytes, and equal values have equal bytes.
void Pack(const Cell& child, std::string& packed);
std::vector<Cell> Unpack(std::string_view packed);

}  // namespace assay
