#include "output/line_packer.h"

#include <cstring>

namespace assay {
namespace {

/// Most cells are short, and for those two moves that overlap are much faster than a call.
inline char* WriteCell(std::string_view text, char* out) {
  const size_t size = text.size();
  const auto move_ends = [&]<size_t Width>() {
    std::memcpy(out, text.data(), Width);
    std::memcpy(out + size - Width, text.data() + size - Width, Width);
  };
  if (size > 16) {
    std::memcpy(out, text.data(), size);
  } else if (size >= 8) {
    move_ends.operator()<8>();
  } else if (size >= 4) {
    move_ends.operator()<4>();
  } else if (size > 0) {
    move_ends.operator()<1>();
    out[size / 2] = text[size / 2];
  }
  return out + size;
}

}  // namespace

inline char* LinePacker::Fixed::WriteTo(char* out) const {
  const size_t count = size;
  const char* bytes = padded.data();
  std::memcpy(out, bytes, kMove);
  if (count > kMove) std::memcpy(out, bytes, count);
  return out + count;
}

LinePacker::LinePacker(const std::string& line_start, const std::vector<Layout>& layouts, Encode encode)
    : line_start_(line_start), encode_(std::move(encode)) {
  for (const Layout& layout : layouts)
    fields_.push_back({Fixed(layout.before), Fixed(layout.after), Fixed(layout.absent)});
}

std::shared_ptr<Buffer<char>> LinePacker::Pack(const Batch& batch) {
  size_t most = (batch.rows * line_start_.size) + Fixed::kMove;
  for (size_t c = 0; c < fields_.size(); ++c) {
    Field& field = fields_[c];
    const Column& column = batch.columns[c];
    if (field.dictionary != column.values) {
      field.dictionary = column.lasting ? column.values : nullptr;
      field.arena.Clear();
      field.by_value.Resize(0);
      field.by_value.Append(column.values->Texts());
      encode_(*column.values, field.by_value, field.arena);
    }
    field.by_row = column.ByRow<std::string_view>(field.by_value, field.room);
    most += batch.rows * (field.before.size + field.after.size + field.absent.size);
    for (const std::string_view text : field.by_row) most += text.size();
  }
  auto lines = std::make_shared<Buffer<char>>(most);
  char* out = lines->data();
  for (size_t row = 0; row < batch.rows; ++row) {
    out = line_start_.WriteTo(out);
    const Column* column = batch.columns.data();
    for (const Field& field : fields_) {
      out = (column++)->valid[row] ? field.after.WriteTo(WriteCell(field.by_row[row], field.before.WriteTo(out)))
                                   : field.absent.WriteTo(out);
    }
  }
  lines->Resize(out - lines->data());
  return lines;
}

}  // namespace assay
