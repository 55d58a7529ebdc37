// The pages that the running state has used lately, so that a concrete access is a few instructions.
#pragma once

#include "memory/memory.h"

namespace summbv::memory {

/// It holds plain pointers into a memory. It must be cleared whenever that is copied, or changed by others.
class PageCache {
public:
  void clear() { ++epoch_; }

  /// These are for a word of up to 8 bytes, through a plain pointer. False if it takes the general way.
  bool load(const Memory& memory, Word address, Origin origin, unsigned size, Value& value) {
    const Word offset = address - origin * addressUnit;
    const Entry& entry = entryFor(origin, offset);
    if (!entry.holds(origin, offset, epoch_) && !fetch(memory, origin, offset)) return false;
    return offset % Page::size + size <= entry.length &&
           entry.page->readConcrete(offset % Page::size, size, value);
  }

  bool store(Memory& memory, Word address, Origin origin, unsigned size, Word word) {
    const Word offset = address - origin * addressUnit;
    const Entry& entry = entryFor(origin, offset);
    if (!(entry.holds(origin, offset, epoch_) && entry.ownPage) && !fetchOwn(memory, origin, offset))
      return false;
    if (offset % Page::size + size > entry.length) return false;
    entry.ownPage->writePlain(offset % Page::size, size, word);
    return true;
  }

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

    bool holds(Origin wanted, Word offset, std::uint64_t now) const {
      return epoch == now && origin == wanted && index == offset / Page::size;
    }
  };

  Entry& entryFor(Origin origin, Word offset) {
    return entries_[(offset / Page::size + origin * Word{37}) % entries_.size()];
  }
  const Object* fetch(const Memory& memory, Origin origin, Word offset);
  bool fetchOwn(Memory& memory, Origin origin, Word offset);

  std::array<Entry, 512> entries_;
  std::uint64_t epoch_ = 1;
};

} // namespace summbv::memory
