// Copies values and memories for the engine of another thread.
#pragma once

#include "memory/memory.h"
#include "term/copier.h"

namespace summbv::memory {

class Copier {
public:
  Copier(Values& from, Values& to) : terms(from.terms(), to.terms()), from_(from), to_(to) {}

  Value operator()(const Value& value);
  /// The copy is still attached to the statics of the original.
  Memory operator()(const Memory& memory);

  term::Copier terms;

private:
  Origin copyOrigin(Origin origin);
  Object copyObject(ObjectId id, Object object);
  Page copyPage(Page page);
  Ref<Contents::Write> copyLog(const Contents::Write* newest);

  Values& from_;
  Values& to_;
  llvm::DenseMap<Origin, Origin> origins_;
  MapCopier<Object> objects_;
  std::unordered_map<ObjectId, MapCopier<Page>> pages_;
  llvm::DenseMap<const Contents::Write*, Ref<Contents::Write>> writes_;
};

} // namespace summbv::memory
