#include "column/kernels.h"

#include <hwy/targets.h>

#include <algorithm>
#include <numeric>

#include "column/short_edits.h"
#include "source/delimited/tokenizer.h"
#include "support.h"

namespace assay::test {
namespace {

void CheckNumbers(Random& random, size_t size) {
  std::vector<int64_t> integers(size);
  std::vector<uint32_t> weights(size);
  std::vector<double> numbers(size);
  double weighted_sum = 0;
  for (size_t i = 0; i < size; ++i) {
    integers[i] = 1 + static_cast<int64_t>(random.Below(100));
    weights[i] = 1 + random.Below(5);
    weighted_sum += static_cast<double>(integers[i] * weights[i]);
  }
  kernels::ToDoubles(integers, numbers);
  ASSERT_TRUE(std::ranges::equal(integers, numbers));
  const kernels::Extent extent = kernels::Summarize(numbers, weights);
  EXPECT_EQ(extent.sum, weighted_sum);
  EXPECT_EQ(extent.count, std::reduce(weights.begin(), weights.end()));
  EXPECT_EQ(extent.min, std::ranges::min(numbers));
  EXPECT_EQ(kernels::Range(integers), std::pair(std::ranges::min(integers), std::ranges::max(integers)));
  EXPECT_EQ(kernels::SumDeviations(numbers, 2, numbers, 0, weights).x,
            weighted_sum - (2.0 * static_cast<double>(extent.count)));
  EXPECT_EQ(kernels::Below(numbers, 50, true), Bitmap::Where(size, [&](size_t i) { return numbers[i] <= 50; }));
}

void CheckBits(Random& random, size_t size) {
  const Bitmap table = Bitmap::Where(random.Pick<size_t>({3, 100, 500, 5000}), [&](size_t) { return random.OneIn(2); });
  std::vector<uint32_t> codes(size);
  for (uint32_t& code : codes) code = random.Below(table.size());
  EXPECT_EQ(kernels::Greatest(codes), std::ranges::max(codes));
  EXPECT_EQ(kernels::LookUpBits(table, codes), Bitmap::Where(size, [&](size_t i) { return table[codes[i]]; }));
  std::vector<int64_t> keys(codes.begin(), codes.end());
  keys[0] = INT64_MIN;
  const auto in_table = [&](size_t i) { return keys[i] >= 64 && table[keys[i] - 64]; };
  EXPECT_EQ(kernels::LookUpKeys(table.words(), 64, keys), Bitmap::Where(size, in_table));

  const Bitmap slots = Bitmap::Where(size, [&](size_t) { return !random.OneIn(4); });
  const Bitmap dense = Bitmap::Where(slots.Count(), [&](size_t) { return random.OneIn(2); });
  EXPECT_EQ(kernels::Spread(dense, slots),
            Bitmap::Where(size, [&](size_t i) { return slots[i] && dense[slots.CountBefore(i)]; }));
}

void CheckTexts(size_t size) {
  std::string text(size, 'a');
  EXPECT_TRUE(kernels::IsAscii(text));
  text.back() = '\xC3';
  EXPECT_FALSE(kernels::IsAscii(text));
  EXPECT_EQ(kernels::CountByte(text, 'a'), size - 1);
  const std::vector<std::string_view> a(size, "a sixteen-byte x");
  const std::vector<std::string_view> b(size, "sixteen bytes");
  EXPECT_EQ(std::ranges::count(ShortEditDistances(a, b), 5), size);

  Buffer<char> line;
  line.Append(std::string(size, 'x') + ",\"a,b\"\r\n");
  CsvTokenizer tokenizer({});
  tokenizer.Tokenize(line, true);
  EXPECT_EQ(tokenizer.Field(tokenizer.records()[0], 1), "a,b");
}

TEST(Kernels, GiveTheSameAnswersInEveryInstructionSet) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    Random random(4);
    for (size_t size = 1; size < 300; ++size) {
      CheckNumbers(random, size);
      CheckBits(random, size);
      CheckTexts(size);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace assay::test
