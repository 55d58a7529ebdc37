#include "inputs/describe.h"

#include "inputs/spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::inputs {

using memory::Object;

Datum Describer::describe(const Type& type, const memory::Contents& contents, Word offset, std::string name) {
  engine_.watchdog.spend(20);
  Datum datum;
  if (isScalar(type)) {
    datum = describeScalar(Scalar::of(type, offset), contents);
  } else {
    datum.kind = type.kind == Type::Kind::Array ? Datum::Kind::Array : Datum::Kind::Structure;
    if (type.kind == Type::Kind::Array)
      datum.parts = describeElements(*type.element, type.count, contents, offset);
    // A union is shown by its largest member.
    std::span<const program::Field> fields = type.fields;
    if (type.kind == Type::Kind::Union && !fields.empty())
      fields = {&*std::ranges::max_element(fields, {},
                                           [](const program::Field& field) { return field.type->size; }),
                1};
    for (const program::Field& field : fields) {
      datum.parts.push_back(field.bitWidth != 0
                                ? describeScalar(Scalar::of(field, offset), contents)
                                : describe(*field.type, contents, offset + field.bitOffset / 8));
      datum.parts.back().name = field.name;
    }
    datum.bytes.resize(type.size);
    forEachScalar(type, offset, [&](const Scalar& scalar) {
      const Value value = scalar.read(engine_.values, contents);
      const llvm::APInt bits = valueOf(engine_.values.termOf(value));
      if (scalar.type->kind == Type::Kind::Pointer || objectOf(value) >= memory::firstFixedObject ||
          describeScalar(scalar, contents).kind == Datum::Kind::Unset)
        return;
      for (unsigned bit = 0; bit < scalar.width; ++bit)
        datum.bytes[scalar.offset - offset + (scalar.lowBit + bit) / 8] |= bits[bit]
                                                                           << (scalar.lowBit + bit) % 8;
    });
  }
  datum.name = std::move(name);
  datum.type = type.spelling;
  return datum;
}

std::vector<Datum> Describer::describeElements(const Type& element, Word count,
                                               const memory::Contents& contents, Word offset) {
  const Word pointerSize = image_.pointerWidth() / 8;
  const Word end = offset + count * element.size;
  std::vector<Datum> elements;
  while (elements.size() < count) {
    const Word at = offset + elements.size() * element.size;
    if (!isScalar(element) || element.size >= pointerSize || at + pointerSize > end ||
        !holdsPointer(contents, at)) {
      elements.push_back(describe(element, contents, at));
      continue;
    }
    const Type pointer{.kind = Type::Kind::Pointer,
                       .size = pointerSize,
                       .width = image_.pointerWidth(),
                       .element = &byteType()};
    elements.insert(elements.end(), pointerSize / element.size,
                    {.kind = Datum::Kind::PartOfPointer,
                     .type = element.spelling,
                     .text = "<" + describe(pointer, contents, at).text + ">",
                     .bytes = std::vector<std::uint8_t>(element.size)});
  }
  return elements;
}

memory::ObjectId Describer::objectOf(const Value& value) {
  if (value.origin == memory::noObject) return memory::noObject;
  const auto cases = engine_.values.origins().casesOf(value.origin);
  return std::ranges::find_if(cases, [&](const auto& each) { return valueOf(each.guard).isOne(); })->object;
}

/// Whether the bytes here come from one object, and together point into it.
bool Describer::holdsPointer(const memory::Contents& contents, Word offset) {
  const unsigned size = image_.pointerWidth() / 8;
  const memory::ObjectId id = objectOf(contents.read(engine_.values, offset, 1));
  const Object* object = id < memory::firstInputObject ? nullptr : memory_.find(id);
  return object && objectOf(contents.read(engine_.values, offset + size - 1, 1)) == id &&
         wordOf(contents.read(engine_.values, offset, size)) - wordOf(object->address) <=
             wordOf(object->size);
}

Datum Describer::describeScalar(const Scalar& scalar, const memory::Contents& contents) {
  const Type& type = *scalar.type;
  const Value value = scalar.read(engine_.values, contents);
  Datum datum{.type = type.spelling, .bytes = std::vector<std::uint8_t>(type.size)};
  if (value.unset && !valueOf(value.unset).isZero()) {
    datum.kind = Datum::Kind::Unset;
    datum.text = "?";
    return datum;
  }
  llvm::APInt bits = valueOf(engine_.values.termOf(value));
  bits = type.isSigned ? bits.sext(type.width) : bits.zext(type.width);
  for (unsigned byte = 0; byte < type.width / 8; ++byte)
    datum.bytes[byte] = bits.extractBitsAsZExtValue(8, 8 * byte);
  if (type.kind == Type::Kind::Float) {
    datum.kind = Datum::Kind::Float;
    datum.text = spellFloat(bits);
  } else if (type.isPlainChar) {
    datum.kind = Datum::Kind::Character;
    datum.text = spellCharacter(datum.bytes[0]);
  } else if (type.kind == Type::Kind::Pointer) {
    datum.kind = Datum::Kind::Pointer;
    datum.text =
        bits.isZero() ? "NULL" : "(" + type.spelling + ")0x" + llvm::toString(bits, 16, false, false, false);
  } else {
    datum.text = spellInteger(bits, type.isSigned);
  }
  const unsigned width = image_.pointerWidth();
  if ((value.origin != memory::noObject || type.kind == Type::Kind::Pointer) && type.width >= width &&
      bits.isIntN(width))
    describePointer(datum, type, engine_.values.resize(value, width), bits.getZExtValue());
  return datum;
}

void Describer::describePointer(Datum& datum, const Type& type, const Value& value, Word address) {
  memory::ObjectId id = objectOf(value);
  // A pointer that has lost its origin belongs to the object that it lands in.
  if (id == memory::noObject && type.kind == Type::Kind::Pointer)
    memory_.forEach([&](memory::ObjectId candidate, const Object& object) {
      if (candidate >= memory::firstFixedObject && address - wordOf(object.address) <= wordOf(object.size))
        id = std::max(id, candidate);
    });
  const Object* object = memory_.find(id);
  // The address of any object but an input depends on what was allocated before it, and is not shown.
  if (id >= memory::firstFixedObject) std::ranges::fill(datum.bytes, 0);
  if (!object) {
    if (id >= memory::firstFixedObject) datum.text = "(dangling)";
    return;
  }
  datum.text = object->kind == Object::Kind::Function ? std::string(object->name)
                                                      : (datum.target = nameOf(id, elementOf(type)));
  datum.offset = term::asSigned(address - wordOf(object->address), value.width);
  if (datum.offset != 0) datum.text += (datum.offset > 0 ? "+" : "") + std::to_string(datum.offset);
}

std::string Describer::nameOf(memory::ObjectId id, const Type& element) {
  const auto [entry, isNew] = indexOf_.try_emplace(id, reached_.size());
  if (!isNew) return reached_[entry->second].name;
  const Object& object = *memory_.find(id);
  Reached reached{id, &element, std::string(object.name)};
  if (const InputBuffer* input = inputs_.bufferOf(id)) reached.element = input->element;
  if (reached.name.empty())
    reached.name = (object.kind == Object::Kind::Heap ? "block" : "literal") + std::to_string(++blocks_);
  return reached_.emplace_back(std::move(reached)).name;
}

Buffer Describer::describeBuffer(const Reached& reached) {
  const Object& object = *memory_.find(reached.id);
  Word size = wordOf(object.size);
  if (object.kind != Object::Kind::Input) size = std::min(size, mostBytesShown);
  const BlockType type(*reached.element, size);
  const Type& element = type.element();
  Buffer buffer{.kind = object.kind == Object::Kind::Input  ? Buffer::Kind::Input
                        : object.kind == Object::Kind::Heap ? Buffer::Kind::Heap
                                                            : Buffer::Kind::Static,
                .name = reached.name,
                .elementType = element.spelling,
                .freed = valueOf(object.isLive).isZero(),
                .readOnly = object.isReadOnly};
  if (!buffer.freed) buffer.elements = describeElements(element, size / element.size, object.contents, 0);
  return buffer;
}

std::vector<Buffer> Describer::buffers() {
  std::map<std::pair<bool, std::size_t>, Buffer> ordered;
  for (std::size_t index = 0; index < reached_.size(); ++index) {
    const Reached reached = reached_[index];
    const bool isInput = inputs_.bufferOf(reached.id) != nullptr;
    ordered.emplace(std::pair{!isInput, isInput ? reached.id : index}, describeBuffer(reached));
  }
  std::vector<Buffer> buffers;
  buffers.reserve(ordered.size());
  for (auto& [key, buffer] : ordered) buffers.push_back(std::move(buffer));
  return buffers;
}

std::vector<memory::ObjectId> Describer::inputBuffers() const {
  std::vector<memory::ObjectId> ids;
  for (const auto& [id, index] : indexOf_)
    if (inputs_.bufferOf(id)) ids.push_back(id);
  return ids;
}

} // namespace summbv::inputs
