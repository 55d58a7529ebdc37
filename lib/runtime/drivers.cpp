// Nondeterministic values, and the functions of SV-COMP and SeaHorn.
#include "runtime/drivers.h"

namespace summbv::runtime {

using exec::Call;
using exec::Execution;
using exec::Hook;
using exec::Term;
using exec::Value;
using exec::Word;
using program::Type;

namespace {

constexpr std::string_view nondetPrefix = "__VERIFIER_nondet_";

struct NamedType {
  std::string_view suffix;
  std::string_view spelling;
  Type::Kind kind;
  /// 0 is that of a pointer.
  unsigned width;
  bool isSigned;
};

constexpr NamedType namedTypes[] = {{"bool", "_Bool", Type::Kind::Bool, 8, false},
                                    {"_Bool", "_Bool", Type::Kind::Bool, 8, false},
                                    {"char", "char", Type::Kind::Integer, 8, true},
                                    {"schar", "signed char", Type::Kind::Integer, 8, true},
                                    {"uchar", "unsigned char", Type::Kind::Integer, 8, false},
                                    {"u8", "unsigned char", Type::Kind::Integer, 8, false},
                                    {"short", "short", Type::Kind::Integer, 16, true},
                                    {"ushort", "unsigned short", Type::Kind::Integer, 16, false},
                                    {"u16", "unsigned short", Type::Kind::Integer, 16, false},
                                    {"int", "int", Type::Kind::Integer, 32, true},
                                    {"uint", "unsigned int", Type::Kind::Integer, 32, false},
                                    {"unsigned", "unsigned int", Type::Kind::Integer, 32, false},
                                    {"u32", "unsigned int", Type::Kind::Integer, 32, false},
                                    {"long", "long", Type::Kind::Integer, 0, true},
                                    {"ulong", "unsigned long", Type::Kind::Integer, 0, false},
                                    {"size_t", "unsigned long", Type::Kind::Integer, 0, false},
                                    {"longlong", "long long", Type::Kind::Integer, 64, true},
                                    {"loff_t", "long long", Type::Kind::Integer, 64, true},
                                    {"ulonglong", "unsigned long long", Type::Kind::Integer, 64, false},
                                    {"u64", "unsigned long long", Type::Kind::Integer, 64, false},
                                    {"int128", "__int128", Type::Kind::Integer, 128, true},
                                    {"uint128", "unsigned __int128", Type::Kind::Integer, 128, false},
                                    {"float", "float", Type::Kind::Float, 32, true},
                                    {"double", "double", Type::Kind::Float, 64, true},
                                    {"longdouble", "long double", Type::Kind::Float, 80, true},
                                    {"pointer", "void *", Type::Kind::Pointer, 0, false},
                                    {"pchar", "char *", Type::Kind::Pointer, 0, false}};

/// Of a result whose width is all that is known.
std::string_view suffixForWidth(unsigned width) {
  switch (width) {
  case 1: return "bool";
  case 8: return "char";
  case 16: return "short";
  case 32: return "int";
  case 64: return "longlong";
  case 80: return "longdouble";
  case 128: return "int128";
  default: throw Undecided{"a nondeterministic value of " + std::to_string(width) + " bits is not supported"};
  }
}

Term truthOf(Call& call, std::string_view use) {
  const Value condition =
      call.argument(0, call.arguments.empty() ? 1 : std::max(call.arguments[0].width, 1U));
  return call.execution.requireSet(call.execution.values.isNonZero(condition), use);
}

/// Through such a pointer a function can change nothing.
bool isLiteral(const Call& call, const Value& pointer) {
  if ((pointer.origin & memory::choiceBit) != 0) return false;
  Execution& execution = call.execution;
  const memory::Object* object = execution.state.memory.find(pointer.origin);
  return object && object->kind == memory::Object::Kind::Global && object->isReadOnly &&
         object->contents.pointers(execution.values, execution.engine.watchdog).empty();
}

/// A number that is read from a union of several pointers has no one origin.
bool mayHoldPointers(Execution& execution, const Value& number) {
  const unsigned width = execution.pointerWidth();
  const auto objects = memory::Layout::of(width);
  for (unsigned low = 0; number.width > width && low + width <= number.width; low += width) {
    const Term part = execution.terms.extract(execution.values.termOf(number), low, width);
    const Word highest = part->estimate.range.maximum(width) / memory::addressUnit;
    if (highest >= objects.statics && highest < objects.end) return true;
  }
  return false;
}

} // namespace

bool isDriverFunction(std::string_view name) {
  return name.starts_with(nondetPrefix) || name == "__VERIFIER_assume" || name == "__VERIFIER_error" ||
         name == "reach_error" || name == "__errno_location";
}

Drivers::Drivers(unsigned pointerWidth, DriverSettings settings) : settings_(std::move(settings)) {
  for (const NamedType& named : namedTypes) {
    const unsigned width = named.width != 0 ? named.width : pointerWidth;
    types_[named.suffix] = {.kind = named.kind,
                            .spelling = std::string(named.spelling),
                            .size = width / 8,
                            .width = width,
                            .isSigned = named.isSigned,
                            .isPlainChar = named.suffix == "char"};
  }
}

std::optional<Hook> Drivers::hookFor(const program::Function& function) const {
  if (function.hasBody) return std::nullopt;
  if (std::optional<Hook> hook = verifier(function.name)) return hook;
  return klee(function.name);
}

std::optional<Hook> Drivers::fallbackFor(const program::Function& function) const {
  if (function.hasBody || !settings_.svComp) return std::nullopt;
  return Hook{[this](Call& call) {
    // The result of a function that reads a text, such as `getenv`, is no arbitrary number.
    const auto isHarmless = [&](const Value& argument) {
      return argument.origin == memory::noObject ? !mayHoldPointers(call.execution, argument)
                                                 : isLiteral(call, argument) && !call.site.isResultUsed;
    };
    if (!std::ranges::all_of(call.arguments, isHarmless))
      throw Undecided{"'" + std::string(call.name) + "' has no body and no model"};
    returnAny(call, nullptr);
  }};
}

std::optional<Hook> Drivers::verifier(std::string_view name) const {
  if (name == "__VERIFIER_nondet_memory") return Hook{[this](Call& call) { makeSymbolic(call, ""); }};
  if (name.starts_with(nondetPrefix)) {
    const auto named = types_.find(name.substr(nondetPrefix.size()));
    const Type* type = named == types_.end() ? nullptr : &named->second;
    return Hook{[=, this](Call& call) { returnAny(call, type); }};
  }
  if (name == "__VERIFIER_assume" || name == "assume" || name == "klee_assume")
    return Hook{[this](Call& call) { assume(call); }};
  if (name == "reach_error" || name == "__VERIFIER_error")
    return Hook{[](Call& call) {
      call.execution.require(call.execution.terms.boolean(false), FindingKind::ReachError,
                             std::string(call.name) + "() is called");
    }};
  if (name == "sassert" || name == "__VERIFIER_assert")
    return Hook{[](Call& call) {
      call.execution.require(truthOf(call, "an assertion"), FindingKind::ReachError, "assertion failed");
    }};
  if (name == "assert" || name == "klee_assert")
    return Hook{[this](Call& call) { assertThat(call, truthOf(call, "an assertion"), "assertion failed"); }};
  if (name == "__summbv_assertion_failed" || name == "klee_assert_fail")
    return Hook{[this](Call& call) {
      const std::string text = call.execution.peekString(call.argument(0, call.execution.pointerWidth()));
      assertThat(call, call.execution.terms.boolean(false), "assertion failed: " + text);
    }};
  if (name == "__summbv_abort" || name == "klee_abort")
    return Hook{[this](Call& call) {
      if (settings_.svComp) call.execution.end(exec::Path::End::Aborted);
      assertThat(call, call.execution.terms.boolean(false), "abort() is called");
    }};
  return std::nullopt;
}

void Drivers::returnAny(Call& call, const Type* known) const {
  if (call.site.results.size() > 1)
    throw Undecided{"the result of '" + std::string(call.name) + "' is not a scalar, and it has no body"};
  if (!known && call.site.results.empty()) return;
  // A float is not converted on its way back, so the caller's declaration decides its format.
  if (known && known->kind == Type::Kind::Float && !call.site.results.empty())
    for (const char* suffix : {"float", "double"})
      if (type(suffix).width == call.site.results[0].width) known = &type(suffix);
  const Type& result = known ? *known : type(suffixForWidth(call.site.results[0].width));
  call.result = draw(call.execution, {.function = call.name, .type = &result})[0];
  call.resultIsSigned = result.isSigned;
}

std::vector<Value> Drivers::draw(Execution& execution, Nondet nondet, std::optional<Word> count) const {
  const unsigned width = nondet.type->width;
  std::vector<Value> values;
  while (values.size() < count.value_or(1)) {
    execution.engine.watchdog.spend(5);
    const Term bits = execution.draw(nondet.type->kind == Type::Kind::Bool ? 1 : width);
    values.push_back(Value::of(execution.terms.zext(bits, width)));
  }
  nondet.values = values;
  nondet.isArray = count.has_value();
  announce(execution, nondet);
  return values;
}

Value Drivers::drawFrom(Execution& execution, Nondet nondet, Term first, Term count) const {
  term::Terms& terms = execution.terms;
  const solver::Patience unlimited(execution.solver, 0);
  Term drawn = execution.draw(first->width);
  // A random value is folded into the range, so that the run goes on. One that lies in it stays as it is.
  if (drawn->isConstant())
    drawn = terms.add(first, terms.binary(term::Op::URem, terms.sub(drawn, first), count));
  execution.assume(terms.ult(terms.sub(drawn, first), count));
  const Value value = Value::of(drawn);
  nondet.values = {&value, 1};
  announce(execution, nondet);
  return value;
}

void Drivers::announce(Execution& execution, const Nondet& nondet) const {
  // A hook that is postponed runs again, and would draw twice.
  const solver::Patience unlimited(execution.solver, 0);
  if (settings_.onNondet) settings_.onNondet(execution, nondet);
}

void Drivers::assume(Call& call) const {
  Execution& execution = call.execution;
  auto narrower = execution.solver.narrow(execution.state.path, truthOf(call, "an assumption"));
  if (narrower) execution.state.path = *narrower;
  // A speculative path that no input takes says nothing of the assumption.
  execution.assume(execution.terms.boolean(true));
  if (settings_.onAssumption) settings_.onAssumption(execution, narrower.has_value());
  if (!narrower) throw exec::PathEnded();
}

void Drivers::assertThat(Call& call, Term condition, const std::string& message) const {
  call.execution.require(condition, settings_.svComp ? FindingKind::ReachError : FindingKind::Assertion,
                         message);
}

} // namespace summbv::runtime
