#include "solver/abstraction.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::solver {

using namespace term;

namespace {

constexpr std::int64_t fewestLifts = 2'000;
constexpr std::uint64_t workToLift = 60;

/// A variable, or a part of one that starts with a byte.
bool isBytesOfVariable(Term term) {
  const bool isPart = term->is(Op::Extract) && term->value % 8 == 0;
  const Term whole = isPart ? term->operand[0] : term;
  return whole->is(Op::Variable) && whole->width > 1;
}

} // namespace

void Abstraction::prepare(std::int64_t mostVisits, std::uint64_t work) {
  until_ = watchdog_.work() + work;
  if (mostVisits == mostVisits_ && !diagrams_.isFull() && subjects_.size() < Diagrams::mostLevels) return;
  mostVisits_ = mostVisits;
  diagrams_.clear();
  known_.clear();
  subjects_.clear();
  levels_.clear();
  ++epoch_;
}

Diagram Abstraction::of(const PathCondition& path) {
  std::vector<const PathCondition::Step*> missing;
  for (const auto* step = path.last(); step->parent && step->abstract.epoch != epoch_;
       step = step->parent.get())
    missing.push_back(step);
  for (const auto* step : llvm::reverse(missing)) {
    const PathCondition::Abstract& before = step->parent->abstract;
    const std::optional<Diagram> narrower = both(before.diagram, of(step->constraint));
    step->abstract = {narrower.value_or(before.diagram), epoch_, before.isPartial || !narrower};
  }
  return path.last()->abstract.diagram;
}

Diagram Abstraction::of(Term condition) {
  if (known_.contains(condition)) return known_[condition];
  lifting_.clear();
  walk(condition, [&](Term term) { return known_.contains(term) ? nullptr : step(term); });
  return known_[condition];
}

/// Finishes a term, or gives one that must be finished first.
Term Abstraction::step(Term term) {
  watchdog_.spend(3);
  if (watchdog_.work() > until_ || diagrams_.isFull()) throw Postponed();
  const Term a = term->operand[0];
  const Term b = term->operand[1];
  switch (term->op) {
  case Op::Constant: finish(term, term->isTrue() ? everyInput : noInput); return nullptr;
  case Op::ByteIn: finish(term, test({a, 0}, term->bytes())); return nullptr;
  case Op::Within:
    if (!isBytesOfVariable(a)) return stepOnAtom(term);
    finish(term, testRange(a, term->interval()));
    return nullptr;
  case Op::Extract:
    if (!isBytesOfVariable(term)) return stepOnAtom(term);
    finish(term, testRange(term, {1, 0}));
    return nullptr;
  case Op::Not:
    if (!known_.contains(a)) return a;
    finish(term, known_[a] ^ 1);
    return nullptr;
  case Op::And: return stepOnChoice(term, {a, b, terms_.boolean(false)});
  case Op::Xor: return stepOnChoice(term, {a, terms_.bitNot(b), b});
  case Op::Ite: return stepOnChoice(term, {a, b, term->operand[2]});
  default: return stepOnAtom(term);
  }
}

Term Abstraction::stepOnChoice(Term term, Lifted choice) {
  // The oldest goes first, so that variables get their levels in the order in which the program met them.
  Term oldest = nullptr;
  for (const Term part : {choice.condition, choice.ifTrue, choice.ifFalse})
    if (!known_.contains(part) && (!oldest || part->id < oldest->id)) oldest = part;
  if (!oldest)
    finish(term, diagrams_.choose(known_[choice.condition], known_[choice.ifTrue], known_[choice.ifFalse],
                                  mostVisits_));
  return oldest;
}

Term Abstraction::stepOnAtom(Term atom) {
  if (lifting_.empty()) liftsLeft_ = fewestLifts + mostVisits_;
  if (lifting_.empty() || lifting_.back().first != atom) {
    watchdog_.spend(workToLift);
    const std::optional<Lifted> lifted = --liftsLeft_ > 0 ? liftChoice(terms_, atom) : std::nullopt;
    if (!lifted) {
      finish(atom, std::nullopt);
      return nullptr;
    }
    lifting_.emplace_back(atom, *lifted);
  }
  if (liftsLeft_ <= 0)
    finish(atom, std::nullopt);
  else if (const Term needed = stepOnChoice(atom, lifting_.back().second))
    return needed;
  lifting_.pop_back();
  return nullptr;
}

void Abstraction::finish(Term term, std::optional<Diagram> diagram) {
  known_.set(term, diagram ? *diagram : test({term, 0}, ByteSet::of({1, 254})));
}

std::optional<Diagram> Abstraction::testRange(Term bits, Range range) {
  const unsigned width = bits->width;
  const Subject first = bits->is(Op::Extract) ? Subject(bits->operand[0], bits->value) : Subject(bits, 0);
  // Each byte decides, unless it equals the bound's.
  const auto isAbove = [&](Word bound, Diagram ifEqual) -> std::optional<Diagram> {
    std::optional<Diagram> above = ifEqual;
    for (unsigned low = 0; low < width && above; low += 8) {
      const Word mask = maskOf(std::min(8U, width - low));
      ByteSet equal;
      ByteSet greater;
      for (Word value = 0; value < 256; ++value)
        if (const Word digit = bound >> low & mask; (value & mask) >= digit)
          ((value & mask) == digit ? equal : greater).insert(value);
      const Subject byte{first.first, first.second + low};
      watchdog_.spend(workToLift);
      above = diagrams_.choose(test(byte, equal), *above, test(byte, greater), mostVisits_);
    }
    return above;
  };
  const std::optional<Diagram> fromLow = isAbove(range.low, everyInput);
  const std::optional<Diagram> pastLast = isAbove(range.last(width), noInput);
  if (!fromLow || !pastLast) return std::nullopt;
  return diagrams_.choose(*fromLow, range.wraps(width) ? everyInput : *pastLast ^ 1,
                          range.wraps(width) ? *pastLast ^ 1 : noInput, mostVisits_);
}

Diagram Abstraction::test(Subject subject, const ByteSet& values) {
  if (!levels_.contains(subject)) {
    if (subjects_.size() == Diagrams::mostLevels) throw Postponed();
    subjects_.push_back(subject);
    levels_[subject] = subjects_.size();
  }
  return diagrams_.test(levels_[subject], values);
}

Abstraction::Cube Abstraction::cubeOf(Diagram diagram, llvm::function_ref<Word(Term)> valueOf) const {
  Cube cube;
  while (diagram != everyInput) {
    const auto [subject, lowBit] = subjects_[diagrams_.levelOf(diagram) - 1];
    const Word wanted = valueOf(subject) >> lowBit & 0xff;
    const Diagrams::Edge* chosen = nullptr;
    for (const Diagrams::Edge& edge : diagrams_.edgesOf(diagram))
      if ((edge.target ^ (diagram & 1)) != noInput && (!chosen || diagrams_.valuesOf(edge).contains(wanted)))
        chosen = &edge;
    const ByteSet& values = diagrams_.valuesOf(*chosen);
    if (subject->width == 1)
      cube.literals.push_back(values.contains(0) ? terms_.bitNot(subject) : subject);
    else
      cube.bytes.push_back({subject, lowBit, values});
    diagram = chosen->target ^ (diagram & 1);
  }
  watchdog_.spend(3 * (cube.bytes.size() + cube.literals.size()));
  return cube;
}

} // namespace summbv::solver
