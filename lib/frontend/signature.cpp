#include "frontend/signature.h"

#include "frontend/shape.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InstIterator.h>

namespace summbv::frontend {
namespace {

using program::Passing;
using program::Type;
using Kind = Type::Kind;

/// The result's type, then the parameters'. Empty without full debug information.
llvm::DITypeRefArray debugTypesOf(const llvm::Function& function) {
  const llvm::DISubprogram* debug = function.getSubprogram();
  return debug && debug->getType() ? debug->getType()->getTypeArray() : llvm::DITypeRefArray();
}

/// By position from 0.
std::map<unsigned, std::string> parameterNamesOf(const llvm::Function& function) {
  std::map<unsigned, std::string> names;
  const llvm::DISubprogram* debug = function.getSubprogram();
  auto note = [&](const llvm::DINode* node) {
    const auto* variable = llvm::dyn_cast_or_null<llvm::DILocalVariable>(node);
    if (variable && variable->isParameter() && variable->getScope() == debug)
      names[variable->getArg() - 1] = variable->getName();
  };
  llvm::for_each(debug->getRetainedNodes(), note);
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange()))
      note(record.getVariable());
  return names;
}

/// Whether more than padding lies between these bits of a value.
bool holdsData(const Type& type, std::int64_t from, std::int64_t to) {
  if (to <= 0 || from >= static_cast<std::int64_t>(type.size * 8)) return false;
  if (type.kind != Kind::Structure && type.kind != Kind::Union) return type.size != 0;
  return llvm::any_of(type.fields, [&](const program::Field& field) {
    auto start = static_cast<std::int64_t>(field.bitOffset);
    if (field.bitWidth != 0) return start < to && from < start + field.bitWidth;
    return holdsData(*field.type, from - start, to - start);
  });
}

class SignatureReader {
public:
  SignatureReader(const llvm::Function& function, Unit& unit)
      : function_(function), unit_(unit), layout_(function.getDataLayout()), next_(function.arg_begin()) {}

  program::Signature read() {
    llvm::DITypeRefArray types = debugTypesOf(function_);
    program::Signature signature{.variadic = function_.isVarArg()};
    signature.result = types.size() > 0
                           ? &unit_.types().get(types[0])
                           : &typeFromIr(*function_.getReturnType(), returnsSigned(function_, unit_));
    signature.resultPassing = resultPassing(*signature.result);
    signature.parameters = types.size() > 0 ? describedParameters(types) : undescribedParameters();
    if (next_ != function_.arg_end()) throwMismatch();

    FunctionFacts facts = unit_.origin().facts.functions.lookup(symbolName(function_));
    for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
      if (parameter.name.empty()) parameter.name = "arg" + std::to_string(index + 1);
      if (index < facts.declaredLengths.size()) parameter.declaredLength = facts.declaredLengths[index];
    }
    return signature;
  }

private:
  std::vector<program::Parameter> describedParameters(llvm::DITypeRefArray types) {
    if (function_.getSubprogram()->getType()->getCC() == llvm::dwarf::DW_CC_nocall) throwMismatch();
    std::map<unsigned, std::string> names = parameterNamesOf(function_);
    std::vector<program::Parameter> parameters;
    // A null type stands for the `...`.
    for (unsigned i = 1; i < types.size() && types[i]; ++i) {
      const Type* type = &unit_.types().get(types[i]);
      // Without a prototype a float arrives as a double, which is what a caller has to make.
      if (type->kind == Kind::Float && next_ != function_.arg_end() && next_->getType()->isDoubleTy() &&
          type->width < 64)
        type = &unit_.types().floating(64);
      parameters.push_back({names[i - 1], type, parameterPassing(*type)});
    }
    return parameters;
  }

  std::vector<program::Parameter> undescribedParameters() {
    std::vector<program::Parameter> parameters;
    while (next_ != function_.arg_end()) {
      const Type& type = typeFromIr(*next_->getType(), !next_->hasZExtAttr());
      std::string name = next_->getName().contains('.') ? "" : next_->getName().str();
      parameters.push_back({std::move(name), &type, parameterPassing(type)});
    }
    return parameters;
  }

  const Type& typeFromIr(const llvm::Type& type, bool isSigned) const {
    if (type.isVoidTy() && !function_.hasStructRetAttr()) return unit_.types().get(nullptr);
    if (type.isIntegerTy()) return unit_.types().integer(type.getIntegerBitWidth(), isSigned);
    if (type.isFloatingPointTy()) return unit_.types().floating(type.getPrimitiveSizeInBits());
    fail("takes or returns a pointer or a structure, whose C type only debug information tells: compile it "
         "with -g");
  }

  Passing resultPassing(const Type& type) {
    if (function_.hasStructRetAttr()) {
      ++next_;
      return {.indirect = true};
    }
    Passing passing;
    addPieces(*function_.getReturnType(), skipPadding(type, 0), passing);
    if (passing.pieces.empty() == holdsData(type, 0, INT32_MAX)) throwMismatch();
    return passing;
  }

  /// Takes as many of the function's arguments as cover the value.
  Passing parameterPassing(const Type& type) {
    Passing passing;
    if (!holdsData(type, 0, INT32_MAX)) return passing;
    for (std::uint64_t offset = skipPadding(type, 0); offset < type.size;
         offset = skipPadding(type, offset)) {
      if (next_ == function_.arg_end()) throwMismatch();
      const llvm::Argument& argument = *next_++;
      bool isTooLarge =
          type.size > 16 || (type.kind == Kind::Integer && type.size > layout_.getPointerSize());
      if (argument.hasByValAttr() || (argument.getType()->isPointerTy() && isTooLarge))
        return {.indirect = true};
      addPieces(*argument.getType(), offset, passing);
      offset += llvm::alignTo(layout_.getTypeAllocSize(argument.getType()), layout_.getPointerSize());
    }
    return passing;
  }

  /// x86-64 gives no register to eight bytes of padding.
  std::uint64_t skipPadding(const Type& type, std::uint64_t offset) const {
    if (layout_.getPointerSize() != 8) return offset;
    while (offset < type.size && !holdsData(type, offset * 8, offset * 8 + 64)) offset += 8;
    return offset;
  }

  void addPieces(llvm::Type& type, std::uint64_t offset, Passing& passing) const {
    for (const Leaf& leaf : leavesOf(type, layout_)) {
      Leaf passed = leaf.inCalls();
      for (unsigned lane = 0; lane < passed.lanes; ++lane)
        passing.pieces.push_back({static_cast<std::uint32_t>(offset + passed.offsetOf(lane)), passed.width});
    }
  }

  [[noreturn]] void throwMismatch() const {
    fail("no longer has its C signature: it may have been changed by optimisation, because it is static");
  }

  [[noreturn]] void fail(const std::string& problem) const {
    SourceLocation where{unit_.origin().path};
    if (const llvm::DISubprogram* debug = function_.getSubprogram())
      where = {debug->getFilename().str(), debug->getLine()};
    throw Error("'" + symbolName(function_).str() + "' " + problem, where);
  }

  const llvm::Function& function_;
  Unit& unit_;
  const llvm::DataLayout& layout_;
  llvm::Function::const_arg_iterator next_;
};

} // namespace

program::Signature signatureOf(llvm::Function& function, Unit& unit) {
  try {
    return SignatureReader(function, unit).read();
  } catch (const UnsupportedConstruct& construct) {
    throw Error("the signature of '" + symbolName(function).str() + "' has " + construct.what(),
                {unit.origin().path});
  }
}

bool returnsSigned(const llvm::Function& function, Unit& unit) {
  const llvm::Type& type = *function.getReturnType();
  if (!type.isIntegerTy() || type.isIntegerTy(1) || function.hasRetAttribute(llvm::Attribute::ZExt))
    return false;
  llvm::DITypeRefArray types = debugTypesOf(function);
  return types.size() == 0 || unit.types().get(types[0]).isSigned;
}

} // namespace summbv::frontend
