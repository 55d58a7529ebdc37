// What a job counted, and where its time went.
#include "report/terminal.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv {
namespace {

constexpr std::size_t mostLinesShown = 10;

std::string profileText(const Statistics& statistics, const Profile& profile) {
  std::string text = "Time, over all threads\n";
  for (const auto& [phase, seconds] : profile.phases)
    text += llvm::formatv("  {0,9:F3} s  {1}\n", seconds, printable(phase));
  text += "Of that, queries by the stage that answered\n";
  for (const auto& [answered, spent] : llvm::zip(statistics.queries, profile.stages))
    if (answered.second != 0 || spent.second != 0)
      text += llvm::formatv("  {0,9:F3} s  {1,-12}{2,10}\n", spent.second, answered.first, answered.second);
  if (!profile.forks.empty()) text += "Lines that forked most\n";
  for (const auto& [where, forks] : llvm::ArrayRef(profile.forks).take_front(mostLinesShown))
    text += llvm::formatv("  {0,11}  {1}\n", forks, report::place(where));
  return text;
}

} // namespace

std::string toText(const Statistics& statistics) {
  std::string text = llvm::formatv(
      "{0:F3} s, {1} instructions, {2} paths, {3} forks, {4} merges, {5} terms{6}\n", statistics.seconds,
      statistics.instructions, statistics.paths, statistics.forks, statistics.merges, statistics.terms,
      statistics.threads == 1 ? "" : ", " + std::to_string(statistics.threads) + " threads");
  if (statistics.profile) return text + profileText(statistics, *statistics.profile);
  for (const auto& [stage, count] : statistics.queries)
    text += llvm::formatv("{0,10} queries answered by {1}\n", count, stage);
  return text;
}

} // namespace summbv
