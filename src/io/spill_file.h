#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>

namespace assay {

/// Scratch space in TMPDIR, made on first use. It has no name, so it is gone however the process ends.
/// Thread-safe. Throws RunFailure.
class SpillFile {
 public:
  SpillFile() = default;
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  /// Returns the offset that the bytes got.
  int64_t Append(std::span<const std::byte> bytes);
  void Read(int64_t offset, std::span<std::byte> bytes) const;
  int64_t size() const { return size_; }

 private:
  void Create();
  [[noreturn]] void Fail() const;

  std::once_flag created_;
  std::string folder_;
  int descriptor_ = -1;
  std::atomic<int64_t> size_ = 0;
};

}  // namespace assay
