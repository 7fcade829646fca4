#include "io/output_file.h"

#include <arrow/io/file.h>

#include <random>

#include "io/arrow_status.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

fs::path HiddenSibling(const fs::path& path) {
  std::random_device random;
  return path.parent_path() / fmt::format(".assay-{:08x}{:08x}.tmp", random(), random());
}

void Check(const std::error_code& error, const fs::path& path) {
  if (error) throw RunFailure("cannot write {}: {}", path.string(), error.message());
}

void Check(const arrow::Status& status, const fs::path& path) {
  if (status.ok()) return;
  throw RunFailure("cannot write {}: {}", path.string(),
                   status.detail() ? status.detail()->ToString() : status.message());
}

}  // namespace

void MakeFolders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  Check(error, folder);
}

bool RemoveFile(const fs::path& path) {
  std::error_code error;
  const bool removed = fs::remove(path, error);
  Check(error, path);
  return removed;
}

Draft::Draft(fs::path final_path) : final_path_(std::move(final_path)), path_(HiddenSibling(final_path_)) {}

Draft::~Draft() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Draft::Publish() {
  std::error_code error;
  fs::rename(path_, final_path_, error);
  if (error == std::errc::directory_not_empty || error == std::errc::file_exists) {
    // A folder cannot be renamed over a full one, so that one moves aside, and back if need be.
    const Draft old(final_path_);
    fs::rename(final_path_, old.path(), error);
    Check(error, final_path_);
    fs::rename(path_, final_path_, error);
    if (std::error_code ignored; error) fs::rename(old.path(), final_path_, ignored);
  }
  Check(error, final_path_);
}

OutputFile::OutputFile(const fs::path& path) : draft_(path) {
  const auto opened = arrow::io::FileOutputStream::Open(draft_.path());
  Check(opened.status(), path);
  stream_ = *opened;
}

void OutputFile::Write(std::string_view bytes) { Check(stream_->Write(bytes), draft_.final_path()); }
void OutputFile::Close() { Check(stream_->Close(), draft_.final_path()); }

void OutputFile::Publish() {
  Close();
  draft_.Publish();
}

void WriteFile(const fs::path& path, std::string_view content) {
  OutputFile file(path);
  file.Write(content);
  file.Publish();
}

}  // namespace assay
