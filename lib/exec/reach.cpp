#include "exec/reach.h"

namespace summbv::exec {

using program::Opcode;
using program::Symbol;

Reach::Reach(Image& image, program::FunctionId entry, std::span<const program::FunctionId> suppliers)
    : image_(image) {
  mention({Symbol::Kind::Function, entry}, true);
  for (const program::FunctionId supplier : suppliers) mention({Symbol::Kind::Function, supplier}, true);
  for (const program::FunctionId constructor : image.program().constructors())
    mention({Symbol::Kind::Function, constructor}, true);
  for (std::size_t scanned = 0; scanned < routines_.size();) {
    scan(*routines_[scanned++]);
    while (!unscannedGlobals_.empty()) {
      const program::Global& global = image.program().global(unscannedGlobals_.back());
      unscannedGlobals_.pop_back();
      for (const program::Relocation& relocation : global.relocations) mention(relocation.target, false);
    }
  }
  findQueries();
}

void Reach::mention(Symbol symbol, bool isReadOnly) {
  if (symbol.kind == Symbol::Kind::Global) {
    const auto [entry, isNew] = globals_.try_emplace(symbol.id, false);
    entry->second |= !isReadOnly;
    if (isNew) unscannedGlobals_.push_back(symbol.id);
  } else if (symbol.kind == Symbol::Kind::Function) {
    Routine& routine = image_.routine(symbol.id);
    if (known_.insert(&routine).second) routines_.push_back(&routine);
    if (!isReadOnly) callers_[&routine].insert(nullptr);
  }
}

void Reach::scan(Routine& routine) {
  if (!routine.hasCode()) return;
  // A model may call back whatever it is given.
  if (routine.function->isModel) {
    callers_[nullptr].insert(&routine);
    return;
  }
  const program::Code& code = image_.program().code(routine.id);
  for (const program::Instruction& instruction : code.instructions) {
    if (instruction.opcode == Opcode::Call) callers_[image_.calleeOf(code, instruction)].insert(&routine);
    forEachUse(code, instruction, [&](program::Operand operand, unsigned position) {
      if (!program::isConstant(operand)) return;
      const bool isReadOnly = instruction.opcode == Opcode::Load ||
                              (instruction.opcode == Opcode::Call && position == 0) ||
                              (instruction.opcode == Opcode::Copy && position == 1);
      mention(code.constants[operand & ~program::constantBit].symbol, isReadOnly);
    });
  }
}

void Reach::findQueries() {
  std::vector<const Routine*> pending;
  for (const Routine* routine : routines_)
    if (routine->hook && routine->hook->isQuery) pending.push_back(routine);
  while (!pending.empty()) {
    const Routine* routine = pending.back();
    pending.pop_back();
    if (querying_.insert(routine).second)
      pending.insert(pending.end(), callers_[routine].begin(), callers_[routine].end());
  }
}

bool Reach::mayQuery(const Routine* callee) const {
  return querying_.contains(callee && callee->function->isModel ? nullptr : callee);
}

} // namespace summbv::exec
