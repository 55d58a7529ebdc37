// The pages that the running state has used lately, so that a concrete access is a few instructions.
#pragma once

#include "memory/memory.h"

namespace summbv::memory {

/// It holds plain pointers into a memory. It must be cleared whenever that is copied, or changed by others.
class PageCache {
public:
  void clear() {
    ++epoch_;
    misses_ = 0;
  }

  /// These are for a word of up to 8 bytes. Null if the page has not been fetched, or the word is not in it.
  const Page* find(Origin origin, Word offset, unsigned size) const {
    const Entry& entry = entries_[indexOf(origin, offset)];
    return entry.holds(origin, offset, size, epoch_) ? entry.page : nullptr;
  }
  Page* findOwn(Origin origin, Word offset, unsigned size) const {
    const Entry& entry = entries_[indexOf(origin, offset)];
    return entry.holds(origin, offset, size, epoch_) ? entry.ownPage : nullptr;
  }

  /// True if the word can then be found. Otherwise the access takes the general way.
  bool fetch(const Memory& memory, Origin origin, Word offset, unsigned size);
  bool fetchOwn(Memory& memory, Origin origin, Word offset, unsigned size);

private:
  struct Entry {
    std::uint64_t epoch = 0;
    Word index = 0;
    Origin origin = noObject;
    /// How much of the page is inside the object.
    std::uint32_t length = 0;
    const Page* page = nullptr;
    /// The same, if no other memory shares it.
    Page* ownPage = nullptr;

    bool holds(Origin wanted, Word offset, unsigned size, std::uint64_t now) const {
      return epoch == now && origin == wanted && index == offset / Page::size &&
             offset % Page::size + size <= length;
    }
  };

  std::size_t indexOf(Origin origin, Word offset) const {
    return (offset / Page::size + origin * Word{37}) & lastIndex_;
  }

  std::vector<Entry> entries_{256};
  std::size_t lastIndex_ = entries_.size() - 1;
  std::uint64_t epoch_ = 1;
  std::size_t misses_ = 0;
};

} // namespace summbv::memory
