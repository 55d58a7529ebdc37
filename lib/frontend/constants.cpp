#include "frontend/constants.h"

#include "frontend/shape.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/GlobalAlias.h>

namespace summbv::frontend {
namespace {

using program::Constant;
using program::Symbol;

bool isPlain(const Constant& constant) { return constant.symbol.kind == Symbol::Kind::None; }

std::optional<Constant> evaluateExpression(const llvm::ConstantExpr& expression, unsigned width,
                                           const llvm::DataLayout& layout, Resolver& resolver) {
  auto operand = [&](unsigned index) -> std::optional<Constant> {
    if (expression.getOperand(index)->getType()->isVectorTy()) return std::nullopt;
    std::optional<Constant> value = evaluate(*expression.getOperand(index), layout, resolver);
    return value && value->unset ? std::nullopt : value;
  };
  std::optional<Constant> left = operand(0);
  if (!left) return std::nullopt;
  if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(&expression)) {
    Displacement displacement = displacementOf(*address, layout);
    bool isSmall = isPlain(*left) || llvm::isInt<32>(left->bits.getSExtValue() + displacement.offset);
    if (!displacement.terms.empty() || !isSmall) return std::nullopt;
    return Constant{left->bits + displacement.offset, left->symbol};
  }
  if (expression.isCast()) {
    if (!isPlain(*left) && left->bits.getBitWidth() != width) return std::nullopt;
    return Constant{left->bits.zextOrTrunc(width), left->symbol};
  }
  bool isSum = expression.getOpcode() == llvm::Instruction::Add;
  if (!isSum && expression.getOpcode() != llvm::Instruction::Sub) return std::nullopt;
  std::optional<Constant> right = operand(1);
  if (!right) return std::nullopt;
  llvm::APInt bits = isSum ? left->bits + right->bits : left->bits - right->bits;
  if (isPlain(*right)) return Constant{bits, left->symbol};
  if (isSum && isPlain(*left)) return Constant{bits, right->symbol};
  if (!isSum && left->symbol.kind == right->symbol.kind && left->symbol.id == right->symbol.id)
    return Constant{bits};
  return std::nullopt;
}

class InitialiserReader {
public:
  InitialiserReader(const llvm::DataLayout& layout, Resolver& resolver, program::Global& global)
      : layout_(layout), resolver_(resolver), global_(global) {}

  void read(const llvm::Constant& value, std::uint64_t offset) {
    // What is undefined here is padding, which is zero in static storage.
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
      llvm::StringRef raw = data->getRawDataValues();
      llvm::copy(raw, reserve(offset, raw.size()));
    } else if (llvm::isa<llvm::ConstantAggregate>(value)) {
      for (unsigned i = 0; i < value.getNumOperands(); ++i)
        read(*value.getAggregateElement(i), offset + offsetOfElement(*value.getType(), i));
    } else {
      readScalar(value, offset);
    }
  }

private:
  std::uint64_t offsetOfElement(llvm::Type& type, unsigned index) const {
    if (auto* structure = llvm::dyn_cast<llvm::StructType>(&type))
      return layout_.getStructLayout(structure)->getElementOffset(index);
    if (type.isArrayTy()) return index * layout_.getTypeAllocSize(type.getArrayElementType());
    Leaf vector = leavesOf(type, layout_).front();
    if (vector.width % 8 != 0) throw UnsupportedConstruct("a vector of bits");
    return vector.offsetOf(index);
  }

  void readScalar(const llvm::Constant& value, std::uint64_t offset) {
    std::optional<Constant> constant =
        value.getType()->isVectorTy() ? std::nullopt : evaluate(value, layout_, resolver_);
    if (!constant) throw UnsupportedConstruct("an expression that is more than an address and an offset");
    if (!isPlain(*constant)) {
      global_.relocations.push_back({offset, constant->symbol, constant->bits.getSExtValue()});
      return;
    }
    unsigned size = llvm::divideCeil(constant->bits.getBitWidth(), 8);
    llvm::StoreIntToMemory(constant->bits, reserve(offset, size), size);
  }

  std::uint8_t* reserve(std::uint64_t offset, std::uint64_t size) {
    if (global_.bytes.size() < offset + size) global_.bytes.resize(offset + size);
    return global_.bytes.data() + offset;
  }

  const llvm::DataLayout& layout_;
  Resolver& resolver_;
  program::Global& global_;
};

} // namespace

Displacement displacementOf(const llvm::GEPOperator& address, const llvm::DataLayout& layout) {
  Displacement result;
  for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step) {
    const llvm::Value* index = step.getOperand();
    std::int64_t count = 1;
    std::int64_t scale = 0;
    if (llvm::StructType* structure = step.getStructTypeOrNull()) {
      auto field = llvm::cast<llvm::Constant>(index)->getUniqueInteger().getZExtValue();
      scale = static_cast<std::int64_t>(layout.getStructLayout(structure)->getElementOffset(field));
      index = llvm::ConstantInt::get(llvm::Type::getInt32Ty(address.getContext()), 1);
    } else {
      scale = static_cast<std::int64_t>(step.getSequentialElementStride(layout).getKnownMinValue());
    }
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(index);
    bool isSmall = constant && constant->getValue().isSignedIntN(32) && llvm::isInt<32>(scale);
    if (isSmall) count = constant->getSExtValue();
    if (isSmall && llvm::isInt<32>(result.offset + count * scale))
      result.offset += count * scale;
    else if (scale != 0)
      result.terms.push_back({index, scale});
  }
  return result;
}

std::uint64_t labelNumber(const llvm::BasicBlock& block) {
  return std::distance(block.getParent()->begin(), block.getIterator()) + 1;
}

std::optional<Constant> evaluate(const llvm::Constant& constant, const llvm::DataLayout& layout,
                                 Resolver& resolver) {
  unsigned width = widthsOf(*constant.getType(), layout).front();
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant))
    return Constant{integer->getValue()};
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant))
    return Constant{real->getValue().bitcastToAPInt()};
  llvm::APInt zero(width, 0);
  if (constant.isNullValue()) return Constant{zero};
  if (llvm::isa<llvm::UndefValue>(constant)) return Constant{.bits = zero, .unset = true};
  if (const auto* label = llvm::dyn_cast<llvm::BlockAddress>(&constant))
    return Constant{zero + labelNumber(*label->getBasicBlock())};
  if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&constant))
    if (alias->hasPrivateLinkage() || !llvm::isa<llvm::GlobalObject>(alias->stripPointerCastsAndAliases()))
      return evaluate(*alias->getAliasee(), layout, resolver);
  if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&constant))
    return Constant{zero, resolver.resolve(*global)};
  const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant);
  return expression ? evaluateExpression(*expression, width, layout, resolver) : std::nullopt;
}

void readInitialiser(const llvm::Constant& initialiser, const llvm::DataLayout& layout, Resolver& resolver,
                     program::Global& global) {
  try {
    InitialiserReader(layout, resolver, global).read(initialiser, 0);
  } catch (const UnsupportedConstruct& construct) {
    global.unsupported = std::string("its initialiser has ") + construct.what();
  }
}

} // namespace summbv::frontend
