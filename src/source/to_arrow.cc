#include "source/to_arrow.h"

#include <arrow/builder.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>

#include "base/unicode.h"
#include "io/arrow_status.h"

namespace assay {
namespace {

std::shared_ptr<arrow::DataType> TypeToArrow(const Type& type) {
  switch (type.id) {
    case TypeId::kDecimal:
      return arrow::decimal128(type.precision, type.scale);
    case TypeId::kTimestamp:
      return arrow::timestamp(type.scale == 9 ? arrow::TimeUnit::NANO : arrow::TimeUnit::MICRO, "UTC");
    case TypeId::kArray:
      return arrow::list(TypeToArrow(type.children[0].type));
    case TypeId::kMap:
      return arrow::map(TypeToArrow(type.children[0].type), TypeToArrow(type.children[1].type));
    case TypeId::kStruct:
      return arrow::struct_(SchemaToArrow(type.children)->fields());
    default:
      // In the order of TypeId.
      return arrow::DataTypeVector{arrow::boolean(), arrow::int8(),    arrow::int16(),   arrow::int32(),
                                   arrow::int64(),   arrow::float32(), arrow::float64(), nullptr,
                                   arrow::utf8(),    arrow::binary(),  arrow::date32()}[static_cast<size_t>(type.id)];
  }
}

template <typename Builder, typename Stored>
arrow::Status AppendNumber(arrow::ArrayBuilder& builder, const Cell& cell) {
  return static_cast<Builder&>(builder).Append(static_cast<Builder::value_type>(std::get<Stored>(cell)));
}

arrow::Status Append(const Cell& cell, const Type& type, arrow::ArrayBuilder& builder);

arrow::Status AppendNested(std::string_view packed, const Type& type, arrow::ArrayBuilder& builder) {
  std::vector<arrow::ArrayBuilder*> children;
  if (type.id == TypeId::kArray) {
    auto& list = static_cast<arrow::ListBuilder&>(builder);
    ARROW_RETURN_NOT_OK(list.Append());
    children = {list.value_builder()};
  } else if (type.id == TypeId::kMap) {
    auto& map = static_cast<arrow::MapBuilder&>(builder);
    ARROW_RETURN_NOT_OK(map.Append());
    children = {map.key_builder(), map.item_builder()};
  } else {
    ARROW_RETURN_NOT_OK(static_cast<arrow::StructBuilder&>(builder).Append());
    for (int i = 0; i < builder.num_children(); ++i) children.push_back(builder.child(i));
  }
  size_t i = 0;
  for (const Cell& child : Unpack(packed)) {
    const size_t position = i++ % children.size();
    ARROW_RETURN_NOT_OK(Append(child, type.children[position].type, *children[position]));
  }
  return arrow::Status::OK();
}

arrow::Status Append(const Cell& cell, const Type& type, arrow::ArrayBuilder& builder) {
  if (IsNull(cell)) return builder.AppendNull();
  switch (type.id) {
    case TypeId::kBoolean:
      return AppendNumber<arrow::BooleanBuilder, int64_t>(builder, cell);
    case TypeId::kByte:
      return AppendNumber<arrow::Int8Builder, int64_t>(builder, cell);
    case TypeId::kShort:
      return AppendNumber<arrow::Int16Builder, int64_t>(builder, cell);
    case TypeId::kInt:
      return AppendNumber<arrow::Int32Builder, int64_t>(builder, cell);
    case TypeId::kLong:
      return AppendNumber<arrow::Int64Builder, int64_t>(builder, cell);
    case TypeId::kFloat:
      return AppendNumber<arrow::FloatBuilder, double>(builder, cell);
    case TypeId::kDouble:
      return AppendNumber<arrow::DoubleBuilder, double>(builder, cell);
    case TypeId::kDate:
      return AppendNumber<arrow::Date32Builder, int64_t>(builder, cell);
    case TypeId::kTimestamp:
      return AppendNumber<arrow::TimestampBuilder, int64_t>(builder, cell);
    case TypeId::kDecimal:
      return static_cast<arrow::FixedSizeBinaryBuilder&>(builder).Append(
          reinterpret_cast<const uint8_t*>(&std::get<Int128>(cell)));
    case TypeId::kString:
    case TypeId::kBinary: {
      const std::string_view bytes = std::get<std::string_view>(cell);
      const bool sound = type.id == TypeId::kBinary || FindInvalidUtf8(bytes) == std::string_view::npos;
      return static_cast<arrow::BinaryBuilder&>(builder).Append(sound ? bytes : std::string_view(ToValidUtf8(bytes)));
    }
    default:
      return AppendNested(std::get<std::string_view>(cell), type, builder);
  }
}

}  // namespace

std::shared_ptr<arrow::Schema> SchemaToArrow(const Schema& schema) {
  arrow::FieldVector fields;
  for (const Field& field : schema) fields.push_back(arrow::field(field.name, TypeToArrow(field.type)));
  return arrow::schema(fields);
}

std::shared_ptr<arrow::RecordBatch> BatchToArrow(const Batch& batch, const std::shared_ptr<arrow::Schema>& schema) {
  arrow::ArrayVector arrays;
  for (const Column& column : batch.columns) {
    const arrow::Field& field = *schema->field(static_cast<int>(arrays.size()));
    const auto builder = OrThrow(arrow::MakeBuilder(field.type(), arrow::system_memory_pool()), field.name());
    const auto nulls_up_to = [&](size_t row) {
      if (const int64_t missing = static_cast<int64_t>(row) - builder->length(); missing > 0)
        OrThrow(builder->AppendNulls(missing), field.name());
    };
    column.ForEachCell([&](size_t row, size_t value) {
      nulls_up_to(row);
      OrThrow(Append(column.values->At(value), column.type(), *builder), field.name());
    });
    nulls_up_to(batch.rows);
    arrays.push_back(OrThrow(builder->Finish(), field.name()));
  }
  return arrow::RecordBatch::Make(schema, static_cast<int64_t>(batch.rows), arrays);
}

}  // namespace assay
