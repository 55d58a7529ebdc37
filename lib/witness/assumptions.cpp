#include "witness/assumptions.h"

#include "frontend/outline.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Error.h>

namespace summbv::witness {
namespace {

using llvm::StringRef;
using Tokens = llvm::ArrayRef<StringRef>;

/// Clang's parser is recursive.
constexpr std::size_t deepestNesting = 200;
constexpr std::size_t longestExpression = 4000;

bool isNameCharacter(char character) {
  return llvm::isAlnum(character) || character == '_' || character == '$';
}
bool isNumber(StringRef token) {
  return llvm::isDigit(token[0]) || (token.size() > 1 && token[0] == '.' && llvm::isDigit(token[1]));
}
bool isName(StringRef token) { return isNameCharacter(token[0]) && !isNumber(token); }

/// Splits an assumption into C's tokens, and lets none through that could reach out of an expression.
class Lexer {
public:
  Lexer(EdgeId edge, StringRef text) : edge_(edge), rest_(text) {}

  /// Those up to the next semicolon. False at the end.
  bool nextExpression(llvm::SmallVectorImpl<StringRef>& tokens) {
    tokens.clear();
    std::string open;
    for (rest_ = rest_.ltrim(" \t\r\n;"); !rest_.empty() && rest_[0] != ';'; rest_ = rest_.ltrim()) {
      const StringRef token = tokens.emplace_back(rest_.take_front(lengthOfToken()));
      rest_ = rest_.drop_front(token.size());
      if (token == "(" || token == "[") open += token == "(" ? ')' : ']';
      if (token == ")" || token == "]") {
        if (!open.ends_with(token[0])) refuse("its brackets do not match");
        open.pop_back();
      }
      if (open.size() > deepestNesting || tokens.size() > longestExpression) refuse("it is too large");
      if (token.starts_with("__summbv") || token == "_Pragma") refuse("it uses '" + token.str() + "'");
    }
    if (!open.empty()) refuse("its brackets do not match");
    return !tokens.empty();
  }

private:
  [[noreturn]] void refuse(std::string why) const { throw Refusal{edge_, std::move(why)}; }

  std::size_t lengthOfToken() const {
    if (isNumber(rest_)) return lengthOfNumber();
    if (isNameCharacter(rest_[0]) || rest_.starts_with("\\result"))
      return rest_.find_if_not(isNameCharacter, 1);
    if (rest_[0] == '\'' || rest_[0] == '"') return lengthOfLiteral();
    for (const StringRef change : {"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})
      if (rest_[0] == change[0] && rest_.starts_with(change)) refuse("it changes a variable");
    for (const StringRef pair : {"==", "!=", "<=", ">=", "&&", "||", "->", "<<", ">>"})
      if (rest_.starts_with(pair)) return 2;
    if (!StringRef("()[].&*+-~!/%<>^|?:,=").contains(rest_[0]))
      refuse("'" + rest_.take_front().str() + "' is no part of an expression");
    return 1;
  }

  std::size_t lengthOfNumber() const {
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char character = rest_[length];
      const bool isSign =
          (character == '+' || character == '-') && StringRef("eEpP").contains(rest_[length - 1]);
      if (!llvm::isAlnum(character) && character != '.' && !isSign) break;
    }
    return length;
  }

  std::size_t lengthOfLiteral() const {
    for (std::size_t at = 1; at < rest_.size() && llvm::isPrint(rest_[at]); ++at) {
      if (rest_[at] == rest_[0]) return at + 1;
      if (rest_[at] == '\\' && at + 1 < rest_.size() && llvm::isPrint(rest_[at + 1])) ++at;
    }
    refuse("a literal in it does not end");
  }

  EdgeId edge_;
  StringRef rest_;
};

struct Literal {
  std::uint64_t bits;
  StringRef type;
  /// The end of the name of the function that gives it.
  StringRef giver;
};

/// Its type is the first that it fits, of those that C allows for its form.
std::optional<Literal> integerLiteral(StringRef token, DataModel model) {
  const StringRef digits = token.rtrim("uUlL");
  const std::string suffix = token.drop_front(digits.size()).lower();
  std::uint64_t value = 0;
  // 0 stays as it is, since it may be a null pointer.
  if (digits.getAsInteger(0, value) || value == 0) return std::nullopt;
  const bool isUnsigned = suffix.find('u') != std::string::npos;
  constexpr std::array<std::array<StringRef, 2>, 3> types{
      {{"int", "unsigned"}, {"long", "unsigned long"}, {"long long", "unsigned long long"}}};
  const std::array<unsigned, 3> widths{32, model == DataModel::LP64 ? 64U : 32U, 64};
  for (std::size_t rank = llvm::count(suffix, 'l'); rank < types.size(); ++rank) {
    if (!isUnsigned && llvm::isUIntN(widths[rank] - 1, value))
      return Literal{value, types[rank][0], "integer"};
    if ((isUnsigned || digits[0] == '0') && llvm::isUIntN(widths[rank], value))
      return Literal{value, types[rank][1], "integer"};
  }
  return std::nullopt;
}

std::optional<Literal> floatLiteral(StringRef token) {
  const bool isHexadecimal = token.starts_with_insensitive("0x");
  if (token.find_first_of(isHexadecimal ? "pP" : ".eE") == StringRef::npos) return std::nullopt;
  const bool isSingle = token.consume_back_insensitive("f");
  llvm::APFloat value(isSingle ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble());
  if (llvm::errorToBool(value.convertFromString(token, llvm::APFloat::rmNearestTiesToEven).takeError()))
    return std::nullopt;
  const StringRef type = isSingle ? "float" : "double";
  return Literal{value.bitcastToAPInt().getZExtValue(), type, type};
}

/// What producers write without a header that would define it.
StringRef meaningOf(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Cases("NULL", "nullptr", "((void*)0)")
      .Cases("true", "TRUE", "1")
      .Cases("false", "FALSE", "0")
      .Cases("INFINITY", "inf", "__builtin_inf()")
      .Default("");
}

/// Verifiers mention the variables of their own models of memory and calls.
bool isProducersName(StringRef name) {
  return llvm::any_of(std::initializer_list<StringRef>{"dynamic_object", "malloc_size", "return_value_",
                                                       "tmp_", "__CPROVER_", "__CPAchecker_", "__ESBMC_"},
                      [&](StringRef prefix) { return name.starts_with(prefix); });
}

/// The sides of `left == right`, the right one as text. Both are empty for any other expression.
std::pair<Tokens, std::string> sidesOf(Tokens tokens) {
  const auto* const equals =
      llvm::find_if(tokens, [](StringRef token) { return token == "=" || token == "=="; });
  const Tokens left(tokens.begin(), equals);
  if (equals == tokens.end() || llvm::count(left, "(") != llvm::count(left, ")") ||
      llvm::is_contained(left, "&&") || llvm::is_contained(left, "||"))
    return {};
  return {left, llvm::join(equals + 1, tokens.end(), "")};
}

std::optional<std::uint64_t> integerIn(StringRef text) {
  text = text.trim("()");
  const bool isNegative = text.consume_front("-");
  std::uint64_t magnitude = 0;
  if (text.rtrim("uUlL").getAsInteger(0, magnitude)) return std::nullopt;
  return isNegative ? -magnitude : magnitude;
}

/// For a number of the form that `Rounding` describes, the least and the greatest that round to it.
std::optional<std::array<std::string, 2>> intervalAround(StringRef number) {
  const std::int64_t sign = number.consume_front("-") ? -1 : 1;
  auto [mantissa, power] = number.rtrim('f').split('e');
  std::int64_t digits = 0;
  std::int16_t exponent = 0;
  power.consume_front("+");
  if (mantissa.size() != StringRef("1.234567").size() || mantissa[1] != '.' ||
      power.getAsInteger(10, exponent) ||
      StringRef((mantissa.take_front() + mantissa.drop_front(2)).str()).getAsInteger(10, digits))
    return std::nullopt;
  const auto bound = [&](int half) {
    return std::to_string(sign * 10 * digits + half) + "e" + std::to_string(exponent - 7);
  };
  return std::array{bound(-5), bound(5)};
}

bool namesMember(Tokens tokens, std::size_t index) {
  return index > 0 && (tokens[index - 1] == "." || tokens[index - 1] == "->");
}

/// Those that no bracket encloses, with the opening brackets themselves, as indices.
llvm::SmallVector<std::size_t> outermost(Tokens tokens) {
  llvm::SmallVector<std::size_t> found;
  std::size_t depth = 0;
  for (const auto [index, token] : llvm::enumerate(tokens)) {
    if (depth == 0) found.push_back(index);
    if (token == "(" || token == "[") ++depth;
    if (token == ")" || token == "]") --depth;
  }
  return found;
}

/// The operands of its `&&`, within any parentheses. It is its own only operand if it is no conjunction.
llvm::SmallVector<Tokens> operandsOfAnd(Tokens whole) {
  const llvm::SmallVector<std::size_t> outer = outermost(whole);
  if (outer.size() == 1 && whole.size() > 2 && whole.front() == "(")
    return operandsOfAnd(whole.drop_front().drop_back());
  llvm::SmallVector<Tokens> operands;
  std::size_t begin = 0;
  for (const std::size_t index : outer) {
    if (llvm::is_contained({"||", "?", ","}, whole[index])) return {whole};
    if (whole[index] != "&&") continue;
    if (index == begin || index + 1 == whole.size()) return {whole};
    operands.push_back(whole.slice(begin, index - begin));
    begin = index + 1;
  }
  operands.push_back(whole.drop_front(begin));
  return operands;
}

/// Whether it joins no conditions, of which another might speak of the program.
bool isOneCondition(Tokens tokens) {
  const auto count = [&](std::initializer_list<StringRef> operators) {
    return llvm::count_if(tokens, [&](StringRef token) { return llvm::is_contained(operators, token); });
  };
  return count({"&&", "||", "?", ","}) == 0 && count({"=", "==", "!=", "<", "<=", ">", ">="}) <= 1;
}

} // namespace

Assumptions::Assumptions(const Automaton& automaton, DataModel model, std::string_view programText,
                         Rounding rounding)
    : model_(model), rounding_(rounding), programText_(programText), conjuncts_(automaton.edges.size()) {
  llvm::SmallVector<StringRef, 32> tokens;
  for (EdgeId edge = 0; edge < automaton.edges.size(); ++edge)
    for (Lexer lexer(edge, automaton.edges[edge].assumption); lexer.nextExpression(tokens);)
      addExpression(edge, automaton.edges[edge], tokens);
}

bool Assumptions::isInProgram(StringRef name) {
  const auto [entry, isNew] = programNames_.try_emplace(name, false);
  if (!isNew) return entry->second;
  const StringRef text = programText_;
  for (std::size_t at = text.find(name); at != StringRef::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !isNameCharacter(text[at - 1])) && (end == text.size() || !isNameCharacter(text[end])))
      return entry->second = true;
  }
  return false;
}

std::string Assumptions::spell(Tokens tokens, const Guard& guard, Conjunct& conjunct) {
  const bool isAboutResult = !guard.resultFunction.empty() || guard.type == Guard::Type::FunctionReturn;
  std::string text;
  for (const auto [index, token] : llvm::enumerate(tokens)) {
    std::optional<Literal> literal;
    if (isNumber(token)) literal = integerLiteral(token, model_);
    if (isNumber(token) && !literal) literal = floatLiteral(token);
    const StringRef meaning = meaningOf(token);
    if (literal) {
      text += ("((" + literal->type + ")" + constantCalls + literal->giver + "(" +
               llvm::Twine(conjunct.constants.size()) + "))")
                  .str();
      conjunct.constants.push_back(literal->bits);
    } else if (token == "\\result" ||
               (token == "result" && !namesMember(tokens, index) && (isAboutResult || !isInProgram(token)))) {
      text += frontend::resultName;
    } else if (!meaning.empty() && (token == "NULL" || !isInProgram(token))) {
      text += meaning;
    } else {
      text += token == "=" ? "==" : token;
    }
    // No two tokens can join to open a comment or a block.
    text += ' ';
  }
  return text;
}

StringRef Assumptions::foreignNameIn(Tokens tokens) {
  for (const auto [index, token] : llvm::enumerate(tokens))
    if (isProducersName(token) && !namesMember(tokens, index) && !isInProgram(token)) return token;
  return {};
}

/// Leaves out the conditions on a producer's own variables. Where that would lose more, or would reject runs,
/// the name stays, and is undeclared.
void Assumptions::addExpression(EdgeId id, const Edge& edge, Tokens tokens) {
  const StringRef foreign = foreignNameIn(tokens);
  if (foreign.empty() || edge.isAvoided) return add(id, *edge.guard, tokens);
  if (isOneCondition(tokens)) {
    foreignNames_.try_emplace(foreign.rtrim("0123456789$").str(), id);
    return;
  }
  const llvm::SmallVector<Tokens> operands = operandsOfAnd(tokens);
  if (operands.size() == 1) return add(id, *edge.guard, tokens);
  for (const Tokens operand : operands) addExpression(id, edge, operand);
}

void Assumptions::add(EdgeId edge, const Guard& guard, Tokens tokens) {
  Conjunct& conjunct = conjuncts_[edge].emplace_back();
  conjunct.text = {tokens.front().begin(), tokens.back().end()};
  const auto [left, right] = sidesOf(tokens);
  conjunct.value = integerIn(right);
  // That is how producers say that something is not a number.
  const bool isNan =
      StringRef(right).trim("()+-").equals_insensitive("nan") && (right != "nan" || !isInProgram(right));
  const auto interval = !left.empty() && tokens[left.size()] == "=" ? intervalAround(right) : std::nullopt;
  hasRoundedNumbers_ |= interval.has_value();
  const bool isWidened = interval && rounding_ == Rounding::Interval;
  std::string text = spell(isNan || isWidened ? left : tokens, guard, conjunct);
  if (isWidened) {
    const std::string least = spell({interval->front()}, guard, conjunct);
    text = "((" + text + ") >= " + least + ") & ((" + text +
           ") <= " + spell({interval->back()}, guard, conjunct) + ")";
  }
  if (isNan) text = "(" + text + ") != (" + text + ")";

  const auto [known, isNew] = shapeIds_.try_emplace(text, shapes_.size());
  conjunct.shape = known->second;
  if (!isNew) return;
  Shape& shape = shapes_.emplace_back(Shape{.text = std::move(text)});
  shape.usesResult = shape.text.find(frontend::resultName) != std::string::npos;
  for (const auto [index, token] : llvm::enumerate(tokens))
    if (isName(token) && !namesMember(tokens, index)) shape.names.push_back(token.str());
}

} // namespace summbv::witness
