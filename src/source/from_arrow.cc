#include "source/from_arrow.h"

#include <arrow/array.h>
#include <arrow/extension_type.h>
#include <arrow/scalar.h>
#include <arrow/type.h>
#include <arrow/util/float16.h>

#include "column/column_builder.h"
#include "io/arrow_status.h"

namespace assay {
namespace {

using Id = arrow::Type;

template <typename Array>
const Array& As(const arrow::Array& array) {
  return static_cast<const Array&>(array);
}

template <typename T>
T ValueAt(const arrow::Array& array, int64_t i) {
  return array.data()->GetValues<T>(1)[i];
}

Cell CellAt(const arrow::Array& array, int64_t i, const Type& type, Arena& arena);

template <typename List>
Cell ListAt(const List& list, int64_t i, const Type& type, Arena& arena) {
  std::string packed;
  for (int64_t j = list.value_offset(i); j < list.value_offset(i) + list.value_length(i); ++j) {
    if constexpr (std::is_same_v<List, arrow::MapArray>) {
      Pack(CellAt(*list.keys(), j, type.children[0].type, arena), packed);
      Pack(CellAt(*list.items(), j, type.children[1].type, arena), packed);
    } else {
      Pack(CellAt(*list.values(), j, type.children[0].type, arena), packed);
    }
  }
  return arena.Copy(packed);
}

Cell StructAt(const arrow::StructArray& array, int64_t i, const Type& type, Arena& arena) {
  std::string packed;
  for (int f = 0; f < array.num_fields(); ++f) Pack(CellAt(*array.field(f), i, type.children[f].type, arena), packed);
  return arena.Copy(packed);
}

Cell CellAt(const arrow::Array& array, int64_t i, const Type& type, Arena& arena) {
  if (array.IsNull(i)) return {};
  switch (array.type_id()) {
    case Id::BOOL:
      return int64_t{As<arrow::BooleanArray>(array).Value(i) ? 1 : 0};
    case Id::INT8:
      return int64_t{ValueAt<int8_t>(array, i)};
    case Id::UINT8:
      return int64_t{ValueAt<uint8_t>(array, i)};
    case Id::INT16:
      return int64_t{ValueAt<int16_t>(array, i)};
    case Id::UINT16:
      return int64_t{ValueAt<uint16_t>(array, i)};
    case Id::INT32:
    case Id::DATE32:
      return int64_t{ValueAt<int32_t>(array, i)};
    case Id::UINT32:
      return int64_t{ValueAt<uint32_t>(array, i)};
    case Id::INT64:
    case Id::DURATION:
      return ValueAt<int64_t>(array, i);
    case Id::UINT64:
      return Int128{ValueAt<uint64_t>(array, i)};
    case Id::DATE64:
      return FloorDiv(ValueAt<int64_t>(array, i), kMicrosPerDay / 1000);
    case Id::TIMESTAMP:
      return RescaleTimestamp(ValueAt<int64_t>(array, i),
                              3 * static_cast<const arrow::TimestampType&>(*array.type()).unit(), type.scale);
    case Id::HALF_FLOAT:
      return arrow::util::Float16::FromBits(ValueAt<uint16_t>(array, i)).ToDouble();
    case Id::FLOAT:
      return double{ValueAt<float>(array, i)};
    case Id::DOUBLE:
      return ValueAt<double>(array, i);
    case Id::DECIMAL32:
      return Int128{ValueAt<int32_t>(array, i)};
    case Id::DECIMAL64:
      return Int128{ValueAt<int64_t>(array, i)};
    case Id::DECIMAL128:
      return LoadUnaligned<Int128>(As<arrow::Decimal128Array>(array).GetValue(i));
    case Id::STRING:
    case Id::BINARY:
      return As<arrow::BinaryArray>(array).GetView(i);
    case Id::LARGE_STRING:
    case Id::LARGE_BINARY:
      return As<arrow::LargeBinaryArray>(array).GetView(i);
    case Id::STRING_VIEW:
    case Id::BINARY_VIEW:
      return As<arrow::BinaryViewArray>(array).GetView(i);
    case Id::FIXED_SIZE_BINARY:
      return As<arrow::FixedSizeBinaryArray>(array).GetView(i);
    case Id::LIST:
      return ListAt(As<arrow::ListArray>(array), i, type, arena);
    case Id::LARGE_LIST:
      return ListAt(As<arrow::LargeListArray>(array), i, type, arena);
    case Id::FIXED_SIZE_LIST:
      return ListAt(As<arrow::FixedSizeListArray>(array), i, type, arena);
    case Id::MAP:
      return ListAt(As<arrow::MapArray>(array), i, type, arena);
    case Id::STRUCT:
      return StructAt(As<arrow::StructArray>(array), i, type, arena);
    case Id::DICTIONARY:
      return CellAt(*As<arrow::DictionaryArray>(array).dictionary(), As<arrow::DictionaryArray>(array).GetValueIndex(i),
                    type, arena);
    case Id::EXTENSION:
      return CellAt(*As<arrow::ExtensionArray>(array).storage(), i, type, arena);
    default:
      return arena.Copy(OrThrow(array.GetScalar(i), "a column")->ToString());
  }
}

}  // namespace

int64_t RescaleTimestamp(int64_t ticks, int from_scale, int to_scale) {
  const auto factor = static_cast<int64_t>(PowerOfTen(std::abs(to_scale - from_scale)));
  if (to_scale < from_scale) return FloorDiv(ticks, factor);
  // Writers use the ends of the range for the infinite past and future.
  int64_t finer = 0;
  return __builtin_mul_overflow(ticks, factor, &finer) ? (ticks < 0 ? -INT64_MAX : INT64_MAX) : finer;
}

Type TypeFromArrow(const arrow::DataType& type) {
  switch (type.id()) {
    case Id::BOOL:
      return TypeId::kBoolean;
    case Id::INT8:
      return TypeId::kByte;
    case Id::UINT8:
    case Id::INT16:
      return TypeId::kShort;
    case Id::UINT16:
    case Id::INT32:
      return TypeId::kInt;
    case Id::UINT32:
    case Id::INT64:
    case Id::DURATION:
      return TypeId::kLong;
    case Id::UINT64:
      return Type::DecimalOf(20, 0);
    case Id::HALF_FLOAT:
    case Id::FLOAT:
      return TypeId::kFloat;
    case Id::DOUBLE:
      return TypeId::kDouble;
    case Id::DECIMAL32:
    case Id::DECIMAL64:
    case Id::DECIMAL128: {
      const auto& decimal = static_cast<const arrow::DecimalType&>(type);
      return Type::DecimalOf(decimal.precision(), decimal.scale());
    }
    case Id::DATE32:
    case Id::DATE64:
      return TypeId::kDate;
    case Id::TIMESTAMP:
      return Type::Timestamp(static_cast<const arrow::TimestampType&>(type).unit() == arrow::TimeUnit::NANO ? 9 : 6);
    case Id::BINARY:
    case Id::LARGE_BINARY:
    case Id::BINARY_VIEW:
    case Id::FIXED_SIZE_BINARY:
      return TypeId::kBinary;
    case Id::LIST:
    case Id::LARGE_LIST:
    case Id::FIXED_SIZE_LIST:
      return Type::ArrayOf(TypeFromArrow(*type.field(0)->type()));
    case Id::MAP: {
      const auto& map = static_cast<const arrow::MapType&>(type);
      return Type::MapOf(TypeFromArrow(*map.key_type()), TypeFromArrow(*map.item_type()));
    }
    case Id::STRUCT: {
      Schema fields;
      for (const auto& field : type.fields()) fields.push_back({field->name(), TypeFromArrow(*field->type())});
      return Type::StructOf(std::move(fields));
    }
    case Id::DICTIONARY:
      return TypeFromArrow(*static_cast<const arrow::DictionaryType&>(type).value_type());
    case Id::EXTENSION:
      return TypeFromArrow(*static_cast<const arrow::ExtensionType&>(type).storage_type());
    default:
      return TypeId::kString;
  }
}

Column ColumnFromArrow(const arrow::Array& array, const Type& type) {
  Arena arena;
  std::vector<Cell> cells(array.length());
  for (int64_t i = 0; i < array.length(); ++i) cells[i] = CellAt(array, i, type, arena);
  return ColumnOf(type, cells);
}

}  // namespace assay
