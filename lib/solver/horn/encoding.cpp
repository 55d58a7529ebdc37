#include "horn/encoding.h"

#include "solver/z3_translator.h"

#include <llvm/Support/MathExtras.h>

namespace summbv::horn {
namespace {

class BitEncoding : public Encoding {
public:
  BitEncoding(z3::context& context, const System& system) : Encoding(context, system), translate_(context) {}

  z3::expr holds(Term condition) override { return valueOf(condition, false) == 1; }

  z3::expr valueOf(Term term, bool /*isSigned*/) override {
    for (const Term variable : newVariablesIn(term, seen_)) define(variable);
    return translate_(term);
  }

private:
  void define(Term variable) {
    constants.emplace_back(variable, translate_(variable));
    const Operation* operation = system_.operationOf(variable);
    if (!operation) return;
    const unsigned width = operation->a->width;
    const auto resultWith = [&](unsigned moreBits) {
      const z3::expr a = z3::sext(valueOf(operation->a, true), moreBits);
      const z3::expr b = z3::sext(valueOf(operation->b, true), moreBits);
      return operation->op == term::Op::Add ? a + b : operation->op == term::Op::Sub ? a - b : a * b;
    };
    const unsigned moreBits = operation->op == term::Op::Mul ? width : 1;
    definitions.push_back(variable == operation->result
                              ? translate_(variable) == resultWith(0)
                              : translate_.holds(variable) ==
                                    (resultWith(moreBits) == z3::sext(resultWith(0), moreBits)));
  }

  solver::Z3Translator translate_;
  term::TermMap<bool> seen_;
};

/// A width at which no part of the atom overflows.
unsigned roomFor(const Atom& atom, const Predicate& predicate) {
  const auto bitsOf = [](Integer value) {
    unsigned bits = 0;
    for (; value != 0; value /= 2) ++bits;
    return bits;
  };
  unsigned most = std::max(bitsOf(atom.bound), bitsOf(atom.modulus));
  for (const auto& [monomial, coefficient] : atom.sum.summands()) {
    unsigned bits = bitsOf(coefficient);
    for (const unsigned variable : monomial) bits += predicate.parameters[variable].width;
    most = std::max(most, bits);
  }
  return most + llvm::Log2_32_Ceil(atom.sum.summands().size() + 1) + 1;
}

z3::expr encodeAtom(const Atom& atom, const z3::expr_vector& arguments, const Predicate& predicate) {
  z3::context& context = arguments.ctx();
  if (atom.sum.summands().empty()) return context.bool_val(atom.holdsAt({}));
  const unsigned width = arguments[0].is_bv() ? roomFor(atom, predicate) : 0;
  const auto number = [&](Integer value) {
    return width == 0 ? numeral(context, value) : context.bv_val(decimal(value).c_str(), width);
  };
  const auto valueOf = [&](unsigned variable) {
    const z3::expr argument = arguments[static_cast<int>(variable)];
    const auto [own, isSigned] = predicate.parameters[variable];
    return width == 0 ? argument
           : isSigned ? z3::sext(argument, width - own)
                      : z3::zext(argument, width - own);
  };
  z3::expr_vector sums(context);
  for (const auto& [monomial, coefficient] : atom.sum.summands()) {
    z3::expr_vector products(context);
    if (coefficient != 1) products.push_back(number(coefficient));
    for (const unsigned variable : monomial)
      products.push_back(products.empty() ? valueOf(variable) : products.back() * valueOf(variable));
    sums.push_back(sums.empty() ? products.back() : sums.back() + products.back());
  }
  const z3::expr sum = sums.back();
  switch (atom.relation) {
  case Relation::AtMost: return sum <= number(atom.bound);
  case Relation::AtLeast: return sum >= number(atom.bound);
  case Relation::Equal: return sum == number(atom.bound);
  case Relation::Congruent: return z3::mod(sum, number(atom.modulus)) == number(atom.bound);
  default: return !encodeAtom(atom.negated(), arguments, predicate);
  }
}

/// One of Z3's resource units takes about this much work.
constexpr std::uint64_t workPerResource = 20;
/// What Z3's own count of its effort leaves out.
constexpr std::uint64_t workPerCheck = 15'000;
constexpr std::uint64_t workPerMillisecond = 100'000;

} // namespace

std::unique_ptr<Encoding> Encoding::make(z3::context& context, const System& system, const Clause& clause,
                                         Arithmetic arithmetic, bool isLinearOnly) {
  if (arithmetic == Arithmetic::Bits) return std::make_unique<BitEncoding>(context, system);
  return makeIntegerEncoding(context, system, clause.guard, arithmetic, isLinearOnly);
}

z3::expr_vector Encoding::argumentsOf(const Application& application) {
  z3::expr_vector arguments(context_);
  for (const auto& [argument, parameter] :
       llvm::zip(application.arguments, system_.predicates[application.predicate].parameters))
    arguments.push_back(valueOf(argument, parameter.isSigned));
  return arguments;
}

z3::expr numeral(z3::context& context, Integer value) {
  const auto word = static_cast<std::int64_t>(value);
  return word == value ? context.int_val(word) : context.int_val(decimal(value).c_str());
}

std::optional<Integer> integerOf(const z3::expr& value) {
  if (value.is_bool())
    return value.is_true() || value.is_false() ? std::optional<Integer>(value.is_true()) : std::nullopt;
  if (!value.is_numeral() || value.is_real()) return std::nullopt;
  if (std::int64_t word = 0; value.is_numeral_i64(word)) return word;
  if (std::uint64_t word = 0; value.is_numeral_u64(word)) return word;
  return std::nullopt;
}

z3::expr encode(const Lemma& lemma, const z3::expr_vector& arguments, const Predicate& predicate) {
  z3::expr_vector atoms(arguments.ctx());
  for (const Atom& atom : lemma) atoms.push_back(encodeAtom(atom, arguments, predicate));
  return atoms.size() == 1 ? atoms[0] : z3::mk_or(atoms);
}

Context::Context(Watchdog& watchdog)
    : watchdog_(watchdog), onStop_(watchdog.limits().stop, [this] { Z3_interrupt(*this); }) {}

void Context::allow(std::uint64_t work, bool needsTimer) {
  const auto limited = [](std::uint64_t count) { return std::min<std::uint64_t>(count, INT32_MAX); };
  set("rlimit", std::to_string(limited(work / workPerResource + 1)).c_str());
  set("timeout",
      std::to_string(needsTimer ? limited(4 * work / workPerMillisecond + 100) : UINT32_MAX).c_str());
}

z3::solver Context::makeSolver() {
  z3::solver solver(*this, z3::solver::simple());
  z3::params parameters(*this);
  parameters.set("ctrl_c", false);
  solver.set(parameters);
  return solver;
}

z3::check_result Context::check(z3::solver& solver, const z3::expr_vector& assumptions, std::uint64_t work,
                                bool needsTimer) {
  watchdog_.poll();
  allow(work, needsTimer);
  const z3::check_result result = solver.check(assumptions);
  account(solver.statistics());
  watchdog_.spend(workPerCheck + (result == z3::unknown ? work : 0));
  return result;
}

void Context::account(const z3::stats& statistics) {
  for (unsigned index = 0; index < statistics.size(); ++index) {
    if (statistics.key(index) != "rlimit count") continue;
    const std::uint64_t used = statistics.is_uint(index)
                                   ? statistics.uint_value(index)
                                   : static_cast<std::uint64_t>(statistics.double_value(index));
    // Z3 may keep only 32 bits of the count.
    return watchdog_.spend(workPerResource *
                           static_cast<std::uint32_t>(used - std::exchange(resourcesUsed_, used)));
  }
}

} // namespace summbv::horn
