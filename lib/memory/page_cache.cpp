#include "memory/page_cache.h"

namespace summbv::memory {
namespace {

constexpr std::size_t mostPagesCached = 1 << 16;

} // namespace

bool PageCache::fetch(const Memory& memory, Origin origin, Word offset, unsigned size) {
  const Object* object = origin >= firstFixedObject ? memory.find(origin) : nullptr;
  if (!object || object->size.term || offset >= object->size.word || object->isOpaque ||
      !object->isLive->isTrue())
    return false;
  if (++misses_ > 2 * entries_.size() && entries_.size() < mostPagesCached) {
    entries_.assign(4 * entries_.size(), {});
    lastIndex_ = entries_.size() - 1;
  }
  const Word index = offset / Page::size;
  const auto length =
      static_cast<std::uint32_t>(std::min<Word>(object->size.word - index * Page::size, Page::size));
  entries_[indexOf(origin, offset)] = {epoch_, index, origin, length, object->contents.pageAt(offset)};
  return find(origin, offset, size) != nullptr;
}

bool PageCache::fetchOwn(Memory& memory, Origin origin, Word offset, unsigned size) {
  if (!fetch(memory, origin, offset, size) || memory.find(origin)->isReadOnly) return false;
  Entry& entry = entries_[indexOf(origin, offset)];
  entry.page = entry.ownPage = &memory.edit(origin).contents.editPage(offset);
  return true;
}

} // namespace summbv::memory
