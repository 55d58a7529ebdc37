#include "exec/image.h"

namespace summbv::exec {

using memory::Contents;
using memory::Object;
using program::Symbol;

Addresses::Addresses(unsigned pointerWidth) {
  const auto layout = memory::Layout::of(pointerWidth);
  area_ = {layout.statics, layout.stack};
}

ObjectId Addresses::of(Symbol symbol, Word size, Word alignment) {
  const std::lock_guard lock(mutex_);
  const std::pair key{symbol.kind, symbol.id};
  if (!objects_.contains(key)) objects_.emplace(key, area_.reserve(size, alignment));
  return objects_.at(key);
}

std::vector<Symbol> Addresses::symbols() {
  const std::lock_guard lock(mutex_);
  std::vector<Symbol> all;
  for (const auto& [key, object] : objects_)
    if (key.first != Symbol::Kind::None) all.push_back({key.first, key.second});
  return all;
}

Image::Image(Engine& engine, program::Program& program, HookSource hooks, std::shared_ptr<Addresses> shared)
    : engine_(engine), program_(program), hooks_(std::move(hooks)), pointerWidth_(program.pointerWidth()),
      shared_(shared ? std::move(shared) : std::make_shared<Addresses>(pointerWidth_)) {
  errno_ = addStatic({}, {.kind = Object::Kind::Global, .name = "errno"}, 4, 4);
}

Routine& Image::routine(program::FunctionId id) {
  if (id >= routines_.size()) routines_.resize(id + 1);
  Routine& routine = routines_[id];
  if (!routine.function) {
    routine.id = id;
    routine.function = &program_.function(id);
    routine.hook = hooks_(*routine.function);
  }
  return routine;
}

Routine* Image::calleeOf(const program::Code& code, const program::Instruction& call) {
  if (!program::isConstant(call.a)) return nullptr;
  const Symbol symbol = code.constants[call.a & ~program::constantBit].symbol;
  return symbol.kind == Symbol::Kind::Function ? &routine(symbol.id) : nullptr;
}

Routine& Image::decode(Routine& routine) {
  const program::Code& code = program_.code(routine.id);
  memory::Values& values = engine_.values;
  std::vector<Value> constants;
  for (const auto& [bits, symbol, unset] : code.constants) {
    Value value = unset ? values.unsetValue(bits.getBitWidth()) : values.constant(bits);
    if (symbol.kind != Symbol::Kind::None)
      value = values.binary(term::Op::Add, values.resize(addressOf(symbol), value.width), value);
    constants.push_back(value);
  }
  routine.constants = std::move(constants);
  routine.reached.resize(code.blocks.size());
  routine.loopEnds.resize(code.blocks.size());
  for (program::BlockId block = 0; block < code.blocks.size(); ++block)
    for (const program::BlockId target : code.successors(block))
      if (target <= block)
        routine.loopEnds[target] = code.blocks[block].start + code.instructionsOf(block).size() - 1;
  routine.quickSteps = quickStepsOf(code, routine);
  routine.code = &code;
  return routine;
}

Value Image::addStatic(Symbol symbol, Object object, Word size, Word alignment) {
  const ObjectId id = shared_->of(symbol, size, alignment);
  object.address = Value::of(pointerWidth_, id * memory::addressUnit, id);
  object.size = Value::of(pointerWidth_, size);
  object.isLive = engine_.terms.boolean(true);
  object.contents = Contents(Contents::Initially::Zero);
  return statics_.emplace(id, std::move(object)).first->second.address;
}

Value Image::place(Symbol symbol) {
  const std::pair key{static_cast<unsigned>(symbol.kind), symbol.id};
  if (const auto known = addresses_.find(key); known != addresses_.end()) return known->second;
  if (symbol.kind == Symbol::Kind::Function) {
    const std::string& name = program_.function(symbol.id).name;
    return addresses_[key] =
               addStatic(symbol, {.kind = Object::Kind::Function, .symbol = symbol.id, .name = name}, 0, 1);
  }
  const program::Global& global = program_.global(symbol.id);
  // Old code declares or defines `errno` as a variable.
  if (global.name == "errno" && (!global.unsupported.empty() || (global.isExported && global.size == 4)))
    return errno_;
  const Value address = addStatic(symbol,
                                  {.kind = Object::Kind::Global,
                                   .isReadOnly = global.isConstant,
                                   .isOpaque = !global.unsupported.empty(),
                                   .symbol = symbol.id,
                                   .allocatedAt = global.location,
                                   .name = global.name},
                                  global.size, global.alignment);
  uninitialised_.push_back(address.origin);
  return addresses_[key] = address;
}

Value Image::addressOf(Symbol symbol) {
  const Value address = place(symbol);
  while (!uninitialised_.empty()) {
    const ObjectId id = uninitialised_.back();
    uninitialised_.pop_back();
    initialise(id, program_.global(statics_.at(id).symbol));
  }
  return address;
}

void Image::initialise(ObjectId id, const program::Global& global) {
  Contents contents(Contents::Initially::Zero);
  for (std::size_t offset = 0; offset < global.bytes.size(); ++offset)
    if (global.bytes[offset] != 0) contents.write(engine_.values, offset, Value::of(8, global.bytes[offset]));
  for (const auto& [offset, target, addend] : global.relocations) {
    const Value address = place(target);
    contents.write(engine_.values, offset, Value::of(pointerWidth_, address.word + addend, address.origin));
  }
  statics_.at(id).contents = std::move(contents);
}

} // namespace summbv::exec
