#include "inputs/fields.h"

namespace summbv::inputs {

Scalar Scalar::of(const program::Field& field, Word base) {
  return {field.type, base + field.bitOffset / 8, static_cast<unsigned>(field.bitOffset % 8),
          field.bitWidth != 0 ? field.bitWidth : field.type->width};
}

Value Scalar::read(memory::Values& values, const memory::Contents& contents) const {
  return values.extract(contents.read(values, offset, (lowBit + width + 7) / 8), lowBit, width);
}

const Type& byteType() {
  static const Type byte{.kind = Type::Kind::Integer,
                         .spelling = "char",
                         .size = 1,
                         .width = 8,
                         .isSigned = true,
                         .isPlainChar = true};
  return byte;
}

const Type& intType() {
  static const Type type{.kind = Type::Kind::Integer,
                         .spelling = "int",
                         .size = 4,
                         .alignment = 4,
                         .width = 32,
                         .isSigned = true};
  return type;
}

const Type& elementOf(const Type& pointer) {
  return pointer.kind == Type::Kind::Pointer && pointer.element->size != 0 ? *pointer.element : byteType();
}

const program::Field* openEndOf(const Type& type) {
  if (type.kind != Type::Kind::Structure || type.fields.empty()) return nullptr;
  const program::Field& last = type.fields.back();
  if (last.type->kind != Type::Kind::Array || last.type->element->size == 0) return nullptr;
  const bool hasPaddingAfter = last.bitOffset / 8 + last.type->size < type.size;
  return last.type->count == 0 || (last.type->count == 1 && hasPaddingAfter) ? &last : nullptr;
}

BlockType::BlockType(const Type& pointee, Word size) : element_(&byteType()) {
  const program::Field* end = openEndOf(pointee);
  if (!end && size % pointee.size == 0) element_ = &pointee;
  if (!end || size == 0 || size < end->bitOffset / 8) return;
  end_ = *end->type;
  end_.size = size - end->bitOffset / 8;
  if (end_.size % end_.element->size != 0) end_.element = &byteType();
  end_.count = end_.size / end_.element->size;
  stretched_ = pointee;
  stretched_.size = size;
  stretched_.fields.back().type = &end_;
  if (!stretched_.canonical) stretched_.canonical = &pointee;
  element_ = &stretched_;
}

void forEachScalar(const Type& type, Word offset, llvm::function_ref<void(const Scalar&)> visit,
                   bool isInUnion) {
  const auto visitScalar = [&](Scalar scalar) {
    scalar.isInUnion = isInUnion;
    visit(scalar);
  };
  if (isScalar(type)) return visitScalar(Scalar::of(type, offset));
  for (Word index = 0; type.kind == Type::Kind::Array && index < type.count; ++index)
    forEachScalar(*type.element, offset + index * type.element->size, visit, isInUnion);
  isInUnion |= type.kind == Type::Kind::Union;
  for (const program::Field& field : type.fields) {
    if (field.bitWidth != 0)
      visitScalar(Scalar::of(field, offset));
    else
      forEachScalar(*field.type, offset + field.bitOffset / 8, visit, isInUnion);
  }
}

namespace {

/// An inner structure's open end runs on into the padding of the outer ones, from here. Without one, the
/// size.
Word endOfInnerOpenMember(const Type& outer) {
  Word offset = 0;
  for (const Type* type = &outer; type->kind == Type::Kind::Structure && !type->fields.empty();) {
    offset += type->fields.back().bitOffset / 8;
    type = type->fields.back().type;
    if (const program::Field* end = openEndOf(*type)) return offset + end->bitOffset / 8 + end->type->size;
  }
  return outer.size;
}

} // namespace

void forEachScalarIn(const Type& element, Word size, const std::optional<std::vector<term::Range>>& stretches,
                     llvm::function_ref<void(const Scalar&)> visit) {
  if (element.size == 0) return;
  const Word count = size / element.size;
  const Word paddingInUse = endOfInnerOpenMember(element);
  Word index = 0;
  for (const term::Range stretch : stretches.value_or(std::vector{term::Range{0, size}}))
    for (index = std::max(index, stretch.low / element.size);
         index < count && index * element.size <= stretch.low + stretch.span; ++index) {
      forEachScalar(element, index * element.size, visit);
      for (Word offset = paddingInUse; offset < element.size; ++offset)
        forEachScalar(byteType(), index * element.size + offset, visit, true);
    }
}

} // namespace summbv::inputs
