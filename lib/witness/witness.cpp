// Reads the witness, settles what it is to be checked against, and searches.
#include <summbv/witness.h>

#include "witness/search.h"

#include <summbv/files.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv {
namespace witness {
namespace {

/// GraphML has the lines of a `.prp` file, YAML has their formulas, and `check` may write a kind of finding.
/// Nothing if the text is none of these.
std::optional<Property> propertyIn(llvm::StringRef specification) {
  std::string lines;
  for (llvm::StringRef line : llvm::split(specification, '\n')) {
    line = line.trim();
    if (line.starts_with("CHECK")) lines += line.str() + "\n";
    if (line.starts_with("G ") || line.starts_with("G!") || line.starts_with("F "))
      lines += "CHECK(init(main()), LTL(" + line.str() + "))\n";
  }
  if (!lines.empty()) return parseProperty(lines);
  try {
    return propertyNamed({specification.trim().str()});
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Throws Undecided if the witness is for a property that is not supported.
void settleProperty(const Automaton& automaton, Property& property, std::vector<std::string>& notes) {
  if (!property.kinds.empty()) return;
  try {
    property = propertyIn(automaton.specification).value_or(Property());
  } catch (const Error& error) {
    throw Undecided{error.what(), {automaton.file}};
  }
  if (!property.kinds.empty()) return;
  property.kinds = {FindingKind::ReachError};
  if (!automaton.specification.empty())
    notes.emplace_back("The witness's specification is not one of SV-COMP's; reachability was checked.");
}

void settleDataModel(const Automaton& automaton, std::optional<DataModel>& model,
                     std::vector<std::string>& notes) {
  if (model && automaton.dataModel && model != automaton.dataModel)
    notes.emplace_back("The witness was made for the other data model.");
  model = model.value_or(automaton.dataModel.value_or(DataModel::ILP32));
}

void noteHash(const Automaton& automaton, const std::string& file, std::string_view text,
              std::vector<std::string>& notes) {
  for (const auto& [program, hash] : automaton.programs) {
    const bool isMeant = automaton.programs.size() == 1 || baseName(program) == baseName(file);
    if (isMeant && !hash.empty() && !hasHash(text, hash))
      notes.push_back(
          llvm::formatv("The program's hash does not match: the witness has {0}, and {1} has {2}.", hash,
                        file, sha256Of(text)));
  }
}

void noteLeniency(const Subject& subject, std::vector<std::string>& notes) {
  const Automaton& automaton = subject.automaton;
  if (!subject.plan.trustsOffsets())
    notes.emplace_back("The witness's offsets contradict its line numbers; only the lines were used.");
  for (const auto& [name, edge] : subject.assumptions.foreignNames())
    notes.push_back("Assumptions about '" + name +
                    "', which is the producer's and not the program's, were left out; the first is on " +
                    automaton.describe(edge) + ".");
  for (EdgeId edge = 0; edge < automaton.edges.size(); ++edge) {
    if (!subject.plan.patternOf(edge).isSkipped) continue;
    if (automaton.nodes[automaton.edges[edge].target].kind == Node::Kind::Sink) continue;
    notes.push_back("Edges within built-in functions were passed over; the first is " +
                    automaton.describe(edge) + ".");
    break;
  }
}

void search(const Automaton& automaton, const std::string& text, Watchdog& watchdog, bool wantsTrace,
            WitnessReport& report) {
  const WitnessReport blank = report;
  // True if another reading of the witness may fare better.
  const auto attempt = [&](bool pointersInMemory, Rounding rounding) {
    report = blank;
    Subject subject(automaton, report.program, text, pointersInMemory, rounding);
    report.search.entry = subject.target.entryName;
    Search(subject, watchdog, wantsTrace, report).run();
    noteLeniency(subject, report.search.notes);
    if (rounding == Rounding::Interval)
      report.search.notes.emplace_back("Floats of seven digits after '=' were read as rounded, since the "
                                       "witness is refuted if they are exact.");
    return report.result() == WitnessResult::Refuted && subject.assumptions.hasRoundedNumbers();
  };
  const auto attemptBoth = [&](bool pointersInMemory) {
    if (attempt(pointersInMemory, Rounding::Exact)) attempt(pointersInMemory, Rounding::Interval);
  };
  try {
    attemptBoth(false);
  } catch (const checking::NeedsVariables&) {
    attemptBoth(true);
  }
}

} // namespace
} // namespace witness

WitnessReport checkWitness(const WitnessCheck& job) {
  using namespace witness;
  if (job.program.files.empty()) throw Error("no program is given");
  Watchdog watchdog(job.program.limits);
  const Automaton automaton = readWitness(job.witness);
  const std::string text = readBytes(job.program.files.front(), largestSource);

  WitnessReport report{.program = job.program};
  CheckReport& result = report.search;
  settleDataModel(automaton, report.program.compile.dataModel, result.notes);
  noteHash(automaton, job.program.files.front(), text, result.notes);
  try {
    settleProperty(automaton, report.program.property, result.notes);
    search(automaton, text, watchdog, job.wantsTrace, report);
  } catch (const Refusal& refusal) {
    report.cause = WitnessReport::Cause::UnsupportedAssumption;
    result.reason = "an assumption is refused, as no expression free of side effects: " + refusal.why;
    result.reasonWhere = {automaton.file, automaton.edges[refusal.edge].line};
  } catch (const Undecided& why) {
    result.reason = why.reason;
    result.reasonWhere = why.where;
  } catch (const Interrupted& limit) {
    if (limit.isOutOfMemory) report.cause = WitnessReport::Cause::OutOfMemory;
    result.reason = limit.reason;
  }
  result.property = report.program.property;
  result.dataModel = checking::dataModelOf(report.program);
  result.statistics.seconds = watchdog.elapsed().count();
  return report;
}

} // namespace summbv
