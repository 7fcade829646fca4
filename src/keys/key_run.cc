#include "keys/key_run.h"

#include <sys/mman.h>

#include <numeric>

namespace assay {
namespace {

size_t PartitionOf(const KeyEntry& entry) { return entry.print.high >> 56; }

std::shared_ptr<KeyEntry> AllocateHugePage() {
  void* page = mmap(nullptr, KeyRun::kFullBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::bad_alloc();
  madvise(page, KeyRun::kFullBytes, MADV_HUGEPAGE);
  return {static_cast<KeyEntry*>(page), [](KeyEntry* entries) { munmap(entries, KeyRun::kFullBytes); }};
}

std::shared_ptr<KeyEntry> Allocate(size_t entries) {
  const auto buffer = std::make_shared<Buffer<KeyEntry>>(entries);
  return {buffer, buffer->data()};
}

}  // namespace

KeyRun::KeyRun(std::span<const KeyEntry> entries, Resources& resources)
    : memory_(resources.memory), spill_(&resources.spill) {
  const bool large = entries.size() > kMostEntries / 2;
  const bool stays = memory_.TryGrow(static_cast<int64_t>(large ? kFullBytes : entries.size_bytes()));
  entries_ = large && stays ? AllocateHugePage() : Allocate(entries.size());

  for (const KeyEntry& entry : entries) ++starts_[PartitionOf(entry) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::array<uint32_t, kPartitions + 1> next = starts_;
  KeyEntry* grouped = entries_.get();
  for (const KeyEntry& entry : entries) grouped[next[PartitionOf(entry)]++] = entry;

  if (stays) return;
  spill_offset_ = resources.spill.Append(std::as_bytes(std::span(grouped, entries.size())));
  entries_.reset();
}

std::span<const KeyEntry> KeyRun::Partition(size_t partition, Buffer<KeyEntry>& room) const {
  if (entries_) return {entries_.get() + starts_[partition], SizeOf(partition)};
  const std::span<KeyEntry> entries = room.Resize(SizeOf(partition));
  spill_->Read(spill_offset_ + static_cast<int64_t>(starts_[partition] * sizeof(KeyEntry)),
               std::as_writable_bytes(entries));
  return entries;
}

}  // namespace assay
