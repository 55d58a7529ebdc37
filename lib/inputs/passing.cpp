#include "inputs/passing.h"

#include "term/floats.h"

namespace summbv::inputs {

using term::Op;

namespace {

bool isFloat(const Type& type) { return type.kind == Type::Kind::Float; }

Value convertScalar(memory::Values& values, const Value& value, const Type& from, const Type& to) {
  term::Terms& terms = values.terms();
  if (!isFloat(from) && !isFloat(to)) {
    if (to.kind == Type::Kind::Bool) return values.resize(values.isNonZero(value), to.width);
    return values.resize(value, to.width, from.isSigned);
  }
  const Term x = values.termOf(value);
  const auto result = [&](Term bits) { return values.unsetIf(values.hasUnset(value), Value::of(bits)); };
  if (to.kind == Type::Kind::Bool)
    return result(terms.zext(terms.isNonZero(terms.extract(x, 0, x->width - 1)), to.width));
  if (isFloat(from) && isFloat(to))
    return from.width == to.width ? value : result(terms.floating(Op::FConvert, to.width, {&x, 1}));
  if (isFloat(to))
    return result(terms.floating(from.isSigned ? Op::SignedToF : Op::UnsignedToF, to.width, {&x, 1}));
  return values.floatToInteger(value, to.width, to.isSigned);
}

} // namespace

bool canConvert(const Type& from, const Type& to) {
  if (!isScalar(from) || !isScalar(to)) return from.kind == to.kind && from.size == to.size;
  return !(isFloat(from) && to.kind == Type::Kind::Pointer) &&
         !(isFloat(to) && from.kind == Type::Kind::Pointer);
}

Typed convert(memory::Values& values, const Typed& value, const Type& to) {
  if (!isScalar(to)) return {&to, value.contents};
  Typed converted{&to, {}};
  converted.contents.write(
      values, 0,
      convertScalar(values, Scalar::of(*value.type, 0).read(values, value.contents), *value.type, to));
  return converted;
}

Invocation::Invocation(memory::Values& values, const program::Signature& signature,
                       std::span<const Typed> arguments, memory::Memory& memory, unsigned pointerWidth)
    : values_(values), signature_(signature) {
  const auto passAddress = [&](const Typed& value, std::string_view name) {
    const memory::ObjectId id = memory.heap().reserve(value.type->size, value.type->alignment);
    registers_.push_back(Value::of(pointerWidth, id * memory::addressUnit, id));
    memory.add(id, {.name = name,
                    .address = registers_.back(),
                    .size = Value::of(pointerWidth, value.type->size),
                    .isLive = values.terms().boolean(true),
                    .contents = value.contents});
  };
  if (signature.resultPassing.indirect) passAddress({signature.result, {}}, "the result");
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const program::Parameter& parameter = signature.parameters[index];
    const Typed argument = convert(values, arguments[index], *parameter.type);
    if (parameter.passing.indirect) passAddress(argument, parameter.name);
    for (const auto [offset, width] : parameter.passing.pieces) {
      const Type& type = *parameter.type;
      Value piece = argument.contents.read(
          values, offset, (isScalar(type) ? std::min(width, type.width) + 7 : width + 7) / 8);
      // A definition in the old style takes its arguments promoted.
      if (isFloat(type) && width > type.width)
        piece = convertScalar(values, piece, type, {.kind = Type::Kind::Float, .width = width});
      registers_.push_back(values.resize(piece, width, type.isSigned));
    }
  }
}

Typed Invocation::resultOf(const exec::Path& path) const {
  if (signature_.resultPassing.indirect)
    return {signature_.result, path.memory.find(registers_[0].origin)->contents};
  Typed result{signature_.result, {}};
  for (const auto& [piece, value] : llvm::zip(signature_.resultPassing.pieces, path.results))
    result.contents.write(values_, piece.offset, values_.resize(value, (piece.width + 7) / 8 * 8));
  return result;
}

} // namespace summbv::inputs
