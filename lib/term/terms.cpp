// The table of terms. The rewriting rules are in rewrite_*.cpp.
#include "term/terms.h"

#include "term/estimate.h"
#include "term/fold.h"

#include <algorithm>

namespace summbv::term {
namespace {

std::uint32_t hashOf(const Shape& shape) {
  Word hash = static_cast<Word>(shape.op) << 16 | shape.width;
  const auto mix = [&](Word part) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  };
  mix(0);
  for (const Term operand : shape.operands()) mix(operand->id);
  mix(shape.value);
  mix(shape.detail);
  return hash >> 16;
}

Node describe(const Shape& shape) {
  Node node{shape};
  node.isPlain = fitsWords(shape);
  for (const Term operand : shape.operands()) {
    if (operand->roles != 0)
      node.onlyVariable =
          node.roles == 0 || node.onlyVariable == operand->onlyVariable ? operand->onlyVariable : nullptr;
    node.roles |= operand->roles;
    node.isPlain &= operand->isPlain;
    node.depth = std::clamp<unsigned>(operand->depth + 1, node.depth, 0xffff);
  }
  const auto of = [&](unsigned which) { return shape.operand[which < shape.arity ? which : 0]->estimate; };
  node.estimate = estimate(shape, of(0), of(1), of(2));
  return node;
}

} // namespace

Terms::Terms() : slots_(1024), false_(constant(1, 0)), true_(constant(1, 1)) {}

Term Terms::storeConstant(unsigned width, Word value) {
  if (width > wordWidth) return constant(llvm::APInt(width, value));
  return leaf(
      {.op = Op::Constant, .width = static_cast<std::uint16_t>(width), .value = value & maskOf(width)});
}

Term Terms::constant(const llvm::APInt& value) {
  if (value.getBitWidth() <= wordWidth) return constant(value.getBitWidth(), value.getZExtValue());
  return leaf({.op = Op::Constant,
               .width = static_cast<std::uint16_t>(value.getBitWidth()),
               .detail = std::bit_cast<Word>(&*wideConstants_.insert(value).first)});
}

Term Terms::variable(Role role, Word number, unsigned width) {
  return leaf(
      {.op = Op::Variable, .width = static_cast<std::uint16_t>(width), .value = number, .detail = role});
}

Term Terms::variableWithId(std::uint32_t id) const {
  return *std::ranges::lower_bound(variables_, id, {}, &Node::id);
}

Term Terms::address(Word buffer, Word size, unsigned freeBits, unsigned width) {
  return add(zext(variable(AddressRole, buffer << 32 | size, freeBits), width),
             constant(width, lowestAddress));
}

bool Terms::isInsideBuffer(const Sum& sum) {
  return sum.anchor && !sum.rest && sum.offset - lowestAddress < (sum.anchor->operand[0]->value & maskOf(32));
}

Term Terms::byteIn(Term byte, const ByteSet& set) {
  if (set.empty() || (~set).empty()) return boolean(!set.empty());
  if (byte->isWord()) return boolean(set.contains(byte->value));
  if (byte->is(Op::Variable))
    return make(Op::ByteIn, 1, {byte}, 0, std::bit_cast<Word>(&*byteSets_.insert(set).first));
  Term any = false_;
  for (const Range run : set.runs()) any = bitOr(any, within(byte, run));
  return any;
}

Term Terms::binary(Op op, Term a, Term b) {
  switch (op) {
  case Op::And: return bitAnd(a, b);
  case Op::Or: return bitOr(a, b);
  case Op::Xor: return bitXor(a, b);
  case Op::Add: return add(a, b);
  case Op::Sub: return sub(a, b);
  case Op::Mul: return mul(a, b);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return shift(op, a, b);
  case Op::Eq: return eq(a, b);
  case Op::Ult: return ult(a, b);
  case Op::Slt: return slt(a, b);
  default: return divide(op, a, b);
  }
}

Term Terms::floating(Op op, unsigned width, std::span<const Term> operands, Word roundingMode) {
  if (op == Op::FAdd || op == Op::FMul) return makeCommutative(op, width, operands[0], operands[1]);
  Shape shape{
      op, static_cast<std::uint8_t>(operands.size()), static_cast<std::uint16_t>(width), {}, roundingMode};
  std::ranges::copy(operands, shape.operand.begin());
  return make(shape);
}

Term Terms::rebuild(Term like, std::span<const Term> operands) {
  if (std::equal(operands.begin(), operands.end(), like->operand.begin(), std::equal_to())) return like;
  if (isFloatOp(like->op)) return floating(like->op, like->width, operands, like->value);
  const Term a = operands[0];
  switch (like->op) {
  case Op::Not: return bitNot(a);
  case Op::Concat: return concat(a, operands[1]);
  case Op::Extract: return extract(a, like->value, like->width);
  case Op::ZExt: return zext(a, like->width);
  case Op::SExt: return sext(a, like->width);
  case Op::Ite: return ite(a, operands[1], operands[2]);
  case Op::Within: return within(a, like->interval());
  case Op::ByteIn: return byteIn(a, like->bytes());
  default: return binary(like->op, a, operands[1]);
  }
}

Term Terms::makeCommutative(Op op, unsigned width, Term a, Term b) {
  if (a->isConstant() != b->isConstant() ? a->isConstant() : a->id > b->id) std::swap(a, b);
  return make(op, width, {a, b});
}

Term Terms::make(const Shape& shape) {
  if (std::ranges::all_of(shape.operands(), &Node::isConstant)) return fold(shape);
  const std::uint32_t hash = hashOf(shape);
  if (const Term known = find(shape, hash)) return known;
  const Node node = describe(shape);
  if (node.estimate.isExact()) return constant(node.width, node.estimate.range.low);
  if (node.width == 1 && !node.is(Op::ByteIn) && ByteTables::accepts(&node))
    return byteIn(node.onlyVariable, byteTables_.truthSet(shape));
  return store(node, hash);
}

Term Terms::fold(const Shape& shape) {
  if (fitsWords(shape)) {
    const auto of = [&](unsigned which) { return which < shape.arity ? shape.operand[which]->value : 0; };
    return constant(shape.width, foldWords(shape, of(0), of(1), of(2)));
  }
  llvm::SmallVector<llvm::APInt, 3> operands;
  for (const Term operand : shape.operands()) operands.push_back(operand->bits());
  return constant(foldWide(shape, operands));
}

Term Terms::leaf(const Shape& shape) {
  const std::uint32_t hash = hashOf(shape);
  if (const Term known = find(shape, hash)) return known;
  Node node{shape};
  node.isPlain = !node.isWide();
  node.roles = node.is(Op::Variable) ? node.detail : 0;
  node.estimate = node.isWord() ? Estimate::exactly(node.value, node.width) : Estimate::anything(node.width);
  return store(node, hash);
}

Term Terms::find(const Shape& shape, std::uint32_t hash) const {
  for (std::size_t index = hash;; ++index) {
    const Slot& slot = slots_[index & (slots_.size() - 1)];
    if (!slot.term || (slot.hash == hash && static_cast<const Shape&>(*slot.term) == shape)) return slot.term;
  }
}

Term Terms::store(const Node& node, std::uint32_t hash) {
  const auto place = [&](Slot slot) {
    std::size_t index = slot.hash;
    while (slots_[index & (slots_.size() - 1)].term) ++index;
    slots_[index & (slots_.size() - 1)] = slot;
  };
  if (size_ > slots_.size() / 3 * 2)
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
      if (slot.term) place(slot);
  auto* stored = new (arena_.Allocate<Node>()) Node(node);
  stored->id = size_++;
  if (stored->is(Op::Variable)) stored->onlyVariable = variables_.emplace_back(stored);
  place({stored, hash});
  return stored;
}

} // namespace summbv::term
