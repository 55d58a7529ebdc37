#include "validate/run.h"

namespace summbv::validation {

using End = exec::Path::End;

namespace {

exec::Options withJob(exec::Options options, const Validation& job) {
  options.allowOverread = job.allowOverread;
  return options;
}

} // namespace

Run::Run(Subject& subject, Side& side, const inputs::Inputs& inputs, const PathCondition& start,
         exec::Options options)
    : subject_(subject), side_(side), inputs_(inputs), start_(start),
      memory_(subject.memoryFor(side, inputs)),
      call_(subject.engine.values, side.signature, subject.argumentsFor(side, inputs), memory_,
            side.image.pointerWidth()),
      machine_(subject.engine, side.image, side.reach, withJob(std::move(options), subject.job),
               [this](exec::Path&& path) { unsorted_.push_back(std::move(path)); }) {
  machine_.start(side.entry, call_.registers(), {start, memory_});
}

bool Run::advance(std::uint64_t work) {
  const bool hasEnded = machine_.run(subject_.engine.watchdog.work() + work);
  for (std::size_t left = unsorted_.size(); left > 0; --left) {
    exec::Path path = std::move(unsorted_.front());
    unsorted_.pop_front();
    try {
      sort(path);
    } catch (const solver::Postponed&) {
      unsorted_.push_back(std::move(path));
    }
  }
  return isFinished_ = hasEnded && unsorted_.empty();
}

void Run::sort(exec::Path& path) {
  if (path.end == End::Skipped) return skipped.push_back(path.condition);
  if (path.end == End::Faulted) return faults.push_back({path.condition, std::move(path.fault)});
  if (path.end == End::Undecided) return undecided.push_back({path.condition, std::move(path.fault)});

  memory::Values& values = subject_.engine.values;
  Behaviour behaviour{&side_, path.end, path.condition, path.memory, {}, path.location};
  const Type& resultType = *subject_.function.signature.result;
  if (path.end == End::Returned && resultType.kind != Type::Kind::Void)
    behaviour.result = inputs::convert(values, call_.resultOf(path), resultType);
  if (path.end == End::Exited) {
    behaviour.result.type = &inputs::intType();
    behaviour.result.contents.write(values, 0, path.results[0]);
  }

  const auto [unset, set] = subject_.engine.solver.split(path.condition, leavesUnset(behaviour));
  if (unset) {
    const SourceLocation where = side_.program->location(path.location);
    faults.push_back({*unset,
                      {FindingKind::Uninitialised,
                       "the outcome depends on uninitialised memory",
                       {},
                       where,
                       {{side_.program->function(side_.entry).name, where}}}});
  }
  if (!set) return;
  behaviour.condition = *set;
  behaviours.push_back(std::move(behaviour));
}

/// New blocks are left to the comparison: they may keep bytes unset.
Term Run::leavesUnset(const Behaviour& behaviour) const {
  memory::Values& values = subject_.engine.values;
  term::Terms& terms = values.terms();
  Term any = terms.boolean(false);
  const auto look = [&](const memory::Contents& contents, Term isLive) {
    return [&, isLive](const inputs::Scalar& scalar) {
      subject_.engine.watchdog.spend(5);
      if (!scalar.isInUnion)
        any = terms.bitOr(any, terms.bitAnd(isLive, values.hasUnset(scalar.read(values, contents))));
    };
  };
  const Typed& result = behaviour.result;
  if (result.type) inputs::forEachScalar(*result.type, 0, look(result.contents, terms.boolean(true)));
  if (!subject_.job.compareMemory) return any;

  const auto lookAt = [&](ObjectId id, const Type& element) {
    const memory::Object& now = *behaviour.memory.find(id);
    if (now.contents.mayHoldUnset())
      inputs::forEachScalarIn(element, now.size.word, now.contents.differences(memory_.find(id)->contents),
                              look(now.contents, now.isLive));
  };
  for (const inputs::InputBuffer& buffer : inputs_.buffers) lookAt(buffer.id, *buffer.element);
  for (const auto& [global, id] : llvm::zip(subject_.globals, side_.globals))
    if (global.type) lookAt(id, *global.type);
  return any;
}

Term Run::ended() const {
  std::vector<PathCondition> paths;
  paths.reserve(behaviours.size());
  for (const Behaviour& behaviour : behaviours) paths.push_back(behaviour.condition);
  return anyOf(paths);
}

Term Run::open() const {
  std::vector<PathCondition> paths = machine_.unfinished();
  paths.insert(paths.end(), skipped.begin(), skipped.end());
  for (const exec::Path& path : unsorted_) paths.push_back(path.condition);
  for (const FaultingPath& path : undecided) paths.push_back(path.condition);
  return anyOf(paths);
}

} // namespace summbv::validation
