#include "io/memory_budget.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

namespace assay {

int64_t MemoryBudget::DefaultLimit() {
  int64_t available = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (int64_t limit = 0; std::ifstream(path) >> limit) available = std::min(available, limit);
  }
  return available / 2;
}

int64_t ParseSize(std::string_view text) {
  const size_t unit_start = std::min(text.find_first_not_of("0123456789."), text.size());
  const double amount = Number::Parse(text.substr(0, unit_start)).value_or(0).ToDouble();
  const std::string unit = LowerAscii(Trim(text.substr(unit_start)));
  double bytes = unit.empty() || unit == "b" ? amount : 0;
  int power = 0;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    ++power;
    if (unit == letter || unit == letter + "ib") bytes = amount * std::pow(1024, power);
    if (unit == letter + "b") bytes = amount * std::pow(1000, power);
  }
  if (bytes < 1 || bytes > 9e18) throw BadValue("\"{}\" is not a size such as 512MiB or 4GB", text);
  return static_cast<int64_t>(bytes);
}

}  // namespace assay
