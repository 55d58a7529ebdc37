// Bounds that name their arguments -> bounds by position.
#include "inputs/by_name.h"

#include "inputs/inputs.h"

namespace summbv::inputs {
namespace {

/// A full list may use other names, such as the summary's, and then its order tells which is which.
unsigned positionOf(const ArgumentBounds& argument, std::span<const ArgumentBounds> arguments,
                    const std::vector<program::Parameter>& parameters) {
  const auto found = std::ranges::find(parameters, argument.name, &program::Parameter::name);
  if (found != parameters.end()) return found - parameters.begin();
  const unsigned index = &argument - arguments.data();
  if (arguments.size() == parameters.size() &&
      std::ranges::count(arguments, parameters[index].name, &ArgumentBounds::name) == 0)
    return index;
  throw Error(noSuchArgument(argument.name, parameters), argument.where);
}

void checkType(const ArgumentBounds& argument, const Type& type) {
  const bool isBuffer = argument.size || argument.nullByte || argument.concreteElements;
  if (isBuffer && type.kind != Type::Kind::Pointer)
    throw Error("argument '" + argument.name + "' is not a pointer, so it has no elements", argument.where);
  if (argument.maxValue && !isInteger(type))
    throw Error("argument '" + argument.name + "' is not an integer, so it has no maxvalue", argument.where);
}

} // namespace

Bounds withArguments(Bounds bounds, std::span<const ArgumentBounds> arguments,
                     const program::Signature& signature) {
  const std::vector<program::Parameter>& parameters = signature.parameters;
  std::vector<Word> sizes(parameters.size(), defaultArraySize);
  std::vector<Word> nuls(parameters.size(), PerArgument::unset);
  for (const ArgumentBounds& argument : arguments) {
    const unsigned index = positionOf(argument, arguments, parameters);
    checkType(argument, *parameters[index].type);
    sizes[index] = argument.size.value_or(defaultArraySize);
    nuls[index] = argument.nullByte.value_or(PerArgument::unset);
    if (argument.maxValue) bounds.maxValues.try_emplace(index + 1, *argument.maxValue);
    if (argument.defaultValue) bounds.defaultValues.try_emplace(index + 1, *argument.defaultValue);
    if (argument.concreteElements) bounds.concreteElements.try_emplace(index + 1, *argument.concreteElements);
  }
  if (bounds.arraySize.values.empty()) bounds.arraySize.values = sizes;
  if (bounds.nullBytes.values.empty()) bounds.nullBytes.values = nuls;
  return bounds;
}

} // namespace summbv::inputs
