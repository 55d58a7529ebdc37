#include "prove/cut_points.h"

#include <llvm/ADT/Sequence.h>

namespace summbv::proving {
namespace {

constexpr std::size_t mostCutPoints = 4000;
constexpr unsigned mostShapesAtOnePlace = 32;
constexpr std::size_t mostSlotsInObject = 48;
/// Draws count from 0.
constexpr Word firstOwnVariable = Word{1} << 48;

std::vector<Word> placeOf(const Arrival& arrival) {
  std::vector<Word> words{static_cast<Word>(arrival.kind), arrival.entry.value_or(~0U), arrival.routine->id};
  Cells::forEachWordOfStack(arrival.snapshot.state, [&](Word word) { words.push_back(word); });
  return words;
}

bool allocateAlike(const memory::Memory& a, const memory::Memory& b) {
  return a.heap().next() == b.heap().next() && a.stack().next() == b.stack().next();
}

constexpr const char* summaryOfObjects =
    "a recursive function makes objects or moves pointers between them, which a summary cannot say";

} // namespace

/// Follows the pointers of one state, until it has its shape or meets a choice.
class CutPoints::Survey {
public:
  Survey(CutPoints& points, Arrival& arrival)
      : points_(points), arrival_(arrival), memory_(arrival.snapshot.state.memory) {
    const Snapshot& snapshot = arrival.snapshot;
    arrival.shape = placeOf(arrival);
    arrival.shape.push_back(snapshot.passed.size());
    for (std::uint32_t index = 0; index < snapshot.passed.size(); ++index)
      note({Cell::In::Passed, 0, index}, snapshot.passed[index], memory::noObject);
    points.cells.forEachRegister(snapshot.state,
                                 [&](Cell cell, const Value& value) { note(cell, value, memory::noObject); });
    for (const exec::Frame* frame = snapshot.state.frame.get(); frame; frame = frame->caller.get())
      for (const ObjectId id : frame->locals) reach(id, true);
    if (arrival.entry)
      for (const ObjectId id : points[*arrival.entry].objects) reach(id, true);
    memory_.forEachChanged([&](ObjectId id, const Object& object) {
      if (object.kind == Object::Kind::Global) pending_.insert(id);
    });
    while (!pending_.empty()) visit(pending_.extract(pending_.begin()).value());
  }

  /// A pointer that may point into several objects, or an object that may or may not be live.
  std::optional<Cell> choice;
  std::optional<ObjectId> maybeLive;
  std::set<ObjectId> reached;

private:
  void reach(ObjectId id, bool evenIfDead) {
    const Object* object = memory_.find(id);
    if (!object || object->kind == Object::Kind::Global || object->kind == Object::Kind::Function) return;
    if ((evenIfDead || !object->isLive->isFalse()) && reached.insert(id).second) pending_.insert(id);
  }

  void note(Cell cell, const Value& value, memory::Origin usual) {
    if (value.origin == usual) return;
    if ((value.origin & memory::choiceBit) != 0) {
      choice = cell;
      return;
    }
    // Even if it is dead, a caller may have another object with its id.
    if (arrival_.kind == CutPoint::Kind::Summary &&
        value.origin >= points_[*arrival_.entry].pattern.state.memory.heap().next())
      throw Undecided{summaryOfObjects};
    arrival_.shape.insert(arrival_.shape.end(),
                          {static_cast<Word>(cell.in), cell.owner, cell.index, value.origin});
    reach(value.origin, false);
  }

  void visit(ObjectId id) {
    const Object& object = *memory_.find(id);
    if (!object.isLive->isConstant()) maybeLive = id;
    if (object.kind != Object::Kind::Global)
      arrival_.shape.insert(arrival_.shape.end(), {~Word{0}, id, static_cast<Word>(object.kind),
                                                   std::bit_cast<Word>(object.name.data()),
                                                   object.size.term ? ~Word{0} : object.size.word,
                                                   object.isLive->isTrue(), object.isReadOnly});
    if (Cells::isLarge(object) && points_.cells.isPristine(id, object)) return;
    const bool hasPointers =
        !object.contents.pointers(points_.values_, points_.instance_.engine.watchdog).empty();
    if (Cells::isLarge(object) && hasPointers)
      throw Undecided{"an invariant cannot speak of the pointers in a large object"};
    for (const Field& field : points_.cells.fieldsOf(id, object)) {
      const Value value = points_.cells.read(object, field);
      if (hasPointers && value.origin == memory::noObject && hidesPointer(object, field))
        throw Undecided{"an invariant cannot speak of a pointer that shares a field with other bytes"};
      note(Cells::cellOf(id, field), value, field.initial ? field.initial->origin : memory::noObject);
    }
  }

  bool hidesPointer(const Object& object, const Field& field) const {
    return llvm::any_of(llvm::seq(field.offset, field.offset + field.bytes), [&](std::uint32_t offset) {
      return points_.cells.read(object, {offset, 1}).origin >= memory::firstInputObject;
    });
  }

  CutPoints& points_;
  Arrival& arrival_;
  const memory::Memory& memory_;
  std::set<ObjectId> pending_;
};

void CutPoints::clear() {
  points_.clear();
  byShape_.clear();
  shapeCounts_.clear();
}

std::vector<Arrival> CutPoints::settle(Arrival arrival) {
  std::vector<Arrival> settled;
  std::vector<Arrival> open;
  open.push_back(std::move(arrival));
  while (!open.empty()) {
    if (open.size() + settled.size() > mostShapesAtOnePlace)
      throw Undecided{"pointers may point to too many places"};
    Arrival next = std::move(open.back());
    open.pop_back();
    const Survey survey(*this, next);
    State& state = next.snapshot.state;
    instance_.engine.watchdog.spend(300);
    const auto where = [&](Term condition) -> Snapshot* {
      std::optional<solver::PathCondition> path = instance_.engine.solver.narrow(state.path, condition);
      if (!path) return nullptr;
      open.emplace_back(next).snapshot.state.path = std::move(*path);
      return &open.back().snapshot;
    };
    if (survey.choice) {
      Value pointer = cells.read(next.snapshot, *survey.choice);
      for (const auto [guard, object] : values_.origins().casesOf(pointer.origin)) {
        pointer.origin = object;
        if (Snapshot* part = where(guard)) cells.write(*part, *survey.choice, pointer);
      }
    } else if (survey.maybeLive) {
      const Term isLive = state.memory.find(*survey.maybeLive)->isLive;
      for (const bool lives : {false, true})
        if (Snapshot* part = where(lives ? isLive : terms_.bitNot(isLive)))
          part->state.memory.edit(*survey.maybeLive).isLive = terms_.boolean(lives);
    } else {
      const memory::Memory before = state.memory;
      before.forEachChanged([&](ObjectId id, const Object& object) {
        if (object.kind == Object::Kind::Global || survey.reached.contains(id)) return;
        hasHiddenObjects_ |= !object.isLive->isFalse();
        state.memory.remove(id);
      });
      next.objects.assign(survey.reached.begin(), survey.reached.end());
      settled.push_back(std::move(next));
    }
  }
  return settled;
}

std::optional<PredicateId> CutPoints::find(const Arrival& arrival) const {
  const auto found = byShape_.find(arrival.shape);
  return found == byShape_.end() ? std::nullopt : std::optional(found->second);
}

std::pair<PredicateId, bool> CutPoints::admit(const Arrival& arrival) {
  const std::optional<PredicateId> known = find(arrival);
  const bool isExit = arrival.kind == CutPoint::Kind::Summary;
  // A caller goes on as if the callee had made nothing.
  if (const std::optional<PredicateId> model = isExit ? arrival.entry : known)
    movesObjects_ |= !allocateAlike(points_[*model].pattern.state.memory, arrival.snapshot.state.memory);
  if (known) return {*known, widen(points_[*known], arrival.snapshot)};
  if (points_.size() == mostCutPoints) throw Undecided{"there are too many ways to reach a loop"};
  unsigned& shapes = shapeCounts_[placeOf(arrival)];
  if (shapes == mostShapesAtOnePlace)
    throw Undecided{"the objects that pointers reach keep changing, which an invariant cannot say"};
  if (isExit && (points_[*arrival.entry].exit || arrival.objects != points_[*arrival.entry].objects))
    throw Undecided{summaryOfObjects};
  const auto id = static_cast<PredicateId>(points_.size());
  CutPoint point{arrival.kind, arrival.kind == CutPoint::Kind::Precondition ? id : arrival.entry,
                 arrival.routine, arrival.snapshot, arrival.objects};
  widen(point, arrival.snapshot);
  points_.push_back(std::move(point));
  byShape_[arrival.shape] = id;
  ++shapes;
  if (isExit) points_[*arrival.entry].exit = id;
  return {id, true};
}

bool CutPoints::widen(CutPoint& point, const Snapshot& snapshot) {
  // A state that is refused must leave the point as it was.
  CutPoint wider = point;
  bool hasChanged = false;
  for (std::uint32_t index = 0; index < snapshot.passed.size(); ++index)
    hasChanged |= widenCell(wider, {Cell::In::Passed, 0, index}, snapshot.passed[index]);
  cells.forEachRegister(snapshot.state,
                        [&](Cell cell, const Value& value) { hasChanged |= widenCell(wider, cell, value); });
  std::set<ObjectId> objects;
  for (const Snapshot* each : {&std::as_const(point).pattern, &snapshot})
    each->state.memory.forEachChanged([&](ObjectId id, const Object&) { objects.insert(id); });
  for (const ObjectId id : objects) hasChanged |= widenObject(wider, id, *snapshot.state.memory.find(id));
  point = std::move(wider);
  return hasChanged;
}

bool CutPoints::widenCell(CutPoint& point, Cell cell, const Value& value) {
  instance_.engine.watchdog.spend(20);
  if (llvm::any_of(point.slots, [&](const Slot& slot) { return slot.cell == cell; })) return false;
  const Value before = cells.read(point.pattern, cell);
  // Only the variables of entries are inputs, and an entry itself has none to speak of.
  const bool isEntry = point.kind == CutPoint::Kind::Precondition;
  const bool canStay =
      (value.roles() & ~(isEntry ? 0 : term::InputRole)) == 0 && (!value.unset || value.unset->isConstant());
  if (before == value && canStay) {
    if (value.roles() != 0) point.derived.insert(cell);
    return false;
  }
  const unsigned width = std::max(before.width, value.width);
  if (width > term::wordWidth) throw Undecided{"an invariant cannot speak of a value of more than 64 bits"};
  point.derived.erase(cell);
  point.slots.push_back({cell, makeVariable(width, isEntry ? term::InputRole : term::FreshRole), value.origin,
                         width > 1 && (value.origin != memory::noObject || isSigned(point, cell))});
  return true;
}

bool CutPoints::widenObject(CutPoint& point, ObjectId id, const Object& object) {
  if (object.isLive->isFalse()) return false;
  bool hasChanged = object.size.term && widenCell(point, {Cell::In::Size, id}, object.size);
  if (point.forgotten.contains(id)) return hasChanged;
  const Object before = *point.pattern.state.memory.find(id);
  for (const Field& field : cells.fieldsOf(id, object))
    hasChanged |= widenCell(point, Cells::cellOf(id, field), cells.read(object, field));
  const auto isInside = [&](const Slot& slot) {
    return slot.cell.in == Cell::In::Contents && slot.cell.owner == id;
  };
  const bool isKept = Cells::isLarge(object)
                          ? cells.isPristine(id, object) && cells.isPristine(id, before) &&
                                object.contents.canMergeWith(before.contents)
                          : std::cmp_less_equal(llvm::count_if(point.slots, isInside), mostSlotsInObject);
  if (isKept) return hasChanged;
  std::erase_if(point.slots, isInside);
  forget(point, id, object);
  return true;
}

void CutPoints::forget(CutPoint& point, ObjectId id, const Object& object) {
  // A function with no body would take such a pointer for a number.
  if (!object.contents.pointers(values_, instance_.engine.watchdog).empty() ||
      !point.pattern.state.memory.find(id)->contents.pointers(values_, instance_.engine.watchdog).empty())
    throw Undecided{"an invariant cannot speak of the pointers in a large object"};
  std::erase_if(point.derived, [&](Cell cell) { return cell.in == Cell::In::Contents && cell.owner == id; });
  point.pattern.state.memory.edit(id).contents = memory::Contents();
  point.forgotten.insert(id);
}

bool CutPoints::isSigned(const CutPoint& point, Cell cell) {
  const State& state = point.pattern.state;
  if (cell.in == Cell::In::Size) return false;
  if (cell.in == Cell::In::Contents)
    return std::ranges::find(cells.fieldsOf(cell.owner, *state.memory.find(cell.owner)), cell.index,
                             &Field::offset)
        ->isSigned;
  const program::Code& code =
      *(cell.in == Cell::In::Register ? frameAt(state, cell.owner).routine : point.routine)->code;
  if (cell.in == Cell::In::Passed && point.kind == CutPoint::Kind::Summary) return code.returnsSigned;
  const program::Variable* variable =
      code.variableIn(cell.in == Cell::In::Register ? cell.index : code.parameters[cell.index].index);
  return !variable || variable->isSigned;
}

std::vector<const Slot*> CutPoints::parametersOf(PredicateId id) const {
  std::vector<const Slot*> parameters;
  const CutPoint& point = points_[id];
  if (point.entry && point.entry != id) parameters = parametersOf(*point.entry);
  for (const Slot& slot : point.slots) parameters.push_back(&slot);
  return parameters;
}

Term CutPoints::baseOf(const Slot& slot) {
  const unsigned width = slot.variable->width;
  const bool isAddress = slot.origin >= memory::firstFixedObject && width == instance_.image.pointerWidth();
  return terms_.constant(width, isAddress ? slot.origin * memory::addressUnit : 0);
}

std::vector<Term> CutPoints::valuesAt(PredicateId id, const Snapshot& snapshot) {
  std::vector<Term> values;
  for (const Slot& slot : points_[id].slots) {
    const unsigned width = slot.variable->width;
    const Value value = values_.resize(cells.read(snapshot, slot.cell), width);
    Term bits = values_.termOf(value);
    if (value.unset) {
      const Term any = makeVariable(width);
      bits = value.unset->isConstant() ? terms_.bitOr(terms_.bitAnd(bits, terms_.bitNot(value.unset)),
                                                      terms_.bitAnd(any, value.unset))
                                       : terms_.ite(values_.hasUnset(value), any, bits);
    }
    values.push_back(terms_.sub(bits, baseOf(slot)));
  }
  return values;
}

Snapshot CutPoints::instantiate(PredicateId id, std::span<const Term> values) {
  const CutPoint& point = points_[id];
  Snapshot snapshot{State({}, point.pattern.state.memory), point.pattern.passed};
  snapshot.state.frame = point.pattern.state.frame;
  for (const auto& [slot, value] : llvm::zip(point.slots, values.last(point.slots.size())))
    cells.write(snapshot, slot.cell, Value::of(terms_.add(baseOf(slot), value), slot.origin));
  for (const Cell cell : point.derived) {
    Value value = cells.read(point.pattern, cell);
    const Term bound = instance_.engine.solver.substitute(value.term, [&](Term part) -> Term {
      for (const auto& [slot, given] : llvm::zip(points_[*point.entry].slots, values))
        if (slot.variable == part) return given;
      return nullptr;
    });
    const Term unset = value.unset;
    value = Value::of(bound, value.origin);
    value.unset = unset;
    cells.write(snapshot, cell, value);
  }
  return snapshot;
}

Term CutPoints::makeVariable(unsigned width, term::Role role) {
  return terms_.variable(role, firstOwnVariable + variableCount_++, width);
}

} // namespace summbv::proving
