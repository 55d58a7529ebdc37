// Z3 solves the formulas with a variable in place of each product. Its model takes one side of each choice,
// which leaves polynomials. Where the equalities that it makes true imply one that it makes false, that is
// said, and it solves them again.
#include "horn/algebra.h"

#include <map>

namespace summbv::horn {
namespace {

constexpr unsigned mostModels = 48;
constexpr std::size_t mostEqualities = 80;
constexpr std::uint64_t workForModel = 400'000;
/// A remainder by more than this has too many values to go through.
constexpr Integer largestDivisor = 16;
// Within these, no sum or product of two polynomials overflows an Integer.
constexpr std::size_t mostSummands = 160;
constexpr Integer largestFactor = Integer{1} << 48;

struct TooIntricate {};

Polynomial checked(Polynomial polynomial) {
  const auto isHuge = [](const Polynomial::Summand& each) { return magnitude(each.second) > largestFactor; };
  if (polynomial.summands().size() > mostSummands || llvm::any_of(polynomial.summands(), isHuge))
    throw TooIntricate();
  return polynomial;
}

/// It is zero where the other is.
Polynomial withoutCommonFactor(const Polynomial& polynomial) {
  Integer divisor = 0;
  std::vector<Polynomial::Summand> summands(polynomial.summands().begin(), polynomial.summands().end());
  for (const Polynomial::Summand& summand : summands) divisor = greatestDivisor(divisor, summand.second);
  for (Polynomial::Summand& summand : summands) summand.second /= divisor;
  return Polynomial(std::move(summands));
}

/// A variable that the polynomial has nowhere else, or else its greatest monomial. Putting the other summands
/// in the place of either comes to an end.
const Polynomial::Summand& pivotOf(const Polynomial& zero) {
  for (const Polynomial::Summand& lone : llvm::reverse(zero.summands()))
    if (lone.first.size() == 1 && llvm::count_if(zero.summands(), [&](const Polynomial::Summand& each) {
                                    return llvm::is_contained(each.first, lone.first[0]);
                                  }) == 1)
      return lone;
  return *std::ranges::max_element(zero.summands(), {}, [](const Polynomial::Summand& each) {
    return std::pair(each.first.size(), each.first);
  });
}

/// Wherever `zero` is zero, the result is zero just if the polynomial is.
Polynomial eliminate(Polynomial polynomial, const Polynomial& zero, Watchdog& watchdog) {
  const Polynomial::Summand& pivot = pivotOf(zero);
  while (true) {
    const auto multiple = llvm::find_if(polynomial.summands(), [&](const Polynomial::Summand& each) {
      return std::ranges::includes(each.first, pivot.first);
    });
    if (multiple == polynomial.summands().end()) return polynomial;
    watchdog.spend(40 * (polynomial.summands().size() + zero.summands().size()));
    Monomial rest;
    std::ranges::set_difference(multiple->first, pivot.first, std::back_inserter(rest));
    polynomial = checked(withoutCommonFactor(polynomial * Polynomial::constant(pivot.second) -
                                             zero * Polynomial({{rest, multiple->second}})));
  }
}

/// False where it cannot tell.
bool followsFrom(Polynomial goal, std::vector<Polynomial> zeros, Watchdog& watchdog) try {
  while (!goal.summands().empty()) {
    std::erase(zeros, Polynomial());
    if (zeros.empty()) return false;
    const auto simplest = std::ranges::min_element(zeros, {}, [](const Polynomial& each) {
      return std::tuple(pivotOf(each).first.size(), each.degree(), each.summands().size());
    });
    const Polynomial zero = std::exchange(*simplest, {});
    goal = eliminate(std::move(goal), zero, watchdog);
    for (Polynomial& other : zeros) other = eliminate(std::move(other), zero, watchdog);
  }
  return true;
} catch (const TooIntricate&) {
  return false;
}

Z3_decl_kind kindOf(const z3::expr& expression) { return expression.decl().decl_kind(); }

/// Formulas with a variable for each product, quotient or remainder of two variables.
class Linearisation {
public:
  z3::expr operator()(const z3::expr& original) {
    if (original.num_args() == 0) return original;
    if (const auto known = known_.find(original.id()); known != known_.end()) return known->second.second;
    z3::expr_vector operands(original.ctx());
    for (unsigned index = 0; index < original.num_args(); ++index)
      operands.push_back((*this)(original.arg(index)));
    const Z3_decl_kind kind = kindOf(original);
    if ((kind == Z3_OP_EQ || kind == Z3_OP_DISTINCT) && operands[0].is_int()) equalities.push_back(original);
    const bool isLinear = kind == Z3_OP_MUL ? operands[0].is_numeral() || operands[1].is_numeral()
                          : kind == Z3_OP_IDIV || kind == Z3_OP_MOD ? operands[1].is_numeral()
                                                                    : true;
    const z3::expr linear = isLinear
                                ? original.decl()(operands)
                                : original.ctx().int_const(("p" + std::to_string(original.id())).c_str());
    known_.try_emplace(original.id(), original, linear);
    return linear;
  }

  /// And their opposites, in what it has been given.
  std::vector<z3::expr> equalities;

private:
  /// The original is kept, so that no other gets its id.
  std::map<unsigned, std::pair<z3::expr, z3::expr>> known_;
};

/// What an expression is equal to, wherever the conditions hold.
struct Reading {
  Polynomial value;
  /// By their ids.
  std::map<unsigned, z3::expr> conditions;

  void assume(const z3::expr& condition) { conditions.try_emplace(condition.id(), condition); }
  void assumeAllOf(const Reading& other) {
    conditions.insert(other.conditions.begin(), other.conditions.end());
  }
};

/// The equalities under one model.
class Branch {
public:
  Branch(std::span<const z3::expr> equalities, const z3::model& model, Linearisation& linear,
         Watchdog& watchdog)
      : model_(model), linear_(linear), watchdog_(watchdog) {
    for (const z3::expr& equality : equalities) {
      try {
        Reading difference = combine(Z3_OP_SUB, read(equality.arg(0)), read(equality.arg(1)));
        const z3::expr same = equality.arg(0) == equality.arg(1);
        const bool isZero = holds(same);
        difference.assume(isZero ? same : !same);
        (isZero ? zeros_ : others_).push_back(std::move(difference));
      } catch (const TooIntricate&) { // NOLINT(bugprone-empty-catch): the rest may be enough
      }
    }
  }

  /// Things that the model has, and that no integers have together.
  std::optional<Reading> conflict() {
    // Equalities that contradict each other imply that 1 is 0.
    others_.push_back({Polynomial::constant(1)});
    std::vector<Polynomial> zeros;
    zeros.reserve(zeros_.size());
    for (const Reading& zero : zeros_) zeros.push_back(zero.value);
    for (Reading& goal : others_) {
      if (!followsFrom(goal.value, zeros, watchdog_)) continue;
      for (auto&& [zero, reading] : llvm::zip(zeros, zeros_)) {
        zero = {};
        if (followsFrom(goal.value, zeros, watchdog_)) continue;
        zero = reading.value;
        goal.assumeAllOf(reading);
      }
      return std::move(goal);
    }
    return std::nullopt;
  }

private:
  z3::expr valueOf(const z3::expr& expression) { return model_.eval(linear_(expression), true); }
  bool holds(const z3::expr& condition) { return valueOf(condition).is_true(); }

  static Reading combine(Z3_decl_kind kind, Reading a, const Reading& b) {
    a.value = checked(kind == Z3_OP_ADD   ? a.value + b.value
                      : kind == Z3_OP_SUB ? a.value - b.value
                                          : a.value * b.value);
    a.assumeAllOf(b);
    return a;
  }

  Reading read(const z3::expr& number) {
    if (const auto known = readings_.find(number.id()); known != readings_.end()) return known->second;
    watchdog_.spend(200);
    Reading reading = compute(number);
    return readings_[number.id()] = std::move(reading);
  }

  Reading compute(const z3::expr& number) {
    if (const std::optional<Integer> value = integerOf(number))
      return {checked(Polynomial::constant(*value))};
    switch (const Z3_decl_kind kind = kindOf(number)) {
    case Z3_OP_UMINUS: return combine(Z3_OP_SUB, {}, read(number.arg(0)));
    case Z3_OP_ADD:
    case Z3_OP_SUB:
    case Z3_OP_MUL: {
      Reading result = read(number.arg(0));
      for (unsigned index = 1; index < number.num_args(); ++index)
        result = combine(kind, std::move(result), read(number.arg(index)));
      return result;
    }
    case Z3_OP_ITE: {
      const bool isFirst = holds(number.arg(0));
      Reading result = read(number.arg(isFirst ? 1 : 2));
      result.assume(isFirst ? number.arg(0) : !number.arg(0));
      return result;
    }
    case Z3_OP_IDIV:
    case Z3_OP_MOD: return divide(number);
    default: return {Polynomial::variable(number.id())};
    }
  }

  Reading divide(const z3::expr& number) {
    const Polynomial itself = Polynomial::variable(number.id());
    const Integer divisor = integerOf(number.arg(1)).value_or(0);
    if (divisor <= 0 || divisor > largestDivisor) return {itself};
    const z3::expr remainder = z3::mod(number.arg(0), number.arg(1));
    Reading zero = compute(valueOf(remainder));
    zero.assume(remainder == valueOf(remainder));
    if (kindOf(number) == Z3_OP_MOD) return zero;
    zero.value = zero.value + itself * Polynomial::constant(divisor);
    zeros_.push_back(combine(Z3_OP_SUB, std::move(zero), read(number.arg(0))));
    return {itself};
  }

  const z3::model& model_;
  Linearisation& linear_;
  Watchdog& watchdog_;
  std::map<unsigned, Reading> readings_;
  std::vector<Reading> zeros_;
  /// The model has it that none of these is zero.
  std::vector<Reading> others_;
};

} // namespace

z3::expr_vector identitiesFor(const z3::expr_vector& formulas, Context& context, Watchdog& watchdog) {
  z3::expr_vector identities(context);
  z3::solver solver = context.makeSolver();
  Linearisation linear;
  for (const z3::expr& formula : formulas) solver.add(linear(formula));
  const std::vector<z3::expr> equalities = linear.equalities;
  if (equalities.empty() || equalities.size() > mostEqualities) return identities;
  while (identities.size() < mostModels &&
         context.check(solver, z3::expr_vector(context), workForModel, false) == z3::sat) {
    const z3::model model = solver.get_model();
    const std::optional<Reading> conflict = Branch(equalities, model, linear, watchdog).conflict();
    if (!conflict) break;
    z3::expr_vector conditions(context);
    for (const auto& [id, condition] : conflict->conditions) conditions.push_back(condition);
    identities.push_back(!z3::mk_and(conditions));
    solver.add(linear(identities.back()));
  }
  return identities;
}

} // namespace summbv::horn
