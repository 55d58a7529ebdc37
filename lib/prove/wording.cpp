#include "prove/wording.h"

#include "prove/namer.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::proving {
namespace {

using horn::Atom;
using horn::Integer;
using horn::Relation;

/// The summands with this sign, as positive ones.
std::vector<std::string> summandsOf(const horn::Polynomial& sum, int sign,
                                    std::span<const std::string> names) {
  std::vector<std::string> texts;
  for (const auto& [monomial, coefficient] : sum.summands()) {
    if (coefficient * sign < 0) continue;
    std::vector<std::string> factors;
    if (coefficient != sign) factors.push_back(horn::decimal(coefficient * sign));
    for (const unsigned variable : monomial) factors.push_back(names[variable]);
    texts.push_back(llvm::join(factors, " * "));
  }
  return texts;
}

std::string plus(const std::vector<std::string>& summands, Integer constant) {
  if (summands.empty()) return horn::decimal(constant);
  const std::string sum = llvm::join(summands, " + ");
  return constant == 0 ? sum
                       : sum + (constant < 0 ? " - " : " + ") + horn::decimal(horn::magnitude(constant));
}

std::string atomToC(const Atom& atom, std::span<const std::string> names) {
  const std::vector<std::string> added = summandsOf(atom.sum, 1, names);
  const std::vector<std::string> taken = summandsOf(atom.sum, -1, names);
  if (atom.modulus != 0) {
    // C's remainder of a negative number is negative, so only its being zero says the same.
    const bool flips = atom.modulus == 2 && atom.bound == 1;
    std::string sum = plus(added, flips ? 0 : -atom.bound);
    for (const std::string& summand : taken) sum += " - " + summand;
    if (sum.find(' ') != std::string::npos) sum = "(" + sum + ")";
    return sum + " % " + horn::decimal(atom.modulus) +
           ((atom.relation == Relation::Congruent) != flips ? " == 0" : " != 0");
  }
  const std::string left = plus(added, 0);
  if (atom.isOrder() && !taken.empty() && atom.negated().bound == 0)
    return left + (atom.relation == Relation::AtMost ? " < " : " > ") + plus(taken, 0);
  constexpr std::array signs{" <= ", " >= ", " == ", " != "};
  return left + signs[static_cast<unsigned>(atom.relation)] + plus(taken, atom.bound);
}

/// What the entry's variables are called at a later point.
std::vector<std::string> entryNamesAt(Stepper& stepper, PredicateId id) {
  const CutPoint& point = stepper.points[id];
  std::vector<std::string> names;
  if (!point.entry || point.entry == id) return names;
  for (const Slot& slot : stepper.points[*point.entry].slots) {
    const std::string name = Namer(stepper, *point.entry).nameOf(slot);
    const bool isArgument = point.kind == CutPoint::Kind::Summary && slot.cell.in == Cell::In::Passed;
    names.push_back(isArgument ? name : "\\old(" + name + ")");
  }
  return names;
}

SourceLocation lineOf(const SourceLocation& place) { return {place.file, place.line}; }

/// The line of the loop's first instruction, or an earlier one with nothing but a jump, such as `while (1)`.
SourceLocation headOf(const exec::Frame& frame, program::Program& program) {
  SourceLocation start = lineOf(placeAhead(frame, program));
  const program::Code& code = *frame.routine->code;
  const program::BlockId header =
      std::ranges::find(code.blocks, frame.next, &program::Block::start) - code.blocks.begin();
  SourceLocation first = start;
  for (std::uint32_t index = frame.next; index <= frame.routine->loopEnds[header]; ++index) {
    const program::Instruction& instruction = code.instructions[index];
    const SourceLocation place = lineOf(program.location(instruction.location));
    if (place.line == 0 || instruction.location == frame.routine->function->location ||
        place.line >= start.line)
      continue;
    if (instruction.opcode != program::Opcode::Jump) return start;
    if (place.line < first.line) first = place;
  }
  return first;
}

/// It has no columns, so two loops or calls on one line share an invariant.
Invariant headingOf(const CutPoint& point, program::Program& program) {
  Invariant heading{point.kind, program.location(point.routine->function->location),
                    point.routine->function->name};
  const exec::Frame* top = point.pattern.state.frame.get();
  if (!top) return heading;
  heading.where = headOf(*top, program);
  for (const exec::Frame* frame = top->caller.get(); frame; frame = frame->caller.get())
    if (!frame->routine->function->isModel)
      heading.calledFrom.push_back(lineOf(program.location(exec::locationOf(*frame, false))));
  return heading;
}

auto keyOf(const Invariant& heading) {
  return std::tuple(heading.where, heading.kind, heading.calledFrom, heading.function);
}
using Heading = decltype(keyOf({}));

} // namespace

std::vector<std::string> toC(const horn::Lemmas& lemmas, std::span<const std::string> names) {
  std::vector<std::string> conjuncts;
  for (horn::Lemma lemma : lemmas) {
    if (lemma.size() == 1 && lemma[0].isOrder()) {
      const Relation opposite = lemma[0].negated().relation;
      if (llvm::is_contained(lemmas, horn::Lemma{{lemma[0].sum, opposite, lemma[0].bound}}))
        lemma[0].relation = Relation::Equal;
    }
    const std::string text =
        llvm::join(llvm::map_range(lemma, [&](const Atom& atom) { return atomToC(atom, names); }), " || ");
    const std::string conjunct = lemma.empty() ? "0" : lemma.size() > 1 ? "(" + text + ")" : text;
    if (!llvm::is_contained(conjuncts, conjunct)) conjuncts.push_back(conjunct);
  }
  return conjuncts;
}

Wording::Wording(Clauses& clauses) {
  Stepper& stepper = clauses.stepper;
  std::map<Heading, std::vector<PredicateId>> sharers;
  for (PredicateId id = 0; id < stepper.points.size(); ++id) {
    if (!clauses.isReached[id] || stepper.points[id].routine->function->isModel) continue;
    places_.push_back({id, headingOf(stepper.points[id], stepper.instance.image.program())});
    sharers[keyOf(places_.back().heading)].push_back(id);
  }
  // A point that leads to no error has nothing to say, but is one of the cases where it shares a place.
  std::erase_if(places_, [&](const Place& place) {
    return llvm::none_of(sharers[keyOf(place.heading)], [&](PredicateId id) { return clauses.isUsed[id]; });
  });
  for (Place& place : places_) {
    const PredicateId id = place.predicate;
    Namer namer(stepper, id);
    std::vector<std::string> names = entryNamesAt(stepper, id);
    place.givens = namer.givens(names, sharers[keyOf(place.heading)].size() > 1);
    for (const Slot& slot : stepper.points[id].slots) names.push_back(namer.nameOf(slot));
    for (const unsigned index : clauses.kept[id]) {
      // Temporaries of two frames may have one number.
      std::string name = names[index];
      while (llvm::is_contained(place.names, name)) name += "'";
      place.names.push_back(std::move(name));
    }
  }
}

std::vector<Invariant> Wording::invariantsOf(const horn::Solution& solution) const {
  std::map<Heading, std::vector<std::string>> alternatives;
  for (const auto& [id, heading, names, givens] : places_) {
    std::vector<std::string>& cases = alternatives[keyOf(heading)];
    if (llvm::is_contained(solution[id], horn::Lemma())) continue;
    std::vector<std::string> conjuncts = toC(solution[id], names);
    if (conjuncts.size() == 1 && givens.empty() && solution[id][0].size() > 1)
      conjuncts[0] = conjuncts[0].substr(1, conjuncts[0].size() - 2);
    llvm::append_range(conjuncts, givens);
    const std::string text = conjuncts.empty() ? "1" : llvm::join(conjuncts, " && ");
    if (!llvm::is_contained(cases, text)) cases.push_back(text);
  }
  std::vector<Invariant> invariants;
  for (const auto& [key, cases] : alternatives) {
    const auto& [where, kind, calledFrom, function] = key;
    std::string expression = cases.empty()       ? "0"
                             : cases.size() == 1 ? cases[0]
                                                 : "(" + llvm::join(cases, ") || (") + ")";
    invariants.push_back(
        {kind, where, function, calledFrom, llvm::is_contained(cases, "1") ? "1" : std::move(expression)});
  }
  return invariants;
}

} // namespace summbv::proving
