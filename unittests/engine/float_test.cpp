// Floats against the host's own, both as summbv evaluates them and as it gives them to Z3.
#include "expressions.h"
#include "term/floats.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/ArrayRef.h>

#include <cmath>
#include <cstring>

using namespace summbv;
using namespace summbv::term;
using namespace summbv::test;

namespace {

template <class Number>
constexpr unsigned widthOf = std::is_same_v<Number, long double> ? 80 : 8 * sizeof(Number);

template <class Number>
llvm::APInt bitsOf(Number number) {
  if constexpr (std::is_floating_point_v<Number>)
    if (std::isnan(number)) number = std::numeric_limits<Number>::quiet_NaN();
  std::array<Word, 2> words{};
  std::memcpy(words.data(), &number, widthOf<Number> / 8);
  return {widthOf<Number>, llvm::ArrayRef<Word>(words)};
}

template <class Float>
Float randomFloat(Random& random) {
  using Limits = std::numeric_limits<Float>;
  const Float sign = random.oneIn(2) ? 1 : -1;
  const auto digits = static_cast<Float>(random.word(64));
  switch (random.below(5)) {
  case 0:
    return sign * random.among<Float>({0, 1, Limits::infinity(), Limits::quiet_NaN(), Limits::max(),
                                       Limits::min(), Limits::denorm_min()});
  case 1: return sign * static_cast<Float>(random.below(16)) / 2;
  case 2: {
    const Float edge = std::ldexp(sign, random.among({0, 7, 8, 31, 32, 63, 64}));
    return random.among<Float>(
        {edge, edge - 1, std::nextafter(edge, Float{0}), std::nextafter(edge, 2 * edge)});
  }
  case 3: return std::ldexp(sign * digits, -static_cast<int>(random.below(70)));
  default:
    return std::ldexp(sign * digits,
                      static_cast<int>(random.below(2 * Limits::max_exponent)) + Limits::min_exponent - 100);
  }
}

/// Numbers as variables, so that nothing is folded before it reaches Z3.
class Sample {
public:
  explicit Sample(Oracle& oracle) : oracle_(oracle), terms_(oracle.terms) {}

  template <class Number>
  Term hold(Number number) {
    return variable(bitsOf(number));
  }

  void expectBits(const char* what, Term term, const llvm::APInt& expected, bool z3Knows = true) {
    const z3::model theirs = oracle_.modelOf(model_, variables_);
    if (oracle_.evaluator.bits(model_, term) != expected)
      FAIL(what << " is evaluated wrongly for " << theirs);
    if (z3Knows && Oracle::valueOf(theirs, oracle_.translate(term)) != expected)
      FAIL(what << " is translated wrongly for " << theirs);
  }

  void expectTruth(const char* what, Term term, bool expected) { expectBits(what, term, {1, expected}); }

  template <class Number>
  void expect(const char* what, Op op, std::initializer_list<Term> operands, Number expected,
              llvm::RoundingMode mode = {}) {
    expectBits(what, terms_.floating(op, widthOf<Number>, operands, static_cast<Word>(mode)),
               bitsOf(expected), op != Op::FRem && op != Op::FFma);
  }

  template <class Integer, class Float>
  void expectCut(Term term, Float number) {
    using Limits = std::numeric_limits<Integer>;
    const long double whole = std::trunc(static_cast<long double>(number));
    const bool fits = whole >= Limits::min() && whole <= Limits::max();
    expectTruth("fitsInteger", fitsInteger(terms_, term, widthOf<Integer>, Limits::is_signed), fits);
    if (fits)
      expect("a cut", Limits::is_signed ? Op::FToSigned : Op::FToUnsigned, {term},
             static_cast<Integer>(number));
  }

private:
  Term variable(const llvm::APInt& bits) {
    if (bits.getBitWidth() > wordWidth) {
      const Term high = variable(bits.extractBits(bits.getBitWidth() - wordWidth, wordWidth));
      return terms_.concat(high, variable(bits.trunc(wordWidth)));
    }
    const Term term = terms_.variable(InputRole, variables_.size(), bits.getBitWidth());
    variables_.push_back({term, oracle_.translate(term)});
    model_.set(term, bits.getZExtValue());
    return term;
  }

  Oracle& oracle_;
  Terms& terms_;
  Model model_;
  std::vector<Expression> variables_;
};

} // namespace

TEMPLATE_TEST_CASE("Float arithmetic and comparisons are the host's", "", float, double, long double) {
  Oracle oracle;
  Random random(Catch::rngSeed());
  for (unsigned round = 0; round < 120; ++round) {
    const auto a = randomFloat<TestType>(random);
    const auto b = random.oneIn(6) ? random.among({a, -a}) : randomFloat<TestType>(random);
    const auto c = randomFloat<TestType>(random);
    CAPTURE(a, b, c);
    Sample sample(oracle);
    const Term x = sample.hold(a);
    const Term y = sample.hold(b);
    sample.expect("+", Op::FAdd, {x, y}, a + b);
    sample.expect("-", Op::FSub, {x, y}, a - b);
    sample.expect("*", Op::FMul, {x, y}, a * b);
    sample.expect("/", Op::FDiv, {x, y}, a / b);
    sample.expect("sqrt", Op::FSqrt, {x}, std::sqrt(a));
    sample.expect("fmod", Op::FRem, {x, y}, std::fmod(a, b));
    sample.expect("fma", Op::FFma, {x, y, sample.hold(c)}, std::fma(a, b, c));
    sample.expectTruth("isnan", isNaN(oracle.terms, x), std::isnan(a));
    sample.expectTruth("==", floatEqual(oracle.terms, x, y), a == b);
    sample.expectTruth("<", floatLess(oracle.terms, x, y), a < b);
  }
  SUCCEED();
}

TEMPLATE_TEST_CASE("Rounding and conversions are the host's", "", float, double, long double) {
  using Mode = llvm::RoundingMode;
  Oracle oracle;
  Random random(Catch::rngSeed());
  for (unsigned round = 0; round < 120; ++round) {
    const auto a = randomFloat<TestType>(random);
    const Word whole = random.word(64);
    CAPTURE(a, whole);
    Sample sample(oracle);
    const Term x = sample.hold(a);
    sample.expect("floor", Op::FRound, {x}, std::floor(a), Mode::TowardNegative);
    sample.expect("ceil", Op::FRound, {x}, std::ceil(a), Mode::TowardPositive);
    sample.expect("trunc", Op::FRound, {x}, std::trunc(a), Mode::TowardZero);
    sample.expect("round", Op::FRound, {x}, std::round(a), Mode::NearestTiesToAway);
    sample.expect("rint", Op::FRound, {x}, std::rint(a), Mode::NearestTiesToEven);
    sample.expect("(float)", Op::FConvert, {x}, static_cast<float>(a));
    sample.expect("(double)", Op::FConvert, {x}, static_cast<double>(a));
    sample.expect("(long double)", Op::FConvert, {x}, static_cast<long double>(a));
    const Term n = sample.hold(whole);
    sample.expect("from unsigned", Op::UnsignedToF, {n}, static_cast<TestType>(whole));
    sample.expect("from signed", Op::SignedToF, {n}, static_cast<TestType>(static_cast<std::int64_t>(whole)));
    sample.expectCut<std::int8_t>(x, a);
    sample.expectCut<std::int32_t>(x, a);
    sample.expectCut<std::uint32_t>(x, a);
    sample.expectCut<std::int64_t>(x, a);
    sample.expectCut<std::uint64_t>(x, a);
  }
  SUCCEED();
}
