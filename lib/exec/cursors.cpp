// Finds cursors, and undoes the merges that made them conditional.
#include "exec/interpreter.h"

namespace summbv::exec {
namespace {

constexpr Word widestSpanSplit = 64;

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
  if (!before || before == count) return;
  const Word step = count->estimate.range.low - before->estimate.range.low;
  if (terms.add(before, terms.constant(count->width, step)) == count)
    machine_.merger_.cursors().noteCounter(*cell);
}

Value Interpreter::splitIfCursor(const Value& pointer, const Value& value, program::Register result) {
  Cursors& cursors = machine_.merger_.cursors();
  const Term count = cursors.hasCounters() ? countIn(*this, value) : nullptr;
  const std::optional<Cursors::Cell> cell = count ? cellAt(*this, pointer, value) : std::nullopt;
  if (!cell || !cursors.isCounter(*cell) || state.scopes || machine_.merger_.mayQueryAfter(*frame_))
    return value;
  if (!llvm::is_contained(cursors.all(), *cell)) {
    if (!machine_.merger_.isHotAfter(*frame_, result)) return value;
    cursors.promote(*cell);
  }
  const term::Range possible = count->estimate.range;
  for (Word step = 0;; ++step) {
    const Term candidate = terms.constant(count->width, possible.low + step);
    bool isOther = false;
    if (step < possible.span)
      if (std::optional<State> other = forkOff(terms.bitNot(terms.eq(count, candidate)), isOther))
        machine_.scheduler_.park(std::move(*other), Position::readyAt(*frame_));
    if (isOther) continue;
    const Value known =
        value.origin == memory::noObject
            ? Value::of(candidate)
            : values.binary(term::Op::Add, state.memory.find(value.origin)->address, Value::of(candidate));
    edit(cell->object).contents.write(values, cell->offset, known);
    return known;
  }
}

} // namespace summbv::exec
