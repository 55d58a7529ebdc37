// The reflection API, as hooks.
#include "runtime/runtime.h"

namespace summbv::runtime {

using exec::Call;
using exec::Hook;
using term::Op;

namespace {

Value operand(Call& call, std::size_t index) {
  const unsigned width = call.execution.pointerWidth();
  if (index < call.arguments.size() && call.arguments[index].width > width)
    throw Error("an operand of '" + std::string(call.name) + "' does not fit a word", call.execution.where());
  return call.argument(index, width);
}

/// One bit. What the inputs have decided for good is taken as given, where they stand for constants.
Value truth(Call& call, std::size_t index) {
  exec::Execution& execution = call.execution;
  Value holds = execution.values.isNonZero(operand(call, index));
  if (!holds.term || holds.unset || !execution.standsForConstant(holds.term)) return holds;
  const std::optional<bool> decided = execution.state.path.facts().decide(holds.term);
  return decided ? Value::of(1, *decided) : holds;
}

Term condition(Call& call, std::size_t index) {
  return call.execution.requireSet(truth(call, index), "a constraint");
}

struct Comparison {
  std::string_view name;
  Op op;
  bool swaps;
  bool negates;
};

constexpr std::array<Comparison, 10> comparisons{{{"_EQ_", Op::Eq, false, false},
                                                  {"_NEQ_", Op::Eq, false, true},
                                                  {"_LT_", Op::Slt, false, false},
                                                  {"_LE_", Op::Slt, true, true},
                                                  {"_GT_", Op::Slt, true, false},
                                                  {"_GE_", Op::Slt, false, true},
                                                  {"_ULT_", Op::Ult, false, false},
                                                  {"_ULE_", Op::Ult, true, true},
                                                  {"_UGT_", Op::Ult, true, false},
                                                  {"_UGE_", Op::Ult, false, true}}};

/// A hook from a function of the call and the operations on values.
template <class Function>
Hook returning(Function function, bool isQuery = false) {
  return {[=](Call& call) { call.result = function(call, call.execution.values); }, isQuery};
}

std::optional<Hook> constraintBuilder(std::string_view name) {
  if (const auto* found = std::ranges::find(comparisons, name, &Comparison::name); found != comparisons.end())
    return returning([comparison = *found](Call& call, auto& values) {
      const Value result =
          values.binary(comparison.op, operand(call, comparison.swaps), operand(call, !comparison.swaps));
      return comparison.negates ? values.bitNot(result) : result;
    });
  if (name == "_NOT_")
    return returning([](Call& call, auto& values) { return values.bitNot(truth(call, 0)); });
  if (name == "_AND_" || name == "_OR_")
    return returning([op = name == "_AND_" ? Op::And : Op::Or](Call& call, auto& values) {
      return values.binary(op, truth(call, 0), truth(call, 1));
    });
  if (name == "_ITE_")
    return returning([](Call& call, auto& values) {
      return values.select(truth(call, 0), truth(call, 1), truth(call, 2));
    });
  if (name == "_ITE_VAR_")
    return returning([](Call& call, auto& values) {
      return values.select(truth(call, 0), operand(call, 1), operand(call, 2));
    });
  return std::nullopt;
}

/// The width is the last argument; names mean nothing.
Hook freshVariable(std::size_t widthArgument) {
  return {[=](Call& call) {
    const Value bits = operand(call, widthArgument);
    const unsigned most = call.execution.pointerWidth();
    if (!bits.isPlain()) throw Undecided{"the width of a fresh variable is not a constant"};
    if (bits.word == 0 || bits.word > most)
      throw Error("a fresh variable has 1 to " + std::to_string(most) + " bits, not " +
                      std::to_string(bits.word),
                  call.execution.where());
    call.result = Value::of(call.execution.draw(bits.word));
  }};
}

void reportError(Call& call) {
  exec::Execution& execution = call.execution;
  const std::string text = execution.peekString(operand(call, 2));
  execution.require(execution.terms.boolean(false), FindingKind::Assertion,
                    "the summary reports an error: " + text);
}

Hook forbidden() {
  return {[](Call& call) {
    throw Error("the concrete function calls '" + std::string(call.name) + "', which only a summary may",
                call.execution.where());
  }};
}

} // namespace

std::optional<Hook> Runtime::query(std::string_view name) {
  const auto asking = [](auto function) {
    return returning([=](Call& call, auto&) { return function(call); }, true);
  };
  const auto setOperand = [](Call& call) {
    call.execution.requireSet(operand(call, 0), "a query");
    return operand(call, 0);
  };
  if (name == "sym_var") return freshVariable(0);
  if (name == "sym_var_named") return freshVariable(1);
  if (name == "sym_var_array") return freshVariable(2);
  if (name == "is_symbolic")
    return asking([=](Call& call) {
      return Value::of(Queries::isSymbolic(call.execution, call.execution.values.termOf(setOperand(call))));
    });
  if (name == "is_sat")
    return asking(
        [this](Call& call) { return Value::of(queries_.isSatisfiable(call.execution, condition(call, 0))); });
  if (name == "is_certain")
    return asking([this](Call& call) {
      term::Terms& terms = call.execution.terms;
      return Value::of(
          terms.bitNot(queries_.isSatisfiable(call.execution, terms.bitNot(condition(call, 0)))));
    });
  if (name == "maximize" || name == "minimize" || name == "concretize")
    return asking([=, this, greatest = name == "maximize"](Call& call) {
      return queries_.extreme(call.execution, setOperand(call), greatest);
    });
  if (name == "push_pc") return Hook{[](Call& call) { call.execution.pushScope(); }, true};
  if (name == "pop_pc")
    return Hook{[](Call& call) {
                  if (!call.execution.popScope())
                    call.execution.require(call.execution.terms.boolean(false), FindingKind::Assertion,
                                           "pop_pc with no push_pc before it");
                },
                true};
  return std::nullopt;
}

std::optional<Hook> Runtime::list(std::string_view name) {
  const auto byte = [](Call& call) { return call.execution.values.resize(operand(call, 0), 8); };
  const auto of = [this](Call& call, std::size_t index) {
    return lists_.casesOf(call.execution, operand(call, index));
  };
  const auto nonEmpty = [=, this](Call& call) {
    Lists::Cases cases = of(call, 0);
    const Value hasMore = call.execution.values.bitNot(lists_.isEmpty(cases));
    call.execution.require(call.execution.requireSet(hasMore, "the length of a list"), FindingKind::Assertion,
                           std::string(call.name) + " of a list that can be empty");
    return cases;
  };
  if (name == "lst_mk")
    return returning([this](Call& call, auto&) { return lists_.empty(call.execution.pointerWidth()); });
  if (name == "lst_cons")
    return returning(
        [=, this](Call& call, auto&) { return lists_.prepend(byte(call), operand(call, 1), of(call, 1)); });
  if (name == "lst_nbytes")
    return returning([=, this](Call& call, auto&) { return lists_.repeat(byte(call), operand(call, 1)); });
  if (name == "lst_zeros")
    return returning([this](Call& call, auto&) { return lists_.repeat(Value::of(8, 0), operand(call, 0)); });
  if (name == "lst_len")
    return returning([=, this](Call& call, auto&) { return lists_.length(of(call, 0)); });
  if (name == "lst_empty")
    return returning([=, this](Call& call, auto&) { return lists_.isEmpty(of(call, 0)); });
  if (name == "lst_hd")
    return returning([=, this](Call& call, auto&) { return lists_.head(nonEmpty(call)); });
  if (name == "lst_tl")
    return returning([=, this](Call& call, auto&) { return lists_.tail(nonEmpty(call)); });
  return std::nullopt;
}

std::optional<Hook> Runtime::reflection(std::string_view name) {
  if (auto hook = constraintBuilder(name)) return hook;
  if (auto hook = query(name)) return settings_.isReference ? forbidden() : hook;
  // What the concrete function assumes is its precondition, so the other inputs are left out.
  if (name == "assume" && settings_.isReference)
    return Hook{[](Call& call) {
      call.execution.require(condition(call, 0), FindingKind::Assertion, "an assumption does not hold");
    }};
  if (name == "assume") return Hook{[](Call& call) { call.execution.assume(condition(call, 0)); }};
  if (name == "_assert")
    return Hook{[](Call& call) {
      call.execution.require(condition(call, 0), FindingKind::Assertion, "assertion failed");
    }};
  if (name == "report_error") return Hook{reportError};
  if (name == "cond_write")
    return Hook{[](Call& call) {
      call.execution.store(operand(call, 0), call.execution.values.resize(operand(call, 1), 8),
                           condition(call, 2));
    }};
  if (name == "mem_alloc")
    return returning(
        [this](Call& call, auto&) {
          const Value size = operand(call, 0);
          if (settings_.isReference && size.term) forbidden().run(call);
          call.execution.requireSet(size, "the size of a block");
          return allocateBlock(call.execution, queries_.extreme(call.execution, size, true), 16, true);
        },
        !settings_.isReference);
  if (name == "mem_free") return Hook{[](Call& call) { call.execution.free(operand(call, 0)); }};
  if (name == "n_allocd")
    return returning(
        [](Call& call, auto&) { return call.execution.sizeOfBlock(operand(call, 0), "n_allocd"); });
  if (name == "allocd")
    return Hook{[](Call& call) {
      call.execution.requireSet(operand(call, 1), "a size");
      call.execution.requireReadable(operand(call, 0), operand(call, 1));
    }};
  return list(name);
}

} // namespace summbv::runtime
