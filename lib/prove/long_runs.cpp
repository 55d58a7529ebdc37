// An error behind many turns of a loop is out of reach for a search and for a solver, and cheap for a
// concrete run. Such a run soon settles into a pattern, so its later draws repeat the last few.
#include "check/runner.h"
#include "prove/dice.h"
#include "prove/engines.h"

namespace summbv::proving {
namespace {

constexpr std::uint64_t firstLongRun = 200'000;
constexpr std::uint64_t longestRun = 40'000'000;
constexpr std::size_t mostFreeDraws = 12;
constexpr std::size_t longestPattern = 4;
constexpr std::array<horn::Integer, 6> roundNumbers{100, 256, 1000, 10'000, 65'536, 1'000'000};

class LongRuns {
public:
  LongRuns(Board& board, Watchdog& watchdog)
      : board_(board), watchdog_(watchdog), dice_(roundNumbers, board.settings.seed) {}

  Verdict run() {
    for (std::uint64_t work = firstLongRun;; work = std::min(work * 5 / 4, longestRun)) {
      // A new engine frees the constants that the last runs made.
      checking::Runner runner(board_.target, watchdog_);
      requireNoReflection(runner.instance());
      for (const std::uint64_t until = watchdog_.work() + work; watchdog_.work() < until;)
        if (std::optional<Violation> finding = tryOne(runner, work)) return {.finding = std::move(finding)};
    }
  }

private:
  std::optional<Violation> tryOne(checking::Runner& runner, std::uint64_t work) {
    dice_.startRun();
    const std::size_t period = 1 + dice_.below(longestPattern);
    const std::size_t free = period + dice_.below(mostFreeDraws);
    std::vector<Word> draws;
    exec::Options options = runner.instance().options();
    options.supply = [&](unsigned width) {
      const std::size_t index = draws.size();
      return draws.emplace_back(index < free ? dice_.draw(width, index)
                                             : draws[index - period] & term::maskOf(width));
    };
    bool fails = false;
    const bool hasEnded =
        runner.run({}, work, std::move(options),
                   [&](const exec::Path& path, const inputs::Inputs&) { fails |= isError(path); });
    if (fails) return confirm(board_.target, {.draws = std::move(draws)}, watchdog_);
    if (hasEnded && draws.empty()) throw Undecided{};
    return std::nullopt;
  }

  Board& board_;
  Watchdog& watchdog_;
  Dice dice_;
};

} // namespace

Verdict tryLongRuns(Board& board, Watchdog& watchdog) {
  watchdog.enterPhase("running random inputs");
  return LongRuns(board, watchdog).run();
}

} // namespace summbv::proving
