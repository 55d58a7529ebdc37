#include "report/regions.h"

#include "report/data.h"
#include "report/outcome_table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv::report {
namespace {

constexpr std::size_t mostSlots = 256;
constexpr std::size_t slotsBeforeDifference = 32;
constexpr std::size_t mostRegions = 64;

struct Leaf {
  std::string label;
  const Datum* datum = nullptr;
};
using Leaves = std::vector<Leaf>;

void collectLeaves(const Datum& datum, const std::string& label, Leaves& leaves) {
  if (datum.parts.empty()) return leaves.push_back({label, &datum});
  for (const auto& [index, part] : llvm::enumerate(datum.parts))
    collectLeaves(
        part,
        label + (datum.kind == Datum::Kind::Array ? "[" + std::to_string(index) + "]" : "." + part.name),
        leaves);
}

Leaves leavesOf(const Datum* datum) {
  Leaves leaves;
  if (datum) collectLeaves(*datum, "", leaves);
  return leaves;
}

Leaves leavesOf(const Buffer* buffer) {
  Leaves leaves;
  if (buffer && !buffer->freed)
    for (const auto& [index, element] : llvm::enumerate(buffer->elements))
      collectLeaves(element, "[" + std::to_string(index) + "]", leaves);
  return leaves;
}

/// A pointer is compared by its object and offset, so its bytes would mislead.
Record::Value valueAt(const Leaves& leaves, std::size_t index) {
  if (index >= leaves.size()) return {};
  const Datum& datum = *leaves[index].datum;
  if (datum.kind == Datum::Kind::Unset) return {"unset", std::string(2 * datum.bytes.size(), '?')};
  return {datum.text, datum.target.empty() ? llvm::toHex(datum.bytes, /*LowerCase=*/true) : ""};
}

Record::Region compareLeaves(std::string name, const Leaves& before, const Leaves& function,
                             const Leaves& summary) {
  const auto differsAt = [&](std::size_t index) {
    return !summary.empty() && index < function.size() &&
           (index >= summary.size() || differs(*function[index].datum, *summary[index].datum));
  };
  const Leaves& longest =
      *std::ranges::max({&before, &function, &summary}, {}, [](const Leaves* each) { return each->size(); });
  const std::size_t size = longest.size();
  std::size_t focus = 0;
  while (focus < size && !differsAt(focus)) ++focus;
  const std::size_t begin =
      focus == size || focus < mostSlots ? 0 : (focus - slotsBeforeDifference) / 16 * 16;
  const std::size_t end = std::min(size, begin + mostSlots);

  Record::Region region{std::move(name)};
  if (end - begin < size) region.note = llvm::formatv("{0} of {1} values are shown. ", end - begin, size);
  for (std::size_t i = begin; i < end; ++i)
    region.slots.push_back(
        {longest[i].label, valueAt(before, i), valueAt(function, i), valueAt(summary, i), differsAt(i)});
  return region;
}

Record::Region resultRegion(const Counterexample& example) {
  const auto returned = [](const Outcome& outcome) {
    return outcome.ending == Outcome::Ending::Returned && outcome.result ? &*outcome.result : nullptr;
  };
  const Outcome& function = example.function;
  const std::optional<Outcome>& summary = example.summary;
  if (summary && returned(function) && returned(*summary))
    return compareLeaves("result", {}, leavesOf(returned(function)), leavesOf(returned(*summary)));
  return {"result",
          "",
          {{.function = {endingOf(function)},
            .summary = {summaryEndingOf(example)},
            .differs = !summary || endingOf(function) != endingOf(*summary)}}};
}

Record::Region bufferRegion(const std::string& name, const Counterexample& example) {
  const Buffer* function = findNamed(example.function.memory, name);
  const Buffer* summary = example.summary ? findNamed(example.summary->memory, name) : nullptr;
  Record::Region region = compareLeaves(name, leavesOf(findNamed(example.input.buffers, name)),
                                        leavesOf(function), leavesOf(summary));
  // A block that is freed, empty or read-only has no values to tell the difference by.
  const bool differsAsWhole =
      function && summary &&
      (function->freed != summary->freed || (!summary->freed && summary->elements.empty()) ||
       (summary->readOnly && !function->readOnly));
  for (Record::Slot& slot : region.slots) {
    if (function && function->freed) slot.function = {"freed"};
    if (summary && summary->freed) slot.summary = {"freed"};
    slot.differs |= differsAsWhole;
  }
  if (function && summary && !function->freed && !summary->freed &&
      summary->elements.size() < function->elements.size())
    region.note += "The summary's is smaller. ";
  if (function && summary && function->readOnly != summary->readOnly)
    region.note +=
        function->readOnly ? "Only the function's is read-only. " : "Only the summary's is read-only. ";
  return region;
}

bool showsDifference(const Record::Region& region) {
  return std::ranges::any_of(region.slots, &Record::Slot::differs);
}

/// Those that differ come first, so that the limit takes none of them.
void keepMostTelling(std::vector<Record::Region>& regions) {
  if (regions.size() <= mostRegions) return;
  std::vector<Record::Region> same;
  for (Record::Region& region : std::exchange(regions, {}))
    (showsDifference(region) ? regions : same).push_back(std::move(region));
  std::ranges::move(same, std::back_inserter(regions));
  const std::size_t more = regions.size() - mostRegions;
  regions.resize(mostRegions);
  regions.push_back({"...", std::to_string(more) + " more objects, which the JSON has."});
}

} // namespace

std::vector<Record::Region> regionsOf(const Counterexample& example) {
  std::vector<Record::Region> regions{resultRegion(example)};
  std::set<std::string> seen;
  const auto addBuffers = [&](const std::vector<Buffer>& buffers) {
    for (const Buffer& buffer : buffers)
      if (seen.insert(buffer.name).second) regions.push_back(bufferRegion(buffer.name, example));
  };
  addBuffers(example.input.buffers);
  addBuffers(example.function.memory);
  if (example.summary) addBuffers(example.summary->memory);
  for (const Datum& global : example.function.globals)
    regions.push_back(compareLeaves(
        global.name, leavesOf(findNamed(example.input.globals, global.name)), leavesOf(&global),
        leavesOf(example.summary ? findNamed(example.summary->globals, global.name) : nullptr)));
  if (const auto& difference = example.difference; difference && llvm::none_of(regions, showsDifference))
    regions.push_back(
        {difference->place,
         "",
         {{.function = {difference->function}, .summary = {difference->summary}, .differs = true}}});
  keepMostTelling(regions);
  return regions;
}

std::vector<Record::Region> regionsOf(const Input& input) {
  std::vector<Record::Region> regions;
  for (const Datum& argument : input.arguments)
    if (!argument.parts.empty()) regions.push_back(compareLeaves(argument.name, leavesOf(&argument), {}, {}));
  for (const Buffer& buffer : input.buffers)
    regions.push_back(compareLeaves(buffer.name, leavesOf(&buffer), {}, {}));
  keepMostTelling(regions);
  return regions;
}

} // namespace summbv::report
