#include "memory/page_cache.h"

namespace summbv::memory {

const Object* PageCache::fetch(const Memory& memory, Origin origin, Word offset) {
  const Object* object = origin >= firstFixedObject ? memory.find(origin) : nullptr;
  if (!object || object->size.term || offset >= object->size.word || !object->isLive->isTrue())
    return nullptr;
  const Page* page = object->contents.pageAt(offset);
  if (!page) return nullptr;
  const Word index = offset / Page::size;
  entryFor(origin, offset) = {
      epoch_, index, origin,
      static_cast<std::uint32_t>(std::min<Word>(object->size.word - index * Page::size, Page::size)), page};
  return object;
}

bool PageCache::fetchOwn(Memory& memory, Origin origin, Word offset) {
  const Object* object = fetch(memory, origin, offset);
  if (!object || object->isReadOnly) return false;
  Entry& entry = entryFor(origin, offset);
  entry.page = entry.ownPage = &memory.edit(origin).contents.editPage(offset);
  return true;
}

} // namespace summbv::memory
