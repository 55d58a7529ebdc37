// The terms of one clause, and lemmas about its arguments, as Z3's expressions.
#pragma once

#include "horn/system.h"
#include "support/watchdog.h"

#include <z3++.h>

#include <memory>

namespace summbv::horn {

class Encoding {
public:
  /// With `isLinearOnly`, a product or quotient of two variables has any value.
  static std::unique_ptr<Encoding> make(z3::context& context, const System& system, const Clause& clause,
                                        Arithmetic arithmetic, bool isLinearOnly = false);
  virtual ~Encoding() = default;

  virtual z3::expr holds(Term condition) = 0;
  virtual z3::expr valueOf(Term term, bool isSigned) = 0;
  z3::expr_vector argumentsOf(const Application& application);

  // These grow with what is encoded.
  /// What the variables stand for, and their ranges.
  z3::expr_vector definitions;
  /// Each constant of Z3's, with the variable that it is, or null for one of the encoding's own.
  std::vector<std::pair<Term, z3::expr>> constants;
  /// Otherwise some operation was given any value.
  bool isExact = true;
  bool isLinear = true;

protected:
  Encoding(z3::context& context, const System& system)
      : definitions(context), context_(context), system_(system) {}

  z3::context& context_;
  const System& system_;
};

std::unique_ptr<Encoding> makeIntegerEncoding(z3::context& context, const System& system, Term guard,
                                              Arithmetic arithmetic, bool isLinearOnly);

z3::expr numeral(z3::context& context, Integer value);
/// Of a truth value, an integer, or a bit-vector read as unsigned. Nothing for any other expression.
std::optional<Integer> integerOf(const z3::expr& value);
z3::expr encode(const Lemma& lemma, const z3::expr_vector& arguments, const Predicate& predicate);

/// A context that stops when the job does, and whose effort counts as the watchdog's work.
class Context : public z3::context {
public:
  explicit Context(Watchdog& watchdog);

  /// For each later call. Where Z3 may not count its steps, it also gets a limit on its time.
  void allow(std::uint64_t work, bool needsTimer);
  z3::solver makeSolver();
  z3::check_result check(z3::solver& solver, const z3::expr_vector& assumptions, std::uint64_t work,
                         bool needsTimer);

private:
  void account(const z3::stats& statistics);

  Watchdog& watchdog_;
  std::uint64_t resourcesUsed_ = 0;
  std::stop_callback<std::function<void()>> onStop_;
};

} // namespace summbv::horn
