// Bit-vector terms in integer arithmetic. A term becomes a number that is congruent to it, and is brought
// into range only where its value counts, and only if bounds do not show that it is in range already.
#include "horn/encoding.h"

#include <cmath>
#include <map>
#include <set>

namespace summbv::horn {
namespace {

using term::Op;
using term::Word;

/// Bounds on wider terms would not fit an Integer.
constexpr unsigned widestNumber = 96;
/// A number that may have wrapped more often than this takes a remainder, and not a choice.
constexpr Integer mostWraps = 3;
constexpr unsigned mostFieldsInMask = 4;

struct Number {
  z3::expr value;
  Integer low;
  Integer high;
};

Integer leastOf(unsigned width, bool isSigned) { return isSigned ? -powerOfTwo(width - 1) : 0; }
Integer mostOf(unsigned width, bool isSigned) { return leastOf(width, isSigned) + powerOfTwo(width) - 1; }

/// How many times 2^width lies between a number and the range of a type.
Integer wrapsOf(Integer value, unsigned width, bool isSigned) {
  return floorDivide(value - leastOf(width, isSigned), powerOfTwo(width));
}

class IntegerEncoding : public Encoding {
public:
  IntegerEncoding(z3::context& context, const System& system, Term guard, Arithmetic arithmetic,
                  bool isLinearOnly)
      : Encoding(context, system), arithmetic_(arithmetic), isLinearOnly_(isLinearOnly) {
    for (std::vector<Term> parts{guard}; !parts.empty();) {
      const Term part = parts.back();
      parts.pop_back();
      if (demanded_.insert(part).second && part->is(Op::And)) llvm::append_range(parts, part->operands());
    }
  }

  z3::expr holds(Term condition) override {
    return remembered(conditions_, condition, [&] { return decide(condition); });
  }
  z3::expr valueOf(Term term, bool isSigned) override { return exactly(term, isSigned).value; }

private:
  template <class Key, class Value>
  static Value remembered(std::map<Key, Value>& known, const std::type_identity_t<Key>& key,
                          const auto& compute) {
    if (const auto found = known.find(key); found != known.end()) return found->second;
    return known.emplace(key, compute()).first->second;
  }

  z3::expr number(Integer value) { return numeral(context_, value); }
  Number constant(Integer value) { return {number(value), value, value}; }
  z3::expr inRange(const z3::expr& value, unsigned width, bool isSigned) {
    return value >= number(leastOf(width, isSigned)) && value <= number(mostOf(width, isSigned));
  }

  z3::expr declare(Term variable, const z3::sort& sort) {
    const std::string name = "v" + std::to_string(constants.size());
    return constants.emplace_back(variable, context_.constant(name.c_str(), sort)).second;
  }

  Number anyNumber(Term variable, unsigned width, bool isSigned) {
    const z3::expr value = declare(variable, context_.int_sort());
    if (arithmetic_ != Arithmetic::Unbounded || !isSigned || width < 32)
      definitions.push_back(inRange(value, width, isSigned));
    return {value, leastOf(width, isSigned), mostOf(width, isSigned)};
  }

  Number approximate(Term term) {
    isExact = false;
    return anyNumber(nullptr, term->width, true);
  }

  /// Whether a product or quotient of these may be said as it is.
  bool admitsProduct(bool hasConstant) {
    isLinear &= hasConstant || isLinearOnly_;
    return hasConstant || !isLinearOnly_;
  }

  z3::expr integerResult(const Operation& operation) {
    return remembered(results_, operation.result, [&] {
      const z3::expr a = valueOf(operation.a, true);
      const z3::expr b = valueOf(operation.b, true);
      if (operation.op != Op::Mul) return operation.op == Op::Add ? a + b : a - b;
      if (admitsProduct(a.is_numeral() || b.is_numeral())) return a * b;
      isExact = false;
      return declare(nullptr, context_.int_sort());
    });
  }

  Number variable(Term term) {
    const Operation* operation = system_.operationOf(term);
    if (!operation) return anyNumber(term, term->width, !system_.unsignedVariables.contains(term));
    if (arithmetic_ != Arithmetic::Exact || demanded_.contains(operation->fits))
      return {integerResult(*operation), leastOf(term->width, true), mostOf(term->width, true)};
    Number result = anyNumber(nullptr, term->width, true);
    definitions.push_back(z3::implies(holds(operation->fits), result.value == integerResult(*operation)));
    return result;
  }

  Number choose(Term condition, const Number& a, const Number& b) {
    return {z3::ite(holds(condition), a.value, b.value), std::min(a.low, b.low), std::max(a.high, b.high)};
  }

  Number reduce(const z3::expr& value, unsigned width, bool isSigned) {
    const Integer least = leastOf(width, isSigned);
    const z3::expr modulus = number(powerOfTwo(width));
    return {isSigned ? z3::mod(value - number(least), modulus) + number(least) : z3::mod(value, modulus),
            least, mostOf(width, isSigned)};
  }

  Number wrap(const Number& a, unsigned width, bool isSigned) {
    const Integer first = wrapsOf(a.low, width, isSigned);
    const Integer last = wrapsOf(a.high, width, isSigned);
    const Integer period = powerOfTwo(width);
    if (a.low == a.high) return constant(a.low - first * period);
    if (last - first >= mostWraps) return reduce(a.value, width, isSigned);
    const auto shifted = [&](Integer wraps) {
      return wraps == 0 ? a.value : a.value - number(wraps * period);
    };
    if (first == last) return {shifted(first), a.low - first * period, a.high - first * period};
    z3::expr_vector choices(context_);
    choices.push_back(shifted(last));
    for (Integer wraps = last - 1; wraps >= first; --wraps)
      choices.push_back(z3::ite(a.value <= number(mostOf(width, isSigned) + wraps * period), shifted(wraps),
                                choices.back()));
    return {choices.back(), leastOf(width, isSigned), mostOf(width, isSigned)};
  }

  /// The number that the term's bits are, read in this way.
  Number exactly(Term term, bool isSigned) {
    return remembered(values_, {term, isSigned}, [&] {
      if (!term->is(Op::Ite)) return wrap(congruent(term), term->width, isSigned);
      const Number a = exactly(term->operand[1], isSigned);
      return choose(term->operand[0], a, exactly(term->operand[2], isSigned));
    });
  }

  /// A number that differs from the term by a multiple of 2^width.
  Number congruent(Term term) {
    return remembered(numbers_, term, [&] {
      const Number result = compute(term);
      const bool isHuge = std::max(-result.low, result.high) > powerOfTwo(widestNumber + 4);
      return isHuge ? reduce(result.value, term->width, false) : result;
    });
  }

  static Number sum(const Number& a, const Number& b) {
    return {a.value + b.value, a.low + b.low, a.high + b.high};
  }
  static Number difference(const Number& a, const Number& b) {
    return {a.value - b.value, a.low - b.high, a.high - b.low};
  }

  Number product(const Number& a, const Number& b, unsigned width) {
    const auto sizeOf = [](const Number& each) {
      return static_cast<double>(std::max(-each.low, each.high));
    };
    if (sizeOf(a) * sizeOf(b) > std::ldexp(1, widestNumber + 4))
      return reduce(a.value * b.value, width, false);
    const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {a.value * b.value, low, high};
  }

  Number shiftedDown(const Number& a, unsigned bits) {
    const Integer divisor = powerOfTwo(bits);
    return bits == 0
               ? a
               : Number{a.value / number(divisor), floorDivide(a.low, divisor), floorDivide(a.high, divisor)};
  }

  Number divide(Term term) {
    const bool isSigned = term->is(Op::SDiv) || term->is(Op::SRem);
    const bool isQuotient = term->is(Op::SDiv) || term->is(Op::UDiv);
    const Number a = exactly(term->operand[0], isSigned);
    const Number b = exactly(term->operand[1], isSigned);
    if (!admitsProduct(b.low == b.high)) return approximate(term);
    const auto ofNatural = [&](const z3::expr& value) {
      return isQuotient ? value / b.value : z3::mod(value, b.value);
    };
    const z3::expr result =
        a.low >= 0 ? ofNatural(a.value) : z3::ite(a.value >= 0, ofNatural(a.value), -ofNatural(-a.value));
    if (b.low > 0 && isQuotient)
      return {result, std::min<Integer>(a.low / b.low, 0), std::max<Integer>(a.high / b.low, 0)};
    if (b.low > 0) return {result, a.low < 0 ? 1 - b.high : 0, b.high - 1};
    // Terms give division by zero a value, although no run goes on with it.
    const z3::expr byZero = isQuotient ? z3::ite(a.value >= 0, number(-1), number(1)) : a.value;
    const z3::expr total = z3::ite(b.value == 0, byZero, result);
    const Integer size = std::max<Integer>({-a.low, a.high, 1});
    if (isQuotient) return {total, isSigned ? -size : -1, size};
    return {total, std::min<Integer>(a.low, 0), std::max<Integer>(a.high, 0)};
  }

  /// A bitwise operation with a constant, or with a choice between such.
  std::optional<Number> masked(Op op, Term a, Term b) {
    if (b->is(Op::Ite) && b->operand[1]->isWord() && b->operand[2]->isWord()) {
      const std::optional<Number> first = masked(op, a, b->operand[1]);
      const std::optional<Number> second = masked(op, a, b->operand[2]);
      return first && second ? std::optional(choose(b->operand[0], *first, *second)) : std::nullopt;
    }
    if (!b->isWord() || std::popcount(b->value & ~(b->value << 1)) > int{mostFieldsInMask})
      return std::nullopt;
    const Number whole = congruent(a);
    std::vector<Number> common{constant(0)};
    for (Word rest = b->value; rest != 0;) {
      const unsigned start = std::countr_zero(rest);
      const unsigned count = std::countr_one(rest >> start);
      const Number field = wrap(shiftedDown(whole, start), count, false);
      common.push_back(sum(common.back(), product(field, constant(powerOfTwo(start)), a->width)));
      rest &= ~term::maskOf(start + count);
    }
    if (op == Op::And) return common.back();
    const Number either = difference(sum(whole, congruent(b)), common.back());
    return op == Op::Or ? either : difference(either, common.back());
  }

  Number bitwise(Term term) {
    if (std::optional<Number> result = masked(term->op, term->operand[0], term->operand[1])) return *result;
    if (std::optional<Number> result = masked(term->op, term->operand[1], term->operand[0])) return *result;
    return approximate(term);
  }

  static bool hasWideOperand(Term term) {
    return llvm::any_of(term->operands(), [](Term operand) { return operand->width > widestNumber; });
  }

  Number compute(Term term) {
    const unsigned width = term->width;
    if (term->isConstant()) {
      const llvm::APInt bits = term->bits().sext(128);
      return constant(Integer{bits.ashr(64).getSExtValue()} * powerOfTwo(64) +
                      bits.extractBitsAsZExtValue(64, 0));
    }
    if (width == 1) return choose(term, constant(1), constant(0));
    if (term->is(Op::Variable)) return variable(term);
    if (hasWideOperand(term)) return approximate(term);
    const Term a = term->operand[0];
    const Term b = term->operand[1];
    switch (term->op) {
    case Op::Not: return difference(constant(-1), congruent(a));
    case Op::And:
    case Op::Or:
    case Op::Xor: return bitwise(term);
    case Op::Add: return sum(congruent(a), congruent(b));
    case Op::Sub: return difference(congruent(a), congruent(b));
    case Op::Mul:
      return admitsProduct(b->isConstant()) ? product(congruent(a), congruent(b), width) : approximate(term);
    case Op::UDiv:
    case Op::SDiv:
    case Op::URem:
    case Op::SRem: return divide(term);
    case Op::Concat:
      return sum(product(congruent(a), constant(powerOfTwo(b->width)), width), exactly(b, false));
    case Op::Extract: return shiftedDown(congruent(a), term->value);
    case Op::ZExt: return exactly(a, false);
    case Op::SExt: return exactly(a, true);
    case Op::Ite: return choose(a, congruent(b), congruent(term->operand[2]));
    default: return approximate(term);
    }
  }

  /// Which reading wraps less. Signed arithmetic never does, so a tie is unsigned.
  bool readsAsSigned(std::span<const Term> terms) {
    std::array<Integer, 2> wraps{};
    for (const Term term : terms) {
      const Number a = congruent(term);
      for (const bool isSigned : {false, true})
        wraps[isSigned] += wrapsOf(a.high, term->width, isSigned) - wrapsOf(a.low, term->width, isSigned);
    }
    return wraps[1] < wraps[0];
  }

  z3::expr within(Term term, term::Range range) {
    const unsigned width = term->width;
    const bool isSigned = readsAsSigned({&term, 1});
    const z3::expr value = valueOf(term, isSigned);
    const Integer first = wrap(constant(range.low), width, isSigned).low;
    const Integer last = wrap(constant(range.last(width)), width, isSigned).low;
    if (first == last) return value == number(first);
    if (first == last + 2) return value != number(last + 1);
    if (first > last) return value >= number(first) || value <= number(last);
    if (first == leastOf(width, isSigned)) return value <= number(last);
    if (last == mostOf(width, isSigned)) return value >= number(first);
    return value >= number(first) && value <= number(last);
  }

  z3::expr decide(Term term) {
    if (term->isConstant()) return context_.bool_val(term->isTrue());
    if (const Operation* operation = system_.operationOf(term); operation && term == operation->fits)
      return arithmetic_ == Arithmetic::Unbounded
                 ? context_.bool_val(true)
                 : inRange(integerResult(*operation), operation->a->width, true);
    const Term a = term->operand[0];
    const Term b = term->operand[1];
    switch (hasWideOperand(term) ? Op::Constant : term->op) {
    case Op::Variable: return declare(term, context_.bool_sort());
    case Op::Not: return !holds(a);
    case Op::And: return holds(a) && holds(b);
    case Op::Xor: return holds(a) != holds(b);
    case Op::Ite: return z3::ite(holds(a), holds(b), holds(term->operand[2]));
    case Op::Ult: return valueOf(a, false) < valueOf(b, false);
    case Op::Slt: return valueOf(a, true) < valueOf(b, true);
    case Op::Within: return within(a, term->interval());
    case Op::Eq: {
      const bool isSigned = readsAsSigned(term->operands());
      return valueOf(a, isSigned) == valueOf(b, isSigned);
    }
    case Op::Extract:
      if (term->value + 1 == a->width) return valueOf(a, true) < 0;
      return z3::mod(shiftedDown(congruent(a), term->value).value, 2) == 1;
    case Op::ByteIn: {
      z3::expr_vector runs(context_);
      for (const term::Range run : term->bytes().runs()) runs.push_back(within(a, run));
      return z3::mk_or(runs);
    }
    default: isExact = false; return declare(nullptr, context_.bool_sort());
    }
  }

  Arithmetic arithmetic_;
  bool isLinearOnly_;
  /// The conjuncts of the guard.
  std::set<Term> demanded_;
  std::map<Term, z3::expr> conditions_;
  std::map<Term, z3::expr> results_;
  std::map<Term, Number> numbers_;
  std::map<std::pair<Term, bool>, Number> values_;
};

} // namespace

std::unique_ptr<Encoding> makeIntegerEncoding(z3::context& context, const System& system, Term guard,
                                              Arithmetic arithmetic, bool isLinearOnly) {
  return std::make_unique<IntegerEncoding>(context, system, guard, arithmetic, isLinearOnly);
}

} // namespace summbv::horn
