#include <arrow/util/bitmap_ops.h>
#include <parquet/column_page.h>
#include <parquet/column_reader.h>
#include <parquet/metadata.h>

#include <algorithm>

#include "column/kernels.h"
#include "source/parquet/chunk_stream.h"
#include "source/parquet/column_reader.h"
#include "source/parquet/levels.h"
#include "source/parquet/physical.h"
#include "source/parquet/snappy.h"
#include "source/source.h"

namespace assay {
namespace {

using parquet::Encoding;
using parquet::ParquetException;
using Bytes = std::span<const uint8_t>;

std::string_view AsText(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

Bytes Take(Bytes& bytes, int64_t count) {
  if (count < 0 || count > std::ssize(bytes)) throw ParquetException("a page is shorter than it states");
  return std::exchange(bytes, bytes.subspan(count)).first(count);
}

class PageColumnReader final : public ParquetColumnReader {
 public:
  PageColumnReader(const ParquetFile& file, int row_group, int leaf, const Type& type)
      : column_(file.footer->schema()->Column(leaf)),
        decoder_(PhysicalDecoder::For(*column_)),
        values_(std::make_shared<Values>(type)) {
    const auto chunk = file.footer->RowGroup(row_group)->ColumnChunk(leaf);
    rows_in_later_pages_ = file.first_rows[row_group + 1] - file.first_rows[row_group];
    if (chunk->num_values() != rows_in_later_pages_)
      throw ParquetException("a column has not as many rows as its row group");
    if (chunk->crypto_metadata()) throw ParquetException("Assay cannot read encrypted columns");
    const int64_t dictionary_start = chunk->has_dictionary_page() ? chunk->dictionary_page_offset() : 0;
    const int64_t start =
        dictionary_start > 0 ? std::min(dictionary_start, chunk->data_page_offset()) : chunk->data_page_offset();
    const int64_t length = chunk->total_compressed_size();
    if (start < 0 || length < 0 || length > file.size - start) throw ParquetException("a column lies outside the file");
    // Early releases of parquet-mr left the dictionary's header out of the length.
    constexpr int64_t kSlack = 100;
    stream_ = std::make_shared<ChunkStream>(file.bytes, start, std::min(file.size, start + length + kSlack));
    always_compressed_ =
        file.footer->writer_version().VersionLt(parquet::ApplicationVersion::PARQUET_CPP_10353_FIXED_VERSION());
    snappy_ = chunk->compression() == parquet::Compression::SNAPPY;
    pages_ = parquet::PageReader::Open(stream_, chunk->num_values(),
                                       snappy_ ? parquet::Compression::UNCOMPRESSED : chunk->compression(),
                                       ParquetFile::Properties(), *column_, always_compressed_);
    pages_->set_data_page_filter([this](const parquet::DataPageStats& page) { return SkipsWhole(page.num_values); });
  }

  size_t Available() override {
    while (true) {
      const size_t left = page_valid_.size() - page_row_;
      if (left == 0) {
        LoadPage();
      } else if (to_skip_ == 0) {
        return left;
      } else {
        const auto step = std::min<size_t>({left, to_skip_, kBatchRows});
        Column discarded;
        Read(step, discarded);
        to_skip_ -= step;
      }
    }
  }

  void Read(size_t rows, Column& column) override {
    column.valid = Bitmap(rows);
    arrow::internal::CopyBitmap(reinterpret_cast<const uint8_t*>(page_valid_.words().data()),
                                static_cast<int64_t>(page_row_), static_cast<int64_t>(rows),
                                reinterpret_cast<uint8_t*>(column.valid.words().data()), 0);
    page_row_ += rows;
    const size_t cells = column.valid.Count();
    column.coded = column.lasting = page_coded_;
    column.values = page_coded_ ? dictionary_ : values_;
    if (!page_coded_) {
      decoder_->Decode(cells, *values_);
      if (page_ascii_) values_->PromiseAscii();
      return;
    }
    decoder_->DecodeCodes(column.codes.Resize(cells));
    if (cells > 0 && kernels::Greatest(column.codes) >= dictionary_->size())
      throw ParquetException("a code lies outside its dictionary");
  }

  void Skip(uint64_t rows) override {
    to_skip_ += rows;
    if (const size_t left = page_valid_.size() - page_row_; to_skip_ >= left) {
      to_skip_ -= left;
      page_row_ += left;
    }
  }

 private:
  void CountPage(int32_t rows) {
    if (rows < 0 || rows > rows_in_later_pages_) throw ParquetException("a page has more rows than its column");
    rows_in_later_pages_ -= rows;
  }

  bool SkipsWhole(int32_t rows) {
    if (to_skip_ == 0 || std::cmp_greater(rows, to_skip_)) return false;
    CountPage(rows);
    to_skip_ -= rows;
    stream_->DiscardNextRead();
    return true;
  }

  Bytes Decompressed(Bytes bytes) { return snappy_ && !bytes.empty() ? DecompressSnappy(bytes, decompressed_) : bytes; }

  void LoadPage() {
    page_ = pages_->NextPage();
    if (!page_) throw ParquetException("a column ends early");
    Bytes bytes(page_->data(), page_->size());
    if (page_->type() != parquet::PageType::DATA_PAGE_V2) bytes = Decompressed(bytes);
    if (page_->type() == parquet::PageType::DICTIONARY_PAGE) {
      LoadDictionary(static_cast<const parquet::DictionaryPage&>(*page_), bytes);
      return;
    }
    const auto& page = static_cast<const parquet::DataPage&>(*page_);
    CountPage(page.num_values());
    page_valid_ = TakeValidity(page, bytes);
    page_row_ = 0;
    page_coded_ = IsDictionaryEncoding(page.encoding());
    if (page_coded_ && !dictionary_) throw ParquetException("a page of codes has no dictionary");
    // Lengths under 128 look like ASCII too, so one pass over the page usually settles it for all its texts.
    page_ascii_ = values_->type().IsText() && page.encoding() == Encoding::PLAIN && kernels::IsAscii(AsText(bytes));
    decoder_->StartPage(page.encoding(), static_cast<int>(page_valid_.Count()), bytes);
  }

  void LoadDictionary(const parquet::DictionaryPage& page, Bytes bytes) {
    if (dictionary_) throw ParquetException("a column has two dictionaries");
    if (page.encoding() != Encoding::PLAIN && page.encoding() != Encoding::PLAIN_DICTIONARY) {
      throw ParquetException("a dictionary has an unknown encoding");
    }
    if (page.num_values() < 0 || page.num_values() > std::ssize(bytes) * 8)
      throw ParquetException("a dictionary is shorter than it states");
    auto dictionary = std::make_shared<Values>(values_->type());
    // The page's buffer is reused, and texts must last.
    const auto copy = std::make_shared<Buffer<uint8_t>>();
    if (dictionary->type().IsText()) {
      copy->Append(bytes);
      bytes = *copy;
    }
    decoder_->StartPage(Encoding::PLAIN, page.num_values(), bytes);
    decoder_->Decode(page.num_values(), *dictionary);
    if (dictionary->type().IsText() && kernels::IsAscii(AsText(bytes))) dictionary->PromiseAscii();
    dictionary_ = {dictionary.get(), [dictionary, copy](const Values* /*owned by the capture*/) {}};
  }

  /// Leaves the values in `bytes`.
  Bitmap TakeValidity(const parquet::DataPage& page, Bytes& bytes) {
    const size_t rows = page.num_values();
    const bool nullable = column_->max_definition_level() > 0;
    if (page.type() == parquet::PageType::DATA_PAGE_V2) {
      const auto& v2 = static_cast<const parquet::DataPageV2&>(page);
      Take(bytes, v2.repetition_levels_byte_length());
      const Bytes levels = Take(bytes, v2.definition_levels_byte_length());
      if (v2.is_compressed() || always_compressed_) bytes = Decompressed(bytes);
      return nullable ? DecodeValidity(levels, rows) : Bitmap(rows, true);
    }
    if (!nullable) return Bitmap(rows, true);
    const Encoding::type encoding = static_cast<const parquet::DataPageV1&>(page).definition_level_encoding();
    if (encoding == Encoding::RLE) {
      const auto length = LoadUnaligned<int32_t>(Take(bytes, sizeof(int32_t)).data());
      return DecodeValidity(Take(bytes, length), rows);
    }
    if (encoding != Encoding::BIT_PACKED) throw ParquetException("a page's definition levels have an unknown encoding");
    const Bytes levels = Take(bytes, static_cast<int64_t>((rows + 7) / 8));
    return Bitmap::Where(rows, [&](size_t row) { return (levels[row / 8] & (0x80 >> (row % 8))) != 0; });
  }

  const parquet::ColumnDescriptor* column_;
  std::unique_ptr<PhysicalDecoder> decoder_;
  std::shared_ptr<ChunkStream> stream_;
  std::unique_ptr<parquet::PageReader> pages_;
  bool snappy_ = false;  // which we decompress ourselves
  bool always_compressed_ = false;
  Buffer<uint8_t> decompressed_;
  int64_t rows_in_later_pages_ = 0;
  uint64_t to_skip_ = 0;

  std::shared_ptr<const Values> dictionary_;
  std::shared_ptr<Values> values_;
  std::shared_ptr<parquet::Page> page_;
  Bitmap page_valid_;
  size_t page_row_ = 0;
  bool page_coded_ = false;
  bool page_ascii_ = false;
};

}  // namespace

std::unique_ptr<ParquetColumnReader> ReadPages(const ParquetFile& file, int row_group, size_t column,
                                               const Type& type) {
  return std::make_unique<PageColumnReader>(file, row_group, file.layouts[column].leaves[0], type);
}

}  // namespace assay
