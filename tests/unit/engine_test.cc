#include <atomic>
#include <thread>

#include "app/run.h"
#include "engine/ordered_work.h"
#include "output/result_document.h"
#include "support.h"

namespace assay::test {
namespace {

TEST(OrderedWork, MergesInOrderWithinItsWindow) {
  std::vector<int> merged;
  std::atomic<int> open = 0;
  int next = 0;
  const auto next_task = [&]() -> OrderedWork::Task {
    if (next == 500) return nullptr;
    EXPECT_LE(++open, 6);
    return [&, number = next++](const auto& /*cancelled*/) {
      if (number % 7 == 0) std::this_thread::yield();
      return [&, number] {
        merged.push_back(number);
        --open;
      };
    };
  };
  OrderedWork{next_task, 6}.Run(4);
  EXPECT_EQ(merged.size(), 500);
  EXPECT_TRUE(std::ranges::is_sorted(merged));
}

TEST(OrderedWork, ReportsTheEarliestFailure) {
  for (int attempt = 0; attempt < 50; ++attempt) {
    int next = 0;
    const auto next_task = [&]() -> OrderedWork::Task {
      return [number = next++](const auto& /*cancelled*/) {
        if (number >= 20) throw RunFailure("task {}", number);
        return [] {};
      };
    };
    ASSERT_EQ(MessageOf<RunFailure>([&] { OrderedWork{next_task, 8}.Run(4); }), "task 20");
  }
}

TEST(Run, TheThreadCountAndMemoryLimitChangeNothing) {
  const TempFolder folder;
  Random random(9);
  std::string table = "id,word,x\n";
  for (int i = 0; i < 90'000; ++i) {
    table += fmt::format("{},w{},{}\n", random.Below(90'000'000), random.Below(60'000),
                         random.OneIn(9000) ? "n/a" : fmt::format("{}", std::sqrt(random.Below(1'000'000))));
  }
  const std::string job = folder.Write("job.conf", R"(jobConfig {
    jobId: j
    sources.file: [{id: t, kind: delimited, header: true, path: ${table}, keyFields: [id]}]
    metrics.regular {
      duplicateValues: [{id: a, source: t, columns: [id]}, {id: b, source: t, columns: [word, x]}]
      sumNumber: [{id: c, source: t, columns: [x]}]
      stdNumber: [{id: d, source: t, columns: [x]}]
      medianValue: [{id: e, source: t, columns: [x]}]
      topN: [{id: f, source: t, columns: [word]}]
      approximateDistinctValues: [{id: g, source: t, columns: [word]}]
      regexMatch: [{id: h, source: t, columns: [word], params.regex: "[0-9]{2}"}]
    }
  })");
  const JobRequest request{.files = {job}, .variables = {{"table", folder.Write("t.csv", table)}}, .use_store = false};
  const auto document = [&](int threads, int64_t memory_limit) {
    Results results = assay::Run(request, {threads, memory_limit});
    results.reference_date = results.execution_date = {};
    return ResultDocument(results);
  };
  const std::string expected = document(1, 1 << 30);
  EXPECT_TRUE(Contains(expected, "\"rows\": 90000"));
  EXPECT_EQ(document(2, 1 << 30), expected);
  EXPECT_EQ(document(7, 1 << 16), expected);
}

}  // namespace
}  // namespace assay::test
