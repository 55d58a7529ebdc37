#include "memory/copier.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::memory {

Value Copier::operator()(const Value& value) {
  Value copy = value.term ? Value::of(terms(value.term)) : value;
  copy.origin = copyOrigin(value.origin);
  copy.unset = terms(value.unset);
  return copy;
}

Memory Copier::operator()(const Memory& memory) {
  Memory copy = memory;
  copy.objects_ = objects_(memory.objects_, std::identity(), std::bind_front(&Copier::copyObject, this));
  return copy;
}

Origin Copier::copyOrigin(Origin origin) {
  if ((origin & choiceBit) == 0) return origin;
  std::vector<Origins::Cases>& choices = to_.origins().choices_;
  const auto [entry, isNew] = origins_.try_emplace(origin, choiceBit | choices.size());
  if (isNew)
    for (Origins::Case& each : choices.emplace_back(from_.origins().casesOf(origin)))
      each.guard = terms(each.guard);
  return entry->second;
}

Object Copier::copyObject(ObjectId id, Object object) {
  object.address = (*this)(object.address);
  object.size = (*this)(object.size);
  object.isLive = terms(object.isLive);
  Contents& contents = object.contents;
  contents.pages_ =
      pages_[id](contents.pages_, std::identity(), [&](Word, const Page& page) { return copyPage(page); });
  contents.log_ = copyLog(contents.log_.get());
  return object;
}

Page Copier::copyPage(Page page) {
  for (const auto& [at, cell] : llvm::enumerate(page.cells))
    cell = page.marks[at] == Page::InCell
               ? Page::Cell{terms(cell.term), terms(cell.unset), copyOrigin(cell.origin), cell.index}
               : Page::Cell();
  return page;
}

Ref<Contents::Write> Copier::copyLog(const Contents::Write* newest) {
  std::vector<const Contents::Write*> missing;
  for (const auto* write = newest; write && !writes_.contains(write); write = write->earlier.get())
    missing.push_back(write);
  for (const auto* write : llvm::reverse(missing))
    writes_.try_emplace(write, Ref<Contents::Write>::make(terms(write->offset), (*this)(write->byte),
                                                          terms(write->guard),
                                                          writes_.lookup(write->earlier.get())));
  return writes_.lookup(newest);
}

} // namespace summbv::memory
