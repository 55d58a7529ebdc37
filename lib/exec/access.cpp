// Reads, writes, allocation and release.
#include "exec/execution.h"

namespace summbv::exec {

using memory::Object;
using memory::Offset;

namespace {

/// The most bytes that a copy of symbolic size, or to a symbolic place, may move.
constexpr Word longestSymbolicCopy = 1 << 16;

/// The object and offset of an access that is plainly valid.
const Object* plainTarget(Execution& execution, const Value& pointer, Word size, Word& offset) {
  const Object* object = pointer.unset ? nullptr : execution.state.memory.find(pointer.origin);
  if (!object || object->size.term || object->isOpaque || !object->isLive->isTrue()) return nullptr;
  const Value place = memory::offsetIn(execution.values, *object, pointer);
  offset = place.word;
  return !place.term && offset <= object->size.word && size <= object->size.word - offset ? object : nullptr;
}

} // namespace

Offset Execution::shifted(const Target& target, Word shift, unsigned size) {
  Offset offset = target.offset;
  offset.value = values.binary(term::Op::Add, offset.value, word(shift));
  offset.first += shift;
  offset.last += shift;
  const Word room =
      values.termOf(state.memory.find(target.object)->size)->estimate.range.maximum(pointerWidth());
  if (room >= size) offset.last = std::max(offset.first, std::min(offset.last, room - size));
  return offset;
}

Value Execution::read(const Targets& targets, Word shift, unsigned size) {
  Value result = values.unsetValue(8 * size);
  for (const Target& target : targets) {
    const Value value = state.memory.find(target.object)
                            ->contents.read(values, shifted(target, shift, size), size, engine.watchdog);
    // The checks have left only inputs that one of the targets takes.
    result = &target == targets.begin() ? value : values.choose(target.guard, value, result);
  }
  if (!state.scopes) return result;
  // The value outlives the scope, and means nothing for the inputs outside it on which the read would fault.
  Term isValid = terms.boolean(false);
  for (const Target& target : targets)
    isValid = terms.bitOr(isValid, terms.bitAnd(target.guard, target.isValid));
  if (lastingPathFor(isValid).facts().decide(isValid) == true || standsForConstant(isValid)) return result;
  return values.unsetIf(terms.bitNot(isValid), result);
}

void Execution::write(const Targets& targets, Word shift, const Value& value, Term when) {
  for (const Target& target : targets) {
    const Offset offset = shifted(target, shift, value.width / 8);
    Term guard = terms.bitAnd(target.guard, when);
    if (offset.first == offset.last && offset.value.term && state.scopes)
      guard = terms.bitAnd(guard, terms.within(offset.value.term, {offset.first, 0}));
    engine.watchdog.spend(4 * std::min<Word>(offset.last - offset.first + 1, 1024));
    edit(target.object).contents.write(values, offset, value, guard);
  }
}

Value Execution::readNear(const Target& target, unsigned size) {
  const Object& object = *state.memory.find(target.object);
  Value result;
  bool isInside = true;
  for (unsigned index = 0; index < size; ++index) {
    const Value offset = values.binary(term::Op::Add, target.offset.value, word(index));
    const Term fits = terms.ult(values.termOf(offset), values.termOf(object.size));
    Value byte = values.unsetValue(8);
    if (!fits->isFalse()) {
      Target one = target;
      one.offset = {offset, offset.term ? 0 : offset.word,
                    offset.term ? target.offset.last + index : offset.word};
      byte = object.contents.read(values, shifted(one, 0, 1), 1, engine.watchdog);
    }
    const Term isOutside = terms.bitAnd(target.guard, terms.bitNot(fits));
    if (solver.mayHold(lastingPathFor(isOutside), isOutside)) {
      isInside = false;
      // Reading one place twice finds the same garbage.
      const Word place = terms.add(values.termOf(object.address), values.termOf(offset))->id;
      const Term garbage =
          terms.variable(term::GarbageRole, Word{1} << 63 | Word{options.side} << 56 | place, 8);
      if (!machine_.overreads_.contains(garbage))
        machine_.overreads_[garbage] = located(
            accessFault(FindingKind::OutOfBounds, object, target.offset.value, word(size), Access::Read));
      byte = values.choose(fits, byte, Value::of(garbage));
    }
    result = index == 0 ? byte : values.concat(byte, result);
  }
  return isInside ? read({target}, 0, size) : result;
}

Value Execution::readNear(const Targets& targets, Word shift, unsigned size) {
  std::optional<Value> result;
  for (Target target : targets) {
    const Value offset = values.binary(term::Op::Add, target.offset.value, word(shift));
    // Bytes before the object may move into it, so it may be read from its start.
    target.offset = {offset, offset.term ? (shift == 0 ? target.offset.first : 0) : offset.word,
                     offset.term ? target.offset.last + shift : offset.word};
    const Value value = readNear(target, size);
    result = result ? values.choose(target.guard, value, *result) : value;
  }
  return result.value_or(values.unsetValue(8 * size));
}

Value Execution::load(const Value& pointer, unsigned size) {
  Word offset = 0;
  if (const Object* object = plainTarget(*this, pointer, size, offset))
    return object->contents.read(values, offset, size);
  if (!options.allowOverread) return read(resolve(pointer, word(size), Access::Read), 0, size);
  return readNear(resolve(pointer, word(size), Access::Overread), 0, size);
}

void Execution::store(const Value& pointer, const Value& value, Term when) {
  Word offset = 0;
  const Object* object = when ? nullptr : plainTarget(*this, pointer, value.width / 8, offset);
  if (object && !object->isReadOnly) return edit(pointer.origin).contents.write(values, offset, value);
  write(resolve(pointer, word(value.width / 8), Access::Write, when), 0, value, terms.boolean(true));
}

/// What is written outlives a scope, so it must be right for the sizes outside it too, as far as they fit.
Word Execution::largest(const Value& size, const Targets& targets) {
  Word room = 0;
  for (const Target& target : targets)
    room = std::max(
        room, values.termOf(state.memory.find(target.object)->size)->estimate.range.maximum(pointerWidth()));
  const Word most =
      size.term ? std::min(room, solver.maximum(lastingPathFor(size.term), size.term)) : size.word;
  if (most > longestSymbolicCopy)
    throw Undecided{"a copy with a symbolic size or place may be longer than " +
                    std::to_string(longestSymbolicCopy) + " bytes"};
  return most;
}

void Execution::copy(const Value& target, const Value& source, const Value& size, bool isLastUse) {
  const Term length = requireSet(size, "the size of a copy");
  Word from = 0;
  Word to = 0;
  const Object* origin = size.term ? nullptr : plainTarget(*this, source, size.word, from);
  // Otherwise the copy and its original would each get values of their own.
  if (options.unsetIsArbitrary && !isLastUse && (!origin || origin->contents.mayHoldUnset(from, size.word))) {
    drawUnsetAt(source, size);
    if (origin) origin = state.memory.find(source.origin);
  }
  const Object* destination = origin ? plainTarget(*this, target, size.word, to) : nullptr;
  if (destination && !destination->isReadOnly) {
    const memory::Contents original = origin->contents;
    for (Word done = 0; done < size.word; done += longestSymbolicCopy) {
      const Word count = std::min(size.word - done, longestSymbolicCopy);
      engine.watchdog.spend(count);
      edit(target.origin).contents.copy(values, to + done, original, from + done, count);
    }
    return;
  }
  const Targets sources = resolve(source, size, options.allowOverread ? Access::Overread : Access::Read);
  const Targets targets = resolve(target, size, Access::Write);
  std::vector<Value> bytes(largest(size, targets));
  // A fixed size moves in words, which keeps numbers and pointers whole.
  const unsigned step = size.term || bytes.size() % (pointerWidth() / 8) != 0 ? 1 : pointerWidth() / 8;
  for (Word index = 0; index < bytes.size(); index += step)
    bytes[index] = options.allowOverread ? readNear(sources, index, step) : read(sources, index, step);
  for (Word index = 0; index < bytes.size(); index += step)
    write(targets, index, bytes[index], terms.ult(terms.constant(length->width, index), length));
}

void Execution::fill(const Value& target, const Value& byte, const Value& size) {
  const Term length = requireSet(size, "the size of a fill");
  const Targets targets = resolve(target, size, Access::Write);
  const bool isPlain = !size.term && targets.size() == 1 && !targets[0].offset.value.term;
  // A block of symbolic size can only be cleared as a whole. Others keep their kind, so that they still
  // merge.
  if (size.term && targets.size() == 1 && targets[0].object == target.origin && byte == Value::of(8, 0) &&
      targets[0].offset.value == word(0) && state.memory.find(target.origin)->size.term == length) {
    edit(target.origin).contents = memory::Contents(memory::Contents::Initially::Zero);
    return;
  }
  if (isPlain && targets[0].guard->isTrue()) {
    memory::Contents& contents = edit(targets[0].object).contents;
    for (Word index = 0; index < size.word; ++index) {
      engine.watchdog.spend(1);
      contents.write(values, targets[0].offset.first + index, byte);
    }
    return;
  }
  for (Word index = 0, most = isPlain ? size.word : largest(size, targets); index < most; ++index)
    write(targets, index, byte, terms.ult(terms.constant(length->width, index), length));
}

Value Execution::allocate(Object object, Word alignment, bool reusesAddress) {
  object.size.origin = memory::noObject;
  const Term size = object.size.term;
  const Word most =
      size ? lastingPathFor(size).facts().estimate(size).range.maximum(size->width) : object.size.word;
  const ObjectId id = (reusesAddress ? state.memory.stack() : state.memory.heap()).reserve(most, alignment);
  const Value address = Value::of(pointerWidth(), id * memory::addressUnit, id);
  object.address = address;
  object.isLive = terms.boolean(true);
  if (object.allocatedAt == 0) object.allocatedAt = userLocation();
  state.memory.add(id, std::move(object));
  return address;
}

void Execution::free(const Value& pointer) {
  for (const Target& block : blocksAt(pointer, "free")) {
    Object& object = edit(block.object);
    const bool isCertain = lastingPathFor(block.guard).facts().decide(block.guard) == true;
    object.isLive = isCertain ? terms.boolean(false) : terms.bitAnd(object.isLive, terms.bitNot(block.guard));
    object.freedAt = userLocation();
    if (object.isLive->isFalse()) object.contents = memory::Contents();
  }
}

Value Execution::sizeOfBlock(const Value& pointer, const std::string& use) {
  Value size = word(0);
  for (const Target& block : blocksAt(pointer, use))
    size = values.choose(block.guard, state.memory.find(block.object)->size, size);
  return size;
}

std::string Execution::peekString(const Value& pointer) {
  constexpr Word longest = 400;
  std::string text;
  Word offset = 0;
  while (const Object* object =
             text.size() < longest ? plainTarget(*this, pointer, text.size() + 1, offset) : nullptr) {
    const Value byte = object->contents.read(values, offset + text.size(), 1);
    if (!byte.isPlain() || byte.word == 0) break;
    text += static_cast<char>(byte.word);
  }
  return text;
}

} // namespace summbv::exec
