// Where unset bits have any value: each is drawn once, and then stays what it is.
#include "exec/execution.h"

namespace summbv::exec {
namespace {

/// Takes the bits that are unset from `any`.
Value completed(term::Terms& terms, Term bits, const Value& value, Term any) {
  return Value::of(terms.bitOr(terms.bitAnd(bits, terms.bitNot(value.unset)), terms.bitAnd(any, value.unset)),
                   value.origin);
}

} // namespace

Value Execution::madeArbitrary(const Value& value) {
  if (value.width == 0) throw Undecided{"a variable is read whose declaration was jumped over"};
  const Term any = draw(value.width, term::FreshRole, values.hasUnset(value));
  return completed(terms, values.termOf(value), value, any);
}

Value Execution::loadArbitrary(const Value& pointer, unsigned size) {
  const Value value = load(pointer, size);
  if (!value.unset) return value;
  // This is no write of the program's, so a constant takes it too.
  const Targets targets = resolve(pointer, word(size), Access::Read, values.hasUnset(value));
  const Value arbitrary = madeArbitrary(value);
  write(targets, 0, arbitrary, terms.boolean(true));
  return arbitrary;
}

/// One word is drawn for every eight bytes that need it, whether or not the size is known, so that a concrete
/// run draws as the symbolic one did.
void Execution::drawUnsetAt(const Value& pointer, const Value& size) {
  const Targets targets = resolve(pointer, size, Access::Read);
  const Term length = values.termOf(size);
  const bool isPlain =
      !size.term && targets.size() == 1 && targets[0].guard->isTrue() && !targets[0].offset.value.term;
  const Word most = isPlain ? size.word : largest(size, targets);
  const auto contents = [&]() -> const memory::Contents& {
    return state.memory.find(targets[0].object)->contents;
  };
  const Word first = isPlain ? targets[0].offset.first : 0;
  for (Word start = 0; start < most; start += sizeof(Word)) {
    engine.watchdog.spend(1);
    const unsigned count = std::min<Word>(most - start, sizeof(Word));
    if (isPlain && !contents().mayHoldUnset(first + start, count)) continue;
    llvm::SmallVector<std::tuple<unsigned, Value, Term>, sizeof(Word)> gaps;
    Term isNeeded = terms.boolean(false);
    for (unsigned index = 0; index < count; ++index) {
      const Value byte =
          isPlain ? contents().read(values, first + start + index, 1) : read(targets, start + index, 1);
      if (!byte.unset) continue;
      const Term isCopied = terms.ult(terms.constant(length->width, start + index), length);
      gaps.emplace_back(index, byte, isCopied);
      isNeeded = terms.bitOr(isNeeded, terms.bitAnd(isCopied, values.hasUnset(byte)));
    }
    if (isNeeded->isFalse()) continue;
    const Term any = draw(term::wordWidth, term::FreshRole, isNeeded);
    for (const auto& [index, byte, isCopied] : gaps) {
      const Value drawn = completed(terms, values.termOf(byte), byte, terms.extract(any, 8 * index, 8));
      if (isPlain)
        edit(targets[0].object).contents.write(values, first + start + index, drawn);
      else
        write(targets, start + index, drawn, isCopied);
    }
  }
}

} // namespace summbv::exec
