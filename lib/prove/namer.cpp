#include "prove/namer.h"

namespace summbv::proving {
namespace {

/// Of the constants in memory, an invariant shows no more than this.
constexpr std::size_t mostGivens = 12;

std::string bitsOf(const std::string& name, unsigned width, bool isSigned) {
  const char* type = width <= 8 ? "char" : width <= 16 ? "short" : width <= 32 ? "int" : "long long";
  return std::string(isSigned ? "*(" : "*(unsigned ") + type + " *)&" + name;
}

} // namespace

SourceLocation placeAhead(const exec::Frame& frame, program::Program& program) {
  const program::LocationId function = frame.routine->function->location;
  for (const program::Instruction& each : llvm::drop_begin(frame.routine->code->instructions, frame.next))
    if (each.location != function && program.location(each.location).line != 0)
      return program.location(each.location);
  return program.location(function);
}

Namer::Namer(Stepper& stepper, PredicateId id)
    : points_(stepper.points), point_(points_[id]), state_(point_.pattern.state),
      image_(stepper.instance.image), program_(image_.program()) {}

std::string Namer::nameOf(const Slot& slot) {
  const std::optional<Source> source = sourceOf(slot.cell);
  const unsigned width = slot.variable->width;
  const std::string name = source ? source->name : "\\temporary" + std::to_string(slot.cell.index);
  if (state_.memory.find(slot.origin) && width == image_.pointerWidth())
    return "((char *)" + name + " - (char *)&" + nameOf(slot.origin) + ")";
  const bool isItself = !source || (source->isInteger && (width == 1 || source->isSigned == slot.isSigned));
  return isItself ? name : bitsOf(name, width, slot.isSigned);
}

std::vector<std::string> Namer::givens(std::span<const std::string> entryNames, bool withPointers) {
  std::vector<std::string> texts;
  const auto add = [&](Cell cell, const Value& value) {
    if (std::optional<std::string> text = givenOf(cell, value, entryNames, withPointers))
      texts.push_back(std::move(*text));
  };
  for (std::uint32_t index = 0; index < point_.pattern.passed.size(); ++index)
    add({Cell::In::Passed, 0, index}, point_.pattern.passed[index]);
  points_.cells.forEachRegister(state_, add);
  state_.memory.forEachChanged([&](ObjectId id, const Object& object) {
    for (const Field& field : points_.cells.fieldsOf(id, object))
      if (const Value value = points_.cells.read(object, field);
          field.path && value != field.initial && texts.size() < mostGivens)
        add(Cells::cellOf(id, field), value);
  });
  return texts;
}

std::optional<std::string> Namer::givenOf(Cell cell, const Value& value,
                                          std::span<const std::string> entryNames, bool withPointers) {
  if (value.unset || std::ranges::count(point_.slots, cell, &Slot::cell) != 0) return std::nullopt;
  const std::optional<Source> source = sourceOf(cell);
  if (!source) return std::nullopt;
  const std::string& name = source->name;
  if (!source->isInteger) {
    const Object* target = state_.memory.find(value.origin);
    if (!withPointers || value.term || value.width != image_.pointerWidth()) return std::nullopt;
    if (!target) return value.word == 0 ? std::optional(name + " == 0") : std::nullopt;
    const std::int64_t offset = term::asSigned(value.word - target->address.word, value.width);
    return offset == 0
               ? name + " == &" + nameOf(value.origin)
               : "(char *)" + name + " == (char *)&" + nameOf(value.origin) + " + " + std::to_string(offset);
  }
  if (value.origin != memory::noObject) return std::nullopt;
  const bool isSigned = source->isSigned && value.width > 1;
  if (!value.term)
    return name + " == " +
           horn::decimal(isSigned ? horn::Integer{term::asSigned(value.word, value.width)} : value.word);
  if (point_.entry)
    for (const auto& [slot, old] : llvm::zip(points_[*point_.entry].slots, entryNames))
      if (slot.variable == value.term && slot.isSigned == isSigned && old != name)
        return (name + " == ").append(old);
  return std::nullopt;
}

std::optional<Namer::Source> Namer::sourceOfResult() {
  using Kind = program::Type::Kind;
  if (point_.pattern.passed.size() != 1) return std::nullopt;
  try {
    const program::Type& type = *program_.signature(point_.routine->id).result;
    return Source{"\\result", type.kind == Kind::Integer || type.kind == Kind::Bool, type.isSigned};
  } catch (const Error&) {
    return Source{"\\result", false};
  }
}

std::optional<Namer::Source> Namer::sourceOf(Cell cell) {
  if (cell.in == Cell::In::Passed && point_.kind == CutPoint::Kind::Summary) return sourceOfResult();
  if (cell.in == Cell::In::Passed || cell.in == Cell::In::Register) {
    const exec::Frame* frame = cell.in == Cell::In::Register ? &frameAt(state_, cell.owner) : nullptr;
    const exec::Routine& owner = frame ? *frame->routine : *point_.routine;
    const program::Variable* variable =
        owner.code->variableIn(frame ? cell.index : owner.code->parameters[cell.index].index);
    if (!variable) return std::nullopt;
    return Source{frame ? nameOfLocal(variable->name, owner, frame) : variable->name, variable->isInteger,
                  variable->isSigned};
  }
  const std::string name = nameOf(cell.owner);
  if (cell.in == Cell::In::Size) return Source{"sizeof(" + name + ")", true, false};
  const Field& field = *std::ranges::find(points_.cells.fieldsOf(cell.owner, *state_.memory.find(cell.owner)),
                                          cell.index, &Field::offset);
  if (field.path) return Source{name + *field.path, field.isInteger, field.isSigned};
  return Source{std::string(field.bytes == 1 ? "((char *)&" : "((int *)&") + name + ")[" +
                std::to_string(field.offset / field.bytes) + "]"};
}

std::string Namer::nameOf(ObjectId id) {
  const Object& object = *state_.memory.find(id);
  if (object.kind == Object::Kind::Global) return nameOfGlobal(object);
  if (object.name.empty()) {
    const unsigned line = program_.location(object.allocatedAt).line;
    const auto earlier = llvm::count_if(point_.objects, [&](ObjectId other) {
      const Object& each = *state_.memory.find(other);
      return other < id && each.name.empty() && program_.location(each.allocatedAt).line == line;
    });
    return "\\block" + std::to_string(line) + std::string(earlier, '\'');
  }
  for (const exec::Frame* frame = state_.frame.get(); frame; frame = frame->caller.get())
    if (llvm::is_contained(frame->locals, id)) return nameOfLocal(object.name, *frame->routine, frame);
  const exec::Routine* owner = points_.cells.declarationOf(object).first;
  return owner ? nameOfLocal(object.name, *owner, nullptr) : std::string(object.name);
}

std::string Namer::nameOfGlobal(const Object& global) {
  const std::string name(global.name);
  if (name.empty()) return "\\literal";
  const auto hasName = [&](const auto& each) {
    return each.second.kind == Object::Kind::Global && each.second.name == name &&
           !program_.global(each.second.symbol).isModel;
  };
  if (llvm::count_if(image_.statics(), hasName) > 1)
    return name + "@" + std::to_string(program_.location(program_.global(global.symbol).location).line);
  return declarationsOf(name, *point_.routine->code).empty() ? name : "::" + name;
}

/// The code has no scopes, so variables of one name are told apart by the order of their declarations.
std::string Namer::nameOfLocal(std::string_view name, const exec::Routine& owner, const exec::Frame* frame) {
  std::string text(name);
  if (!frame || frame != state_.frame.get()) text = owner.function->name + "::" + text;
  const std::vector<Declaration> all = declarationsOf(name, *owner.code);
  const auto own =
      llvm::find_if(all, [&](const Declaration& each) { return each.name.data() == name.data(); });
  if (!frame || own == all.end()) return text;
  const SourceLocation here = placeAhead(*frame, program_);
  const auto isLive = [&](const Declaration& declaration) {
    bool isFound = false;
    points_.cells.forEachRegister(state_, [&](Cell cell, const Value&) {
      const program::Variable* variable =
          cell.owner == frame->depth ? owner.code->variableIn(cell.index) : nullptr;
      isFound |= variable && variable->name.data() == declaration.name.data();
    });
    return isFound;
  };
  for (const Declaration& other : all)
    if (other.where > own->where && (other.where < here || isLive(other))) text += '\'';
  return text;
}

/// One in a register counts as declared where it is first written, and a parameter before all others.
std::vector<Namer::Declaration> Namer::declarationsOf(std::string_view name, const program::Code& code) {
  std::vector<Declaration> declarations;
  for (const program::Local& local : code.locals)
    if (local.name == name) declarations.push_back({local.name, program_.location(local.location)});
  for (const program::Variable& variable : code.variables) {
    if (variable.name != name) continue;
    std::optional<SourceLocation> first;
    if (std::ranges::count(code.parameters, variable.slot.index, &program::Slot::index) != 0) first.emplace();
    for (const program::Instruction& instruction : code.instructions)
      forEachResult(code, instruction, [&](program::Register written) {
        if (written != variable.slot.index) return;
        const SourceLocation place = program_.location(instruction.location);
        if (place.line != 0 && (!first || place < *first)) first = place;
      });
    declarations.push_back({variable.name, first.value_or(SourceLocation())});
  }
  return declarations;
}

} // namespace summbv::proving
