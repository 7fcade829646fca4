#include "sparksql/emitter.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <set>

namespace assay::sparksql {
namespace {

/// Anything but the plainest text goes as hexadecimal digits, so that it can never be taken for SQL.
std::string BytesLiteral(std::string_view bytes, bool is_text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '\'' && c != '"' && c != '\\'; };
  if (is_text && std::ranges::all_of(bytes, plain)) return fmt::format("'{}'::VARCHAR", bytes);
  const std::span digits(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return fmt::format("{}(from_hex('{:02x}'))", is_text ? TextLiteralKernel().name : "", fmt::join(digits, ""));
}

std::string LiteralSql(const Type& type, const Cell& value) {
  return std::visit(
      [&]<typename T>(const T& held) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return fmt::format("NULL::{}", CarrierName(type));
        } else if constexpr (std::is_same_v<T, std::string_view>) {
          return BytesLiteral(held, IsString(type));
        } else {
          return fmt::format("'{}'::{}", held, CarrierName(type));
        }
      },
      value);
}

/// Unlike its name, this tells every two types apart.
std::string KeyOf(const Type& type) {
  std::string key = fmt::format("<{},{},{}", static_cast<int>(type.id), type.precision, type.scale);
  for (const Field& child : type.children) key += fmt::format("{:?}{}", child.name, KeyOf(child.type));
  return key + ">";
}

/// Nothing if it fails: the query may never get to this value.
std::optional<Typed> Fold(const Kernel& kernel, std::span<const Typed> args) {
  std::vector<Cell> cells;
  for (const Typed& arg : args) cells.push_back(arg.value());
  std::string scratch;
  try {
    return Constant(kernel.result, kernel.compute(Args(cells, scratch)));
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

Kernel TextLiteralKernel() {
  return {"assay_text", Kernel::Form::kStrict, {TypeId::kBinary}, TypeId::kString, [](const Args& a) { return a[0]; }};
}

Typed Constant(const Type& type, const Cell& value) {
  Typed constant = Plain(type, LiteralSql(type, value));
  Pack(value, constant.constant.emplace());
  return constant;
}

Typed IntConstant(int64_t value, TypeId type) { return Constant(type, value); }

Typed Plain(const Type& type, std::string_view sql) { return {fmt::format("({})", sql), type}; }

Typed Retyped(Typed value, const Type& type) {
  value.type = type;
  value.literal = false;
  return value;
}

std::string JoinSql(std::span<const Typed> values, std::string_view separator) {
  std::string joined;
  for (const Typed& value : values) joined.append(joined.empty() ? "" : separator).append(value.sql);
  return joined;
}

std::vector<std::string> ColumnsIn(std::string_view sql) {
  std::set<std::string_view> columns;
  for (size_t start = sql.find('"'); start != std::string_view::npos;) {
    const size_t end = sql.find('"', start + 1) + 1;
    columns.insert(sql.substr(start, end - start));
    start = sql.find('"', end);
  }
  return {columns.begin(), columns.end()};
}

bool AllConstant(std::span<const Typed> values) {
  return std::ranges::all_of(values, [](const Typed& value) { return value.constant.has_value(); });
}

std::vector<Type> TypesOf(std::span<const Typed> values) {
  std::vector<Type> types;
  types.reserve(values.size());
  for (const Typed& value : values) types.push_back(value.type);
  return types;
}

Typed Emitter::Native(std::string_view label, const Type& result, std::span<const Typed> args, Compute compute,
                      Kernel::Form form) {
  if (form == Kernel::Form::kStrict && std::ranges::any_of(args, &Typed::IsNullConstant)) return Constant(result, {});
  Kernel kernel{.form = form, .parameters = TypesOf(args), .result = result, .compute = std::move(compute)};
  if (std::optional<Typed> folded = AllConstant(args) ? Fold(kernel, args) : std::nullopt) return *folded;
  return CallOf(label, std::move(kernel), args);
}

std::string Emitter::ToList(const Typed& array) {
  return CallOf("to list", {.form = Kernel::Form::kToList, .parameters = {array.type}, .result = array.type},
                {&array, 1})
      .sql;
}

Typed Emitter::FromList(const Type& element, const std::string& list) {
  const Typed arg = Plain(Type::ArrayOf(element), list);
  return CallOf("from list", {.form = Kernel::Form::kFromList, .parameters = {arg.type}, .result = arg.type},
                {&arg, 1});
}

Typed Emitter::CallOf(std::string_view label, Kernel kernel, std::span<const Typed> args) {
  static std::atomic<uint64_t> kernels_made = 0;
  std::string key = std::string(label) + KeyOf(kernel.result);
  for (const Typed& arg : args) key += KeyOf(arg.type) + (arg.constant ? arg.sql : "");
  const auto [known, is_new] = kernel_names_.try_emplace(std::move(key));
  if (is_new) known->second = fmt::format("assay_{}", ++kernels_made);
  Typed call = Plain(kernel.result, fmt::format("{}({})", known->second, JoinSql(args)));
  kernel.name = known->second;
  if (is_new) kernels_.push_back(std::move(kernel));
  return call;
}

}  // namespace assay::sparksql
