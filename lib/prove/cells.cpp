#include "prove/cells.h"

#include <llvm/ADT/StringRef.h>

namespace summbv::proving {
namespace {

using program::Type;

/// In bytes.
constexpr Word largestWithFields = 1024;

bool hasPointer(const Type& type) {
  return type.kind == Type::Kind::Pointer || (type.kind == Type::Kind::Array && hasPointer(*type.element)) ||
         llvm::any_of(type.fields, [](const program::Field& member) { return hasPointer(*member.type); });
}

/// Appends the scalars that a type has at whole bytes. Of a union, those of its first member, unless one of
/// them might then hold a pointer and other bytes.
void addScalars(const Type& type, std::uint32_t offset, const std::string& path, std::vector<Field>& fields) {
  if (type.kind == Type::Kind::Union && hasPointer(type)) return;
  if (type.kind == Type::Kind::Array) {
    for (std::uint64_t index = 0; index < type.count && type.element->size != 0; ++index)
      addScalars(*type.element, offset + index * type.element->size, path + "[" + std::to_string(index) + "]",
                 fields);
  } else if (type.kind == Type::Kind::Structure || type.kind == Type::Kind::Union) {
    for (const program::Field& member : type.fields) {
      if (member.bitWidth == 0)
        addScalars(*member.type, offset + member.bitOffset / 8,
                   member.name.empty() ? path : path + "." + member.name, fields);
      if (type.kind == Type::Kind::Union) break;
    }
  } else if (type.size != 0 && type.size <= sizeof(Word)) {
    const bool isInteger = type.kind == Type::Kind::Integer || type.kind == Type::Kind::Bool;
    fields.push_back({offset, static_cast<std::uint32_t>(type.size), type.isSigned, isInteger, path});
  }
}

} // namespace

const exec::Frame& frameAt(const State& state, std::uint32_t depth) {
  const exec::Frame* frame = state.frame.get();
  while (frame->depth != depth) frame = frame->caller.get();
  return *frame;
}

Value Cells::read(const Snapshot& snapshot, Cell cell) const {
  switch (cell.in) {
  case Cell::In::Passed: return snapshot.passed[cell.index];
  case Cell::In::Register: return frameAt(snapshot.state, cell.owner).registers[cell.index];
  case Cell::In::Size: return snapshot.state.memory.find(cell.owner)->size;
  default: return snapshot.state.memory.find(cell.owner)->contents.read(values_, cell.index, cell.bytes);
  }
}

void Cells::write(Snapshot& snapshot, Cell cell, const Value& value) const {
  if (cell.in == Cell::In::Passed) {
    snapshot.passed[cell.index] = value;
  } else if (cell.in == Cell::In::Register) {
    exec::Frame* frame = &snapshot.state.frame.edit();
    while (frame->depth != cell.owner) frame = &frame->caller.edit();
    frame->registers[cell.index] = value;
  } else if (cell.in == Cell::In::Size) {
    snapshot.state.memory.edit(cell.owner).size = value;
  } else {
    snapshot.state.memory.edit(cell.owner).contents.write(values_, cell.index, value);
  }
}

void Cells::forEachRegister(const State& state, llvm::function_ref<void(Cell, const Value&)> visit) const {
  for (const exec::Frame* frame = state.frame.get(); frame; frame = frame->caller.get()) {
    exec::Flow& flow = exec::Flow::of(*frame->routine, instance_.image, instance_.reach);
    for (const unsigned index : flow.at(frame->next).live.set_bits())
      if (frame == state.frame.get() || !exec::awaitsResult(*frame, index))
        visit({Cell::In::Register, frame->depth, index}, frame->registers[index]);
  }
}

void Cells::forEachWordOfStack(const State& state, llvm::function_ref<void(Word)> visit) {
  visit(state.frame ? state.frame->depth + 1 : 0);
  for (const exec::Frame* frame = state.frame.get(); frame; frame = frame->caller.get()) {
    for (const Word word : {Word{frame->routine->id}, Word{frame->next},
                            Word{frame->variadicArguments.origin}, Word{frame->locals.size()}})
      visit(word);
    std::ranges::for_each(frame->locals, visit);
  }
}

bool Cells::isLarge(const Object& object) { return object.size.term || object.size.word > largestWithFields; }

bool Cells::isPristine(ObjectId id, const Object& object) const {
  const auto changes = object.kind == Object::Kind::Global
                           ? object.contents.differences(instance_.image.statics().at(id).contents)
                           : object.contents.written();
  return changes && changes->empty();
}

const Type* Cells::typeOf(ObjectId id, const Object& object) const {
  exec::Image& image = instance_.image;
  if (object.kind == Object::Kind::Global)
    return id == image.errnoAddress().origin ? &instance_.drivers.type("int")
                                             : image.program().global(object.symbol).type;
  const program::Local* local = declarationOf(object).second;
  return local ? local->type : nullptr;
}

std::pair<const exec::Routine*, const program::Local*> Cells::declarationOf(const Object& object) const {
  for (const exec::Routine& routine : instance_.image.routines())
    if (routine.code)
      for (const program::Local& local : routine.code->locals)
        if (local.name.data() == object.name.data()) return {&routine, &local};
  return {};
}

std::vector<Field> Cells::layOut(ObjectId id, const Object& object) const {
  std::vector<Field> scalars;
  const auto size = static_cast<std::uint32_t>(object.size.word);
  if (const Type* type = typeOf(id, object); type && type->size == size) addScalars(*type, 0, "", scalars);
  std::vector<Field> fields;
  std::uint32_t done = 0;
  const auto fillUpTo = [&](std::uint32_t end) {
    for (; done < end; done += fields.back().bytes)
      fields.push_back({done, done % 4 == 0 && end - done >= 4 ? 4U : 1U});
  };
  for (Field& scalar : scalars) {
    if (scalar.offset < done || scalar.offset + scalar.bytes > size) continue;
    fillUpTo(scalar.offset);
    done += fields.emplace_back(std::move(scalar)).bytes;
  }
  fillUpTo(size);
  if (object.kind == Object::Kind::Global)
    for (Field& field : fields) field.initial = read(instance_.image.statics().at(id), field);
  return fields;
}

std::span<const Field> Cells::fieldsOf(ObjectId id, const Object& object) {
  if (isLarge(object) || object.isLive->isFalse()) return {};
  const Word name = std::bit_cast<Word>(object.name.data());
  const auto [layout, isNew] = layouts_.try_emplace(
      {object.kind == Object::Kind::Global ? 2 * Word{id} + 1 : 2 * name, object.size.word});
  if (isNew) layout->second = layOut(id, object);
  return layout->second;
}

void requireNoReflection(Instance& instance) {
  for (const exec::Routine* routine : instance.reach.routines()) {
    const llvm::StringRef name = routine->function->name;
    if (routine->hook && (routine->hook->isQuery || name.ends_with("push_pc") || name.contains("lst_")))
      throw Undecided{"'" + name.str() + "' has no meaning in an invariant"};
  }
}

} // namespace summbv::proving
