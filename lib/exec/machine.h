// Runs one function of a program, over all of its paths.
#pragma once

#include "exec/path.h"
#include "exec/scheduler.h"

namespace summbv::exec {

struct Options {
  /// Otherwise signed overflow wraps.
  bool overflowFaults = false;
  /// A read near an object gives garbage variables, and no fault.
  bool allowOverread = false;
  /// The inputs stand for constants: a decision about them is for good, and no query can see it.
  bool inputsAreConstants = false;
  /// Keeps the variables of two programs apart.
  std::uint8_t side = 0;
  /// Unset bits are no fault: each has any value, drawn when it is first read.
  bool unsetIsArbitrary = false;
  /// Makes a run concrete, by giving the value of each draw of this width.
  std::function<Word(unsigned width)> supply;
  /// Sees each state as it enters a block.
  std::function<void(const State&, program::BlockId)> onBlock;
  /// The same for all blocks but a function's first, with the index of the instruction that jumped.
  std::function<void(const State&, std::uint32_t from, program::BlockId)> onJump;
  /// Chooses the routine that a call runs, given the one that it names.
  std::function<Routine&(Execution&, Routine&, const program::CallSite&)> redirect;
  /// Takes each state that jumps to the head of a loop, which the machine then lets go of.
  std::function<void(State&&)> atLoop;
  /// Gives a signed sum, difference or product that may overflow as a term of the caller's own, together with
  /// the condition that it does not.
  std::function<std::pair<Term, Term>(term::Op, Term, Term)> nameSigned;
  /// A local stays in memory after its death, so that a fault can describe it.
  bool keepsDeadLocals = false;
  /// Called between states, where `share` may be.
  std::function<void()> onPause;
  /// The least work for which states wait for a loop to end, before they go on without those still in it.
  std::uint64_t shortestTurn = 20'000'000;
};

class Machine {
public:
  using Sink = std::function<void(Path&&)>;

  /// Each path goes to the sink as it ends. One that an assumption rules out does not.
  Machine(Engine& engine, Image& image, const Reach& reach, Options options, Sink sink);

  /// Calls a function that has code, after the program's constructors.
  void start(program::FunctionId function, std::span<const Value> arguments, State state);
  /// Goes on with a state that a machine on the same image has let go of.
  void resume(State state) { scheduler_.start(std::move(state)); }
  /// Runs until every path has ended, which gives true, or until the watchdog's work reaches `until`.
  /// It can be called again, and then also retries the queries that the solver postponed.
  bool run(std::uint64_t until = ~std::uint64_t{0});

  /// Whether it has states that gain little from staying with the others.
  bool canShare() const { return scheduler_.canSpare(mergesRarely()); }
  /// Moves such states to a machine on another engine, which must be at rest. Gives the work that it took.
  std::uint64_t share(Machine& other);

  /// The inputs that the paths which have not ended may still cover.
  std::vector<PathCondition> unfinished() const;
  /// Where one of those paths is.
  SourceLocation whereRunning() const { return placeOf(image_.program(), lastRun_.get()); }
  bool hasOverread() const { return !overreads_.empty(); }
  /// The read that found a garbage variable; null if it was none of this machine's.
  const Fault* overreadOf(Term garbage) const {
    return overreads_.contains(garbage) ? &overreads_.at(garbage) : nullptr;
  }

private:
  friend class Execution;
  friend class Interpreter;

  /// The innermost place in the user's code.
  static SourceLocation placeOf(program::Program& program, const Frame* frame);
  bool mergesRarely() const;
  void runState(State& state);
  void finish(const State& state, Path path);

  Engine& engine_;
  Image& image_;
  Options options_;
  Sink sink_;
  Merger merger_;
  Scheduler scheduler_;
  std::vector<State> postponed_;
  Ref<Frame> lastRun_;
  std::map<Term, Fault> overreads_;
  std::uint64_t identities_ = 0;
};

} // namespace summbv::exec
