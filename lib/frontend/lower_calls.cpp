#include "frontend/lowering.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace summbv::frontend {
namespace {

/// The fields of x86-64's `va_list`, and the offsets at which its registers count as used up.
constexpr std::int64_t integerOffsetField = 0;
constexpr std::int64_t floatOffsetField = 4;
constexpr std::int64_t stackAreaField = 8;
constexpr std::int64_t registerAreaField = 16;
constexpr std::int64_t integerRegistersEnd = 48;
constexpr std::int64_t floatRegistersEnd = 176;

/// With `-fno-builtin`, Clang does not mark these itself.
bool returnsTwice(const llvm::CallBase& call, const llvm::Function* external) {
  constexpr llvm::StringRef known[] = {"setjmp", "sigsetjmp", "vfork", "getcontext"};
  return call.hasFnAttr(llvm::Attribute::ReturnsTwice) ||
         (external && llvm::is_contained(known, symbolName(*external).ltrim('_')));
}

bool doesNothing(llvm::StringRef assembly) {
  constexpr llvm::StringRef idle[] = {"nop", "rep", "pause", "mfence", "lfence", "sfence"};
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(assembly, words, " \t\r\n;");
  return llvm::all_of(words, [&](llvm::StringRef word) { return llvm::is_contained(idle, word); });
}

/// The type of the value whose first eight bytes these are, where Clang has split one over two arguments.
llvm::Type* splitValueType(const llvm::Value& argument) {
  if (const auto* low = llvm::dyn_cast<llvm::TruncInst>(&argument)) {
    const auto* source = llvm::dyn_cast<llvm::Instruction>(low->getOperand(0));
    return source && source->isShift() ? nullptr : low->getSrcTy();
  }
  const auto* read = llvm::dyn_cast<llvm::LoadInst>(&argument);
  const auto* field = read ? llvm::dyn_cast<llvm::GEPOperator>(read->getPointerOperand()) : nullptr;
  const auto* pair = field ? llvm::dyn_cast<llvm::StructType>(field->getSourceElementType()) : nullptr;
  if (!pair || !pair->isLiteral() || !field->hasAllZeroIndices()) return nullptr;
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(field->getPointerOperand());
  return local ? local->getAllocatedType() : nullptr;
}

} // namespace

Operands Lowering::lowerCall(const llvm::CallBase& call) {
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) return lowerIntrinsic(*intrinsic);
  if (call.isInlineAsm()) return lowerAssembly(call);

  Operand callee = scalarOf(call.getCalledOperand());
  const auto* external = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (external && resolver_.hasBody(draft_.constant(callee).symbol)) external = nullptr;
  if (returnsTwice(call, external))
    throw UnsupportedConstruct("a call of '" + call.getCalledOperand()->getName().str() +
                               "', which returns twice");
  // No library can define `alloca`: it is the compiler's.
  if (external && symbolName(*external) == "alloca" && call.arg_size() == 1 && call.getType()->isPointerTy())
    return {allocate(call, lengthOf(call.getArgOperand(0)), llvm::Align(16))};

  program::CallSite site{.isResultUsed = !call.use_empty()};
  for (unsigned index = 0; index < call.arg_size(); ++index) addArgument(call, index, site);
  std::vector<program::Slot> results = site.results = newPieces(*call.getType());
  emitCall(callee, std::move(site));
  return fromPieces(results, *call.getType());
}

void Lowering::addArgument(const llvm::CallBase& call, unsigned index, program::CallSite& site) {
  const llvm::Value* value = call.getArgOperand(index);
  llvm::Type& type = *value->getType();
  Operands pieces = toPieces(value);
  // On the stack, the lanes of a vector do not each get a slot.
  if (type.isVectorTy() && index >= call.getFunctionType()->getNumParams()) pieces = {builder_.join(pieces)};
  program::Argument argument{.isSigned = type.isIntegerTy() && !type.isIntegerTy(1) &&
                                         !call.paramHasAttr(index, llvm::Attribute::ZExt),
                             .stackAlignment = static_cast<std::uint16_t>(stackAlignmentOf(call, index))};
  if (call.isByValArgument(index))
    argument.byValueSize = layout_.getTypeAllocSize(call.getParamByValType(index));
  for (Operand piece : pieces) {
    argument.value = piece;
    site.arguments.push_back(argument);
  }
}

unsigned Lowering::stackAlignmentOf(const llvm::CallBase& call, unsigned index) const {
  unsigned slot = wordWidth_ / 8;
  const llvm::Value& value = *call.getArgOperand(index);
  if (call.isByValArgument(index))
    return std::max<unsigned>(slot, call.getParamAlign(index).valueOrOne().value());
  llvm::Type* type = value.getType();
  if (wordWidth_ == 32)
    return type->isVectorTy() && layout_.getTypeAllocSize(type) >= 16 ? layout_.getABITypeAlign(type).value()
                                                                      : slot;
  bool mayBeHalf = type->isIntegerTy(64) && index + 1 < call.arg_size() &&
                   call.getArgOperand(index + 1)->getType() == type;
  if (llvm::Type* whole = mayBeHalf ? splitValueType(value) : nullptr) type = whole;
  return std::max<unsigned>(slot, layout_.getABITypeAlign(type).value());
}

void Lowering::emitCall(Operand callee, program::CallSite site) {
  builder_.emit({.opcode = Opcode::Call, .a = callee, .immediate = std::ssize(draft_.code.calls)});
  draft_.code.calls.push_back(std::move(site));
}

Operand Lowering::callLibrary(const std::string& name, llvm::ArrayRef<Operand> arguments,
                              unsigned resultWidth) {
  program::CallSite site;
  for (Operand argument : arguments)
    site.arguments.push_back(
        {.value = argument, .stackAlignment = static_cast<std::uint16_t>(wordWidth_ / 8)});
  Register result = builder_.addRegister(resultWidth);
  site.results.push_back({result, static_cast<std::uint16_t>(resultWidth)});
  emitCall(builder_.constant({llvm::APInt(wordWidth_, 0), resolver_.resolveFunction(name)}), std::move(site));
  return result;
}

Operands Lowering::toPieces(const llvm::Value* value) {
  Operands scalars = operandsOf(value);
  llvm::ArrayRef<Operand> rest = scalars;
  Operands pieces;
  for (const Leaf& leaf : leavesOf(*value->getType(), layout_)) {
    unsigned count = leaf.inCalls().lanes;
    for (unsigned i = 0; i < count; ++i, rest = rest.drop_front(leaf.lanes / count))
      pieces.push_back(builder_.join(rest.take_front(leaf.lanes / count)));
  }
  return pieces;
}

Operands Lowering::fromPieces(llvm::ArrayRef<program::Slot> pieces, llvm::Type& type) {
  Operands scalars;
  for (const Leaf& leaf : leavesOf(type, layout_))
    for (unsigned i = 0; i < leaf.inCalls().lanes; ++i, pieces = pieces.drop_front())
      llvm::append_range(scalars, builder_.split(pieces.front().index, leaf.width));
  return scalars;
}

std::vector<program::Slot> Lowering::newPieces(llvm::Type& type) {
  std::vector<program::Slot> pieces;
  for (const Leaf& leaf : leavesOf(type, layout_)) {
    Leaf passed = leaf.inCalls();
    for (unsigned i = 0; i < passed.lanes; ++i)
      pieces.push_back({builder_.addRegister(passed.width), static_cast<std::uint16_t>(passed.width)});
  }
  return pieces;
}

/// Assembly that does nothing leaves each output as the input that is tied to it, or else unset.
Operands Lowering::lowerAssembly(const llvm::CallBase& call) {
  const auto& assembly = llvm::cast<llvm::InlineAsm>(*call.getCalledOperand());
  if (!doesNothing(assembly.getAsmString())) throw UnsupportedConstruct("inline assembly");

  llvm::InlineAsm::ConstraintInfoVector constraints = assembly.ParseConstraints();
  llvm::SmallVector<const llvm::Value*> arguments;
  for (unsigned next = 0; const llvm::InlineAsm::ConstraintInfo& constraint : constraints)
    arguments.push_back(constraint.hasArg() ? call.getArgOperand(next++) : nullptr);

  Operands result;
  unsigned outputs = 0;
  for (auto [constraint, pointer] : llvm::zip(constraints, arguments)) {
    if (constraint.Type != llvm::InlineAsm::isOutput) continue;
    const llvm::Value* tied = constraint.hasMatchingInput() ? arguments[constraint.MatchingInput] : nullptr;
    if (constraint.isIndirect) {
      if (tied) store(pointer, tied);
      continue;
    }
    llvm::Type* type =
        call.getType()->isStructTy() ? call.getType()->getStructElementType(outputs++) : call.getType();
    Operands input = tied ? operandsOf(tied) : Operands();
    for (auto [lane, width] : llvm::enumerate(widthsOf(*type, layout_)))
      result.push_back(lane < input.size() ? builder_.resize(input[lane], width) : builder_.unset(width));
  }
  return result;
}

void Lowering::lowerVariadicStart(const llvm::Value* list) {
  auto [base, offset] = addressOf(list);
  Operand arguments = builder_.compute(wordWidth_, {.opcode = Opcode::VariadicArguments});
  if (wordWidth_ == 32) return builder_.store(base, offset, arguments);
  builder_.store(base, offset + integerOffsetField, builder_.number(32, integerRegistersEnd));
  builder_.store(base, offset + floatOffsetField, builder_.number(32, floatRegistersEnd));
  builder_.store(base, offset + stackAreaField, arguments);
  builder_.store(base, offset + registerAreaField, builder_.number(wordWidth_, 0));
}

Operands Lowering::lowerVariadicArgument(const llvm::VAArgInst& argument) {
  llvm::Type& type = *argument.getType();
  unsigned slot = wordWidth_ / 8;
  if (!type.isSized() || layout_.getABITypeAlign(&type) > slot)
    throw UnsupportedConstruct("an over-aligned 'va_arg'");
  Address cursor = addressOf(argument.getPointerOperand());
  if (wordWidth_ == 64) cursor.offset += stackAreaField;
  Operand current = builder_.load(cursor.base, cursor.offset, wordWidth_);
  Operands value = load(Address{current}, type);
  auto size = static_cast<std::int64_t>(llvm::alignTo(layout_.getTypeAllocSize(&type), slot));
  builder_.store(cursor.base, cursor.offset, builder_.index(current, builder_.like(current, size), 1));
  return value;
}

} // namespace summbv::frontend
