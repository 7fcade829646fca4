#include <arrow/array.h>
#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include "arrow_support.h"
#include "source/parquet/snappy.h"

namespace assay::test {
namespace {

using parquet::Encoding;

std::shared_ptr<arrow::Array> RandomArray(Random& random, const std::shared_ptr<arrow::DataType>& type, int64_t rows,
                                          size_t variety) {
  const size_t null_rate = random.Pick<size_t>({1, 2, 60, 1'000'000});
  std::string validity((rows + 7) / 8, '\0');
  std::string values;
  std::vector<int32_t> offsets = {0};
  const int width = std::max(type->byte_width(), 1);
  for (int64_t row = 0; row < rows; ++row) {
    if (!random.OneIn(null_rate)) validity[row / 8] = static_cast<char>(validity[row / 8] | (1 << (row % 8)));
    const Int128 value = static_cast<int64_t>(random.Below(variety) * 7919 % 1'000'003) - 500'000;
    if (type->id() == arrow::Type::STRING) {
      values += fmt::format("{}{}", value % 9 == 0 ? "ü" : "", value).substr(0, value % 5 == 0 ? 0 : 20);
      offsets.push_back(static_cast<int32_t>(values.size()));
    } else {
      values.append(reinterpret_cast<const char*>(&value), width);
    }
  }
  arrow::BufferVector buffers = {arrow::Buffer::FromString(validity)};
  if (type->id() == arrow::Type::STRING) buffers.push_back(arrow::Buffer::FromVector(offsets));
  buffers.push_back(arrow::Buffer::FromString(values + std::string(16, '\0')));
  return arrow::MakeArray(arrow::ArrayData::Make(type, rows, buffers));
}

std::shared_ptr<arrow::Buffer> RandomFile(Random& random, int64_t rows, bool checksums) {
  using Encodings = std::vector<Encoding::type>;
  const Encodings integers = {Encoding::PLAIN, Encoding::DELTA_BINARY_PACKED, Encoding::BYTE_STREAM_SPLIT};
  const Encodings reals = {Encoding::PLAIN, Encoding::BYTE_STREAM_SPLIT};
  const std::vector<std::pair<std::shared_ptr<arrow::DataType>, Encodings>> kinds = {
      {arrow::boolean(), {Encoding::PLAIN, Encoding::RLE}},
      {arrow::int8(), integers},
      {arrow::uint32(), integers},
      {arrow::int64(), integers},
      {arrow::uint64(), integers},
      {arrow::date32(), integers},
      {arrow::float32(), reals},
      {arrow::float64(), reals},
      {arrow::timestamp(arrow::TimeUnit::MILLI), {Encoding::PLAIN}},
      {arrow::timestamp(arrow::TimeUnit::NANO), {Encoding::PLAIN}},
      {arrow::decimal128(8, 2), {Encoding::PLAIN}},
      {arrow::decimal128(30, 9), {Encoding::PLAIN, Encoding::DELTA_BYTE_ARRAY}},
      {arrow::fixed_size_binary(3), reals},
      {arrow::utf8(), {Encoding::PLAIN, Encoding::DELTA_LENGTH_BYTE_ARRAY, Encoding::DELTA_BYTE_ARRAY}}};
  parquet::WriterProperties::Builder writing;
  writing
      .data_page_version(random.OneIn(2) ? parquet::ParquetDataPageVersion::V1 : parquet::ParquetDataPageVersion::V2)
      ->data_pagesize(random.Pick<int64_t>({300, 1 << 20}))
      ->write_batch_size(100)
      ->dictionary_pagesize_limit(random.Pick<int64_t>({1000, 1 << 20}));
  if (random.OneIn(2)) writing.enable_store_decimal_as_integer();
  if (checksums) writing.enable_page_checksum();
  arrow::FieldVector fields;
  arrow::ArrayVector arrays;
  for (const auto& [type, encodings] : kinds) {
    const std::string name = "c" + std::to_string(fields.size());
    arrays.push_back(RandomArray(random, type, rows, random.Pick<size_t>({1, 20, 1'000'000})));
    fields.push_back(arrow::field(name, type, arrays.back()->null_count() > 0));
    using enum arrow::Compression::type;
    writing.encoding(name, random.Pick(encodings))
        ->compression(name, random.Pick<arrow::Compression::type>(
                                {UNCOMPRESSED, SNAPPY, SNAPPY, GZIP, ZSTD, LZ4, LZ4_HADOOP, BROTLI}));
    if (random.OneIn(2)) writing.disable_dictionary(name);
  }
  const auto out = *arrow::io::BufferOutputStream::Create();
  const auto table = arrow::Table::Make(arrow::schema(fields), arrays);
  EXPECT_TRUE(parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), out,
                                         random.Pick<int64_t>({(rows / 3) + 1, 1 << 20}), writing.build())
                  .ok());
  return *out->Finish();
}

std::vector<Texts> ReadOurs(const TempFolder& folder, std::string_view bytes) {
  return ReadAll(*OpenFiles({.paths = {folder.Write("t.parquet", bytes)}}, {}));
}

TEST(Parquet, ReadsWhatArrowReads) {
  const TempFolder folder;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto bytes = RandomFile(random, seed == 0 ? 25'000 : static_cast<int64_t>(random.Below(1500)), false);
    const auto reader =
        *parquet::arrow::OpenFile(std::make_shared<arrow::io::BufferReader>(bytes), arrow::default_memory_pool());
    reader->set_use_threads(false);
    const std::vector<Texts> expected = TextsOfTable(**reader->ReadTable());
    const std::vector<Texts> ours = ReadOurs(folder, std::string_view(*bytes));
    for (size_t c = 0; c < expected.size(); ++c)
      ASSERT_TRUE(ours.at(c) == expected[c]) << "seed " << seed << ", column " << c;
  }
}

TEST(Parquet, SkipsToAnyRow) {
  const TempFolder folder;
  for (uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const auto source =
        OpenFiles({.paths = {folder.Write("t.parquet", std::string_view(*RandomFile(random, 3000, false)))}}, {});
    const std::vector<Texts> all = ReadAll(*source);
    const std::vector<size_t> columns = {3, 7, 13};
    const auto split = source->Splits({1, columns})->Next();
    const auto reader = split->Open(columns);
    for (uint64_t row = random.Below(500); row < 3000; row = reader->rows_passed() + random.Below(700)) {
      reader->SkipTo(row);
      const Batch& batch = *reader->Next();
      ASSERT_EQ(batch.first, row);
      for (size_t i = 0; i < columns.size(); ++i) ASSERT_EQ(TextsOf(batch.columns[i])[0], all[columns[i]][row]);
    }
  }
}

TEST(Parquet, DamageIsReportedByNameOrReadWithoutACrash) {
  const TempFolder folder;
  int reported = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const std::string sound = RandomFile(random, 200, seed % 4 == 0)->ToString();
    for (int attempt = 0; attempt < 40; ++attempt) {
      std::string damaged = sound;
      for (int i = 0; i < 3; ++i) damaged[random.Below(damaged.size())] = static_cast<char>(random.Bits());
      const std::string message = MessageOf<RunFailure>([&] { ReadOurs(folder, damaged); });
      if (message == "no error") continue;
      ++reported;
      ASSERT_TRUE(Contains(message, "t.parquet"));
    }
    EXPECT_TRUE(
        Contains(MessageOf<RunFailure>([&] { ReadOurs(folder, sound.substr(0, sound.size() - 9)); }), "t.parquet"));
  }
  EXPECT_GT(reported, 200);
}

TEST(Snappy, AgreesWithTheLibraryOnSoundAndDamagedBlocks) {
  const auto codec = *arrow::util::Codec::Create(arrow::Compression::SNAPPY);
  Random random(7);
  Buffer<uint8_t> room;
  for (int i = 0; i < 3000; ++i) {
    std::vector<std::string> pieces = {"a", "abc", std::string(70, 'z'), "2024-03-01 10:"};
    for (int j = 0; j < 20; ++j)
      pieces.push_back(random.Text({std::to_string(random.Bits()), std::to_string(random.Below(99))}, 3));
    const std::string text = random.Text(pieces, i % 100 == 0 ? 20'000 : 60);
    const auto* raw = reinterpret_cast<const uint8_t*>(text.data());
    std::vector<uint8_t> packed(codec->MaxCompressedLen(std::ssize(text), raw));
    packed.resize(*codec->Compress(std::ssize(text), raw, std::ssize(packed), packed.data()));
    if (i % 2 == 1) packed[random.Below(packed.size())] = random.Bits();
    packed.shrink_to_fit();

    std::vector<uint8_t> expected(text.size() + 100'000);
    const arrow::Result<int64_t> size =
        codec->Decompress(std::ssize(packed), packed.data(), std::ssize(expected), expected.data());
    if (size.ok()) {
      ASSERT_TRUE(std::ranges::equal(DecompressSnappy(packed, room), std::span(expected).first(*size))) << i;
    } else {
      ASSERT_THROW(DecompressSnappy(packed, room), parquet::ParquetException) << i;
    }
  }
}

}  // namespace
}  // namespace assay::test
