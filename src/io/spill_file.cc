#include "io/spill_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.h"

namespace assay {

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void SpillFile::Create() {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = folder_ + "/assay-spill-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0) Fail();
  unlink(name.c_str());
}

void SpillFile::Fail() const {
  throw RunFailure("cannot spill to {}: {}; set TMPDIR to another folder, or raise --memory-limit", folder_,
                   std::generic_category().message(errno));
}

int64_t SpillFile::Append(std::span<const std::byte> bytes) {
  std::call_once(created_, [this] { Create(); });
  const int64_t start = size_.fetch_add(std::ssize(bytes));
  for (int64_t done = 0; done < std::ssize(bytes);) {
    const ssize_t written = pwrite(descriptor_, bytes.data() + done, bytes.size() - done, start + done);
    if (written <= 0) Fail();
    done += written;
  }
  return start;
}

void SpillFile::Read(int64_t offset, std::span<std::byte> bytes) const {
  for (int64_t done = 0; done < std::ssize(bytes);) {
    const ssize_t read = pread(descriptor_, bytes.data() + done, bytes.size() - done, offset + done);
    if (read <= 0) Fail();
    done += read;
  }
}

}  // namespace assay
