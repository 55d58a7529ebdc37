#include "validate/comparison.h"

#include "term/floats.h"

namespace summbv::validation {

using inputs::Scalar;
using memory::Contents;
using memory::Object;

namespace {

constexpr Word largestBlockCompared = 1 << 22;

/// Beyond this, the padding of a structure with an open end is compared with the rest of its block.
constexpr Word largestBlockStretched = 1 << 12;

/// An array of scalars is compared as a block of them, of which only the parts that were written count.
const Type& unitOf(const Type& global) {
  const Type* element = &global;
  while (element->kind == Type::Kind::Array) element = element->element;
  return inputs::isScalar(*element) ? *element : global;
}

} // namespace

Comparison::Verdicts Comparison::against(Subject& subject, const inputs::Inputs& inputs,
                                         const Behaviour& function, const Run& run,
                                         std::span<const Behaviour> behaviours) {
  term::Terms& terms = subject.engine.terms;
  Verdicts verdicts{terms.boolean(false), terms.boolean(false)};
  for (const Behaviour& other : behaviours) {
    const Term meets = subject.engine.solver.simplify(function.condition, run.ownCondition(other.condition));
    subject.engine.watchdog.spend(2);
    if (meets->isFalse()) continue;
    const Term same = Comparison(subject, inputs, function, other, function.condition).same();
    verdicts.others.emplace_back(&other, terms.bitAnd(meets, terms.bitNot(same)));
    verdicts.matches = terms.bitOr(verdicts.matches, terms.bitAnd(meets, same));
    verdicts.differs = terms.bitOr(verdicts.differs, verdicts.others.back().second);
  }
  return verdicts;
}

Comparison::Comparison(Subject& subject, const inputs::Inputs& inputs, const Behaviour& function,
                       const Behaviour& summary, const PathCondition& given, Standard standard)
    : subject_(subject), inputs_(inputs), function_(function), summary_(summary), given_(given),
      standard_(standard), solver_(subject.engine.solver), terms_(subject.engine.terms),
      values_(subject.engine.values), pointerWidth_(subject.function.image.pointerWidth()),
      same_(terms_.boolean(function.end == summary.end)), leavesUnset_(terms_.boolean(false)) {
  if (same_->isFalse()) return;
  same_ = compareResults();
  if (subject.job.compareMemory) same_ = terms_.bitAnd(same_, compareMemory());
  for (const auto& [condition, why] : doubts_) {
    const Term both = terms_.bitAnd(function.condition.asTerm(terms_), summary.condition.asTerm(terms_));
    if (solver_.mayHold(given_, terms_.bitAnd(both, terms_.bitAnd(same_, condition)))) throw why;
  }
}

void Comparison::doubt(Term condition, std::string why, program::LocationId where) {
  if (!condition->isFalse())
    doubts_.emplace_back(condition, Undecided{std::move(why), function_.side->program->location(where)});
}

Term Comparison::compareMemory() {
  const Term inputsAgree = compareInputs();
  for (const auto& [global, first, second] :
       llvm::zip(subject_.globals, function_.side->globals, summary_.side->globals)) {
    link(first, second, inputs::byteType(), terms_.boolean(true));
    if (global.type) pairs_[indexOf_.at({first, second})].element = &unitOf(*global.type);
  }
  const Term pairsAgree = comparePairs();
  doubtUnreachedBlocks();
  return terms_.bitAnd(inputsAgree, pairsAgree);
}

/// The sign, as two bits, or the truth.
Term Comparison::relaxed(const Type& type, Term result) {
  const Term zero = terms_.constant(result->width, 0);
  const bool isFloat = type.kind == Type::Kind::Float;
  const Term isZero = isFloat ? term::floatEqual(terms_, result, zero) : terms_.eq(result, zero);
  if (subject_.job.compareReturn == ReturnComparison::Truth) return isZero;
  if (isFloat)
    return terms_.concat(terms_.concat(term::floatLess(terms_, result, zero), term::isNaN(terms_, result)),
                         isZero);
  return terms_.concat(type.isSigned ? terms_.slt(result, zero) : terms_.boolean(false), isZero);
}

Term Comparison::compareResults() {
  const Type* type = function_.result.type;
  const Contents& first = function_.result.contents;
  const Contents& second = summary_.result.contents;
  Term all = terms_.boolean(true);
  if (!type) return all;
  if (function_.end == exec::Path::End::Returned && subject_.job.compareReturn != ReturnComparison::Value &&
      inputs::isScalar(*type)) {
    const Scalar whole = Scalar::of(*type, 0);
    return terms_.eq(relaxed(*type, simplified(whole.read(values_, first))),
                     relaxed(*type, simplified(whole.read(values_, second))));
  }
  inputs::forEachScalar(*type, 0, [&](const Scalar& scalar) {
    all = terms_.bitAnd(all, compareScalars(scalar, first, second, terms_.boolean(true)));
  });
  return all;
}

Term Comparison::compareInputs() {
  Term all = terms_.boolean(true);
  for (const inputs::InputBuffer& buffer : inputs_.buffers) {
    const Object& first = *function_.memory.find(buffer.id);
    const Object& second = *summary_.memory.find(buffer.id);
    const Term isLive = solver_.simplify(given_, first.isLive);
    all = terms_.bitAnd(all, terms_.eq(isLive, solver_.simplify(given_, second.isLive)));
    if (isLive->isFalse() || second.isLive->isFalse()) continue;
    comparedUpTo_ = 0;
    inputs::forEachScalarIn(
        *buffer.element, buffer.size, first.contents.differences(second.contents), [&](const Scalar& scalar) {
          all = terms_.bitAnd(all, compareScalars(scalar, first.contents, second.contents, isLive));
        });
  }
  return all;
}

/// True where it does not matter, and for bits that the function left unset.
Term Comparison::compareScalars(const Scalar& scalar, const Contents& first, const Contents& second,
                                Term matters) {
  subject_.engine.watchdog.spend(8);
  if (scalar.offset < comparedUpTo_ && !scalar.isInUnion) return terms_.boolean(true);
  Value a = scalar.read(values_, first);
  Value b = scalar.read(values_, second);
  const bool isPointer = scalar.type->kind == Type::Kind::Pointer;
  if (!isPointer && a.origin == memory::noObject && a.width == pointerWidth_) doubtIfAddress(a, matters);
  if (scalar.type->kind == Type::Kind::Integer && a.width >= 32 &&
      (a.origin == memory::noObject || (a.origin & memory::choiceBit) != 0))
    numbers_.emplace_back(values_.termOf(a), matters);
  if (a == b && isCommon(a.origin) && !(isPointer && a.origin == memory::noObject))
    return terms_.boolean(true);
  if (!isCommon(a.origin) && a.width < pointerWidth_ && scalar.lowBit == 0) {
    // A copy of symbolic size gives each byte of a pointer an origin of its own.
    const Value whole = first.read(values_, scalar.offset, pointerWidth_ / 8);
    const bool startsPointer =
        scalar.offset % (pointerWidth_ / 8) == 0 && !areCommon(values_.origins().casesOf(a.origin)) &&
        !isCommon(first.read(values_, scalar.offset + pointerWidth_ / 8 - 1, 1).origin);
    if (whole.origin == a.origin || startsPointer) {
      a = whole;
      b = second.read(values_, scalar.offset, pointerWidth_ / 8);
      comparedUpTo_ = scalar.offset + pointerWidth_ / 8;
    }
  }
  const Term isSet = terms_.bitNot(a.unset ? solver_.simplify(given_, a.unset) : terms_.constant(a.width, 0));
  if (isSet->isZero()) return terms_.boolean(true);
  const Term isMissing = b.unset ? terms_.isNonZero(terms_.bitAnd(solver_.simplify(given_, b.unset), isSet))
                                 : terms_.boolean(false);
  leavesUnset_ = terms_.bitOr(leavesUnset_, terms_.bitAnd(matters, isMissing));

  Term same = nullptr;
  if (a.width >= pointerWidth_ &&
      (isPointer || a.width > scalar.width || !isCommon(a.origin) || !isCommon(b.origin))) {
    matters = terms_.bitAnd(matters, terms_.isNonZero(isSet));
    same = comparePointers(values_.resize(a, pointerWidth_), values_.resize(b, pointerWidth_),
                           inputs::elementOf(*scalar.type), matters);
    if (const unsigned rest = a.width - pointerWidth_; rest != 0) {
      const Term differing = terms_.bitAnd(terms_.bitXor(simplified(a), simplified(b)), isSet);
      same = terms_.bitAnd(same, terms_.isZero(terms_.extract(differing, pointerWidth_, rest)));
    }
  } else {
    const Term x = terms_.bitAnd(simplified(a), isSet);
    const Term y = terms_.bitAnd(simplified(b), isSet);
    same = terms_.eq(x, y);
    if (scalar.type->kind == Type::Kind::Float && !same->isTrue())
      same = terms_.bitOr(same, terms_.bitAnd(term::isNaN(terms_, x), term::isNaN(terms_, y)));
  }
  same = terms_.bitAnd(same, terms_.bitNot(terms_.bitAnd(terms_.isNonZero(isSet), differInBuffer(a, b))));
  const Term agrees = terms_.implies(matters, terms_.bitAnd(same, terms_.bitNot(isMissing)));
  if (!agrees->isTrue()) compared_.push_back({scalar, &first, &second, current_, agrees});
  return agrees;
}

void Comparison::link(ObjectId first, ObjectId second, const Type& element, Term guard) {
  const auto [entry, isNew] = indexOf_.try_emplace({first, second}, pairs_.size());
  if (isNew) pairs_.push_back({first, second, &element, terms_.boolean(false)});
  if (current_)
    pairs_[*current_].links.emplace_back(entry->second, guard);
  else
    pairs_[entry->second].isReached = terms_.bitOr(pairs_[entry->second].isReached, guard);
}

/// The summary's object must be at least as large, and agree on each byte that the function set.
Term Comparison::compareObjects(const Pair& pair) {
  const Object& first = *function_.memory.find(pair.first);
  const Object& second = *summary_.memory.find(pair.second);
  const Term isLive = solver_.simplify(given_, first.isLive);
  const Term size = simplified(first.size);
  Term all = terms_.bitAnd(terms_.eq(isLive, solver_.simplify(given_, second.isLive)),
                           terms_.implies(isLive, terms_.ule(size, simplified(second.size))));
  if (isLive->isFalse() || all->isFalse()) return all;

  const Word most = solver_.maximum(given_, size);
  // Shared pages may hold pointers, which lead on to more objects, so all that was written is looked at.
  auto stretches = first.contents.written();
  if (stretches && !first.contents.startsUnset()) {
    const auto more = second.contents.startsUnset() ? std::nullopt : second.contents.written();
    if (more) stretches->insert(stretches->end(), more->begin(), more->end());
    if (more)
      std::ranges::sort(*stretches, {}, &term::Range::low);
    else
      stretches.reset();
  }
  if (!stretches && most > largestBlockCompared)
    throw Undecided{"a block in the outcome is too large to compare",
                    function_.side->program->location(first.allocatedAt)};
  const Type& pointee = *pair.element;
  const bool fitsType =
      inputs::openEndOf(pointee)
          ? most <= largestBlockStretched
          : size->isConstant() ||
                terms_.binary(term::Op::URem, size, terms_.constant(size->width, pointee.size))->isZero();
  const inputs::BlockType type(fitsType ? pointee : inputs::byteType(), most);
  const auto matters = [&](Word offset) {
    return terms_.bitAnd(isLive, terms_.ult(terms_.constant(size->width, offset), size));
  };
  comparedUpTo_ = 0;
  Term hidden = terms_.boolean(false);
  Word covered = 0;
  const auto skipPaddingUpTo = [&](Word end) {
    for (; covered < end; ++covered)
      if (covered >= type.element().size)
        hidden = terms_.bitOr(hidden, terms_.bitAnd(matters(covered), differsAsData(covered, first, second)));
  };
  inputs::forEachScalarIn(type.element(), most, stretches, [&](const Scalar& scalar) {
    const Word start = scalar.offset - scalar.offset % type.element().size;
    if (covered <= start) {
      skipPaddingUpTo(llvm::alignTo(covered, type.element().size));
      covered = start;
    }
    skipPaddingUpTo(scalar.offset);
    covered = std::max<Word>(covered, scalar.offset + (scalar.lowBit + scalar.width + 7) / 8);
    all = terms_.bitAnd(all, compareScalars(scalar, first.contents, second.contents, matters(scalar.offset)));
  });
  skipPaddingUpTo(llvm::alignTo(covered, type.element().size));
  // Only the first element is known to have the pointer's type: a header may be followed by anything.
  if (first.kind == Object::Kind::Heap)
    doubt(hidden,
          "two blocks differ in bytes that are padding only if the block is an array of " + pointee.spelling,
          first.allocatedAt);
  return all;
}

/// Real padding is unset, zero, or a copy of an input's.
Term Comparison::differsAsData(Word offset, const Object& first, const Object& second) {
  const Value a = first.contents.read(values_, offset, 1);
  const Value b = second.contents.read(values_, offset, 1);
  const Term other = terms_.bitAnd(simplified(b), terms_.bitNot(values_.unsetOf(b)));
  const Term differs =
      terms_.isNonZero(terms_.bitAnd(terms_.bitXor(simplified(a), other), terms_.bitNot(values_.unsetOf(a))));
  const bool isCopy = llvm::any_of(solver_.variablesOf(differs),
                                   [&](Term variable) { return inputs_.padding.contains(variable); });
  return isCopy ? terms_.boolean(false) : differs;
}

Term Comparison::comparePairs() {
  for (current_ = 0; *current_ < pairs_.size(); ++*current_)
    pairs_[*current_].agrees = compareObjects(pairs_[*current_]);
  // Pairs are found in the order of their links, but for cycles, so this settles at once without those.
  for (std::size_t round = 0, hasBackLink = 1; round < pairs_.size() && hasBackLink != 0; ++round) {
    hasBackLink = 0;
    for (std::size_t index = 0; index < pairs_.size(); ++index)
      for (const auto& [target, guard] : pairs_[index].links) {
        Term& isReached = pairs_[target].isReached;
        const Term before =
            std::exchange(isReached, terms_.bitOr(isReached, terms_.bitAnd(pairs_[index].isReached, guard)));
        hasBackLink |= target <= index && isReached != before;
      }
  }
  Term all = terms_.boolean(true);
  std::map<ObjectId, Term> firstTaken;
  std::map<ObjectId, Term> secondTaken;
  for (const Pair& pair : pairs_) {
    all = terms_.bitAnd(all, terms_.implies(pair.isReached, pair.agrees));
    // One object cannot stand for two. Constants can, as a compiler may fold equal ones.
    if (function_.memory.find(pair.first)->isReadOnly && summary_.memory.find(pair.second)->isReadOnly)
      continue;
    for (Term* taken : {&firstTaken.try_emplace(pair.first, terms_.boolean(false)).first->second,
                        &secondTaken.try_emplace(pair.second, terms_.boolean(false)).first->second}) {
      all = terms_.bitAnd(all, terms_.bitNot(terms_.bitAnd(*taken, pair.isReached)));
      *taken = terms_.bitOr(*taken, pair.isReached);
    }
  }
  return all;
}

} // namespace summbv::validation
