#include "memory/memory.h"

#include <llvm/Support/MathExtras.h>

namespace summbv::memory {

Layout Layout::of(unsigned pointerWidth) {
  // A 64-bit address never fits 32 bits, so code that cuts one short fails here as it does natively.
  if (pointerWidth == 64) return {0x1000'0000, 0x2000'0000, 0x3000'0000, choiceBit - 1};
  return {firstFixedObject, 0x200'0000, 0x300'0000, 0x700'0000};
}

ObjectId Area::reserve(Word size, Word alignment) {
  // A block may be larger than the address space has room for. Its far end then shares addresses, but
  // never contents, with other objects.
  constexpr Word mostReserved = 32 << 20;
  const Word start = llvm::alignTo(next_, std::max<Word>(alignment / addressUnit, 1));
  const Word end = start + std::min(size, mostReserved) / addressUnit + 2;
  if (end > end_) throw Undecided{"the program has used up its address space"};
  next_ = end;
  return start;
}

Memory::Memory(unsigned pointerWidth) {
  const Layout layout = Layout::of(pointerWidth);
  stack_ = {layout.stack, layout.heap};
  heap_ = {layout.heap, layout.end};
}

const Object* Memory::findStatic(ObjectId id) const {
  if (!statics_) return nullptr;
  const auto found = statics_->find(id);
  return found == statics_->end() ? nullptr : &found->second;
}

Object& Memory::edit(ObjectId id) {
  Object& object = objects_.edit(id);
  if (!object.isLive) object = statics_->at(id);
  return object;
}

bool Memory::canMergeWith(const Memory& other) const {
  bool compatible = true;
  objects_.forEachDifference(other.objects_, [&](ObjectId id, const Object* mine, const Object* theirs) {
    if (!mine) mine = findStatic(id);
    if (!theirs) theirs = findStatic(id);
    if (!mine || !theirs) return;
    const bool bothLive = !mine->isLive->isFalse() && !theirs->isLive->isFalse();
    compatible &= mine->kind == theirs->kind && mine->allocatedAt == theirs->allocatedAt &&
                  mine->size == theirs->size &&
                  (!bothLive ||
                   (mine->isReadOnly == theirs->isReadOnly && mine->contents.canMergeWith(theirs->contents)));
  });
  return compatible;
}

void Memory::adoptObjectsOf(const Memory& other) {
  const PersistentMap<Object> before = objects_;
  before.forEachDifference(other.objects_, [&](ObjectId id, const Object* mine, const Object* theirs) {
    if (theirs && (!mine || mine->isLive->isFalse())) add(id, *theirs);
  });
}

void Memory::merge(Values& values, Term isMine, const Memory& other) {
  term::Terms& terms = values.terms();
  const PersistentMap<Object> before = objects_;
  before.forEachDifference(other.objects_, [&](ObjectId id, const Object* mine, const Object* theirs) {
    if (!mine) mine = findStatic(id);
    if (!theirs) theirs = findStatic(id);
    const Term liveHere = mine ? mine->isLive : terms.boolean(false);
    const Term liveThere = theirs ? theirs->isLive : terms.boolean(false);
    Object merged = !mine || (theirs && liveHere->isFalse()) ? *theirs : *mine;
    if (!liveHere->isFalse() && !liveThere->isFalse())
      merged.contents.merge(values, isMine, theirs->contents);
    merged.isLive = terms.ite(isMine, liveHere, liveThere);
    if (mine && theirs) merged.freedAt = std::max(mine->freedAt, theirs->freedAt);
    add(id, std::move(merged));
  });
  stack_.advanceTo(other.stack_);
  heap_.advanceTo(other.heap_);
}

Value offsetIn(Values& values, const Object& object, const Value& pointer) {
  const Term base = object.address.term;
  const Term address = pointer.term;
  if (!address && !base) return Value::of(pointer.width, pointer.word - object.address.word);
  if (address && base && address->is(term::Op::Add) && address->operand[0] == base->operand[0] &&
      address->operand[1]->isWord())
    return Value::of(pointer.width, address->operand[1]->value - base->operand[1]->value);
  return Value::of(values.terms().sub(values.termOf(pointer), values.termOf(object.address)));
}

} // namespace summbv::memory
