#include "prove/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::proving {
namespace {

using horn::Atom;
using horn::Integer;
using horn::Relation;

/// Of the constants in memory, an invariant shows no more than this.
constexpr std::size_t mostGivens = 12;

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

/// Names the cells of one cut point.
class Namer {
public:
  Namer(Stepper& stepper, PredicateId id)
      : points_(stepper.points), point_(points_[id]), state_(point_.pattern.state),
        program_(stepper.instance.image.program()) {}

  std::string nameOf(const Slot& slot) {
    const std::string name = nameOf(slot.cell).value_or("\\temporary" + std::to_string(slot.cell.index));
    const Object* target = state_.memory.find(slot.origin);
    return target ? "((char *)" + name + " - (char *)&" + nameOf(*target) + ")" : name;
  }

  /// The integer variables that have one value here.
  std::vector<std::string> givens(std::span<const std::string> entryNames) {
    std::vector<std::string> texts;
    const auto add = [&](Cell cell, const Value& value, bool isSigned) {
      const std::optional<std::string> name = nameOf(cell);
      if (!name || value.unset || value.origin != memory::noObject ||
          std::ranges::count(point_.slots, cell, &Slot::cell) != 0)
        return;
      if (!value.term)
        texts.push_back(
            *name + " == " +
            horn::decimal(isSigned ? Integer{term::asSigned(value.word, value.width)} : Integer{value.word}));
      if (!point_.entry) return;
      for (const auto& [slot, old] : llvm::zip(points_[*point_.entry].slots, entryNames))
        if (slot.variable == value.term && old != name) texts.push_back(*name + " == " + old);
    };
    for (std::uint32_t index = 0; index < point_.pattern.passed.size(); ++index)
      if (const Cell cell{Cell::In::Passed, 0, index}; isResult(cell) || variableIn(cell))
        add(cell, point_.pattern.passed[index],
            isResult(cell) ? point_.routine->code->returnsSigned : variableIn(cell)->isSigned);
    points_.cells.forEachRegister(state_, [&](Cell cell, const Value& value) {
      if (const program::Variable* variable = variableIn(cell); variable && variable->isInteger)
        add(cell, value, variable->isSigned);
    });
    state_.memory.forEachChanged([&](ObjectId id, const Object& object) {
      for (const Field& field : points_.cells.fieldsOf(id, object))
        if (const Value value = points_.cells.read(object, field);
            field.isInteger && value != field.initial && texts.size() < mostGivens)
          add(Cells::cellOf(id, field), value, field.isSigned);
    });
    return texts;
  }

private:
  bool isResult(Cell cell) const {
    return cell.in == Cell::In::Passed && point_.kind == CutPoint::Kind::Summary;
  }

  const program::Variable* variableIn(Cell cell) const {
    if (cell.in == Cell::In::Register)
      return frameAt(state_, cell.owner).routine->code->variableIn(cell.index);
    const program::Code& code = *point_.routine->code;
    return code.variableIn(code.parameters[cell.index].index);
  }

  std::string nameOf(const Object& object) const {
    if (!object.name.empty()) return std::string(object.name);
    return "\\block" + std::to_string(program_.location(object.allocatedAt).line);
  }

  std::optional<std::string> nameOf(Cell cell) {
    if (isResult(cell)) return "\\result";
    if (cell.in == Cell::In::Passed || cell.in == Cell::In::Register) {
      const program::Variable* variable = variableIn(cell);
      if (!variable) return std::nullopt;
      if (cell.in == Cell::In::Passed || cell.owner == state_.frame->depth) return variable->name;
      return frameAt(state_, cell.owner).routine->function->name + "::" + variable->name;
    }
    const Object& object = *state_.memory.find(cell.owner);
    if (cell.in == Cell::In::Size) return "sizeof(" + nameOf(object) + ")";
    const Field& field =
        *std::ranges::find(points_.cells.fieldsOf(cell.owner, object), cell.index, &Field::offset);
    if (field.path) return nameOf(object) + *field.path;
    return std::string(field.bytes == 1 ? "((char *)&" : "((int *)&") + nameOf(object) + ")[" +
           std::to_string(field.offset / field.bytes) + "]";
  }

  CutPoints& points_;
  const CutPoint& point_;
  const State& state_;
  program::Program& program_;
};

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

/// Of a loop, the first line that it has code on.
Invariant headingOf(const CutPoint& point, program::Program& program) {
  Invariant heading{point.kind, program.location(point.routine->function->location),
                    point.routine->function->name};
  const exec::Frame* top = point.pattern.state.frame.get();
  if (!top) return heading;
  std::optional<SourceLocation> first;
  const program::Code& code = *point.routine->code;
  const program::BlockId header =
      std::ranges::find(code.blocks, top->next, &program::Block::start) - code.blocks.begin();
  for (std::uint32_t index = top->next; index <= point.routine->loopEnds[header]; ++index)
    if (const SourceLocation place = program.location(code.instructions[index].location);
        place.line != 0 && code.instructions[index].location != point.routine->function->location &&
        (!first || place.line < first->line))
      first = place;
  heading.where = {first.value_or(heading.where).file, first.value_or(heading.where).line};
  for (const exec::Frame* frame = top->caller.get(); frame; frame = frame->caller.get())
    if (!frame->routine->function->isModel)
      heading.calledFrom.push_back(program.location(exec::locationOf(*frame, false)));
  return heading;
}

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
  for (PredicateId id = 0; id < stepper.points.size(); ++id) {
    const CutPoint& point = stepper.points[id];
    if (!clauses.isUsed[id] || point.routine->function->isModel) continue;
    Namer namer(stepper, id);
    std::vector<std::string> names = entryNamesAt(stepper, id);
    Place& place = places_.emplace_back(
        Place{id, headingOf(point, stepper.instance.image.program()), {}, namer.givens(names)});
    for (const Slot& slot : point.slots) names.push_back(namer.nameOf(slot));
    for (const unsigned index : clauses.kept[id]) {
      // A variable may hide another of its name.
      std::string name = names[index];
      while (llvm::is_contained(place.names, name)) name += "'";
      place.names.push_back(std::move(name));
    }
  }
}

std::vector<Invariant> Wording::invariantsOf(const horn::Solution& solution) const {
  using Key = std::tuple<SourceLocation, Invariant::Kind, std::vector<SourceLocation>, std::string>;
  std::map<Key, std::vector<std::string>> alternatives;
  for (const auto& [id, heading, names, givens] : places_) {
    std::vector<std::string>& cases =
        alternatives[{heading.where, heading.kind, heading.calledFrom, heading.function}];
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
