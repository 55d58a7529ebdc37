// The stage that answers from decision diagrams.
#include "solver/abstraction.h"
#include "solver/solver.h"

namespace summbv::solver {

using namespace term;

namespace {

/// Attempts that fail may take this much work, one part in so many of all, and what the answers have saved.
constexpr std::uint64_t firstWaste = 200'000;
constexpr std::uint64_t wasteShare = 12;
constexpr std::uint64_t savedByAnswer = 2'000;
/// Diagrams may grow as deeper constraints are let in.
constexpr std::int64_t visitsForDepth = 8;
constexpr std::int64_t mostVisits = 8192;
constexpr unsigned mostCubesTried = 4;
/// A deeper atom is no relation between a few variables, and its cube would be as hard as the query.
constexpr unsigned deepestAtomSolved = 16;
constexpr std::size_t fewAtoms = 32;
constexpr std::uint64_t workForCube = 50'000;

void fit(Model& model, const Abstraction::Byte& byte) {
  const auto& [variable, lowBit, values] = byte;
  const Word old = model[variable];
  if (values.contains(old >> lowBit & 0xff)) return;
  const Word value = values.firstFrom(variable->isByteVariable() ? 'a' : 0);
  model.set(variable, ((old & ~(Word{0xff} << lowBit)) | value << lowBit) & maskOf(variable->width));
}

Term conditionOf(Terms& terms, const Abstraction::Byte& byte) {
  const auto& [variable, lowBit, values] = byte;
  const Term bits = terms.extract(variable, lowBit, std::min(8U, variable->width - lowBit));
  return terms.byteIn(terms.zext(bits, 8), values);
}

} // namespace

std::optional<Solver::Result> Solver::solveByDiagrams(const PathCondition& path, Term condition,
                                                      bool guesses) {
  const std::uint64_t start = watchdog_.work();
  if (wastedOnDiagrams_ > firstWaste + start / wasteShare + savedByAnswer * answers_[Diagrams])
    return std::nullopt;
  if (!abstraction_) abstraction_ = std::make_unique<Abstraction>(terms_, watchdog_);
  abstraction_->prepare(std::min<std::int64_t>(visitsForDepth * speculation_.deepest(), mostVisits),
                        firstWaste + start / wasteShare);
  std::optional<Result> result = searchCubes(path, condition);
  diagramsWonLast_ = result && (result->isCertain || guesses);
  if (diagramsWonLast_) return answered(Diagrams, std::move(result));
  wastedOnDiagrams_ += watchdog_.work() - start;
  return std::nullopt;
}

/// Takes a cube of the diagram and solves for its atoms. If they contradict each other, it takes another.
std::optional<Solver::Result> Solver::searchCubes(const PathCondition& path, Term condition) try {
  const Patience brief(*this, workForCube);
  const Diagram given = abstraction_->of(path);
  std::optional<Diagram> left = abstraction_->both(given, abstraction_->of(condition));
  const auto isSolvable = [](Term atom) { return atom->depth <= deepestAtomSolved; };
  for (unsigned tried = 0; left && *left != noInput && tried < mostCubesTried; ++tried) {
    auto [bytes, literals] = abstraction_->cubeOf(*left, [&](Term subject) {
      return subject->is(Op::Variable) ? path.model()[subject]
             : isSolvable(subject)     ? evaluator_.word(path.model(), subject)
                                       : 0;
    });
    // A cube has the whole path, of which little may bear on the condition.
    if (literals.size() > fewAtoms && isPlain(path) &&
        literals.size() > sliceOfGroups(path, condition).variables.size())
      return std::nullopt;
    const bool isCertain =
        std::erase_if(literals, std::not_fn(isSolvable)) == 0 && !path.last()->abstract.isPartial;
    Query query{.conditions = std::move(literals), .model = path.model()};
    for (const Abstraction::Byte& byte : bytes) fit(query.model, byte);
    if (isSolved(query)) return Result{std::move(query.model), isCertain};

    query.variables = variablesOf(query.conditions.front());
    for (const Term literal : query.conditions) mentions_.add(literal, query.variables);
    for (const Abstraction::Byte& byte : bytes)
      if (llvm::is_contained(query.variables, byte.variable))
        query.conditions.push_back(conditionOf(terms_, byte));
    if (search(query, Facts(), bits_)) return Result{std::move(query.model), isCertain};
    Term impossible = terms_.boolean(true);
    for (const Term part : query.core.empty() ? query.conditions : query.core)
      impossible = terms_.bitAnd(impossible, part);
    left = abstraction_->both(*left, abstraction_->of(impossible) ^ 1);
  }
  return left == noInput ? std::optional(Result()) : std::nullopt;
} catch (const Postponed&) {
  return std::nullopt;
}

} // namespace summbv::solver
