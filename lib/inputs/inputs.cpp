// What the bounds say of each argument.
#include "inputs/inputs.h"

#include "inputs/maker.h"
#include "support/count_of.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>
#include <random>

namespace summbv::inputs {

using Kind = Variable::Kind;

namespace {

std::optional<Word> valueFor(const PerArgument& option, unsigned argument) {
  if (option.values.empty()) return std::nullopt;
  const Word value = option.values[std::min<std::size_t>(argument, option.values.size() - 1)];
  return value == PerArgument::unset ? std::nullopt : std::optional(value);
}

class Arguments {
public:
  Arguments(exec::Engine& engine, const program::Signature& signature, const Bounds& bounds, Inputs& inputs,
            Maker& maker)
      : values_(engine.values), terms_(engine.terms), parameters_(signature.parameters), bounds_(bounds),
        inputs_(inputs), maker_(maker) {}

  void make() {
    checkBounds();
    for (unsigned index = 0; index < parameters_.size(); ++index) {
      const program::Parameter& parameter = parameters_[index];
      maker_.beginArgument(index, parameter.name,
                           valueFor(bounds_.arraySize, index).value_or(defaultArraySize));
      Typed argument{parameter.type, {}};
      phrase_.clear();
      if (const std::string* constant = constantFor(bounds_, index))
        phrase_ = *constant;
      else if (isScalar(*parameter.type))
        argument.contents.write(values_, 0, scalar(index));
      else
        maker_.fill(argument.contents, 0, *parameter.type, parameter.name);
      inputs_.arguments.push_back(std::move(argument));
      inputs_.phrases.push_back(parameter.name + ": " +
                                (phrase_.empty() ? "any " + parameter.type->spelling : phrase_));
    }
  }

private:
  bool isPointer(unsigned index) const { return parameters_[index].type->kind == Type::Kind::Pointer; }
  bool isNamed(unsigned index, const std::vector<std::string>& names) const {
    return llvm::is_contained(names, parameters_[index].name);
  }

  unsigned find(const std::string& name, std::string_view option, bool wantsPointer) const {
    const auto found = std::ranges::find(parameters_, name, &program::Parameter::name);
    if (found == parameters_.end())
      throw Error(std::string(option) + ": " + noSuchArgument(name, parameters_));
    const unsigned index = found - parameters_.begin();
    if (wantsPointer ? !isPointer(index) : !isInteger(*found->type))
      throw Error(std::string(option) + ": argument '" + name + "' is not " +
                  (wantsPointer ? "a pointer" : "an integer"));
    return index;
  }

  void checkPosition(unsigned position, std::string_view option, bool wantsPointer) const {
    if (position == 0 || position > parameters_.size())
      throw Error(std::string(option) + ": there is no argument " + std::to_string(position) +
                  "; the function has " + std::to_string(parameters_.size()) + ", counted from 1");
    if (wantsPointer) find(parameters_[position - 1].name, option, true);
  }

  void checkBounds() const {
    for (const std::string& name : bounds_.maxNames) find(name, "--maxnames", false);
    for (const std::string& name : bounds_.nullable) find(name, "--nullable", true);
    for (const std::string& name : bounds_.unterminated) find(name, "--unterminated", true);
    for (const auto& [position, text] : bounds_.defaultValues)
      checkPosition(position, "--defaultvalues", text == "&");
    for (const auto& [position, elements] : bounds_.concreteElements)
      checkPosition(position, "--concretearray", true);
    std::set<unsigned> overlapping;
    for (const auto& group : bounds_.overlaps)
      for (const std::string& name : group) {
        const unsigned index = find(name, "--overlap", true);
        if (group.size() < 2 || !overlapping.insert(index).second ||
            bounds_.defaultValues.contains(index + 1))
          throw Error("--overlap: name '" + name +
                      "' once, beside another pointer, and give it no default value");
      }
  }

  std::optional<Word> maxValueOf(unsigned index) const {
    if (bounds_.maxValue && (bounds_.maxNames.empty() || isNamed(index, bounds_.maxNames)))
      return bounds_.maxValue;
    const auto own = bounds_.maxValues.find(index + 1);
    return own == bounds_.maxValues.end() ? std::nullopt : std::optional(own->second);
  }

  Value scalar(unsigned index) {
    const program::Parameter& parameter = parameters_[index];
    const Type& type = *parameter.type;
    if (isPointer(index)) {
      const Value target = pointer(index);
      if (!isNamed(index, bounds_.nullable)) return target;
      phrase_ += ", or null";
      return values_.choose(maker_.variable(Kind::Shape, 1, 0), Value::of(target.width, 0), target);
    }
    const std::optional<Word> bound = maxValueOf(index);
    const bool isBounded = isInteger(type) && bound &&
                           (type.width > term::wordWidth ||
                            *bound < term::maskOf(type.kind == Type::Kind::Bool ? 1 : type.width));
    if (!isBounded) return maker_.scalar(type, Kind::Argument, parameter.name);
    const Word most = *bound;
    phrase_ = "0 to " + std::to_string(most);
    if (type.isSigned && std::bit_width(most) < type.width)
      inputs_.neverNegative.push_back(index);
    else if (type.isSigned)
      phrase_ += " as unsigned";
    // A narrow variable carries its bound into every term that is made from it.
    const Term narrow = maker_.variable(Kind::Argument, std::max<unsigned>(8, std::bit_width(most)), 1);
    maker_.constrain(terms_.within(narrow, {0, most}));
    return Value::of(terms_.zext(narrow, type.width));
  }

  Value pointer(unsigned index) {
    const program::Parameter& parameter = parameters_[index];
    const Type& element = elementOf(*parameter.type);
    if (bounds_.defaultValues.contains(index + 1)) {
      phrase_ = "the address of a zeroed " + element.spelling;
      return maker_.zeroed(element, parameter.name);
    }
    maker_.requireMakeable(*parameter.type, parameter.name);
    for (const auto& group : bounds_.overlaps)
      if (isNamed(index, group)) return pointerIntoShared(index, group);
    if (maker_.isLinked(element) && !parameter.declaredLength) {
      phrase_ = "1 to " + countOf(bounds_.depth, "linked node");
      return maker_.scalar(*parameter.type, Kind::Argument, parameter.name);
    }
    return maker_.buffer(planFor(index));
  }

  Value pointerIntoShared(unsigned index, const std::vector<std::string>& group) {
    std::vector<BufferPlan> plans;
    plans.reserve(group.size());
    for (const std::string& name : group) plans.push_back(planFor(find(name, "--overlap", true)));
    BufferPlan plan =
        std::ranges::max(plans, {}, [](const BufferPlan& each) { return each.count * each.element->size; });
    // A terminator is forced only if every one of them wants it.
    if (std::ranges::any_of(plans, [](const BufferPlan& each) { return !each.nul; })) plan.nul.reset();
    const Word size = plan.count * plan.element->size;
    const Type& element = elementOf(*parameters_[index].type);
    plan.name = llvm::join(group, "_");
    phrase_ = "anywhere in " + countOf(size, "byte") + " that " + llvm::join(group, " and ") + " share";
    const auto [shared, isNew] = shared_.try_emplace(&group);
    if (isNew) shared->second = maker_.buffer(plan);
    const Value base = shared->second;
    const Word places = std::max<Word>(size / element.size, 1);
    const Term place =
        maker_.variable(Kind::Shape, std::max<unsigned>(8, std::bit_width(places)), places > 1);
    maker_.constrain(terms_.within(place, {0, places - 1}));
    return values_.binary(
        term::Op::Add, base,
        Value::of(terms_.mul(terms_.zext(place, base.width), terms_.constant(base.width, element.size))));
  }

  BufferPlan planFor(unsigned index) {
    const program::Parameter& parameter = parameters_[index];
    const Type& element = elementOf(*parameter.type);
    const Word count =
        parameter.declaredLength.value_or(valueFor(bounds_.arraySize, index).value_or(defaultArraySize));
    if (count == 0) throw Error("the buffer of argument '" + parameter.name + "' needs at least one element");
    BufferPlan plan{parameter.name, &element, count, valueFor(bounds_.nullBytes, index)};
    if (isNamed(index, bounds_.unterminated))
      plan.nul.reset();
    else if (!plan.nul && element.isPlainChar)
      plan.nul = count - 1;
    if (plan.nul >= count)
      throw Error("--nullbytes: index " + std::to_string(*plan.nul) + " is outside the " +
                  countOf(count, "element") + " of '" + parameter.name + "'");
    if (const auto chosen = bounds_.concreteElements.find(index + 1);
        chosen != bounds_.concreteElements.end())
      chooseOnes(plan, chosen->second);

    phrase_ = element.size == 1 && isInteger(element) ? countOf(count, "byte")
                                                      : countOf(count, "element") + " of " + element.spelling;
    if (plan.nul)
      phrase_ +=
          *plan.nul == count - 1 ? ", the last a NUL" : ", with a NUL at index " + std::to_string(*plan.nul);
    if (const program::Field* end = openEndOf(element))
      phrase_ = "one " + element.spelling + ", with " + countOf(count, "element") + " in " + end->name;
    if (!plan.ones.empty()) phrase_ += ", " + std::to_string(plan.ones.size()) + " of them '1'";
    if (plan.nul && element.isPlainChar && !parameter.declaredLength && count > 1)
      inputs_.strings.push_back(index);
    return plan;
  }

  static void chooseOnes(BufferPlan& plan, const ConcreteElements& elements) {
    if (!isInteger(*plan.element))
      throw Error("--concretearray: the elements of '" + plan.name + "' are not integers");
    for (const Word index : elements.indices) {
      if (index >= plan.count)
        throw Error("--concretearray: index " + std::to_string(index) + " is outside the " +
                    countOf(plan.count, "element") + " of '" + plan.name + "'");
      if (index != plan.nul) plan.ones.insert(index);
    }
    const Word most = std::min<Word>(plan.count, 1 << 20) - plan.nul.has_value();
    const Word wanted = std::min(plan.ones.size() + std::min(elements.count, most), most);
    std::mt19937_64 random;
    while (plan.ones.size() < wanted)
      if (const Word index = random() % plan.count; index != plan.nul) plan.ones.insert(index);
  }

  memory::Values& values_;
  term::Terms& terms_;
  const std::vector<program::Parameter>& parameters_;
  const Bounds& bounds_;
  Inputs& inputs_;
  Maker& maker_;
  std::string phrase_;
  std::map<const std::vector<std::string>*, Value> shared_;
};

} // namespace

std::string noSuchArgument(const std::string& name, const std::vector<program::Parameter>& parameters) {
  const auto names = llvm::map_range(parameters, [](const program::Parameter& each) { return each.name; });
  return "the function has no argument '" + name + "'; it has " +
         (parameters.empty() ? "none" : llvm::join(names, ", "));
}

const std::string* constantFor(const Bounds& bounds, unsigned argument) {
  const auto found = bounds.defaultValues.find(argument + 1);
  return found == bounds.defaultValues.end() || found->second == "&" ? nullptr : &found->second;
}

bool Inputs::areApartIn(const term::Model& model) const {
  std::vector<std::pair<Word, Word>> extents;
  extents.reserve(buffers.size());
  for (const InputBuffer& buffer : buffers) extents.emplace_back(model[buffer.addressVariable], buffer.size);
  std::ranges::sort(extents);
  return std::ranges::adjacent_find(extents, [](auto first, auto next) {
           return first.first + first.second > next.first;
         }) == extents.end();
}

Inputs makeInputs(exec::Engine& engine, const program::Signature& signature, unsigned pointerWidth,
                  const Bounds& bounds, std::span<const Type* const> globals, const Pins& pins) {
  Inputs inputs(pointerWidth);
  Maker maker(engine, inputs, pointerWidth, pins, bounds.depth);
  Arguments(engine, signature, bounds, inputs, maker).make();
  maker.beginArgument(Variable::noArgument, "", 0);
  for (const Type* type : globals) inputs.globals.push_back(maker.scalar(*type, Kind::Argument, ""));
  maker.finish();
  return inputs;
}

} // namespace summbv::inputs
