#include "source/file_list.h"

#include <arrow/util/uri.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <glob.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/error.h"
#include "base/sort_unique.h"
#include "source/delimited/field_types.h"

namespace assay {
namespace {

namespace fs = std::filesystem;
using Partition = std::vector<std::pair<std::string, std::string>>;

constexpr size_t kDeepestFolder = 64;

/// A folder may be called `_key=value`.
bool IsHidden(const std::string& name) {
  return name.starts_with('.') || (name.starts_with('_') && name.find('=') == std::string::npos);
}

std::vector<fs::path> Expand(const std::string& pattern) {
  if (std::error_code unknown; fs::exists(pattern, unknown) || unknown) return {pattern};
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> cleanup(&found, globfree);
  const auto stop_unless_absent = [](const char* /*folder*/, int error) {
    return error == ENOENT || error == ENOTDIR ? 0 : 1;
  };
  if (glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, stop_unless_absent, &found) == GLOB_ABORTED) {
    throw RunFailure("{}: a folder that this matches cannot be read", pattern);
  }
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  std::erase_if(paths, [](const fs::path& path) { return IsHidden(path.filename()); });
  SortUnique(paths);
  return paths;
}

class Lister {
 public:
  explicit Lister(const FileInput& input) : input_(&input) {}

  FileList Run() {
    for (const std::string& pattern : input_->paths) {
      try {
        const std::vector<fs::path> paths = Expand(pattern);
        if (paths.empty() && !input_->skip_missing) throw RunFailure("{}: no such file or folder", pattern);
        for (const fs::path& path : paths) Visit(fs::directory_entry(path), {}, 0);
      } catch (const fs::filesystem_error& error) {
        throw RunFailure("{}: {}", error.path1().string(), error.code().message());
      }
    }
    if (list_.files.empty()) throw RunFailure("{}: there are no data files", fmt::join(input_->paths, ", "));
    TypePartitions();
    return std::move(list_);
  }

 private:
  void Visit(const fs::directory_entry& entry, const Partition& partition, size_t depth) {
    if (entry.is_directory()) {
      VisitFolder(entry.path(), partition, depth);
      return;
    }
    const std::string& filter = input_->name_filter;
    if (!filter.empty() && fnmatch(filter.c_str(), entry.path().filename().c_str(), 0) != 0) return;
    if (entry.is_other()) throw RunFailure("{}: not a regular file", entry.path().string());
    list_.files.push_back({entry.path(), static_cast<int64_t>(entry.file_size())});
    list_.bytes += list_.files.back().size;
    partitions_.push_back(partition);
  }

  void VisitFolder(const fs::path& folder, const Partition& partition, size_t depth) {
    if (depth > kDeepestFolder) throw RunFailure("{}: folders nest more than {} deep", folder.string(), kDeepestFolder);
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
    std::ranges::sort(entries, {},
                      [](const fs::directory_entry& entry) -> const std::string& { return entry.path().native(); });
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename();
      if (IsHidden(name)) continue;
      Partition inner = partition;
      if (const size_t equals = name.find('=');
          entry.is_directory() && !input_->recursive && equals != std::string::npos) {
        inner.emplace_back(arrow::util::UriUnescape(name.substr(0, equals)),
                           arrow::util::UriUnescape(name.substr(equals + 1)));
      }
      Visit(entry, inner, depth + 1);
    }
  }

  void TypePartitions() {
    std::map<std::string, size_t> positions;
    for (const Partition& partition : partitions_) {
      for (const auto& [name, value] : partition) {
        if (positions.emplace(name, positions.size()).second) list_.partition_columns.push_back({name});
      }
    }
    std::vector<TypeGuess> guesses(positions.size());
    for (const Partition& partition : partitions_) {
      auto& values = list_.partition_values.emplace_back(positions.size());
      for (const auto& [name, value] : partition) {
        if (value.empty() || value == "__HIVE_DEFAULT_PARTITION__") continue;
        values[positions[name]] = value;
        guesses[positions[name]].See(value, {});
      }
    }
    for (size_t i = 0; i < guesses.size(); ++i) {
      // Spark does not take folder names for booleans.
      if (guesses[i].type().id != TypeId::kBoolean) list_.partition_columns[i].type = guesses[i].type();
    }
  }

  const FileInput* input_;
  FileList list_;
  std::vector<Partition> partitions_;
};

}  // namespace

FileList ListFiles(const FileInput& input) { return Lister(input).Run(); }

}  // namespace assay
