#include "source/lines/json_rows.h"

#include "base/error.h"
#include "column/column_builder.h"

namespace assay {

JsonRows::JsonRows(const Schema& schema, std::span<const size_t> columns, const TextOptions& options)
    : options_(&options) {
  const auto slot_for = [&](const Field& field) {
    const auto [known, is_new] = slots_by_name_.emplace(field.name, slots_.size());
    if (is_new) slots_.push_back({&field});
    return known->second;
  };
  for (const size_t column : columns) wanted_.push_back(slot_for(schema[column]));
  // Which rows are dropped must not depend on which columns are read.
  if (options.malformed == Malformed::kDrop) std::ranges::for_each(schema, slot_for);
}

void JsonRows::Clear() {
  rows_ = 0;
  arena_.Clear();
  for (Slot& slot : slots_) slot.cells.clear();
}

std::optional<size_t> JsonRows::SlotOf(std::string_view key, size_t position) {
  if (position < recent_keys_.size() && recent_keys_[position].first == key) return recent_keys_[position].second;
  const auto found = slots_by_name_.find(key);
  recent_keys_.resize(std::max(recent_keys_.size(), position + 1));
  recent_keys_[position] = {std::string(key),
                            found == slots_by_name_.end() ? std::nullopt : std::optional(found->second)};
  return recent_keys_[position].second;
}

bool JsonRows::Add(const JsonTree::Node* object, std::string_view text) {
  const bool strict = options_->malformed == Malformed::kFail;
  if (object == nullptr && strict) throw BadValue("this is not a JSON object");
  for (Slot& slot : slots_) slot.cells.emplace_back();
  bool fits = object != nullptr;
  if (object != nullptr) {
    object->ForEachChild([&, position = size_t{0}](const JsonTree::Node& member) mutable {
      const std::optional<size_t> slot = SlotOf(member.key, position++);
      if (!slot) return;
      const Field& field = *slots_[*slot].field;
      slots_[*slot].cells.back() = JsonToCell(member, field.type, *options_, arena_, fits);
      if (!fits && strict) throw BadValue("\"{}\" is not of the type {}", field.name, field.type.ToString());
    });
  }
  if (!fits && options_->malformed == Malformed::kDrop) {
    for (Slot& slot : slots_) slot.cells.pop_back();
    return false;
  }
  if (const auto corrupt = fits ? slots_by_name_.end() : slots_by_name_.find(kCorruptRecord);
      corrupt != slots_by_name_.end()) {
    if (Slot& slot = slots_[corrupt->second]; slot.field->type.IsText()) slot.cells.back() = text;
  }
  ++rows_;
  return true;
}

void JsonRows::Finish(Batch& batch) const {
  batch.rows = rows_;
  for (const size_t slot : wanted_) batch.columns.push_back(ColumnOf(slots_[slot].field->type, slots_[slot].cells));
}

}  // namespace assay
