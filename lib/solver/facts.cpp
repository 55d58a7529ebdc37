#include "solver/facts.h"

#include "term/estimate.h"

#include <algorithm>

namespace summbv::solver {

using namespace term;

namespace {

constexpr unsigned deepestDisjunction = 6;

} // namespace

const ByteSet& Facts::bytesOf(Term variable) const {
  static constexpr ByteSet all = ByteSet::all();
  const ByteSet* set = bytes_.find(variable->id);
  return set ? *set : all;
}

Range Facts::rangeOf(Term term) const {
  if (term->isByteVariable()) return bytesOf(term).bounds();
  const Bound* bound = bounds_.find(term->id);
  return bound ? bound->range : term->estimate.range;
}

Term Facts::domainOf(Terms& terms, Term variable) const {
  return variable->isByteVariable() ? terms.byteIn(variable, bytesOf(variable))
                                    : terms.within(variable, rangeOf(variable));
}

std::optional<Word> Facts::valueOf(Term term) const {
  if (term->is(Op::ByteIn)) {
    const ByteSet& possible = bytesOf(term->operand[0]);
    if (possible.isSubsetOf(term->bytes())) return 1;
    if (!possible.meets(term->bytes())) return 0;
    return std::nullopt;
  }
  if (const Range range = rangeOf(term); range.span == 0) return range.low;
  if (term->is(Op::Within)) {
    const Range possible = rangeOf(term->operand[0]);
    if (term->interval().contains(possible, term->operand[0]->width)) return 1;
    if (!term->interval().meets(possible, term->operand[0]->width)) return 0;
  }
  return std::nullopt;
}

Estimate Facts::estimate(Term term) const {
  int budget = 40;
  return estimate(term, budget);
}

Estimate Facts::estimate(Term term, int& budget) const {
  if (term->isConstant() || term->isWide()) return term->estimate;
  if (term->is(Op::ByteIn)) {
    const auto value = valueOf(term);
    return value ? Estimate::exactly(*value, 1) : term->estimate;
  }
  const Range range = rangeOf(term);
  if (range.span == 0) return Estimate::exactly(range.low, term->width);
  if (term->arity == 0 || --budget < 0) return narrowed(term->estimate, range, term->width);
  std::array<Estimate, 3> parts;
  for (unsigned index = 0; index < term->arity; ++index) {
    if (term->is(Op::Ite) && index > 0 && parts[0].isExact() && (parts[0].range.low != 0) != (index == 1))
      continue;
    parts[index] = estimate(term->operand[index], budget);
  }
  return narrowed(term::estimate(*term, parts[0], parts[1], parts[2]), range, term->width);
}

std::optional<bool> Facts::decide(Term condition) const {
  const Estimate known = estimate(condition);
  return known.isExact() ? std::optional(known.range.low != 0) : std::nullopt;
}

void Facts::narrowBytes(Term variable, const ByteSet& set) {
  const ByteSet& old = bytesOf(variable);
  if (old.isSubsetOf(set)) return;
  const ByteSet narrower = old & set;
  if (narrower.empty())
    isContradictory_ = true;
  else
    bytes_.edit(variable->id) = narrower;
}

bool Facts::narrow(Terms& terms, Term term, Range range, Residue& residue) {
  const unsigned width = term->width;
  if (term->isConstant()) return true;
  if (term->is(Op::ZExt)) {
    const Term inner = term->operand[0];
    if (!range.wraps(width) && range.low <= maskOf(inner->width))
      narrow(terms, inner,
             Range::between(range.low, std::min(range.last(width), maskOf(inner->width)), width), residue);
    return false;
  }
  if (term->isByteVariable()) {
    narrowBytes(term, ByteSet::of(range));
    return true;
  }
  if (term->is(Op::Mul) && term->operand[1]->isWord()) narrowFactor(terms, term, range, residue);
  const Range old = rangeOf(term);
  const auto both = intersect(old, range, width);
  isContradictory_ |= !both;
  if (!both || both->range == old) return both && both->exact && term->is(Op::Variable);
  if (!both->exact && term->is(Op::Variable)) residue.push_back(terms.within(term, old));
  bounds_.edit(term->id) = {term, both->range};
  return term->is(Op::Variable);
}

/// What is learnt of an offset is learnt of its index, as long as the product cannot wrap around.
void Facts::narrowFactor(Terms& terms, Term product, Range range, Residue& residue) {
  const unsigned width = product->width;
  const Word scale = product->operand[1]->value;
  const Range index = rangeOf(product->operand[0]);
  if (index.maximum(width) > maskOf(width) / scale) return;
  const Range possible = Range::between(index.minimum(width) * scale, index.maximum(width) * scale, width);
  const auto both = intersect(range, possible, width);
  if (!both || !both->exact) return;
  const Word first = both->range.low / scale + (both->range.low % scale != 0);
  const Word last = both->range.last(width) / scale;
  if (first <= last) narrow(terms, product->operand[0], Range::between(first, last, width), residue);
}

void Facts::learnOrder(Terms& terms, Term less, bool holds, Residue& residue) {
  const Term smaller = less->operand[holds ? 0 : 1];
  const Term larger = less->operand[holds ? 1 : 0];
  const unsigned width = smaller->width;
  if (smaller->isWide()) return;
  const Word bias = less->is(Op::Slt) ? signBitOf(width) : 0;
  const Word gap = holds ? 1 : 0;
  const Word least = estimate(smaller).range.shifted(bias, width).minimum(width) + gap;
  const Word most = estimate(larger).range.shifted(bias, width).maximum(width) - gap;
  narrow(terms, smaller, Range::between(bias, most + bias, width), residue);
  narrow(terms, larger, Range::between(least + bias, bias - 1, width), residue);
}

void Facts::learn(Terms& terms, Term condition, Residue& residue) {
  const std::array before = disjunctions_;
  learnParts(terms, condition, true, residue);
  for (const Term conjunction : before) {
    if (!conjunction) continue;
    const std::optional<bool> first = decide(conjunction->operand[0]);
    const std::optional<bool> second = decide(conjunction->operand[1]);
    if (!first && !second) continue;
    std::ranges::replace(disjunctions_, conjunction, nullptr);
    if (first != false && second != false)
      learnParts(terms, conjunction->operand[first ? 1 : 0], false, residue);
  }
}

/// Neither side is decided. What both would imply holds, and later facts may yet rule one of them out.
void Facts::learnDisjunction(Terms& terms, Term conjunction, Residue& residue) {
  if (conjunction->depth > deepestDisjunction) return;
  std::array sides{*this, *this};
  llvm::SmallVector<Term, 4> ignored;
  for (const unsigned side : {0, 1})
    sides[side].learnParts(terms, conjunction->operand[side], false, ignored);
  if (sides[0].isContradictory_ || sides[1].isContradictory_)
    return learnParts(terms, conjunction->operand[sides[0].isContradictory_ ? 1 : 0], false, residue);
  learnCommon(terms, sides[0], sides[1], residue);
  std::shift_right(disjunctions_.begin(), disjunctions_.end(), 1);
  disjunctions_[0] = conjunction;
}

void Facts::learnParts(Terms& terms, Term condition, bool isTrue, Residue& residue) {
  llvm::SmallVector<std::pair<Term, bool>, 8> pending{{condition, isTrue}};
  while (!pending.empty()) {
    const auto [term, holds] = pending.pop_back_val();
    const Term a = term->operand[0];
    const Term b = term->operand[1];
    if (term->isConstant()) continue;
    if (term->is(Op::Not)) {
      pending.emplace_back(a, !holds);
      continue;
    }
    if (term->is(Op::ByteIn)) {
      narrowBytes(a, holds ? term->bytes() : ~term->bytes());
      continue;
    }
    if (term->is(Op::Within) &&
        narrow(terms, a, holds ? term->interval() : term->interval().complement(a->width), residue))
      continue;
    if (const Bound* known = bounds_.find(term->id)) {
      isContradictory_ |= known->range.low != holds;
      continue;
    }
    if (term->is(Op::And) && holds) {
      pending.append({{a, true}, {b, true}});
    } else if (term->is(Op::And) && (decide(a) == true || decide(b) == true)) {
      pending.emplace_back(decide(a) == true ? b : a, false);
    } else if (!term->is(Op::Variable)) {
      residue.push_back(holds ? term : terms.bitNot(term));
      if (term->is(Op::Ult) || term->is(Op::Slt)) learnOrder(terms, term, holds, residue);
      if (term->is(Op::And)) learnDisjunction(terms, term, residue);
    }
    bounds_.edit(term->id) = {term, {holds, 0}};
  }
}

void Facts::learnCommon(Terms& terms, const Facts& a, const Facts& b, Residue& residue) {
  const Facts before = *this;
  a.bytes_.forEachDifference(before.bytes_, [&](auto key, const ByteSet* first, const ByteSet* old) {
    const ByteSet* second = first ? b.bytes_.find(key) : nullptr;
    if (!second) return;
    const ByteSet narrower = (*first | *second) & (old ? *old : ByteSet::all());
    if (narrower != (old ? *old : ByteSet::all())) bytes_.edit(key) = narrower;
  });
  a.bounds_.forEachDifference(before.bounds_, [&](auto key, const Bound* first, const Bound*) {
    if (const Bound* second = first ? b.bounds_.find(key) : nullptr)
      narrow(terms, first->term, hull(first->range, second->range, first->term->width), residue);
  });
}

void Facts::learnCopies(Terms& terms, Copier& copy, const Facts& original, const Facts& before,
                        Residue& residue) {
  original.bytes_.forEachDifference(before.bytes_, [&](auto id, const ByteSet* set, const ByteSet*) {
    if (set) narrowBytes(copy.variableWithId(id), *set);
  });
  original.bounds_.forEachDifference(before.bounds_, [&](auto, const Bound* bound, const Bound*) {
    if (bound) narrow(terms, copy(bound->term), bound->range, residue);
  });
}

} // namespace summbv::solver
