#include "engine/ordered_work.h"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <map>
#include <mutex>

#include "base/parallel.h"

namespace assay {
namespace {

class Scheduler {
 public:
  explicit Scheduler(const OrderedWork& work) : work_(&work) {}

  void Work() {
    size_t number = 0;
    try {
      while (const OrderedWork::Task task = Take(number)) Finish(number, task([&] { return first_failed_ < number; }));
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (number < first_failed_) {
        first_failed_ = number;
        error_ = std::current_exception();
      }
      advanced_.notify_all();
    }
  }

  void RethrowIfFailed() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  bool Failed() const { return first_failed_ != SIZE_MAX; }

  OrderedWork::Task Take(size_t& number) {
    const std::scoped_lock taking(taking_);
    {
      std::unique_lock lock(mutex_);
      advanced_.wait(lock, [&] { return taken_ - merged_ < work_->window || ended_ || Failed(); });
    }
    if (ended_ || Failed()) return nullptr;
    number = taken_++;
    // Also if next() throws, after which it must not be called again.
    ended_ = true;
    OrderedWork::Task task = work_->next();
    ended_ = !task;
    return task;
  }

  /// Whichever thread finds the next merge ready does it, while the others go on with tasks.
  void Finish(size_t number, OrderedWork::Merge merge) {
    std::unique_lock lock(mutex_);
    finished_.emplace(number, std::move(merge));
    while (!Failed()) {
      auto ready = finished_.extract(merged_);
      if (!ready) return;
      lock.unlock();
      ready.mapped()();
      ready = {};
      lock.lock();
      ++merged_;
      advanced_.notify_all();
    }
  }

  const OrderedWork* work_;
  std::mutex taking_;
  size_t taken_ = 0;
  bool ended_ = false;

  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<size_t, OrderedWork::Merge> finished_;
  size_t merged_ = 0;
  std::atomic<size_t> first_failed_ = SIZE_MAX;
  std::exception_ptr error_;
};

}  // namespace

void OrderedWork::Run(int threads) const {
  Scheduler scheduler(*this);
  RunOnThreads(threads, [&] { scheduler.Work(); });
  scheduler.RethrowIfFailed();
}

}  // namespace assay
