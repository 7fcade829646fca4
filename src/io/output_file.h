#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace arrow::io {
class OutputStream;
}

// Output appears whole or not at all, and what it replaces stays until then. Everything here throws RunFailure.
namespace assay {

/// Makes the folder and its parents.
void MakeFolders(const std::filesystem::path& folder);
/// Returns whether there was one.
bool RemoveFile(const std::filesystem::path& path);

/// A file or folder that is made under a hidden name beside its own, and removed again unless it is published.
class Draft {
 public:
  explicit Draft(std::filesystem::path final_path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const std::filesystem::path& path() const { return path_; }
  const std::filesystem::path& final_path() const { return final_path_; }
  void Publish();

 private:
  std::filesystem::path final_path_;
  std::filesystem::path path_;
};

class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);

  const std::shared_ptr<arrow::io::OutputStream>& stream() const { return stream_; }
  void Write(std::string_view bytes);
  void Close();
  /// Closes it first.
  void Publish();

 private:
  Draft draft_;
  std::shared_ptr<arrow::io::OutputStream> stream_;
};

void WriteFile(const std::filesystem::path& path, std::string_view content);

}  // namespace assay
