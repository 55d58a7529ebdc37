#include "inputs/maker.h"

#include "term/fold.h"

namespace summbv::inputs {

using Kind = Variable::Kind;
using memory::Contents;
using term::Range;

namespace {

constexpr Word mostInputBytes = 1 << 20;
constexpr std::size_t mostBuffers = 20'000;
constexpr unsigned deepestStructure = 1000;
/// Keeping all buffers apart takes a constraint for each pair. Leaving some out only admits more inputs.
constexpr std::size_t mostKeptApart = 12;
constexpr Word usualAlignment = 64;

const Type& canonical(const Type& type) { return type.canonical ? *type.canonical : type; }

} // namespace

Maker::Maker(exec::Engine& engine, Inputs& inputs, unsigned pointerWidth, const Pins& pins, unsigned depth)
    : engine_(engine), terms_(engine.terms), inputs_(inputs), pointerWidth_(pointerWidth), pins_(pins),
      depth_(depth) {
  if (depth == 0 || depth > deepestStructure)
    throw Error("the depth must be 1 to " + std::to_string(deepestStructure));
}

void Maker::beginArgument(unsigned argument, std::string name, Word count) {
  argument_ = argument;
  argumentName_ = std::move(name);
  innerCount_ = count;
}

Term Maker::variable(Kind kind, unsigned width, Word sample, bool isFloat) {
  engine_.watchdog.spend(20);
  const Term term = terms_.variable(term::InputRole, inputs_.variables.size(), width);
  inputs_.variables.push_back({term, kind, argument_, isFloat, sample & term::maskOf(width)});
  const auto pin = pins_.find(term);
  return pin == pins_.end() ? term : terms_.constant(width, pin->second);
}

Term Maker::bits(Kind kind, unsigned width, const llvm::APInt& sample, bool isFloat) {
  const Term low = variable(kind, std::min(width, term::wordWidth), sample.getRawData()[0], isFloat);
  if (width <= term::wordWidth) return low;
  return terms_.concat(bits(kind, width - term::wordWidth, sample.lshr(term::wordWidth), isFloat), low);
}

Value Maker::scalar(const Type& type, Kind kind, const std::string& name) {
  if (type.kind == Type::Kind::Pointer) return pointer(type, name);
  if (type.kind == Type::Kind::Bool) return Value::of(terms_.zext(variable(kind, 1, 1), type.width));
  if (type.kind == Type::Kind::Integer) {
    const bool isText = kind == Kind::Element && type.width == 8;
    return Value::of(bits(isText ? Kind::Character : kind, type.width,
                          {type.width, kind == Kind::Element ? Word{'1'} : 1}, false));
  }
  const llvm::APInt one = llvm::APFloat::getOne(floatFormat(type.width)).bitcastToAPInt();
  if (type.width != 80) return Value::of(bits(kind, type.width, one, true));
  // An x87 number stores its leading bit, and only one value of that is valid.
  const Term fraction = variable(kind, 63, 0, true);
  const Term head = variable(kind, 16, one.extractBitsAsZExtValue(16, 64), true);
  return Value::of(
      terms_.concat(head, terms_.concat(terms_.isNonZero(terms_.extract(head, 0, 15)), fraction)));
}

void Maker::fill(Contents& contents, Word offset, const Type& type, const std::string& name) {
  if (isScalar(type)) {
    contents.write(engine_.values, offset, scalar(type, Kind::Element, name));
    for (Word byte = type.width / 8; byte < type.size; ++byte)
      fill(contents, offset + byte, byteType(), name);
  } else if (type.kind == Type::Kind::Array) {
    for (Word index = 0; index < type.count; ++index)
      fill(contents, offset + index * type.element->size, *type.element, name + "_" + std::to_string(index));
  } else if (isLinked(type) && (structures_.empty() || !reaches(type, *structures_.back().root))) {
    newStructure(type, [&] {
      fillRecord(contents, offset, type, name);
      return Value();
    });
  } else {
    fillRecord(contents, offset, type, name);
  }
}

/// Padding, bit-fields and unions hold any bytes.
void Maker::fillRecord(Contents& contents, Word offset, const Type& type, const std::string& name) {
  if (type.size > mostInputBytes)
    throw Error("'" + name + "' is larger than the limit of " + std::to_string(mostInputBytes) + " bytes");
  Word filled = 0;
  const auto fillBytesUpTo = [&](Word end) {
    for (; filled < end; ++filled) {
      contents.write(engine_.values, offset + filled, Value::of(variable(Kind::Element, 8, '1')));
      inputs_.padding.insert(inputs_.variables.back().term);
    }
  };
  for (const program::Field& field : type.fields) {
    if (field.bitWidth != 0 || type.kind == Type::Kind::Union) continue;
    fillBytesUpTo(field.bitOffset / 8);
    fill(contents, offset + filled, *field.type, field.name.empty() ? name : name + "_" + field.name);
    filled += field.type->size;
  }
  fillBytesUpTo(type.size);
}

bool Maker::reaches(const Type& from, const Type& to) {
  const auto [entry, isNew] = reaches_.try_emplace({&canonical(from), &canonical(to)}, false);
  std::set<const Type*> seen;
  for (std::vector<const Type*> pending(isNew, &from); !pending.empty();) {
    const Type& type = *pending.back();
    pending.pop_back();
    std::vector<const Type*> parts(type.element != nullptr, type.element);
    if (type.kind == Type::Kind::Structure)
      for (const program::Field& field : type.fields) parts.push_back(field.type);
    for (const Type* part : parts) {
      entry->second |= &canonical(*part) == &canonical(to);
      if (seen.insert(&canonical(*part)).second) pending.push_back(part);
    }
  }
  return entry->second;
}

bool Maker::isLinked(const Type& type) { return type.kind == Type::Kind::Structure && reaches(type, type); }

void Maker::requireMakeable(const Type& pointer, const std::string& name) const {
  const Type::Kind kind = pointer.element->kind;
  if (kind != Type::Kind::Function && kind != Type::Kind::Opaque) return;
  const std::string what = name == argumentName_ ? "argument '" + name + "'"
                                                 : "'" + name + "' in argument '" + argumentName_ + "'";
  throw Error("cannot make " + what + ", a pointer to " +
              (kind == Type::Kind::Function ? "a function" : "an incomplete type") + " (" + pointer.spelling +
              "); give the argument a value with --defaultvalues \"{" + std::to_string(argument_ + 1) +
              ":'VALUE'}\", or validate a wrapper that supplies it");
}

Value Maker::pointer(const Type& type, const std::string& name) {
  requireMakeable(type, name);
  const Type& element = elementOf(type);
  if (isLinked(element)) return node(element, name);
  const bool isString = element.isPlainChar && innerCount_ > 0;
  return buffer({name, &element, innerCount_, isString ? std::optional(innerCount_ - 1) : std::nullopt});
}

Value Maker::newStructure(const Type& type, llvm::function_ref<Value()> makeRoot) {
  structures_.push_back({&type, 1, terms_.boolean(true), 1, terms_.constant(16, 1)});
  const Value root = makeRoot();
  constrain(terms_.within(structures_.back().count, {0, depth_}));
  structures_.pop_back();
  return root;
}

/// The first node of a list or tree, or a link that is null or leads to one more.
Value Maker::node(const Type& type, const std::string& name) {
  const auto make = [&] { return buffer({name, &type, 1}); };
  if (structures_.empty() || !reaches(type, *structures_.back().root)) return newStructure(type, make);
  const Structure outer = structures_.back();
  const Value null = Value::of(pointerWidth_, 0);
  if (outer.depth == depth_) return null;
  const Term isThere = variable(Kind::Shape, 1, outer.made < depth_);
  const Term exists = terms_.bitAnd(outer.exists, isThere);
  structures_.back() = {outer.root, outer.depth + 1, exists, outer.made + 1,
                        terms_.add(outer.count, terms_.zext(exists, 16))};
  const Value child = make();
  structures_.back().depth = outer.depth;
  structures_.back().exists = outer.exists;
  return engine_.values.choose(isThere, child, null);
}

std::string Maker::unique(std::string name) {
  while (!names_.insert(name).second) name += '_';
  return name;
}

Value Maker::place(const std::string& name, const Type& element, Word size) {
  const Word usual = totalSize_ + inputs_.buffers.size() * usualAlignment * 2;
  if (size > mostInputBytes - totalSize_ || inputs_.buffers.size() == mostBuffers)
    throw Error("argument '" + argumentName_ + "' takes the inputs past the limit of " +
                std::to_string(mostInputBytes) + " bytes or " + std::to_string(mostBuffers) +
                " buffers; lower --arraysize or --depth");
  totalSize_ += size;
  const auto id = static_cast<memory::ObjectId>(memory::firstInputObject + inputs_.buffers.size());
  Term address = terms_.address(id, size, pointerWidth_ == 64 ? 46 : 31, pointerWidth_);
  const Term variable = address->onlyVariable;
  const Word placed = llvm::alignTo(usual, std::max<Word>(usualAlignment, element.alignment));
  inputs_.variables.push_back({variable, Kind::Address, argument_, false, placed});
  model_.set(variable, placed);
  if (const auto pin = pins_.find(variable); pin != pins_.end())
    address = terms_.constant(pointerWidth_, term::Terms::lowestAddress + pin->second);

  const auto fixed = memory::Layout::of(pointerWidth_);
  const Range taken = Range::between(fixed.statics * memory::addressUnit - size,
                                     fixed.end * memory::addressUnit, pointerWidth_);
  constrain(terms_.bitNot(terms_.within(address, taken)));
  if (element.alignment > 1)
    constrain(terms_.isZero(terms_.extract(address, 0, std::countr_zero(element.alignment))));
  for (const InputBuffer& other : inputs_.buffers) {
    if (inputs_.buffers.size() >= mostKeptApart) break;
    const Term distance = terms_.sub(address, engine_.values.termOf(inputs_.memory.find(other.id)->address));
    constrain(terms_.within(
        distance, Range::between(std::max<Word>(other.size, 1), -std::max<Word>(size, 1), pointerWidth_)));
  }

  const InputBuffer& buffer =
      inputs_.buffers.emplace_back(InputBuffer{id, unique(name), &element, size, variable});
  inputs_.memory.add(id, {.kind = memory::Object::Kind::Input,
                          .name = buffer.name,
                          .address = Value::of(address, id),
                          .size = Value::of(pointerWidth_, size),
                          .isLive = terms_.boolean(true),
                          .contents = Contents(Contents::Initially::Zero)});
  return Value::of(address, id);
}

Value Maker::zeroed(const Type& type, const std::string& name) { return place(name, type, type.size); }

/// Such structures make no array, so there is one, and the count is that of its last member.
BufferPlan Maker::stretch(const BufferPlan& plan, const program::Field& end) {
  const Word count = std::min(innerCount_, mostInputBytes + 1);
  const Word size = std::max(plan.element->size, end.bitOffset / 8 + count * end.type->element->size);
  return {plan.name, &inputs_.stretchedTypes.emplace_back(*plan.element, size).element(), 1};
}

Value Maker::buffer(const BufferPlan& wanted) {
  const program::Field* end = openEndOf(*wanted.element);
  const BufferPlan plan = end ? stretch(wanted, *end) : wanted;
  const Type& element = *plan.element;
  const Value address = place(
      plan.name, element, llvm::SaturatingMultiply(std::min(plan.count, mostInputBytes + 1), element.size));
  Contents contents(Contents::Initially::Zero);
  for (Word index = 0; index < plan.count; ++index) {
    if (index == plan.nul) continue;
    if (plan.ones.contains(index))
      contents.write(engine_.values, index * element.size,
                     Value::of(8, element.kind == Type::Kind::Bool ? 1 : '1'));
    else
      fill(contents, index * element.size, element,
           plan.count == 1 || isInteger(element) ? plan.name : plan.name + "_" + std::to_string(index));
  }
  inputs_.memory.edit(address.origin).contents = std::move(contents);
  return address;
}

void Maker::finish() {
  Term all = terms_.boolean(true);
  for (const Term constraint : constraints_) all = terms_.bitAnd(all, constraint);
  inputs_.domain = engine_.solver.narrow(solver::PathCondition().withModel(model_), all);
}

} // namespace summbv::inputs
