#include "progress_bar.h"

#include <indicators/progress_bar.hpp>
#include <unistd.h>

#include <iostream>
#include <utility>

#include "base/text.h"

namespace assay {

namespace option = indicators::option;
using std::chrono::milliseconds;
using std::chrono::steady_clock;

ProgressBar::ProgressBar()
    : next_update_(isatty(STDERR_FILENO) != 0 ? steady_clock::now() + milliseconds(500)
                                              : steady_clock::time_point::max()) {}

ProgressBar::~ProgressBar() { Erase(); }

void ProgressBar::Erase() {
  if (std::exchange(bar_, nullptr)) std::cerr << "\r\x1b[K" << std::flush;
}

void ProgressBar::Show(const std::string& dataset, double done) {
  if (steady_clock::now() < next_update_) return;
  next_update_ = steady_clock::now() + milliseconds(100);
  if (!bar_) {
    bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{30}, option::ShowPercentage{true},
                                                     option::Stream{std::cerr});
  }
  bar_->set_option(option::PrefixText{Printable(Abbreviate(dataset, 30)) + " "});
  // At 100 the bar would end its line, and could not be erased.
  bar_->set_progress(std::min<size_t>(99, static_cast<size_t>(done * 100)));
}

}  // namespace assay
