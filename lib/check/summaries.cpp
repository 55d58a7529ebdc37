#include "check/summaries.h"

#include "support/add_once.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::checking {
namespace {

std::string notUsed(const std::string& function, const std::string& why) {
  return "The summary of '" + function + "' is not used: " + why + ".";
}

} // namespace

std::vector<Validated> validateSummaries(const Check& job, Watchdog& watchdog,
                                         std::vector<std::string>& notes) {
  std::vector<Validated> validated;
  for (const Substitution& substitution : job.summaries) {
    const std::string& function = substitution.function;
    Validation validation{.function = {.name = function},
                          .summary = {substitution.file, substitution.file.empty() ? function : ""},
                          .libraries = job.files,
                          .mallocMayFail = job.mallocMayFail,
                          .compile = job.compile,
                          .limits = job.limits};
    validation.compile.dataModel = dataModelOf(job);
    // Half of the time is kept for the real function.
    validation.limits.timeout = (job.limits.timeout - watchdog.elapsed()) / 2;
    for (const auto& [report, bounds] :
         llvm::zip(validate(validation, substitution.tests), substitution.tests)) {
      if (report.verdict == Verdict::Unknown)
        addOnce(notes, notUsed(function, "its validation is undecided: " + report.reason));
      else if (report.verdict == Verdict::Neither || report.coversNothing)
        addOnce(notes, notUsed(function, "it is wrong, as 'summbv validate' will show, for " +
                                             llvm::join(report.bounds, "; ")));
      else
        validated.push_back({{function, substitution.file, report.verdict, report.bounds},
                             report.summary.name,
                             bounds,
                             !report.sampled.empty()});
    }
  }
  return validated;
}

Summaries::Summaries(Instance& instance) : instance_(instance) {
  for (const Target::Summary& summary : instance.target.summaries) {
    Entry& entry = entries_.emplace_back(Entry{&summary});
    try {
      entry.guard.emplace(instance, summary);
    } catch (const Undecided& why) {
      entry.obstacle = why.reason;
    }
  }
}

exec::Routine& Summaries::choose(exec::Execution& execution, exec::Routine& callee,
                                 const program::CallSite& site) {
  const auto fits = [&](const Entry& entry) { return entry.summary->function == callee.id && entry.guard; };
  // A summary that calls the function means the function.
  if (llvm::none_of(entries_, fits) || isInside(execution.state)) return callee;
  const exec::Frame& frame = *execution.state.frame;
  std::vector<Value> arguments;
  arguments.reserve(site.arguments.size());
  for (const program::Argument& argument : site.arguments)
    arguments.push_back(program::isConstant(argument.value)
                            ? frame.routine->constants[argument.value & ~program::constantBit]
                            : frame.registers[argument.value]);
  for (Entry& entry : entries_) {
    if (!fits(entry) || !entry.guard->admits(execution, arguments)) continue;
    if (!entry.usedAt) entry.usedAt = execution.where();
    return instance_.image.routine(entry.summary->replacement);
  }
  missed_.try_emplace(callee.id, execution.where());
  return callee;
}

bool Summaries::isInside(const exec::State& state) const {
  for (const Entry& entry : entries_)
    for (const exec::Frame* frame = state.frame.get(); frame; frame = frame->caller.get())
      if (frame->routine->id == entry.summary->replacement) return true;
  return false;
}

bool Summaries::isInside(const exec::Fault& fault) {
  return llvm::any_of(fault.stack,
                      [](const StackFrame& frame) { return frame.function.starts_with(summaryPrefix); });
}

void Summaries::conclude(CheckReport& report, Findings& findings) const {
  for (const Entry& entry : entries_) {
    const Validated& validated = *entry.summary->validated;
    const std::string& function = validated.summary.function;
    if (!entry.guard) addOnce(report.notes, notUsed(function, entry.obstacle));
    if (const auto missed = missed_.find(entry.summary->function); missed != missed_.end())
      addOnce(report.notes, "The real '" + function +
                                "' ran for calls that its summary was not validated for, first at " +
                                missed->second.file + ":" + std::to_string(missed->second.line) + ".");
    if (!entry.usedAt) continue;
    report.summaries.push_back(validated.summary);
    if (validated.isSampled)
      addOnce(report.notes, "The summary of '" + function +
                                "' asks what is symbolic, and was validated for a mix of concrete and "
                                "symbolic arguments only by samples.");
    if (validated.summary.verdict == Verdict::Under)
      findings.giveUp({"the summary of '" + function + "' is an under-approximation, so it may hide a fault",
                       *entry.usedAt});
  }
}

} // namespace summbv::checking
