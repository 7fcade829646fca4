#include "metric_harness.h"

#include "metric/registry.h"

namespace assay::test {
namespace {

Recipe Build(const std::string& name, const std::string& settings) {
  const MetricKind& kind = *MetricRegistry::Get().Find(name);
  const config::NodePtr tree = ParseConfig(settings);
  Diagnostics diagnostics;
  Params params;
  config::Value(tree.get(), "params", "", diagnostics).Read([&](config::Object& object) {
    params = Params::Read(kind.params, object, false);
    params.reversed = object.Optional("reversed").Boolean().value_or(kind.reversed.value_or(false));
  });
  diagnostics.ThrowIfAny();
  return kind.build(params);
}

Batch MakeBatch(const std::vector<TypedTexts>& columns, size_t first, size_t end, Random* random) {
  const bool with_decoys = random != nullptr && random->OneIn(3);
  std::vector<size_t> rows;
  std::vector<bool> real;
  for (size_t row = first; row < end; ++row) {
    const bool decoy = with_decoys && random->OneIn(2);
    if (decoy) rows.push_back(random->Below(columns[0].texts.size()));
    if (decoy) real.push_back(false);
    rows.push_back(row);
    real.push_back(true);
  }
  Batch batch{.rows = rows.size(), .first = 2 * first};
  for (const auto& [type, all] : columns) {
    Texts texts;
    for (const size_t row : rows) texts.push_back(all[row]);
    batch.columns.push_back((random != nullptr && random->OneIn(2) ? DictionaryColumn : FlatColumn)(type, texts));
  }
  if (with_decoys) return batch.Select(Bitmap::Where(rows.size(), [&](size_t i) -> bool { return real[i]; }));
  return batch;
}

}  // namespace

MetricOutcome Measure(const std::string& kind, const std::string& settings, const std::vector<TypedTexts>& columns,
                      uint64_t seed) {
  MetricSet set;
  std::vector<size_t> positions;
  for (size_t i = 0; i < columns.size(); ++i) positions.push_back(i);
  set.Add(Build(kind, settings), positions);
  Resources resources(1, 1 << 30);
  const AccumulatorContext context{&resources, 10};
  Random random(seed);

  std::vector<std::unique_ptr<MetricStates>> states;
  states.push_back(std::make_unique<MetricStates>(set, context));
  const size_t rows = columns[0].texts.size();
  for (size_t first = 0, end = 0; first < rows; first = end) {
    end = seed == 0 ? rows : std::min(rows, first + 1 + random.Below((rows / 4) + 1));
    states.back()->Update(MakeBatch(columns, first, end, seed == 0 ? nullptr : &random),
                          [](size_t) { return RowPlace(); });
    if (seed != 0 && !random.OneIn(3)) states.push_back(std::make_unique<MetricStates>(set, context));
  }
  while (states.size() > 1) {
    std::swap(states[random.Below(states.size())], states.back());
    std::unique_ptr<MetricStates> other = std::move(states.back());
    states.pop_back();
    if (random.OneIn(2)) {
      Archive written;
      other->Transfer(written);
      Archive bytes(written.bytes());
      other = std::make_unique<MetricStates>(set, context);
      other->Transfer(bytes);
    }
    states[random.Below(states.size())]->Merge(*other);
  }
  return states[0]->Finish(0);
}

}  // namespace assay::test
