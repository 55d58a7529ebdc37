#include "check/coverage.h"

#include "check/tracer.h"

namespace summbv::checking {

using program::BlockId;
using program::Opcode;

namespace {

/// For a run that may never end.
constexpr std::uint64_t workForTest = 2'000'000;

} // namespace

std::vector<BlockId> waysOutOf(const program::Code& code, const program::Instruction& jump) {
  std::vector<BlockId> ways;
  program::forEachTarget(code, jump, [&](BlockId target) {
    if (!llvm::is_contained(ways, target)) ways.push_back(target);
  });
  return ways;
}

std::optional<Edge> Edge::of(const exec::State& state, std::uint32_t from, BlockId target) {
  const exec::Routine& routine = *state.frame->routine;
  if (routine.code->instructions[from].opcode == Opcode::Jump || !routine.isUserCode()) return std::nullopt;
  return Edge{routine.id, from, target};
}

void CoverageLog::noteEdge(const Edge& edge) {
  const std::lock_guard lock(mutex_);
  edges_.insert(edge);
}

bool CoverageLog::hasTestFor(const Edge& edge) const {
  const std::lock_guard lock(mutex_);
  return tested_.contains(edge);
}

void CoverageLog::noteReached(const Instance& instance) {
  const std::lock_guard lock(mutex_);
  for (const exec::Routine* routine : instance.reach.routines())
    if (routine->function->isModel && routine->wasCalled) models_.insert(routine->function->name);
  if (!target_.job.wantsCoverage) return;
  for (const exec::Routine& routine : instance.image.routines())
    for (const auto& [block, isReached] : llvm::enumerate(routine.reached))
      if (isReached != 0) blocks_.emplace(routine.id, block);
}

void CoverageLog::offerTest(const Seed& seed, Watchdog& watchdog, std::uint64_t work) {
  const std::lock_guard lock(mutex_);
  Runner runner(target_, watchdog);
  const Tracer tracer(runner.instance());
  const std::size_t before = tested_.size();
  exec::Options options = runner.instance().options();
  options.onJump = [&](const exec::State& state, std::uint32_t from, BlockId target) {
    if (const std::optional<Edge> edge = Edge::of(state, from, target)) tested_.insert(*edge);
  };
  runner.run(seed, work, std::move(options), [](const exec::Path&, const inputs::Inputs&) {});
  noteReached(runner.instance());
  if (tested_.size() > before || report_.tests.empty())
    report_.tests.push_back({tracer.describeInput(runner.inputsFor(seed), seed), tracer.values(),
                             target_.start == Target::Start::Function});
}

void CoverageLog::conclude(Watchdog& watchdog) {
  report_.models.assign(models_.begin(), models_.end());
  if (!target_.job.wantsCoverage) return;
  edges_.insert(tested_.begin(), tested_.end());
  // Functions that nothing calls count too.
  std::vector<FunctionId> roots = target_.program->destructors();
  for (const frontend::UnitRef& unit : target_.units)
    for (const std::string& name : frontend::rootFunctions(unit))
      if (const auto id = target_.program->findFunction(name)) roots.push_back(*id);
  Instance instance(target_, watchdog);
  const exec::Reach all(instance.image, target_.entry, roots);
  for (const exec::Routine* routine : all.routines())
    if (routine->isUserCode()) describe(routine->id);
}

void CoverageLog::describe(FunctionId id) {
  program::Program& program = *target_.program;
  Coverage& coverage = report_.coverage;
  const program::Function& function = program.function(id);
  coverage.functions.push_back(
      {function.name, program.location(function.location), blocks_.contains({id, 0})});
  const program::Code& code = program.code(id);
  for (const auto& [index, block] : llvm::enumerate(code.blocks)) {
    const bool isReached = blocks_.contains({id, index});
    for (const program::LocationId line : block.lines)
      if (const SourceLocation where = program.location(line); where.line != 0)
        coverage.lines[{where.file, where.line}] |= isReached;
    const program::Instruction& jump = code.instructionsOf(index).back();
    const std::vector<BlockId> ways = waysOutOf(code, jump);
    if (ways.size() < 2) continue;
    Coverage::Branch& branch =
        coverage.branches.emplace_back(Coverage::Branch{program.location(jump.location), isReached});
    for (const BlockId target : ways)
      branch.isTaken.push_back(
          edges_.contains({id, static_cast<std::uint32_t>(&jump - code.instructions.data()), target}));
  }
}

void TestFinder::noteJump(const exec::State& state, std::uint32_t from, BlockId target) {
  const std::optional<Edge> edge = Edge::of(state, from, target);
  if (!edge || !seen_.insert(*edge).second) return;
  log_.noteEdge(*edge);
  if (instance_.target.job.wantsTests && !log_.hasTestFor(*edge))
    pending_[*edge] = {state.path.asTerm(instance_.engine.terms),
                       instance_.seedOf(inputs_, state.draws, state.path.model())};
}

void TestFinder::notePath(const exec::Path& path) {
  if (!instance_.target.job.wantsTests || path.end == exec::Path::End::Undecided) return;
  Watchdog& watchdog = instance_.engine.watchdog;
  const auto offer = [&](const Model& model) {
    log_.offerTest(instance_.seedOf(inputs_, path.draws, model), watchdog, workForTest + watchdog.work());
  };
  if (!std::exchange(hasOffered_, true)) offer(path.condition.model());
  std::erase_if(pending_, [&](const auto& entry) {
    if (log_.hasTestFor(entry.first)) return true;
    if (const auto model = instance_.engine.solver.solve(path.condition, entry.second.condition))
      offer(*model);
    return log_.hasTestFor(entry.first);
  });
}

void TestFinder::finish(Watchdog& watchdog) {
  for (const auto& [edge, pending] : std::exchange(pending_, {}))
    if (!log_.hasTestFor(edge)) log_.offerTest(pending.start, watchdog, workForTest);
}

} // namespace summbv::checking
