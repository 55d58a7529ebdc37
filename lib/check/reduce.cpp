#include "check/reduce.h"

namespace summbv::checking {
namespace {

class Reducer {
public:
  Reducer(Runner& runner, Seed seed, const Site& site, std::uint64_t work)
      : runner_(runner), watchdog_(runner.instance().engine.watchdog), seed_(std::move(seed)), site_(site),
        until_(watchdog_.work() + work), workForOne_(work) {}

  Seed run() {
    const std::uint64_t start = watchdog_.work();
    if (!adopt(seed_)) return seed_;
    workForOne_ = 2 * (watchdog_.work() - start);
    zeroStretches();
    for (const auto& [index, variable] : llvm::enumerate(runner_.variables()))
      if (variable.kind != inputs::Variable::Kind::Address)
        simplify(&Seed::arguments, index, variable.term->width);
    for (std::size_t index = 0; index < widths_.size() && hasWork(); ++index)
      simplify(&Seed::draws, index, widths_[index]);
    return seed_;
  }

private:
  using Values = std::vector<Word> Seed::*;

  bool hasWork() const { return watchdog_.work() < until_; }

  /// Takes the variant for the seed, if it shows the fault.
  bool adopt(Seed variant) {
    bool isShown = false;
    if (hasWork())
      runner_.run(variant, workForOne_, runner_.instance().options(),
                  [&](const exec::Path& path, const inputs::Inputs&) {
                    isShown |= path.end == exec::Path::End::Faulted &&
                               Site{path.fault.kind, path.fault.where} == site_;
                  });
    if (!isShown) return false;
    seed_ = std::move(variant);
    widths_ = runner_.widths();
    seed_.draws.resize(widths_.size());
    return true;
  }

  void zeroStretches() {
    for (std::size_t length = seed_.draws.size(); length > 1; length /= 2)
      for (std::size_t first = 0; first + length <= seed_.draws.size() && hasWork(); first += length) {
        Seed variant = seed_;
        std::fill_n(variant.draws.begin() + first, length, 0);
        if (variant.draws != seed_.draws) adopt(std::move(variant));
      }
  }

  void simplify(Values values, std::size_t index, unsigned width) {
    const auto becomes = [&](Word value) {
      if (index >= (seed_.*values).size() || !hasWork()) return true;
      Seed variant = seed_;
      const Word before = std::exchange((variant.*values)[index], value) & term::maskOf(width);
      return before == value || adopt(std::move(variant));
    };
    const Word now = (seed_.*values)[index] & term::maskOf(width);
    if (becomes(0) || becomes(width == 8 ? 'a' : 1) || width <= 8 || becomes(term::maskOf(width))) return;
    for (Word tooSmall = 1, enough = now; enough - tooSmall > 1;) {
      const Word middle = tooSmall + (enough - tooSmall) / 2;
      (becomes(middle) ? enough : tooSmall) = middle;
    }
  }

  Runner& runner_;
  Watchdog& watchdog_;
  Seed seed_;
  std::vector<unsigned> widths_;
  const Site& site_;
  std::uint64_t until_;
  std::uint64_t workForOne_;
};

} // namespace

Seed reduce(Runner& runner, Seed seed, const Site& site, std::uint64_t work) {
  return Reducer(runner, std::move(seed), site, work).run();
}

} // namespace summbv::checking
