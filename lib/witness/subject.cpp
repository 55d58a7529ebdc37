#include "witness/subject.h"

#include "files/extensions.h"
#include "runtime/drivers.h"

namespace summbv::witness {

frontend::Source sourceOf(const std::filesystem::path& file, const std::string& text) {
  if (isBitcode(file))
    throw Error("a witness speaks of C source, which bitcode does not have", {file.string()});
  return {file.string(), withoutLineMarkers(text), file.extension() == ".i"};
}

Subject::Subject(const Automaton& automaton, const Check& job, const std::string& text, bool pointersInMemory,
                 Rounding rounding)
    : automaton(automaton), source(sourceOf(job.files.front(), text)), lines(source.text),
      settings(checking::settingsOf(job, pointersInMemory)),
      assumptions(automaton, settings.dataModel, source.text, rounding),
      outline(frontend::outlineOf(source, settings)),
      plan(
          automaton, assumptions, outline, lines, source.name,
          [&job](std::string_view name) {
            return runtime::isDriverFunction(name) || (!name.empty() && name == job.property.errorFunction);
          },
          job.property.isReachability()),
      instrumented(source, settings, plan), monitor(plan), observer(monitor, automaton),
      target(job, {}, pointersInMemory,
             {.firstUnit = instrumented.unit(),
              .hooks = [this](const program::Function& function) { return observer.hookFor(function); },
              .svComp = !job.property.asks(FindingKind::Assertion)}) {}

SourceLocation Subject::original(const SourceLocation& where) const {
  if (where.file != source.name || where.column == 0) return where;
  return placeAt(instrumented.offsetOf(where));
}

unsigned Subject::offsetOf(const exec::Path& path) const {
  if (path.fault.kind == FindingKind::Leak)
    if (const SourceLocation end = target.program->location(path.location); end.file == source.name)
      return instrumented.offsetOf(end);
  for (const StackFrame& frame : path.fault.stack)
    if (frame.where.file == source.name) return instrumented.offsetOf(frame.where);
  return source.text.size();
}

} // namespace summbv::witness
