#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace assay {

/// A vector of plain values that leaves new elements uninitialised, since the hot loops overwrite them anyway.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) { Resize(size); }
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  /// Keeps the elements that were there.
  std::span<T> Resize(size_t size) {
    if (size > capacity_) Reserve(std::max(size, capacity_ * 2));
    size_ = size;
    return {data_, size_};
  }
  void Append(const T& value) { Resize(size_ + 1).back() = value; }
  void Append(std::span<const T> values) {
    std::ranges::copy(values, Resize(size_ + values.size()).end() - values.size());
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](size_t i) { return data_[i]; }
  const T& operator[](size_t i) const { return data_[i]; }

 private:
  void Reserve(size_t capacity) {
    void* grown = std::realloc(static_cast<void*>(data_), capacity * sizeof(T));
    if (grown == nullptr) throw std::bad_alloc();
    data_ = static_cast<T*>(grown);
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// Storage for many short texts, which stay in place until Clear().
class Arena {
 public:
  char* Allocate(size_t size) {
    if (blocks_.empty() || used_ + size > blocks_.back().size()) {
      blocks_.emplace_back(std::max({size, kLeastBlock, blocks_.empty() ? 0 : blocks_.back().size() * 2}));
      used_ = 0;
    }
    return blocks_.back().data() + std::exchange(used_, used_ + size);
  }
  std::string_view Copy(std::string_view text) {
    char* copy = Allocate(text.size());
    std::ranges::copy(text, copy);
    return {copy, text.size()};
  }
  /// Keeps the largest block for reuse.
  void Clear() {
    if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    used_ = 0;
  }

 private:
  static constexpr size_t kLeastBlock = 4096;
  std::vector<Buffer<char>> blocks_;
  size_t used_ = 0;
};

/// Reads a value from bytes that may not be aligned for it.
template <typename T>
T LoadUnaligned(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace assay
