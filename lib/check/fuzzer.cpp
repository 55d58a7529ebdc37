#include "check/fuzzer.h"

namespace summbv::checking {

using program::Opcode;

namespace {

/// A round has room for at least this many runs that do not end.
constexpr std::uint64_t fewestRuns = 8;
constexpr std::size_t longestSeedKept = 1 << 14;

} // namespace

Fuzzer::Fuzzer(const Target& target, Watchdog& watchdog, Findings& findings)
    : target_(target), watchdog_(watchdog), findings_(findings) {}

void Fuzzer::advance(std::uint64_t work) {
  if (isUseless_) return;
  watchdog_.enterPhase("running random inputs");
  // A new engine for each round frees the constants that the last one made.
  Runner runner(target_, watchdog_);
  if (runs_ == 0) learnConstants(runner.instance());
  const std::uint64_t until = watchdog_.work() + work;
  while (!isUseless_ && watchdog_.work() < until) tryOne(runner, work / fewestRuns);
}

void Fuzzer::learnConstants(Instance& instance) {
  // The answer to a question such as `klee_is_symbolic` is no input, and must not be made up.
  isUseless_ = instance.reach.mayQuery(&instance.image.routine(target_.entry));
  std::set<Word> found{0};
  for (const exec::Routine* routine : instance.reach.routines()) {
    if (!routine->hasCode() || routine->function->isModel) continue;
    const program::Code& code = target_.program->code(routine->id);
    for (const program::Instruction& instruction : code.instructions) {
      if ((instruction.opcode < Opcode::Eq || instruction.opcode > Opcode::Sle) &&
          instruction.opcode != Opcode::Switch)
        continue;
      program::forEachOperand(code, instruction, [&](program::Operand operand) {
        if (program::isConstant(operand))
          found.insert(code.constants[operand & ~program::constantBit].bits.sextOrTrunc(64).getZExtValue());
      });
    }
  }
  constants_.assign(found.begin(), found.end());
}

Word Fuzzer::randomValue(unsigned width) {
  if (width == 1) return below(zeroOdds_) != 0;
  if (below(zeroOdds_) == 0) return 0;
  switch (below(8)) {
  case 0:
  case 1: return constants_[below(constants_.size())];
  case 2: return constants_[below(constants_.size())] + below(3) - 1;
  case 3:
  case 4: return 1 + below(16);
  case 5: return (Word{1} << (width - 1)) * below(2) + below(3) - 1;
  case 6: return below(256);
  default: return random_();
  }
}

void Fuzzer::mutate(std::vector<Word>& values) {
  if (values.empty()) return;
  Word& value = values[below(values.size())];
  switch (below(6)) {
  case 0: value += below(9) - 4; break;
  case 1: value ^= Word{1} << below(8 << below(4)); break;
  case 2: value = values[below(values.size())]; break;
  default: value = randomValue(8 << below(4)); break;
  }
}

Seed Fuzzer::nextSeed(std::span<const inputs::Variable> variables) {
  zeroOdds_ = runs_ == 0 ? 1 : 2 << below(4);
  Seed seed;
  if (corpus_.empty() || below(8) == 0) {
    for (const inputs::Variable& variable : variables)
      seed.arguments.push_back(randomValue(variable.term->width));
  } else {
    // Later seeds have come further.
    seed = corpus_[std::max(below(corpus_.size()), below(corpus_.size()))];
    std::vector<Word>& draws = seed.draws;
    for (std::size_t count = 1 << below(3); count > 0; --count)
      mutate(below(draws.size() + seed.arguments.size() + 1) < draws.size() ? draws : seed.arguments);
    const auto place = draws.begin() + below(draws.size() + 1);
    if (const std::size_t change = below(8); change == 0)
      draws.erase(place, draws.end());
    else if (change == 1)
      draws.insert(place, 1 + below(4), randomValue(32));
    else if (change == 2 && place != draws.end())
      draws.insert(place, 1 + below(4), Word{*place});
    else if (change == 3 && place != draws.end())
      draws.erase(place);
  }
  for (const auto& [variable, value] : llvm::zip(variables, seed.arguments))
    if (variable.kind == inputs::Variable::Kind::Address) value = variable.sample;
  return seed;
}

bool Fuzzer::hasNewEdges() {
  bool isNew = false;
  for (const std::size_t slot : touched_) {
    const std::uint8_t magnitude = std::bit_floor(std::exchange(counts_[slot], 0));
    isNew |= (magnitudes_[slot] & magnitude) == 0;
    magnitudes_[slot] |= magnitude;
  }
  touched_.clear();
  return isNew;
}

void Fuzzer::tryOne(Runner& runner, std::uint64_t work) {
  Seed seed = nextSeed(runner.variables());
  std::size_t drawn = 0;
  exec::Options options = runner.instance().options();
  options.supply = [&](unsigned width) {
    if (drawn == seed.draws.size()) seed.draws.push_back(randomValue(width));
    return seed.draws[drawn++] &= term::maskOf(width);
  };
  options.onJump = [&](const exec::State& state, std::uint32_t from, program::BlockId target) {
    const std::size_t slot = (state.frame->routine->id * 1021 + from * 61 + target) % slotCount;
    if (counts_[slot] == 0) touched_.push_back(slot);
    counts_[slot] += counts_[slot] != UINT8_MAX;
  };
  std::set<Site> faults;
  const bool hasEnded =
      runner.run(seed, work, std::move(options), [&](const exec::Path& path, const inputs::Inputs&) {
        if (path.end == exec::Path::End::Faulted) faults.insert({path.fault.kind, path.fault.where});
      });
  ++runs_;
  seed.draws.resize(drawn);
  // With no input, the symbolic search is this very run.
  isUseless_ = hasEnded && drawn == 0 && seed.arguments.empty();
  for (const Site& site : faults)
    if (findings_.wants(site)) findings_.reduceAndConfirm(seed, site, watchdog_, 4 * work);
  if (hasNewEdges() && hasEnded && drawn <= longestSeedKept) corpus_.push_back(std::move(seed));
}

} // namespace summbv::checking
