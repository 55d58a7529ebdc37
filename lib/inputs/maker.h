// Fills memory with symbolic values of C types, and makes the buffers that their pointers point to.
#pragma once

#include "inputs/inputs.h"

#include <map>
#include <set>

namespace summbv::inputs {

/// What the top level of a buffer holds.
struct BufferPlan {
  std::string name;
  const Type* element = nullptr;
  Word count = 0;
  std::optional<Word> nul;
  std::set<Word> ones;
};

class Maker {
public:
  Maker(exec::Engine& engine, Inputs& inputs, unsigned pointerWidth, const Pins& pins, unsigned depth);

  /// What follows belongs to this argument, whose inner buffers have `count` elements.
  void beginArgument(unsigned argument, std::string name, Word count);
  Term variable(Variable::Kind kind, unsigned width, Word sample, bool isFloat = false);
  void constrain(Term condition) { constraints_.push_back(condition); }

  Value scalar(const Type& type, Variable::Kind kind, const std::string& name);
  void fill(memory::Contents& contents, Word offset, const Type& type, const std::string& name);
  Value buffer(const BufferPlan& wanted);
  /// A pointer to a zeroed variable.
  Value zeroed(const Type& type, const std::string& name);
  /// Whether a pointer to it is the start of a list or tree.
  bool isLinked(const Type& type);
  /// Throws Error unless what the pointer points to can be made.
  void requireMakeable(const Type& pointer, const std::string& name) const;

  /// Sets the domain.
  void finish();

private:
  /// A list or tree that is being made.
  struct Structure {
    const Type* root;
    /// The nodes on the way to the current one, and the condition under which it exists.
    unsigned depth;
    Term exists;
    /// The nodes so far, and how many of them exist.
    unsigned made;
    Term count;
  };

  Value pointer(const Type& type, const std::string& name);
  Value node(const Type& type, const std::string& name);
  Value newStructure(const Type& type, llvm::function_ref<Value()> makeRoot);
  BufferPlan stretch(const BufferPlan& plan, const program::Field& end);
  Value place(const std::string& name, const Type& element, Word size);
  void fillRecord(memory::Contents& contents, Word offset, const Type& type, const std::string& name);
  Term bits(Variable::Kind kind, unsigned width, const llvm::APInt& sample, bool isFloat);
  bool reaches(const Type& from, const Type& to);
  std::string unique(std::string name);

  exec::Engine& engine_;
  term::Terms& terms_;
  Inputs& inputs_;
  unsigned pointerWidth_;
  const Pins& pins_;
  unsigned depth_;
  unsigned argument_ = Variable::noArgument;
  std::string argumentName_;
  Word innerCount_ = 0;
  Word totalSize_ = 0;
  std::vector<Structure> structures_;
  std::vector<Term> constraints_;
  term::Model model_;
  std::set<std::string> names_;
  std::map<std::pair<const Type*, const Type*>, bool> reaches_;
};

} // namespace summbv::inputs
