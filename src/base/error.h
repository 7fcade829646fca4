#pragma once

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace assay {

/// The call or the job is invalid, and no data was scanned: exit status 2. The message is complete as it stands.
class InvalidJob : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The run could not finish or deliver: exit status 3. The message names the file or service at fault.
class RunFailure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit RunFailure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A value that a user wrote (a pattern, a formula, a type) is wrong. Whoever knows where it was written catches this
/// and adds the place.
class BadValue : public std::runtime_error {
 public:
  template <typename... Args>
  explicit BadValue(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

struct SourceFile {
  std::string name;
  std::string text;
};

/// A stretch of a job file, in bytes. Without a file it stands for the command line.
struct Position {
  std::shared_ptr<const SourceFile> file;
  size_t offset = 0;
  size_t length = 0;

  /// "FILE:LINE:COLUMN", both counted from 1.
  std::string ToString() const;
};

/// Something that a user wrote, and where.
template <typename T>
struct Located {
  T value;
  Position position;
};

/// Collects a job's mistakes, so that they can be reported together.
class Diagnostics {
 public:
  void Error(const Position& position, std::string message, std::string hint = {});
  /// Does not make the job invalid.
  void Warn(const Position& position, std::string_view message, std::string_view hint = {});
  /// The warnings since the last call, a line each.
  std::string TakeWarnings() { return std::exchange(warnings_, {}); }
  size_t count() const { return mistakes_.size(); }

  /// Throws InvalidJob with every mistake, in the order of the files, if there is any.
  void ThrowIfAny() const;

 private:
  struct Mistake {
    Position position;
    std::string message;
    std::string hint;
  };
  std::vector<Mistake> mistakes_;
  std::string warnings_;
};

/// Throws InvalidJob for a mistake after which reading cannot go on.
[[noreturn]] void Reject(const Position& position, std::string message, std::string hint = {});

}  // namespace assay
