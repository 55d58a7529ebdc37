// The running state, and all that an instruction or a hook can do to it.
#pragma once

#include "exec/machine.h"

namespace summbv::exec {

/// Thrown when no input is left on the running path.
struct PathEnded {};

class Execution {
public:
  Execution(Machine& machine, State& state)
      : engine(machine.engine_), terms(engine.terms), solver(engine.solver), values(engine.values),
        image(machine.image_), options(machine.options_), state(state), machine_(machine) {}

  Engine& engine;
  term::Terms& terms;
  solver::Solver& solver;
  memory::Values& values;
  Image& image;
  const Options& options;
  State& state;

  unsigned pointerWidth() const { return image.pointerWidth(); }
  Value word(Word number) const { return Value::of(pointerWidth(), number); }

  /// The inputs for which the condition fails leave the path with a fault, which `describe` makes.
  void require(Term condition, llvm::function_ref<Fault()> describe);
  void require(Term condition, FindingKind kind, std::string_view message);
  /// For a value that is about to decide something, which `use` names.
  Term requireSet(const Value& value, std::string_view use);
  /// The inputs for which the condition fails have no behaviour.
  void assume(Term condition);
  /// Ends the program on this path.
  [[noreturn]] void end(Path::End how, std::vector<Value> results = {});

  /// Runs the current instruction again, in a new state with a narrower condition.
  void retryOn(PathCondition path);
  /// Goes on after the current call, which has no result, in a copy of the state that a hook has changed.
  /// Unless the two conditions are disjoint, they never merge again.
  void continueIn(State copy, bool isDisjoint);

  /// Up to a word wide.
  Term makeVariable(term::Role role, unsigned width);
  /// A nondeterministic value of any width, which a concrete run can be given again. It counts as drawn only
  /// where `when` holds.
  Term draw(unsigned width, term::Role role = term::FreshRole, Term when = nullptr);
  /// Whether a term stands for a constant, as inputs do when the options say so.
  bool standsForConstant(Term term) const;
  /// Saves and restores the path condition. False if none was saved.
  void pushScope();
  bool popScope();

  // Memory. Each checks its access, and none forks. Where `when` is given, they act only where it holds.
  Value load(const Value& pointer, unsigned size);
  void store(const Value& pointer, const Value& value, Term when = nullptr);
  void copy(const Value& target, const Value& source, const Value& size, bool isLastUse = false);
  void fill(const Value& target, const Value& byte, const Value& size);
  void requireReadable(const Value& pointer, const Value& size) { resolve(pointer, size, Access::Read); }
  /// A new object. `size` must be set.
  Value allocate(memory::Object object, Word alignment, bool reusesAddress = false);
  void free(const Value& pointer);
  /// The size of a block that could be freed. A fault names the `use`.
  Value sizeOfBlock(const Value& pointer, const std::string& use);
  /// The text up to the first byte that is NUL, symbolic or not there. It never faults.
  std::string peekString(const Value& pointer);

  /// Adds the place and the call stack.
  Fault located(Fault fault) const;
  SourceLocation where() const { return Machine::placeOf(image.program(), state.frame.get()); }

  /// Where a pointer may point, with none that is plainly impossible.
  memory::Origins::Cases casesOf(const Value& pointer, Term when);

protected:
  /// A path whose facts may shape a value made from this term.
  const PathCondition& lastingPathFor(Term term) const;
  /// Draws values for the unset bits.
  Value madeArbitrary(const Value& value);
  /// The same for bits in memory, where the next read finds them.
  Value loadArbitrary(const Value& pointer, unsigned size);
  /// How far a pointer is into the object that it has where `guard` holds.
  Value offsetOf(const memory::Object& object, const Value& pointer, Term guard);
  /// An object for writing.
  memory::Object& edit(ObjectId id) {
    engine.pages.clear();
    return state.memory.edit(id);
  }
  std::uint64_t newIdentity() { return ++machine_.identities_; }

  Machine& machine_;

private:
  enum class Access : std::uint8_t { Read, Overread, Write };

  struct Target {
    Term guard;
    ObjectId object;
    memory::Offset offset;
    /// Where the access does not fault. The path condition implies it.
    Term isValid = nullptr;
  };
  using Targets = llvm::SmallVector<Target, 1>;

  Targets resolve(const Value& pointer, const Value& size, Access access, Term when = nullptr);
  void addTarget(Targets& targets, memory::Origins::Case target, const Value& pointer, const Value& size,
                 Access access);
  void findByAddress(memory::Origins::Cases& cases, Term address, Term guard);
  Targets blocksAt(const Value& pointer, const std::string& use);
  void drawUnsetAt(const Value& pointer, const Value& size);
  Value read(const Targets& targets, Word shift, unsigned size);
  Value readNear(const Target& target, unsigned size);
  Value readNear(const Targets& targets, Word shift, unsigned size);
  void write(const Targets& targets, Word shift, const Value& value, Term when);
  memory::Offset shifted(const Target& target, Word shift, unsigned size);
  Word largest(const Value& size, const Targets& targets);
  Fault accessFault(FindingKind kind, const memory::Object& object, const Value& offset, const Value& size,
                    Access access);
  std::string describe(const memory::Object& object) const;
  PathCondition keepDecisionsOnAddresses(const PathCondition& saved);
  PathCondition keepDecisionsOnInputs(const PathCondition& saved);
  program::LocationId userLocation() const;
};

} // namespace summbv::exec
