// Finds counters that have become symbolic, by merges or from an input, and forks to make them concrete.
#include "exec/interpreter.h"

namespace summbv::exec {
namespace {

constexpr Word widestSpanSplit = 64;
constexpr Word widestScanSplit = 256;

/// How much more the second is, if that is plainly a constant.
std::optional<Word> stepBetween(term::Terms& terms, Term before, Term after) {
  if (!before || !after || before->width != after->width) return std::nullopt;
  if (const Term difference = terms.sub(after, before); difference->isWord()) return difference->value;
  const Term step = terms.constant(after->width, after->estimate.range.low - before->estimate.range.low);
  return terms.add(before, step) == after ? std::optional(step->value) : std::nullopt;
}

bool differByConstant(term::Terms& terms, Term before, Term after) {
  return before != after && stepBetween(terms, before, after);
}

/// Concrete, if it is so on a path where `offset` is `known`.
Value given(Execution& execution, const PathCondition& path, const Value& value, Term offset, Word known) {
  if (!value.term || value.unset || value.width > term::wordWidth) return value;
  const memory::Object* object = execution.state.memory.find(value.origin);
  const bool isPointer = object && value.width == execution.pointerWidth();
  const Term count = isPointer ? memory::offsetIn(execution.values, *object, value).term : value.term;
  if (const std::optional<Word> step = stepBetween(execution.terms, offset, count)) {
    const Value number = Value::of(value.width, known + *step, isPointer ? memory::noObject : value.origin);
    return isPointer ? execution.values.binary(term::Op::Add, object->address, number) : number;
  }
  const Value simpler = Value::of(execution.solver.simplify(path, value.term), value.origin);
  return (simpler.roles() & ~term::AddressRole) == 0 ? simpler : value;
}

/// A number, or the offset of a pointer, if it is a choice of a few values that lie close together.
Term countIn(Execution& execution, const Value& value) {
  if (!value.term || value.unset || value.width > term::wordWidth) return nullptr;
  Term count = value.term;
  if (value.origin != memory::noObject) {
    const memory::Object* object = execution.state.memory.find(value.origin);
    if (!object || value.width != execution.pointerWidth()) return nullptr;
    count = memory::offsetIn(execution.values, *object, value).term;
  }
  return count && count->width > 1 && count->estimate.range.span <= widestSpanSplit ? count : nullptr;
}

/// Equal to a choice of values whenever it lies in the range; null if it never does.
Term keepChoicesIn(term::Terms& terms, Term choice, term::Range range) {
  llvm::SmallDenseMap<Term, Term, 16> kept;
  term::walk(choice, [&](Term part) -> Term {
    Term result = part->estimate.range.meets(range, part->width) ? part : nullptr;
    if (result && part->is(term::Op::Ite)) {
      for (const Term arm : part->operands().subspan(1))
        if (!kept.contains(arm)) return arm;
      const auto [a, b] = std::pair{kept.at(part->operand[1]), kept.at(part->operand[2])};
      result = !a ? b : !b ? a : terms.ite(part->operand[0], a, b);
    }
    kept[part] = result;
    return nullptr;
  });
  return kept.at(choice);
}

std::optional<Cursors::Cell> cellAt(Execution& execution, const Value& pointer, const Value& value) {
  const memory::Object* object = execution.state.memory.find(pointer.origin);
  if (!object || pointer.unset || !object->isLive->isTrue()) return std::nullopt;
  const Value offset = memory::offsetIn(execution.values, *object, pointer);
  if (offset.term) return std::nullopt;
  return Cursors::Cell{pointer.origin, offset.word, value.width / 8};
}

} // namespace

void Interpreter::watchForCounter(const Value& pointer, const Value& value) {
  const Term count = engine.counts.merges == 0 ? nullptr : countIn(*this, value);
  const std::optional<Cursors::Cell> cell = count ? cellAt(*this, pointer, value) : std::nullopt;
  if (!cell) return;
  const Term before =
      countIn(*this, state.memory.find(cell->object)->contents.read(values, cell->offset, cell->size));
  if (differByConstant(terms, before, count)) machine_.merger_.cursors().noteCounter(*cell);
}

/// A reflection query could tell the parts from the whole, and `pop_pc` would forget what they are.
bool Interpreter::maySplit() { return !state.scopes && !machine_.merger_.mayQueryAfter(*frame_); }

Term Interpreter::splitOn(Term count) {
  const term::Range possible = state.path.facts().estimate(count).range;
  for (Word step = 0;; ++step) {
    const Term candidate = terms.constant(count->width, possible.low + step);
    bool isOther = false;
    if (step < possible.span)
      if (std::optional<State> other = forkOff(terms.bitNot(terms.eq(count, candidate)), isOther))
        machine_.scheduler_.park(std::move(*other), Position::readyAt(*frame_));
    if (!isOther) return candidate;
  }
}

Value Interpreter::splitIfCursor(const Value& pointer, const Value& value, program::Register result) {
  Cursors& cursors = machine_.merger_.cursors();
  const Term count = cursors.hasCounters() ? countIn(*this, value) : nullptr;
  const std::optional<Cursors::Cell> cell = count ? cellAt(*this, pointer, value) : std::nullopt;
  if (!cell || !cursors.isCounter(*cell) || !maySplit()) return value;
  if (!llvm::is_contained(cursors.all(), *cell)) {
    if (!machine_.merger_.isHotAfter(*frame_, result)) return value;
    cursors.promote(*cell);
  }
  const Value chosen = Value::of(splitOn(count));
  const Value known = value.origin == memory::noObject
                          ? chosen
                          : values.binary(term::Op::Add, state.memory.find(value.origin)->address, chosen);
  edit(cell->object).contents.write(values, cell->offset, known);
  return known;
}

void Interpreter::settleOrigin(memory::Origin choice) {
  memory::Origins::Cases cases = values.origins().casesOf(choice);
  llvm::erase_if(cases, [&](const memory::Origins::Case& each) {
    return each.object < memory::firstInputObject || state.path.facts().decide(each.guard) == false;
  });
  const memory::Object* object = cases.size() == 1 ? state.memory.find(cases[0].object) : nullptr;
  if (!object || !object->address.isPlain() || !object->size.isPlain() || !maySplit()) return;
  const term::Range addresses{object->address.word, object->size.word};
  for (Value& value : frame_->registers) {
    if (value.origin != choice || !value.term || value.width != pointerWidth()) continue;
    const Term inside = keepChoicesIn(terms, value.term, addresses);
    const Term isSound =
        terms.bitAnd(terms.within(value.term, addresses), terms.bitNot(values.hasUnset(value)));
    if (inside && inside != value.term && solver.mustHold(state.path, terms.bitAnd(cases[0].guard, isSound)))
      value = Value::of(inside, cases[0].object);
  }
}

/// Otherwise the parts would merge again at once.
bool Interpreter::makesCounterKnown(Term offset) {
  const Term some = terms.constant(offset->width, solver.evaluator().word(state.path.model(), offset));
  const std::optional<PathCondition> part = solver.speculate(state.path, terms.eq(offset, some)).yes;
  for (program::Register index = 0; part && index < frame_->registers.size(); ++index)
    if (machine_.merger_.isHotAfter(*frame_, index) &&
        given(*this, *part, registers_[index], offset, some->value) != registers_[index])
      return true;
  return false;
}

void Interpreter::splitIfScan(const Instruction& load) {
  const Value pointer = in(load.a);
  const memory::Object* object = state.memory.find(pointer.origin);
  if (!object || object->isReadOnly || pointer.unset || pointer.width != pointerWidth() ||
      !machine_.merger_.catchesUp() || options.atLoop)
    return;
  const Term offset = memory::offsetIn(values, *object, pointer).term;
  if (!offset || (offset->roles & term::AddressRole) != 0 || !maySplit()) return;
  Cursors::Reader& reader = machine_.merger_.cursors().readerAt(load);
  const Term last = std::exchange(reader.lastOffset, offset);
  if (!reader.scans && !differByConstant(terms, last, offset)) return;
  if (state.path.facts().estimate(offset).range.span > widestScanSplit) return;
  if (!reader.scans && !makesCounterKnown(offset)) return;
  reader.scans = true;
  const Word known = splitOn(offset)->value;
  for (Value& value : frame_->registers) value = given(*this, state.path, value, offset, known);
}

} // namespace summbv::exec
