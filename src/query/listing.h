#pragma once

#include <cstdint>
#include <map>
#include <mutex>

namespace assay::query {

/// A number by which SQL can name an object for as long as this lives. Thread-safe.
template <typename T>
class Listing {
 public:
  explicit Listing(T* object) {
    const std::scoped_lock lock(Shared().mutex);
    number_ = ++Shared().made;
    Shared().objects[number_] = object;
  }
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;
  ~Listing() {
    const std::scoped_lock lock(Shared().mutex);
    Shared().objects.erase(number_);
  }

  int64_t number() const { return number_; }

  /// Throws std::out_of_range.
  static T& Find(int64_t number) {
    const std::scoped_lock lock(Shared().mutex);
    return *Shared().objects.at(number);
  }

 private:
  struct Directory {
    std::mutex mutex;
    std::map<int64_t, T*> objects;
    int64_t made = 0;
  };
  static Directory& Shared() {
    static Directory directory;
    return directory;
  }

  int64_t number_ = 0;
};

}  // namespace assay::query
