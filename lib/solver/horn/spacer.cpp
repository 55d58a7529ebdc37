#include "horn/spacer.h"

#include "horn/rules.h"

#include <map>

namespace summbv::horn {
namespace {

constexpr std::uint64_t workToStart = 1'500'000;
constexpr std::size_t mostLemmasInOne = 256;

/// Spacer has said what lemmas cannot.
struct Inexpressible {};

/// Reads a formula over Z3's bound variables, which are numbered as the parameters are.
class LemmaReader {
public:
  static Lemmas read(const z3::expr& formula, bool holds) {
    if (!formula.is_app()) throw Inexpressible();
    const auto part = [&](unsigned index, bool partHolds) { return read(formula.arg(index), partHolds); };
    switch (const Z3_decl_kind kind = formula.decl().decl_kind()) {
    case Z3_OP_TRUE:
    case Z3_OP_FALSE: return formula.is_true() == holds ? Lemmas() : Lemmas{{}};
    case Z3_OP_NOT: return part(0, !holds);
    case Z3_OP_AND:
    case Z3_OP_OR: {
      const bool needsAll = (kind == Z3_OP_AND) == holds;
      Lemmas lemmas = needsAll ? Lemmas() : Lemmas{{}};
      for (unsigned index = 0; index < formula.num_args(); ++index)
        lemmas = needsAll ? both(std::move(lemmas), part(index, holds)) : either(lemmas, part(index, holds));
      return lemmas;
    }
    case Z3_OP_ITE:
      return both(either(part(0, false), part(1, holds)), either(part(0, true), part(2, holds)));
    case Z3_OP_EQ:
      if (formula.arg(0).is_bool())
        return both(either(part(0, false), part(1, holds)), either(part(0, true), part(1, !holds)));
      return compare(formula, Relation::Equal, holds);
    case Z3_OP_LE: return compare(formula, Relation::AtMost, holds);
    case Z3_OP_GE: return compare(formula, Relation::AtLeast, holds);
    case Z3_OP_LT: return compare(formula, Relation::AtLeast, !holds);
    case Z3_OP_GT: return compare(formula, Relation::AtMost, !holds);
    default: throw Inexpressible();
    }
  }

private:
  static Lemmas both(Lemmas a, const Lemmas& b) {
    llvm::append_range(a, b);
    return a;
  }

  static Lemmas either(const Lemmas& a, const Lemmas& b) {
    if (a.size() * b.size() > mostLemmasInOne) throw Inexpressible();
    Lemmas lemmas;
    for (const Lemma& first : a)
      for (const Lemma& second : b) llvm::append_range(lemmas.emplace_back(first), second);
    return lemmas;
  }

  /// The value of an expression wherever no atom of `unless` holds.
  struct Case {
    Lemma unless;
    Polynomial value;
  };
  using Cases = std::vector<Case>;

  static Cases combine(const Cases& a, const Cases& b, Z3_decl_kind kind) {
    if (a.size() * b.size() > mostLemmasInOne) throw Inexpressible();
    Cases cases;
    for (const auto& [unless, x] : a) {
      for (const auto& [orElse, y] : b) {
        cases.push_back({unless, kind == Z3_OP_ADD ? x + y : kind == Z3_OP_SUB ? x - y : x * y});
        llvm::append_range(cases.back().unless, orElse);
      }
    }
    return cases;
  }

  static Cases remainders(const z3::expr& number) {
    const Integer modulus = integerOf(number.arg(1)).value_or(0);
    if (modulus <= 0 || modulus > Integer{mostLemmasInOne}) throw Inexpressible();
    Cases cases;
    for (const auto& [unless, value] : casesOf(number.arg(0))) {
      for (Integer rest = 0; rest < modulus; ++rest) {
        cases.push_back({unless, Polynomial::constant(rest)});
        cases.back().unless.push_back(Atom::of(value - cases.back().value, Relation::Incongruent, modulus));
      }
    }
    return cases;
  }

  static Cases casesOf(const z3::expr& number) {
    if (number.is_var()) return {{{}, Polynomial::variable(Z3_get_index_value(number.ctx(), number))}};
    if (const std::optional<Integer> value = integerOf(number)) return {{{}, Polynomial::constant(*value)}};
    const Z3_decl_kind kind = number.decl().decl_kind();
    if (kind == Z3_OP_MOD) return remainders(number);
    if (kind == Z3_OP_UMINUS) return combine({Case()}, casesOf(number.arg(0)), Z3_OP_SUB);
    if (kind != Z3_OP_ADD && kind != Z3_OP_SUB && kind != Z3_OP_MUL) throw Inexpressible();
    Cases cases = casesOf(number.arg(0));
    for (unsigned index = 1; index < number.num_args(); ++index)
      cases = combine(cases, casesOf(number.arg(index)), kind);
    return cases;
  }

  static Lemmas compare(const z3::expr& formula, Relation relation, bool holds) {
    Lemmas lemmas;
    for (auto& [unless, value] : combine(casesOf(formula.arg(0)), casesOf(formula.arg(1)), Z3_OP_SUB)) {
      const Atom atom = holds ? Atom::of(value, relation) : Atom::of(value, relation).negated();
      if (value.degree() == 0 && atom.holdsAt({})) continue;
      if (value.degree() != 0) unless.push_back(atom);
      lemmas.push_back(std::move(unless));
    }
    return lemmas;
  }
};

class SpacerRun {
public:
  SpacerRun(const System& system, const Solution& known, Arithmetic arithmetic, Watchdog& watchdog)
      : context_(watchdog), rules_(context_, system, arithmetic, true, known), engine_(context_) {
    z3::params parameters(context_);
    parameters.set("ctrl_c", false);
    parameters.set("engine", context_.str_symbol("spacer"));
    // Every predicate must stay as it is, to get its own lemmas and its place in a derivation.
    for (const char* step :
         {"xform.slice", "xform.inline_linear", "xform.inline_eager", "xform.coi",
          "xform.subsumption_checker", "xform.compress_unbound", "xform.tail_simplifier_pve"})
      parameters.set(step, false);
    engine_.set(parameters);
    engine_.register_relation(rules_.error);
    for (z3::func_decl& predicate : rules_.predicates) engine_.register_relation(predicate);
    for (const auto& [variables, body, head] : rules_.all) {
      z3::expr formula = z3::forall(variables, z3::implies(z3::mk_and(body), head));
      engine_.add_rule(formula, context_.str_symbol(""));
    }
    result_.lemmas.resize(system.predicates.size());
  }

  SpacerResult run(std::uint64_t work) {
    context_.allow(work, true);
    z3::expr query = rules_.error();
    // The C call, which throws nothing when the work runs out.
    const Z3_lbool answer = Z3_fixedpoint_query(context_, engine_, query);
    context_.allow(work, false);
    if (answer == Z3_L_TRUE) {
      readDerivation(engine_.get_answer());
      result_.answer = solver::Answer::Unsatisfiable;
    } else {
      for (auto&& [predicate, lemmas] : llvm::zip(rules_.predicates, result_.lemmas))
        lemmas = LemmaReader::read(engine_.get_cover_delta(-1, predicate), true);
      if (answer == Z3_L_FALSE) result_.answer = solver::Answer::Satisfiable;
    }
    return std::move(result_);
  }

private:
  /// The index of a proof's conclusion in the derivation, unless it is one of Z3's own.
  std::optional<std::size_t> readDerivation(const z3::expr& proof) {
    if (!proof.is_app() || proof.num_args() == 0) return std::nullopt;
    if (const auto known = read_.find(proof.id()); known != read_.end()) return known->second;
    Derived derived;
    const unsigned last = proof.num_args() - 1;
    for (unsigned index = 0; index < last; ++index)
      if (const auto premise = readDerivation(proof.arg(index))) derived.premises.push_back(*premise);
    const z3::expr fact = proof.arg(last);
    if (!fact.is_app()) return std::nullopt;
    const auto isIt = [&](const z3::func_decl& predicate) { return z3::eq(predicate, fact.decl()); };
    if (const auto found = llvm::find_if(rules_.predicates, isIt); found != rules_.predicates.end())
      derived.predicate = found - rules_.predicates.begin();
    else if (!isIt(rules_.error))
      return std::nullopt;
    for (unsigned index = 0; index < fact.num_args(); ++index)
      derived.point.push_back(integerOf(fact.arg(index)).value_or(0));
    result_.derivation.push_back(std::move(derived));
    return read_[proof.id()] = result_.derivation.size() - 1;
  }

  Context context_;
  Rules rules_;
  z3::fixedpoint engine_;
  SpacerResult result_;
  std::map<unsigned, std::size_t> read_;
};

} // namespace

SpacerResult runSpacer(const System& system, const Solution& known, Arithmetic arithmetic, Watchdog& watchdog,
                       std::uint64_t work) {
  SpacerResult result{.lemmas = Solution(system.predicates.size())};
  try {
    result = SpacerRun(system, known, arithmetic, watchdog).run(work);
  } catch (const z3::exception&) { // NOLINT(bugprone-empty-catch): the answer stays Unknown
  } catch (const Inexpressible&) { // NOLINT(bugprone-empty-catch): so it does here
  }
  if (result.answer == solver::Answer::Unknown) watchdog.spend(workToStart + work);
  return result;
}

} // namespace summbv::horn
