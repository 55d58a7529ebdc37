// The part of a comparison that follows pointers to their objects.
#include "term/walk.h"
#include "validate/comparison.h"

#include <llvm/ADT/DenseSet.h>

namespace summbv::validation {

using memory::Object;
using memory::Origins;

namespace {

Term isAmongFixedObjects(term::Terms& terms, Term address) {
  const auto fixed = memory::Layout::of(address->width);
  return terms.within(address, term::Range::between(fixed.statics * memory::addressUnit,
                                                    fixed.end * memory::addressUnit, address->width));
}

/// A block's address is a large constant, and so is what arithmetic makes of it without losing it.
bool mentionsLargeConstant(Term number) {
  constexpr unsigned smallWidth = 21;
  llvm::DenseSet<Term> seen;
  bool found = false;
  term::walkUp(
      number, [&](Term part) { return found || seen.contains(part); },
      [&](Term part) {
        seen.insert(part);
        found |= part->isConstant() && !part->bits().isSignedIntN(smallWidth);
      });
  return found;
}

} // namespace

/// Arithmetic can lose a pointer's origin. If it then lands in objects only, it belongs to them; a number
/// that can land between them too is just a number.
void Comparison::findByAddress(Origins::Cases& cases, const Behaviour& behaviour, Term address, Term guard) {
  const Term isFixed = terms_.bitAnd(guard, isAmongFixedObjects(terms_, address));
  Origins::Cases found;
  Term rest = guard;
  if (solver_.mayHold(behaviour.condition, isFixed)) {
    std::map<ObjectId, Term, std::greater<>> inside;
    behaviour.memory.forEach([&](ObjectId id, const Object& object) {
      if (!isCommon(id))
        inside[id] =
            terms_.ule(terms_.sub(address, values_.termOf(object.address)), values_.termOf(object.size));
    });
    for (const auto& [id, isInside] : inside) {
      if (!solver_.mayHold(behaviour.condition, terms_.bitAnd(rest, isInside))) continue;
      found.push_back({terms_.bitAnd(rest, isInside), id});
      rest = terms_.bitAnd(rest, terms_.bitNot(isInside));
    }
  }
  if (found.empty() || solver_.mayHold(behaviour.condition, terms_.bitAnd(rest, isFixed)))
    return cases.push_back({guard, memory::noObject});
  cases.append(found);
  if (solver_.mayHold(behaviour.condition, rest)) cases.push_back({rest, memory::noObject});
}

/// Arithmetic may have made this integer from a pointer, and then the block behind it would go unseen.
void Comparison::doubtIfAddress(const Value& number, Term matters) {
  if (!number.isPlain() || number.word < memory::Layout::of(pointerWidth_).heap * memory::addressUnit) return;
  function_.memory.forEachChanged([&](ObjectId, const Object& object) {
    const Word size = object.size.term ? 0 : object.size.word;
    if (object.kind == Object::Kind::Heap && number.word - object.address.word <= size)
      doubt(terms_.bitAnd(matters, object.isLive),
            "an integer in the outcome may be the address of this block", object.allocatedAt);
  });
}

/// The caller may work the address of a block that no pointer leads to out of an integer.
void Comparison::doubtUnreachedBlocks() {
  if (numbers_.empty()) return;
  std::map<ObjectId, Term> unreached;
  function_.memory.forEachChanged([&](ObjectId id, const Object& object) {
    if (object.kind == Object::Kind::Heap) unreached[id] = solver_.simplify(given_, object.isLive);
  });
  for (const Pair& pair : pairs_)
    if (const auto block = unreached.find(pair.first); block != unreached.end())
      block->second = terms_.bitAnd(block->second, terms_.bitNot(pair.isReached));
  std::erase_if(unreached, [](const auto& block) { return block.second->isFalse(); });
  if (unreached.empty()) return;

  Term mayHide = terms_.boolean(false);
  for (const auto& [number, matters] : numbers_)
    if (mentionsLargeConstant(solver_.simplify(given_, number))) mayHide = terms_.bitOr(mayHide, matters);
  for (const auto& [id, isUnreached] : unreached)
    doubt(terms_.bitAnd(mayHide, isUnreached),
          "an integer in the outcome may hide the address of this block, which no pointer there leads to",
          function_.memory.find(id)->allocatedAt);
}

/// Where two values were derived from different input buffers. `p + (q - p)` is `q` only as a number.
Term Comparison::differInBuffer(const Value& first, const Value& second) {
  Term any = terms_.boolean(false);
  if (first.origin == second.origin) return any;
  const auto isBuffer = [](ObjectId id) {
    return id >= memory::firstInputObject && id < memory::firstListObject;
  };
  const Origins::Cases others = values_.origins().casesOf(second.origin);
  for (const auto [guard, id] : values_.origins().casesOf(first.origin))
    for (const auto [otherGuard, otherId] : others)
      if (id != otherId && isBuffer(id) + isBuffer(otherId) >= (standard_ == Standard::Identical ? 1 : 2))
        any = terms_.bitOr(any, solver_.simplify(given_, terms_.bitAnd(guard, otherGuard)));
  return any;
}

Origins::Cases Comparison::casesOf(const Behaviour& behaviour, const Value& pointer) {
  Origins::Cases cases;
  for (auto [guard, id] : values_.origins().casesOf(pointer.origin)) {
    guard = solver_.simplify(given_, guard);
    if (guard->isFalse()) continue;
    if (id == memory::noObject)
      findByAddress(cases, behaviour, values_.termOf(pointer), guard);
    else
      cases.push_back({guard, id});
  }
  return cases;
}

Term Comparison::comparePointers(const Value& first, const Value& second, const Type& element, Term matters) {
  const Origins::Cases firstCases = casesOf(function_, first);
  const Origins::Cases secondCases = casesOf(summary_, second);
  if (areCommon(firstCases) && areCommon(secondCases))
    return terms_.eq(simplified(first), simplified(second));
  Term any = terms_.boolean(false);
  for (const auto [firstGuard, firstId] : firstCases)
    for (const auto [secondGuard, secondId] : secondCases) {
      const Term guard = terms_.bitAnd(firstGuard, secondGuard);
      if (!guard->isFalse())
        any = terms_.bitOr(any, terms_.bitAnd(guard, compareTargets(firstId, secondId, first, second, element,
                                                                    terms_.bitAnd(matters, guard))));
    }
  return any;
}

Term Comparison::compareTargets(ObjectId first, ObjectId second, const Value& a, const Value& b,
                                const Type& element, Term matters) {
  const Term x = simplified(a);
  const Term y = simplified(b);
  if (isCommon(first) && isCommon(second)) return terms_.eq(x, y);
  if (isCommon(first) || isCommon(second)) {
    const Term other = isCommon(first) ? x : y;
    const Term mayBeThere = terms_.bitAnd(matters, isAmongFixedObjects(terms_, other));
    if (std::min(first, second) == memory::noObject && !other->isConstant() &&
        solver_.mayHold(given_, terms_.bitAnd(mayBeThere, summary_.condition.asTerm(terms_))))
      throw Undecided{"an outcome has a pointer whose object cannot be told",
                      function_.side->program->location(function_.location)};
    return terms_.boolean(false);
  }
  const auto offset = [&](Term address, ObjectId id) {
    return terms_.sub(address, terms_.constant(pointerWidth_, id * memory::addressUnit));
  };
  const Object* firstObject = function_.memory.find(first);
  const Object* secondObject = summary_.memory.find(second);
  // Pointers to locals that are gone are all alike.
  if (!firstObject || !secondObject) return terms_.boolean(!firstObject && !secondObject);
  if (!mayStandFor(*firstObject, *secondObject, matters)) return terms_.boolean(false);
  if (!firstObject->isOpaque && !secondObject->isOpaque) link(first, second, element, matters);
  return terms_.eq(offset(x, first), offset(y, second));
}

/// Whether two objects can be the same one, whatever they hold.
bool Comparison::mayStandFor(const Object& first, const Object& second, Term matters) {
  // A caller may write where the function lets it.
  if (first.kind != second.kind || (second.isReadOnly && !first.isReadOnly)) return false;
  if (standard_ == Standard::Identical && first.kind != Object::Kind::Heap)
    return first.address == second.address;
  program::Program& ours = *function_.side->program;
  program::Program& theirs = *summary_.side->program;
  if (first.kind == Object::Kind::Function && first.name == second.name) {
    const program::LocationId defined = ours.function(first.symbol).location;
    if (ours.location(defined) != theirs.location(theirs.function(second.symbol).location))
      doubt(matters,
            "the outcomes point to two functions called '" + std::string(first.name) +
                "', whose code is not compared",
            defined);
  }
  const auto bothExport = [&](const Object& object, program::Program& own, program::Program& other) {
    return object.kind == Object::Kind::Global && !object.name.empty() && object.name != "errno" &&
           own.global(object.symbol).isExported && other.findGlobal(std::string(object.name));
  };
  const bool goesByName = first.kind == Object::Kind::Function || first.isOpaque || second.isOpaque ||
                          (bothExport(first, ours, theirs) && bothExport(second, theirs, ours));
  return !goesByName || first.name == second.name;
}

} // namespace summbv::validation
