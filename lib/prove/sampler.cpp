#include "prove/sampler.h"

namespace summbv::proving {
namespace {

/// A step that ends the run is tried again this often, with other draws.
constexpr unsigned triesForStep = 4;
constexpr unsigned deepestRecursion = 64;
constexpr std::uint64_t workForStep = 200'000;
/// What a step costs beyond its instructions.
constexpr std::uint64_t workToStep = 600;

} // namespace

void Sampler::explore(Samples& samples, unsigned steps) {
  for (unsigned walks = 0; steps > 0 && !samples.refutation(); ++walks) {
    const std::vector<SampleId>& known = samples.positives();
    std::optional<SampleId> from;
    if (!known.empty() && dice_.below(2) == 0) {
      // A predicate with few samples gets as many walks as one with many.
      const std::span<const SampleId> alike = samples.of(dice_.below(clauses_.kept.size()));
      from = alike.empty() ? known.back() : alike[dice_.below(alike.size())];
      if (!samples[*from].reason) from = known[dice_.below(known.size())];
    }
    const unsigned length = std::min(steps, walks % 8 == 0 ? steps / 4 + 1 : 4U << dice_.below(3));
    walk(samples, from, length);
    steps -= std::max(length - stepsLeft_, 1U);
  }
}

void Sampler::walk(Samples& samples, std::optional<SampleId> from, unsigned steps) {
  dice_.startRun();
  stepsLeft_ = steps;
  exits_.clear();
  do {
    const std::size_t known = samples.positives().size();
    const Move move = step(samples, from, 0);
    if (from && !move.hasDrawn && known == samples.positives().size()) return;
    from = move.to;
  } while (from && stepsLeft_ > 0);
}

Samples Sampler::whatFollows(PredicateId predicate, const Point& point, unsigned steps) {
  Samples samples(clauses_);
  samples.add({.head = samples.intern(predicate, point)});
  walk(samples, 0, steps);
  return samples;
}

Sampler::Move Sampler::step(Samples& samples, std::optional<SampleId> from, unsigned depth) {
  if (from && stepper_.points[samples[*from].predicate].kind == CutPoint::Kind::Summary) return {};
  Move move;
  for (unsigned tries = 0; tries < triesForStep && stepsLeft_ > 0 && !samples.refutation(); ++tries) {
    --stepsLeft_;
    move = tryStep(samples, from, depth);
    if (move.to || !move.hasDrawn) break;
    // The habit may be what ends the run.
    if (tries == 1) dice_.changeHabit();
  }
  return move;
}

Sampler::Move Sampler::tryStep(Samples& samples, std::optional<SampleId> from, unsigned depth) {
  stepper_.instance.engine.watchdog.spend(workToStep);
  Inference inference{.hasSource = from.has_value()};
  if (from) inference.body.push_back(*from);
  const std::optional<PredicateId> source = from ? std::optional(samples[*from].predicate) : std::nullopt;
  std::vector<Term> values = from ? valuesOf(samples[*from]) : std::vector<Term>();
  const std::uint64_t drawsBefore = drawCount_;
  exec::Options options = stepper_.instance.options();
  options.supply = [&](unsigned width) {
    ++drawCount_;
    return *inference.trail.emplace_back(
        dice_.draw(width, source.value_or(~0U) * 64 + inference.trail.size()));
  };
  Stepper::Ends ends = stepper_.run(
      source, values, std::move(options),
      [&](exec::Call& made, exec::Routine& callee) { call(samples, inference, made, callee, depth); },
      workForStep);
  const Move ended{.hasDrawn = drawCount_ != drawsBefore};
  if (!ends.failures.empty() && isError(ends.failures[0])) {
    samples.add(std::move(inference));
    return ended;
  }
  if (ends.arrivals.empty()) return ended;
  try {
    const std::vector<Arrival> arrivals = stepper_.points.settle(std::move(ends.arrivals[0]));
    const std::optional<PredicateId> target = stepper_.points.find(arrivals.at(0));
    if (!target || !clauses_.isUsed[*target]) return ended;
    values.resize(arrivals[0].entry ? stepper_.points[*arrivals[0].entry].slots.size() : 0);
    llvm::append_range(values, stepper_.points.valuesAt(*target, arrivals[0].snapshot));
    const SampleId head = *(inference.head = intern(samples, *target, values));
    samples.add(std::move(inference));
    return {head, ended.hasDrawn};
  } catch (const Undecided&) {
    return ended;
  }
}

void Sampler::call(Samples& samples, Inference& inference, exec::Call& call, exec::Routine& callee,
                   unsigned depth) {
  const std::vector<Arrival> arrivals = stepper_.entriesOf(call, callee);
  const std::optional<PredicateId> entry = stepper_.points.find(arrivals.at(0));
  if (!entry || !clauses_.isUsed[*entry]) throw exec::PathEnded();
  std::vector<Term> values = stepper_.points.valuesAt(*entry, arrivals[0].snapshot);
  Inference entering = inference;
  const SampleId start = *(entering.head = intern(samples, *entry, values));
  samples.add(std::move(entering));
  const std::optional<SampleId> exit = exitOf(samples, start, depth + 1);
  if (!exit) throw exec::PathEnded();
  llvm::append_range(values, llvm::drop_begin(valuesOf(samples[*exit]), values.size()));
  stepper_.returnTo(call, samples[*exit].predicate, values);
  inference.body.push_back(*exit);
  inference.trail.emplace_back();
}

std::optional<SampleId> Sampler::exitOf(Samples& samples, SampleId entry, unsigned depth) {
  if (const auto known = exits_.find(entry); known != exits_.end()) return known->second;
  const std::uint64_t drawsBefore = drawCount_;
  std::optional<SampleId> at = entry;
  while (at && stepper_.points[samples[*at].predicate].kind != CutPoint::Kind::Summary)
    at = depth < deepestRecursion ? step(samples, at, depth).to : std::nullopt;
  if (at && drawCount_ == drawsBefore) exits_[entry] = *at;
  return at;
}

/// A parameter that no guard depends on is 0.
std::vector<Term> Sampler::valuesOf(const Samples::Sample& sample) {
  term::Terms& terms = stepper_.instance.engine.terms;
  std::vector<Term> values;
  for (const Slot* slot : stepper_.points.parametersOf(sample.predicate))
    values.push_back(terms.constant(slot->variable->width, 0));
  for (const auto& [index, value] : llvm::zip(clauses_.kept[sample.predicate], sample.point))
    values[index] =
        terms.constant(values[index]->width, static_cast<Word>(value) & term::maskOf(values[index]->width));
  return values;
}

SampleId Sampler::intern(Samples& samples, PredicateId predicate, std::span<const Term> values) {
  Point point;
  for (const auto& [index, parameter] :
       llvm::zip(clauses_.kept[predicate], clauses_.system.predicates[predicate].parameters)) {
    // Only bits that are unset are no constant.
    const Word word = stepper_.instance.engine.solver.evaluator().word({}, values[index]);
    point.push_back(parameter.isSigned ? horn::Integer{term::asSigned(word, parameter.width)}
                                       : horn::Integer{word});
  }
  return samples.intern(predicate, std::move(point));
}

} // namespace summbv::proving
