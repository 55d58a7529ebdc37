// From a pointer to the places that it may reach, with a fault for every other input.
#include "exec/execution.h"

#include <llvm/Support/Path.h>

namespace summbv::exec {

using memory::Object;
using memory::Origins;

namespace {

/// Addresses below this are null, give or take a field.
constexpr Word nullPage = 4096;
/// How far outside its object an allowed over-read may go.
constexpr Word overreadLimit = 1024;
constexpr Word longestUnconfirmed = 4096;
constexpr std::size_t mostObjectsSearched = 256;

} // namespace

std::string Execution::describe(const Object& object) const {
  const auto at = [&](std::string_view event, program::LocationId id) {
    const SourceLocation place = image.program().location(id);
    if (place.line == 0) return std::string();
    return ", " + std::string(event) + " at " + llvm::sys::path::filename(place.file).str() + ":" +
           std::to_string(place.line);
  };
  std::string text = "'" + std::string(object.name) + "'";
  if (object.name.empty())
    text = object.kind == Object::Kind::Heap ? "a heap block"
           : object.isReadOnly               ? "a literal"
                                             : "a temporary";
  text +=
      " of {} bytes" + at(object.kind == Object::Kind::Heap ? "allocated" : "declared", object.allocatedAt);
  return object.isLive->isTrue()
             ? text
             : text + at(object.kind == Object::Kind::Local ? "out of scope" : "freed", object.freedAt);
}

Fault Execution::accessFault(FindingKind kind, const Object& object, const Value& offset, const Value& size,
                             Access access) {
  return {kind,
          std::string(access == Access::Write ? "write" : "read") + " of size {} at offset {} in " +
              describe(object),
          {{values.termOf(size)}, {values.termOf(offset), true}, {values.termOf(object.size)}},
          {},
          {},
          object.address.origin,
          values.termOf(offset)};
}

/// A pointer with no origin belongs to the object that it lands in.
void Execution::findByAddress(Origins::Cases& cases, Term address, Term guard) {
  const Term isNull = terms.within(address, {0, nullPage - 1});
  cases.push_back({terms.bitAnd(guard, isNull), memory::nullObject});
  guard = terms.bitAnd(guard, terms.bitNot(isNull));
  if (guard->isFalse()) return;

  std::vector<std::pair<ObjectId, Term>> candidates;
  const term::Range possible = lastingPathFor(address).facts().estimate(address).range;
  state.memory.forEach([&](ObjectId id, const Object& object) {
    const Term base = values.termOf(object.address);
    if (object.address.term
            ? (address->roles & term::AddressRole) == 0
            : !object.size.term && !possible.meets({base->value, object.size.word}, address->width))
      return;
    // Of two that overlap, only one exists for any input. Of two that touch, the later one has the address.
    const Term size = values.termOf(object.size);
    const Term offset = terms.sub(address, base);
    const Term isInside =
        object.kind == Object::Kind::Input ? terms.ult(offset, size) : terms.ule(offset, size);
    candidates.emplace_back(id, object.isLive->isFalse() ? isInside : terms.bitAnd(isInside, object.isLive));
  });
  std::ranges::sort(candidates, {}, [](const auto& each) { return each.first; });
  std::size_t searched = 0;
  for (const auto& [id, isInside] : candidates) {
    if (isInside->isFalse()) continue;
    if (++searched > mostObjectsSearched)
      throw Undecided{"a pointer made from an integer may point almost anywhere"};
    if (!solver.mayHold(state.path, terms.bitAnd(guard, isInside))) continue;
    cases.push_back({terms.bitAnd(guard, isInside), id});
    guard = terms.bitAnd(guard, terms.bitNot(isInside));
  }
  if (!address->isConstant() && solver.mayHold(state.path, guard))
    throw Undecided{"a pointer is made from a symbolic integer, and may point into no known object"};
  cases.push_back({guard, memory::noObject});
}

Origins::Cases Execution::casesOf(const Value& pointer, Term when) {
  Origins::Cases cases;
  for (const auto [own, object] : values.origins().casesOf(pointer.origin)) {
    const Term guard = terms.bitAnd(own, when);
    if (lastingPathFor(guard).facts().decide(guard) == false) continue;
    if (object == memory::noObject)
      findByAddress(cases, values.termOf(pointer), guard);
    else
      cases.push_back({guard, object});
  }
  llvm::erase_if(cases, [](const Origins::Case& each) { return each.guard->isFalse(); });
  return cases;
}

/// A choice between pointers hides the offset of each, until its guard is taken as given.
Value Execution::offsetOf(const Object& object, const Value& pointer, Term guard) {
  const Value offset = memory::offsetIn(values, object, pointer);
  if (!pointer.term || guard->isTrue()) return offset;
  if (!pointer.term->is(term::Op::Ite) && (offset.roles() & term::AddressRole) == 0) return offset;
  const auto given = solver.speculate(state.lastingPath(), guard).yes;
  if (!given) return offset;
  return memory::offsetIn(values, object, Value::of(solver.simplify(*given, pointer.term)));
}

Execution::Targets Execution::resolve(const Value& pointer, const Value& size, Access access, Term when) {
  // On a speculative path that no input takes, any size passes the checks.
  if (!size.term && size.word > longestUnconfirmed) assume(terms.boolean(true));
  const Term isUsed = terms.bitAnd(when ? when : terms.boolean(true), terms.isNonZero(values.termOf(size)));
  if (pointer.unset) requireSet(values.choose(isUsed, pointer, word(0)), "an address");
  Targets targets;
  for (const Origins::Case target : casesOf(values.sized(pointer, pointerWidth()), isUsed))
    addTarget(targets, target, pointer, size, access);
  return targets;
}

void Execution::addTarget(Targets& targets, Origins::Case target, const Value& pointer, const Value& size,
                          Access access) {
  const auto [guard, id] = target;
  const Term elsewhere = terms.bitNot(guard);
  const std::string verb = access == Access::Write ? "write" : "read";
  if (id == memory::nullObject)
    return require(elsewhere, FindingKind::NullDereference, verb + " through a null pointer");
  if (id == memory::wrappedObject)
    return require(elsewhere, FindingKind::OutOfBounds, verb + " at an index that wraps around");
  const Object* object = state.memory.find(id);
  if (!object && id >= memory::firstFixedObject)
    return require(elsewhere, FindingKind::UseAfterFree,
                   verb + " of a local variable whose function has returned or whose block has ended");
  if (!object) return require(elsewhere, FindingKind::OutOfBounds, verb + " through a pointer to no object");
  if (object->isOpaque) {
    if (!solver.mayHold(state.path, guard)) return;
    throw Undecided{"'" + std::string(object->name) +
                    "': " + image.program().global(object->symbol).unsupported};
  }

  const Value offset = offsetOf(*object, pointer, guard);
  const auto demand = [&, guard = guard](Term condition, FindingKind kind) {
    require(terms.implies(guard, condition),
            [&] { return accessFault(kind, *object, offset, size, access); });
  };
  demand(object->isLive, FindingKind::UseAfterFree);
  const Word margin = access == Access::Overread ? overreadLimit : 0;
  const Term start = terms.add(values.termOf(offset), terms.constant(pointerWidth(), margin));
  const Term room = terms.add(values.termOf(object->size), terms.constant(pointerWidth(), 2 * margin));
  const Term length = values.termOf(size);
  const Term fits = start->isConstant()
                        ? terms.bitAnd(terms.ule(start, room), terms.ule(length, terms.sub(room, start)))
                        : terms.bitAnd(terms.ule(length, room), terms.ule(start, terms.sub(room, length)));
  demand(fits, FindingKind::OutOfBounds);
  if (access == Access::Write && object->isReadOnly)
    return demand(terms.boolean(false), FindingKind::ReadOnlyWrite);
  if (object->isLive->isFalse() || fits->isFalse()) return;

  memory::Offset places{offset, offset.word, offset.word};
  if (offset.term) {
    const term::Range possible = lastingPathFor(offset.term).facts().estimate(offset.term).range;
    const Word most = values.termOf(object->size)->estimate.range.maximum(pointerWidth());
    const auto inside = term::intersect(possible, {0, most}, pointerWidth());
    const term::Range bound = inside && inside->exact ? inside->range : term::Range{0, most};
    places = {offset, bound.low, bound.low + bound.span};
  }
  targets.push_back({guard, id, places, terms.bitAnd(object->isLive, fits)});
}

Execution::Targets Execution::blocksAt(const Value& pointer, const std::string& use) {
  requireSet(pointer, "the argument of " + use);
  Targets blocks;
  for (const auto [guard, id] : casesOf(pointer, terms.isNonZero(values.termOf(pointer)))) {
    const Object* object = state.memory.find(id);
    const auto demand = [&, guard = guard](Term condition, const std::string& what) {
      require(terms.implies(guard, condition), [&] {
        if (!object) return Fault{FindingKind::InvalidFree, what};
        return Fault{FindingKind::InvalidFree,
                     what + describe(*object),
                     {{values.termOf(object->size)}},
                     {},
                     {},
                     object->address.origin,
                     values.termOf(memory::offsetIn(values, *object, pointer))};
      });
    };
    // An input buffer may well have come from the heap.
    if (!object || (object->kind != Object::Kind::Heap && object->kind != Object::Kind::Input)) {
      demand(terms.boolean(false),
             use + (object ? " of what is no heap block: " : " of a pointer to no heap block"));
      continue;
    }
    demand(terms.isZero(values.termOf(offsetOf(*object, pointer, guard))),
           use + " of a pointer into the middle of ");
    demand(object->isLive, use == "free" ? "second free of " : use + " of ");
    blocks.push_back({guard, id, {}});
  }
  return blocks;
}

} // namespace summbv::exec
