// C expressions -> functions, which are compiled at the end of the file that they speak of.
#include "frontend/c_compiler.h"
#include "frontend/declarations.h"
#include "frontend/signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace summbv::frontend {
namespace {

/// What expressions are compiled in: the text before them, and the parameters as that text can name them.
struct Surroundings {
  Source source;
  std::vector<std::string> types;
  std::vector<std::string> parameters;
};

std::string declareVariables(Unit& unit, const std::vector<Expression>& expressions,
                             DeclarationWriter& writer) {
  std::string text;
  for (const llvm::GlobalVariable& variable : unit.module().globals()) {
    const llvm::DIGlobalVariable* debug = debugVariableOf(variable);
    if (!debug || !variable.hasName() || debug->getName() != variable.getName()) continue;
    std::string name = debug->getName().str();
    auto mentions = [&](const Expression& expression) {
      return expression.text.find(name) != std::string::npos;
    };
    if (llvm::any_of(expressions, mentions))
      text += "extern " + writer.declare(unit.types().get(debug->getType())) + " " + name + ";\n";
  }
  return text;
}

Surroundings surroundingsOf(Unit& unit, const std::string& function,
                            const std::vector<Expression>& expressions) {
  const Origin& origin = unit.origin();
  auto lock = unit.lock();
  program::Signature signature = signatureOf(llvm::cast<llvm::Function>(*unit.find(function)->object), unit);
  Surroundings surroundings;
  DeclarationWriter writer;
  for (const program::Parameter& parameter : signature.parameters) {
    std::string type =
        origin.source ? "__typeof__(" + parameter.type->spelling + ")" : writer.declare(*parameter.type);
    surroundings.parameters.push_back(type + " " + parameter.name);
    surroundings.types.push_back(std::move(type));
  }
  if (origin.source) {
    surroundings.source = *origin.source;
  } else {
    std::string variables = declareVariables(unit, expressions, writer);
    surroundings.source = {origin.path, writer.finish() + variables};
  }
  return surroundings;
}

std::string define(const Expression& expression, const Surroundings& surroundings) {
  // Whatever goes wrong, in the expression or around it, is on line 1 of its origin.
  std::string newLine = "\n#line 1 \"";
  llvm::raw_string_ostream(newLine).write_escaped(expression.origin) << "\"\n";
  std::string text = newLine + expression.text + newLine;
  if (!expression.valueOf) {
    std::string parameters =
        surroundings.parameters.empty() ? "void" : llvm::join(surroundings.parameters, ", ");
    return newLine + "_Bool " + expression.name + "(" + parameters + ") { return (" + text + "); }";
  }
  if (*expression.valueOf >= surroundings.types.size())
    throw Error("there is no argument " + std::to_string(*expression.valueOf + 1), {expression.origin});
  const std::string& type = surroundings.types[*expression.valueOf];
  return newLine + type + " " + expression.name + "(void) { " + type + " __summbv_value =" + text +
         "; return __summbv_value; }";
}

} // namespace

UnitRef compileExpressions(const UnitRef& unit, const std::string& function,
                           const std::vector<Expression>& expressions, const Settings& settings) {
  const Origin& origin = unit->origin();
  if (!definesFunction(unit, function)) throw Error("there is no function '" + function + "'", {origin.path});
  Surroundings surroundings = surroundingsOf(*unit, function, expressions);
  // The empty line ends a continuation that the file may have left open.
  surroundings.source.text += "\n";
  for (const Expression& expression : expressions)
    surroundings.source.text += define(expression, surroundings);
  return compileC({.path = origin.path,
                   .settings = settings,
                   .source = std::move(surroundings.source),
                   .typesFrom = origin.typesFrom,
                   .base = unit});
}

} // namespace summbv::frontend
