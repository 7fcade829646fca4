#include <map>

#include "keys/key_counter.h"
#include "support.h"

namespace assay::test {
namespace {

struct Shape {
  const char* what;
  TypeId type;
  std::function<std::string(Random&, size_t)> key;
};

void ExpectExactCounts(const Shape& shape, int64_t memory_limit) {
  constexpr size_t kSplits = 3;
  constexpr size_t kRows = 30'000;
  Random random(5);
  Resources resources(2, memory_limit);
  KeyCounter total(resources, 10, KeyCounter::kRepeatedKeys);
  std::map<std::string, int> seen;
  std::vector<Address> repeats;
  for (size_t split = 0; split < kSplits; ++split) {
    Texts texts(kRows);
    for (size_t row = 0; row < kRows; ++row) {
      if (random.OneIn(50)) continue;
      texts[row] = shape.key(random, (split * kRows) + row);
      if (++seen[*texts[row]] > 1) repeats.push_back(AddressOf(split, row));
    }
    const Column column = (split == 1 ? DictionaryColumn : FlatColumn)(shape.type, texts);
    KeyCounter part(resources, 10, KeyCounter::kRepeatedKeys);
    part.Add(std::vector{&column}, {.rows = kRows, .first = AddressOf(split, 0)});
    part.Compact();
    Archive written;
    part.Transfer(written);
    Archive bytes(written.bytes());
    KeyCounter copy(resources, 10, KeyCounter::kRepeatedKeys);
    copy.Transfer(bytes);
    total.Merge(copy);
  }
  EXPECT_EQ(total.Count().distinct, seen.size());
  EXPECT_EQ(total.Count().rows, seen.size() + repeats.size());
  EXPECT_EQ(total.Count().repeated, std::ranges::count_if(seen, [](const auto& key) { return key.second > 1; }));
  repeats.resize(10);
  EXPECT_EQ(total.first_repeats(), repeats);
}

TEST(KeyCounter, CountsExactlyAndFindsTheFirstRepeatsInAnyMemory) {
  for (const Shape& shape : std::vector<Shape>{
           {"dense", TypeId::kLong, [](Random& r, size_t) { return std::to_string(r.Below(1'000'000)); }},
           {"falling", TypeId::kLong,
            [](Random& r, size_t i) { return std::to_string(-static_cast<int64_t>(r.OneIn(5000) ? i / 2 : i)); }},
           {"dense, then sparse", TypeId::kLong,
            [](Random& r, size_t i) { return std::to_string(i < 40'000 ? i : r.Below(200'000) << (r.Below(2) * 40)); }},
           {"extremes", TypeId::kLong,
            [](Random& r, size_t) { return std::to_string(r.Pick<int64_t>({INT64_MIN, INT64_MAX})); }},
           {"digits and words", TypeId::kString,
            [](Random& r, size_t) { return r.Pick<std::string>({"", "0", "id"}) + std::to_string(r.Below(500'000)); }},
       }) {
    for (const int64_t memory_limit : {1 << 30, 1 << 10}) {
      SCOPED_TRACE(fmt::format("{} in {} bytes", shape.what, memory_limit));
      ExpectExactCounts(shape, memory_limit);
    }
  }
}

TEST(KeyCounter, SpillsOnlyPastTheLimitAndReadsBackInPasses) {
  std::vector<int64_t> keys(600'000);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = static_cast<int64_t>(i % 500'000) << 30;
  for (const bool tight : {false, true}) {
    Resources resources(2, tight ? 1 << 10 : 1 << 30);
    KeyCounter counter(resources, 0);
    counter.AddIntegers(keys);
    EXPECT_EQ(counter.Count().distinct, 500'000);
    EXPECT_EQ(resources.spill.size() > 0, tight);
  }
}

}  // namespace
}  // namespace assay::test
