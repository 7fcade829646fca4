#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace indicators {
class ProgressBar;
}

namespace assay {

/// A bar on standard error, if that is a terminal and the run takes a while. It erases itself.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void Show(const std::string& dataset, double done);
  void Erase();

 private:
  std::chrono::steady_clock::time_point next_update_;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace assay
