#include "job/formats/checkita/sections.h"

namespace assay::checkita {

using config::Object;

void ReadSchema(Object& schema, Translation& translation) {
  const Entry entry = translation.ReadEntry(schema, "schema");
  if (ReadKind(schema, {"delimited", "fixedFull", "fixedShort", "avro", "hive", "registry"}, 1) != 0) return;
  Schema fields;
  for (const config::Value& column : schema.Required("schema").NonEmptyList()) {
    column.Read([&](Object& field) {
      fields.push_back({field.Required("name").Name().value_or(Name()).value,
                        field.Required("type").Parsed(Type::Parse).value_or(Type())});
    });
  }
  if (schema.sound()) translation.schemas[entry.id.value] = std::move(fields);
}

}  // namespace assay::checkita
