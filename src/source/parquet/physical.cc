#include "source/parquet/physical.h"

#include <arrow/memory_pool.h>
#include <parquet/exception.h>

#include <algorithm>
#include <map>

#include "source/from_arrow.h"

namespace assay {
namespace {

using parquet::ParquetException;

Int128 FromBigEndian(std::string_view bytes) {
  if (bytes.empty()) throw ParquetException("a decimal has no bytes");
  UInt128 value = static_cast<signed char>(bytes[0]) < 0 ? ~UInt128{0} : 0;
  for (const char byte : bytes) value = (value << 8) | static_cast<unsigned char>(byte);
  return static_cast<Int128>(value);
}

std::string_view UuidText(std::string_view bytes, Arena& arena) {
  constexpr size_t kLength = 36;
  char* const text = arena.Allocate(kLength);
  char* out = text;
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10) *out++ = '-';
    for (const int shift : {4, 0}) *out++ = "0123456789abcdef"[(bytes[i] >> shift) & 15];
  }
  return {text, kLength};
}

[[noreturn]] void TooFew() { throw ParquetException("a page has fewer values than it states"); }

/// Straight to views, which takes half the time of going through libparquet's own.
void TakePlainTexts(std::span<const uint8_t>& bytes, std::span<std::string_view> out) {
  const auto* at = reinterpret_cast<const char*>(bytes.data());
  const char* const end = at + bytes.size();
  for (std::string_view& text : out) {
    if (end - at < 4) TooFew();
    const int64_t length = LoadUnaligned<uint32_t>(at);
    if (length > end - at - 4) TooFew();
    text = {at + 4, static_cast<size_t>(length)};
    at += 4 + length;
  }
  bytes = bytes.last(end - at);
}

template <typename Physical>
class TypedDecoder final : public PhysicalDecoder {
  using Raw = Physical::c_type;

 public:
  explicit TypedDecoder(const parquet::ColumnDescriptor& column) : column_(&column) {
    const parquet::LogicalType& logical = *column.logical_type();
    unsigned_ = logical.is_int() && !dynamic_cast<const parquet::IntLogicalType&>(logical).is_signed();
    if (logical.is_timestamp())
      time_scale_ = 3 * dynamic_cast<const parquet::TimestampLogicalType&>(logical).time_unit();
  }

  void StartPage(parquet::Encoding::type encoding, int count, std::span<const uint8_t> bytes) override {
    plain_ = encoding == parquet::Encoding::PLAIN ? std::optional(bytes) : std::nullopt;
    parquet::Decoder* decoder = nullptr;
    if (IsDictionaryEncoding(encoding)) {
      // Codes are the same for every type, and so is their decoder.
      if (!codes_) codes_ = parquet::MakeDictDecoder<parquet::Int32Type>(nullptr, arrow::system_memory_pool());
      decoder = codes_.get();
    } else {
      auto& known = decoders_[encoding];
      if (!known) known = parquet::MakeTypedDecoder<Physical>(encoding, column_, arrow::system_memory_pool());
      decoder = current_ = known.get();
    }
    if (count > 0) decoder->SetData(count, bytes.data(), static_cast<int>(bytes.size()));
  }

  void DecodeCodes(std::span<uint32_t> out) override {
    const int count = static_cast<int>(out.size());
    if (count > 0 && codes_->DecodeIndices(count, reinterpret_cast<int32_t*>(out.data())) != count) TooFew();
  }

  void Decode(size_t count, Values& out) override {
    if constexpr (std::is_same_v<Raw, double>) {
      DecodeRaw(out.Refill<double>(count));
    } else if constexpr (std::is_same_v<Raw, float>) {
      Convert(count, out, [](float value) { return double{value}; });
    } else if constexpr (std::is_same_v<Raw, bool>) {
      Convert(count, out, [](bool value) { return int64_t{value ? 1 : 0}; });
    } else if constexpr (std::is_same_v<Raw, parquet::Int96>) {
      Convert(count, out, [&](const Raw& value) {
        return RescaleTimestamp(parquet::Int96GetMicroSeconds(value), 6, out.type().scale);
      });
    } else if constexpr (std::is_integral_v<Raw>) {
      DecodeIntegers(count, out);
    } else {
      DecodeBytes(count, out);
    }
  }

 private:
  void DecodeRaw(std::span<Raw> out) {
    const int count = static_cast<int>(out.size());
    if (count > 0 && current_->Decode(out.data(), count) != count) TooFew();
  }

  template <typename Conversion>
  void Convert(size_t count, Values& out, Conversion convert) {
    DecodeRaw(raw_.Resize(count));
    std::ranges::transform(raw_, out.Refill<std::invoke_result_t<Conversion, Raw>>(count).begin(), convert);
  }

  void DecodeIntegers(size_t count, Values& out) {
    using Unsigned = std::make_unsigned_t<Raw>;
    const Type& type = out.type();
    if (type.id == TypeId::kDecimal) {
      Convert(count, out, [&](Raw value) { return unsigned_ ? Int128{static_cast<Unsigned>(value)} : Int128{value}; });
    } else if (type.id == TypeId::kTimestamp && time_scale_ != type.scale) {
      Convert(count, out, [&](Raw value) { return RescaleTimestamp(value, time_scale_, type.scale); });
    } else if constexpr (std::is_same_v<Raw, int64_t>) {
      DecodeRaw(out.Refill<int64_t>(count));
    } else {
      Convert(count, out, [mask = unsigned_ ? int64_t{UINT32_MAX} : -1](Raw value) { return value & mask; });
    }
  }

  void DecodeBytes(size_t count, Values& out) {
    const auto view = [width = column_->type_length()](const Raw& value) {
      const auto* bytes = reinterpret_cast<const char*>(value.ptr);
      if constexpr (std::is_same_v<Raw, parquet::ByteArray>) {
        return std::string_view(bytes, value.len);
      } else {
        return std::string_view(bytes, width);
      }
    };
    if (out.type().id == TypeId::kDecimal) {
      Convert(count, out, [&](const Raw& value) { return FromBigEndian(view(value)); });
    } else if (column_->logical_type()->is_UUID()) {
      Convert(count, out, [&](const Raw& value) { return UuidText(view(value), out.arena()); });
    } else if (std::is_same_v<Raw, parquet::ByteArray> && plain_) {
      TakePlainTexts(*plain_, out.Refill<std::string_view>(count));
    } else {
      Convert(count, out, view);
    }
  }

  const parquet::ColumnDescriptor* column_;
  bool unsigned_ = false;
  int time_scale_ = 0;
  std::map<parquet::Encoding::type, std::unique_ptr<parquet::TypedDecoder<Physical>>> decoders_;
  parquet::TypedDecoder<Physical>* current_ = nullptr;
  std::unique_ptr<parquet::DictDecoder<parquet::Int32Type>> codes_;
  std::optional<std::span<const uint8_t>> plain_;  // the rest of a plain page
  Buffer<Raw> raw_;
};

}  // namespace

std::unique_ptr<PhysicalDecoder> PhysicalDecoder::For(const parquet::ColumnDescriptor& column) {
  switch (column.physical_type()) {
    case parquet::Type::BOOLEAN:
      return std::make_unique<TypedDecoder<parquet::BooleanType>>(column);
    case parquet::Type::INT32:
      return std::make_unique<TypedDecoder<parquet::Int32Type>>(column);
    case parquet::Type::INT64:
      return std::make_unique<TypedDecoder<parquet::Int64Type>>(column);
    case parquet::Type::INT96:
      return std::make_unique<TypedDecoder<parquet::Int96Type>>(column);
    case parquet::Type::FLOAT:
      return std::make_unique<TypedDecoder<parquet::FloatType>>(column);
    case parquet::Type::DOUBLE:
      return std::make_unique<TypedDecoder<parquet::DoubleType>>(column);
    case parquet::Type::BYTE_ARRAY:
      return std::make_unique<TypedDecoder<parquet::ByteArrayType>>(column);
    case parquet::Type::FIXED_LEN_BYTE_ARRAY:
      return std::make_unique<TypedDecoder<parquet::FLBAType>>(column);
    default:
      throw ParquetException("a column has an unknown physical type");
  }
}

}  // namespace assay
