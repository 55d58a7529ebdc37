#include "validate/notes.h"

#include "support/add_once.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::validation {
namespace {

constexpr std::uint64_t workForEmptyStrings = 2'000'000;

/// Whether this function of libc writes to a stream, under any of the names that glibc's headers give it.
bool prints(llvm::StringRef model) {
  model.consume_front("_IO_");
  model.consume_front("__");
  model.consume_back("_chk");
  model.consume_back("_unlocked");
  return llvm::is_contained<llvm::StringRef>({"printf", "vprintf", "fprintf", "vfprintf", "dprintf",
                                              "vdprintf", "puts", "fputs", "putchar", "putc", "fputc",
                                              "overflow", "fwrite", "perror", "write"},
                                             model);
}

bool convertsFloats(Side& side) {
  return llvm::any_of(side.reach.routines(), [](const exec::Routine* routine) {
    return routine->code && llvm::any_of(routine->code->instructions, [](const program::Instruction& each) {
             return each.opcode == program::Opcode::FToSigned || each.opcode == program::Opcode::FToUnsigned;
           });
  });
}

} // namespace

void noteConversions(Report& report, Subject& subject) {
  const auto hasUnset = [](const std::vector<Finding>& findings) {
    return std::ranges::find(findings, FindingKind::Uninitialised, &Finding::kind) != findings.end();
  };
  if ((hasUnset(report.undefined) && convertsFloats(subject.function)) ||
      (hasUnset(report.findings) && convertsFloats(subject.summary)))
    report.notes.emplace_back(
        "A float that does not fit the integer that it is converted to counts as uninitialised.");
}

void noteBounds(Report& report, const Subject& subject, const inputs::Inputs& inputs) {
  report.returnType = subject.function.signature.result->spelling;
  report.bounds = inputs.phrases;
  for (const std::string& assumption : subject.bounds.assumptions)
    report.bounds.push_back("assuming " + assumption);
  std::vector<std::string> names;
  names.reserve(inputs.neverNegative.size());
  for (const unsigned index : inputs.neverNegative)
    names.push_back(subject.function.signature.parameters[index].name);
  if (!names.empty())
    report.notes.push_back("--maxvalue shuts out negative values of " + llvm::join(names, ", ") + ".");
}

void noteCoverage(Report& report, Subject& subject, bool isComplete) {
  std::set<std::string> models;
  std::map<SourceLocation, bool> isReached;
  for (Side* side : {&subject.function, &subject.summary}) {
    for (exec::Routine* routine : side->reach.routines()) {
      const program::Function& function = *routine->function;
      if (function.isModel && routine->wasCalled) models.insert(function.name);
      if (!isComplete || !routine->isUserCode()) continue;
      const program::Code& code = side->program->code(routine->id);
      for (const auto& [index, block] : llvm::enumerate(code.blocks))
        for (const program::LocationId id : block.lines) {
          const SourceLocation place = side->program->location(id);
          isReached[{place.file, place.line}] |= routine->code && routine->reached[index] != 0;
        }
    }
  }
  report.models.assign(models.begin(), models.end());
  if (std::ranges::any_of(models, prints)) addOnce(report.notes, "What the code prints is not compared.");
  for (const auto& [place, reached] : isReached)
    if (place.line != 0) (reached ? report.reached : report.unreached).push_back(place);
}

void noteState(Report& report, const Subject& subject, const Run& run) {
  std::map<ObjectId, std::string> written;
  for (const Behaviour& behaviour : run.behaviours) {
    const Side& side = *behaviour.side;
    behaviour.memory.forEachChanged([&](ObjectId id, const memory::Object& object) {
      const auto shared = std::ranges::find(side.globals, id);
      const bool isInput =
          shared != side.globals.end() && subject.globals[shared - side.globals.begin()].isInput;
      if (object.kind != memory::Object::Kind::Global || isInput) return;
      const program::Global& global = side.program->global(object.symbol);
      const bool isMissed = shared == side.globals.end() && global.isExported && !global.isModel;
      written.try_emplace(id, "'" + global.name + "', which starts at its initialiser" +
                                  (isMissed ? ", and is not compared, as only one side defines it." : "."));
    });
  }
  for (const auto& [id, what] : written)
    addOnce(report.notes,
            "The verdict covers a first call: the " +
                std::string(run.behaviours[0].side == &subject.function ? "function" : "summary") +
                " writes " + what);
}

void noteEmptyStrings(Report& report, Subject& subject, const inputs::Inputs& inputs) try {
  if (inputs.strings.empty()) return;
  Bounds bounds = subject.bounds;
  std::vector<Word>& sizes = bounds.arraySize.values;
  sizes.resize(inputs.arguments.size(), sizes.empty() ? inputs::defaultArraySize : sizes.back());
  std::vector<Word>& nuls = bounds.nullBytes.values;
  if (!nuls.empty()) nuls.resize(inputs.arguments.size(), nuls.back());
  for (const unsigned index : inputs.strings) {
    sizes[index] = 1;
    if (!nuls.empty()) nuls[index] = 0;
    bounds.concreteElements.erase(index + 1);
  }
  inputs::Inputs small = subject.makeInputs(inputs::Pins(), &bounds);
  if (!small.domain) return;
  Reference reference(subject, std::move(small));
  if (!reference.advance(workForEmptyStrings) || !reference.isComplete() || !reference.defined()->inputs)
    return;
  Run run(subject, subject.summary, reference.inputs, *reference.defined()->inputs, {.side = 1});
  run.advance(workForEmptyStrings);
  if (run.faults.empty()) return;
  const exec::Fault& fault = run.faults[0].fault;
  report.notes.push_back("The summary faults on an empty string in a one-byte buffer (" +
                         std::string(name(fault.kind)) + " at " + fault.where.file + ":" +
                         std::to_string(fault.where.line) + "); run it with --arraysize 1.");
  // This is an extra, so a failure to run it costs only the note.
} catch (const solver::Postponed&) { // NOLINT(bugprone-empty-catch)
} catch (const Undecided&) {         // NOLINT(bugprone-empty-catch)
} catch (const Interrupted&) {       // NOLINT(bugprone-empty-catch)
}

} // namespace summbv::validation
