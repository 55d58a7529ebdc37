#include "inputs/shrink.h"

#include <llvm/ADT/DenseSet.h>

namespace summbv::inputs {

using Kind = Variable::Kind;
using term::Range;

namespace {

constexpr std::uint64_t mostWork = 15'000'000;

class Shrinker {
public:
  Shrinker(exec::Engine& engine, solver::PathCondition path, std::span<const Variable> variables,
           llvm::function_ref<bool(const term::Model&)> accepts)
      : engine_(engine), terms_(engine.terms), path_(std::move(path)), variables_(variables),
        accepts_(accepts), until_(engine.watchdog.work() + mostWork) {}

  term::Model run() {
    const auto is = [](Kind kind) { return [=](const Variable& variable) { return variable.kind == kind; }; };
    const auto isNumber = [](const Variable& variable) {
      return variable.kind == Kind::Argument || variable.kind == Kind::Element;
    };
    const auto isInteger = [&](const Variable& variable) { return isNumber(variable) && !variable.isFloat; };
    const auto exactly = [](Word value) { return [=](const Variable&) { return Range{value, 0}; }; };
    const auto sample = [](const Variable& variable) { return Range{variable.sample, 0}; };

    prefer(is(Kind::Address), sample);
    prefer(is(Kind::Address), [](const Variable& variable) { return Range{variable.sample, 31}; });
    prefer(is(Kind::Shape), exactly(0));
    prefer(is(Kind::Argument), exactly(0));
    for (const Word most : {1, 2, 3, 9})
      prefer(is(Kind::Argument), [=](const Variable&) { return Range{0, most}; }, isInteger);
    prefer(is(Kind::Character), exactly(0));
    prefer(is(Kind::Element), exactly(0));
    Word letter = 0;
    prefer(is(Kind::Character), [&](const Variable&) { return Range{'a' + letter++ % 26, 0}; });
    for (const Range text : {Range{'a', 25}, Range{'0', 9}, Range{'A', 25}, Range{' ', 94}})
      prefer(is(Kind::Character), [=](const Variable&) { return text; });
    prefer(isNumber, sample, [](const Variable& variable) { return variable.isFloat; });
    for (const Word most : {1, 9, 127, 256, 9999, 999'999}) {
      prefer(isInteger, [=](const Variable&) { return Range{0, most}; });
      prefer(isInteger, [=](const Variable&) { return Range{-most, most}; });
    }
    return path_.model();
  }

private:
  using Filter = llvm::function_ref<bool(const Variable&)>;

  /// Puts as many of these variables as it can into their ranges. Those that it settles are left alone later.
  void prefer(Filter filter, llvm::function_ref<Range(const Variable&)> rangeOf, Filter also = nullptr) {
    std::vector<std::pair<Term, Term>> wishes;
    for (const Variable& variable : variables_) {
      if (!filter(variable) || (also && !also(variable)) || settled_.contains(variable.term)) continue;
      const Word mask = term::maskOf(variable.term->width);
      const Range range = rangeOf(variable);
      const Term wish = terms_.within(variable.term, {range.low & mask, std::min(range.span, mask)});
      if (path_.facts().decide(wish) != false) wishes.emplace_back(variable.term, wish);
    }
    grant(wishes);
  }

  void grant(std::span<const std::pair<Term, Term>> wishes) {
    if (wishes.empty() || engine_.watchdog.work() > until_) return;
    Term all = terms_.boolean(true);
    term::Model guess = path_.model();
    for (const auto& [variable, wish] : wishes) {
      all = terms_.bitAnd(all, wish);
      if (wish->is(term::Op::ByteIn)) guess.set(variable, wish->bytes().firstFrom(0));
    }
    if (tryNarrowing(all, guess)) {
      for (const auto& [variable, wish] : wishes) settled_.insert(variable);
    } else if (wishes.size() > 1) {
      grant(wishes.first(wishes.size() / 2));
      grant(wishes.subspan(wishes.size() / 2));
    }
  }

  bool tryNarrowing(Term condition, const term::Model& guess) try {
    solver::Solver& solver = engine_.solver;
    const auto narrower = solver.evaluator().holds(guess, terms_.bitAnd(condition, path_.asTerm(terms_)))
                              ? solver.extend(path_, condition, guess)
                              : solver.narrow(path_, condition);
    if (!narrower || (accepts_ && !accepts_(narrower->model()))) return false;
    path_ = *narrower;
    return true;
  } catch (const solver::Postponed&) {
    return false;
  } catch (const Undecided&) {
    return false;
  }

  exec::Engine& engine_;
  term::Terms& terms_;
  solver::PathCondition path_;
  std::span<const Variable> variables_;
  llvm::function_ref<bool(const term::Model&)> accepts_;
  std::uint64_t until_;
  llvm::DenseSet<Term> settled_;
};

} // namespace

term::Model shrink(exec::Engine& engine, const solver::PathCondition& path,
                   std::span<const Variable> variables,
                   llvm::function_ref<bool(const term::Model&)> accepts) {
  const solver::Patience easyQueriesOnly(engine.solver, 1);
  return Shrinker(engine, path, variables, accepts).run();
}

} // namespace summbv::inputs
