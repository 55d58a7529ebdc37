#include "expressions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace summbv::test {

using term::Op;

namespace {

constexpr Word bufferSize = 4;

z3::expr bit(const z3::expr& condition) {
  return z3::ite(condition, condition.ctx().bv_val(1, 1), condition.ctx().bv_val(0, 1));
}

z3::expr meaningOf(Op op, const z3::expr& a, const z3::expr& b) {
  switch (op) {
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::UDiv: return z3::udiv(a, b);
  case Op::SDiv: return a / b;
  case Op::URem: return z3::urem(a, b);
  case Op::SRem: return z3::srem(a, b);
  case Op::Shl: return z3::shl(a, b);
  case Op::LShr: return z3::lshr(a, b);
  case Op::AShr: return z3::ashr(a, b);
  case Op::Eq: return bit(a == b);
  case Op::Ult: return bit(z3::ult(a, b));
  default: return bit(a < b);
  }
}

} // namespace

bool Oracle::isSatisfiable(const z3::expr& formula) {
  solver_.push();
  solver_.add(formula);
  const z3::check_result result = solver_.check();
  solver_.pop();
  if (result == z3::unknown) throw std::runtime_error("the oracle cannot decide " + formula.to_string());
  return result == z3::sat;
}

z3::model Oracle::modelOf(const term::Model& model, const std::vector<Expression>& variables) {
  z3::model result(context);
  for (const Expression& variable : variables) {
    z3::func_decl name = variable.expected.decl();
    z3::expr value = context.bv_val(model[variable.term], variable.term->width);
    result.add_const_interp(name, value);
  }
  return result;
}

llvm::APInt Oracle::valueOf(const z3::model& model, const z3::expr& expression) {
  const z3::expr value = model.eval(expression);
  const unsigned width = value.get_sort().bv_size();
  if (width <= term::wordWidth) return {width, value.get_numeral_uint64()};
  return {width, Z3_get_numeral_string(value.ctx(), value), 10};
}

z3::expr Oracle::obeys(const z3::expr& expression, const term::Estimate& estimate) {
  const auto word = [&](Word value) { return context.bv_val(value, expression.get_sort().bv_size()); };
  return (expression & word(estimate.zeros)) == 0 && (~expression & word(estimate.ones)) == 0 &&
         z3::ule(expression - word(estimate.range.low), word(estimate.range.span));
}

Expressions::Expressions(Oracle& oracle, Random& random, Options options)
    : oracle_(oracle), terms_(oracle.terms), random_(random), options_(options) {
  for (Word count = 2 + random.below(4); count > 0; --count)
    kinds_.push_back(static_cast<Kind>(random.below(static_cast<Word>(Kind::Comparison) + 1)));
  if (options.hasAddresses) kinds_.insert(kinds_.end(), {Kind::Sum, Kind::Choice, Kind::Comparison});
}

Expression Expressions::next() { return all_.emplace_back(make(random_.among(kinds_))); }

Expression Expressions::condition() {
  for (Word count = random_.below(3); count > 0; --count) next();
  for (Word count = 1 + random_.below(2); count > 0; --count) all_.push_back(make(Kind::Comparison));
  return random_.oneIn(2) ? all_.back() : all_.emplace_back(make(Kind::Logic));
}

term::Model Expressions::sample() {
  term::Model model;
  const Word shared = random_.word(term::wordWidth);
  Word place = random_.bits(30);
  for (const Expression& variable : variables_) {
    const unsigned width = variable.term->width;
    if (variable.term->roles == term::AddressRole)
      model.set(variable.term, place += bufferSize + random_.below(2));
    else
      model.set(variable.term, random_.oneIn(3) ? shared & term::maskOf(width) : random_.word(width));
  }
  return model;
}

Expression Expressions::make(Kind kind) {
  const unsigned width = random_.among({options_.narrow, options_.wide, options_.wide});
  switch (kind) {
  case Kind::Sum: return binary({Op::Add, Op::Sub}, width);
  case Kind::Product: return binary({Op::Mul, Op::Add}, width);
  case Kind::Quotient: return binary({Op::UDiv, Op::SDiv, Op::URem, Op::SRem}, width);
  case Kind::Shift: return binary({Op::Shl, Op::LShr, Op::AShr}, width);
  case Kind::Bitwise: return random_.oneIn(4) ? complement(width) : binary({Op::And, Op::Or, Op::Xor}, width);
  case Kind::Logic:
    if (random_.oneIn(10))
      return binary({Op::Add, Op::Sub, Op::Mul, Op::SDiv, Op::URem, Op::AShr, Op::Eq, Op::Ult, Op::Slt}, 1);
    return random_.oneIn(4) ? complement(1) : binary({Op::And, Op::And, Op::Or, Op::Or, Op::Xor}, 1);
  case Kind::Choice: {
    const Expression condition = operand(1);
    const Expression a = operand(random_.oneIn(6) ? 1 : width);
    const Expression b = operand(a.term->width);
    return {terms_.ite(condition.term, a.term, b.term), z3::ite(condition.holds(), a.expected, b.expected)};
  }
  case Kind::Extension: return extension();
  case Kind::Part: return part();
  case Kind::Join: {
    const Expression high = operand(options_.wide - options_.narrow);
    const Expression low = operand(options_.narrow);
    return {terms_.concat(high.term, low.term), z3::concat(high.expected, low.expected)};
  }
  default: return binary({Op::Eq, Op::Eq, Op::Ult, Op::Slt}, width);
  }
}

Expression Expressions::operand(unsigned width) {
  if (random_.oneIn(width == 1 ? 20 : 4)) return constant(width);
  for (const Expression& each : llvm::reverse(all_))
    if (each.term->width == width && !each.term->isConstant() && each.term->depth < 7 && random_.oneIn(3))
      return each;
  return all_.emplace_back(
      options_.hasAddresses && width == options_.wide && random_.oneIn(2) ? address() : variable(width));
}

Expression Expressions::constant(unsigned width) {
  const unsigned from = std::min(width, term::wordWidth);
  llvm::APInt value(from, random_.oneIn(3) ? random_.bits(std::min(from, random_.among({1U, 3U})))
                                           : random_.word(from));
  value = value.sext(width).rotl(width > from && random_.oneIn(3) ? random_.below(width) : 0);
  return {terms_.constant(value), oracle_.context.bv_val(llvm::toString(value, 10, false).c_str(), width)};
}

Expression Expressions::variable(unsigned width) {
  if (width > term::wordWidth) {
    const Expression high = variable(width - term::wordWidth);
    const Expression low = variable(term::wordWidth);
    return {terms_.concat(high.term, low.term), z3::concat(high.expected, low.expected)};
  }
  const Word number = random_.below(options_.hasFresh ? 2 : 3);
  return declare(
      terms_.variable(options_.hasFresh && number == 1 ? term::FreshRole : term::InputRole, number, width));
}

Expression Expressions::declare(Term variable) {
  const auto known = std::ranges::find(variables_, variable, &Expression::term);
  if (known != variables_.end()) return *known;
  return variables_.emplace_back(Expression{variable, oracle_.translate(variable)});
}

Expression Expressions::address() {
  constexpr unsigned freeBits = 31;
  const unsigned width = options_.wide;
  const Term start = terms_.address(random_.below(2), bufferSize, freeBits, width);
  const Word offset = random_.below(bufferSize + 2);
  return {terms_.add(start, terms_.constant(width, offset)),
          z3::zext(declare(start->onlyVariable).expected, width - freeBits) +
              oracle_.context.bv_val(term::Terms::lowestAddress + offset, width)};
}

Expression Expressions::binary(std::initializer_list<Op> ops, unsigned width) {
  const Op op = random_.among(ops);
  const Expression a = operand(width);
  const Expression b = operand(width);
  return {terms_.binary(op, a.term, b.term), meaningOf(op, a.expected, b.expected)};
}

Expression Expressions::complement(unsigned width) {
  const Expression a = operand(width);
  return {terms_.bitNot(a.term), ~a.expected};
}

Expression Expressions::extension() {
  const Expression a = operand(random_.oneIn(4) ? 1 : options_.narrow);
  const unsigned width = a.term->width == 1 && random_.oneIn(2) ? options_.narrow : options_.wide;
  if (random_.oneIn(2)) return {terms_.sext(a.term, width), z3::sext(a.expected, width - a.term->width)};
  return {terms_.zext(a.term, width), z3::zext(a.expected, width - a.term->width)};
}

Expression Expressions::part() {
  const Expression a = operand(options_.wide);
  const unsigned width =
      random_.among({1U, options_.narrow, options_.narrow, options_.wide - options_.narrow});
  const unsigned highest = options_.wide - width;
  const unsigned low =
      random_.among<unsigned>({0, 0, highest, static_cast<unsigned>(random_.below(highest + 1))});
  return {terms_.extract(a.term, low, width), a.expected.extract(low + width - 1, low)};
}

} // namespace summbv::test
