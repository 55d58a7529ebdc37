// The half of lifetime_marks.h that changes the generated code.
#include "frontend/lifetime_marks.h"
#include "frontend/locals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace summbv::frontend {
namespace {

std::optional<MarkId> markOf(const llvm::Value& value) {
  llvm::StringRef name = value.getName();
  MarkId id = 0;
  return name.consume_front(markPrefix) && !name.getAsInteger(10, id) ? std::optional(id) : std::nullopt;
}

llvm::Value* wholeObject(llvm::Value* pointer) {
  while (auto* part = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer)) pointer = part->getPointerOperand();
  return pointer;
}

/// Clang describes no variable whose declaration cannot be reached.
void restoreName(llvm::AllocaInst& local, const LifetimeMark& mark) {
  llvm::LLVMContext& context = local.getContext();
  llvm::DISubprogram* function = local.getFunction()->getSubprogram();
  constexpr unsigned nameOperand = 1;
  if (const llvm::DILocalVariable* variable = variableAt(local)) {
    const_cast<llvm::DILocalVariable*>(variable)->replaceOperandWith(nameOperand,
                                                                     llvm::MDString::get(context, mark.name));
  } else if (function && !mark.name.empty()) {
    auto* described = llvm::DILocalVariable::get(context, function, mark.name, function->getFile(), mark.line,
                                                 nullptr, 0, llvm::DINode::FlagZero, 0, nullptr);
    local.getParent()->insertDbgRecordAfter(
        llvm::DbgVariableRecord::createDVRDeclare(&local, described, llvm::DIExpression::get(context, {}),
                                                  llvm::DILocation::get(context, mark.line, 0, function)),
        &local);
  }
}

class MarkReader {
public:
  MarkReader(llvm::Function& function, const LifetimeMarks& marks) : function_(function), marks_(marks) {}

  void run() {
    for (llvm::Instruction& instruction : llvm::instructions(function_)) find(instruction);
    for (llvm::BasicBlock& block : function_)
      if (const std::optional<MarkId> id = markOf(block)) expand(marks_[*id], *block.getFirstNonPHI());
    for (const auto& [call, id] : calls_) {
      expand(marks_[id], *call);
      call->eraseFromParent();
    }
    for (llvm::Instruction* marker : clangsMarkers_) marker->eraseFromParent();
    for (llvm::AllocaInst* carrier : carriers_) {
      while (!carrier->use_empty()) carrier->user_back()->eraseFromParent();
      carrier->eraseFromParent();
    }
  }

private:
  using Kind = LifetimeMark::Kind;

  void find(llvm::Instruction& instruction) {
    if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      if (local->getName().starts_with(carrierName)) carriers_.push_back(local);
      if (const std::optional<MarkId> id = markOf(*local)) {
        restoreName(*local, marks_[*id]);
        addObject(*id, local);
      }
    } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      if (const std::optional<MarkId> id = markOf(*call->getCalledOperand())) {
        call->replaceAllUsesWith(call->getArgOperand(0));
        calls_.emplace_back(call, *id);
        if (marks_[*id].kind == Kind::Literal) addObject(*id, wholeObject(call->getArgOperand(0)));
      }
    }
  }

  void addObject(MarkId id, llvm::Value* object) {
    if (!llvm::isa<llvm::AllocaInst>(object)) return;
    objects_[id].push_back(object);
    for (llvm::User* user : object->users())
      if (auto* marker = llvm::cast<llvm::Instruction>(user); marker->isLifetimeStartOrEnd())
        clangsMarkers_.insert(marker);
  }

  void expand(const LifetimeMark& mark, llvm::Instruction& before) const {
    llvm::IRBuilder<> builder(&before);
    if (mark.kind == Kind::Protect) builder.CreateInvariantStart(wholeObject(before.getOperand(0)));
    for (const MarkId id : mark.objects) {
      for (llvm::Value* object : objects_.lookup(id)) {
        llvm::CallInst* marker =
            mark.kind == Kind::End ? builder.CreateLifetimeEnd(object) : builder.CreateLifetimeStart(object);
        if (mark.kind == Kind::Redeclare)
          marker->setMetadata(sameObjectMetadata, llvm::MDNode::get(before.getContext(), {}));
      }
    }
  }

  llvm::Function& function_;
  const LifetimeMarks& marks_;
  /// A designator with a range makes several objects of one literal.
  llvm::DenseMap<MarkId, llvm::SmallVector<llvm::Value*, 1>> objects_;
  std::vector<std::pair<llvm::CallInst*, MarkId>> calls_;
  llvm::SmallSetVector<llvm::Instruction*, 8> clangsMarkers_;
  std::vector<llvm::AllocaInst*> carriers_;
};

} // namespace

void applyLifetimeMarks(llvm::Function& function, const LifetimeMarks& marks) {
  MarkReader(function, marks).run();
}

} // namespace summbv::frontend
