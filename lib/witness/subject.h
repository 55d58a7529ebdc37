// A program and a witness, made ready to run together.
#pragma once

#include "check/target.h"
#include "witness/instrument.h"
#include "witness/observer.h"

namespace summbv::witness {

/// The file as witnesses see it. Throws Error if it is not C.
frontend::Source sourceOf(const std::filesystem::path& file, const std::string& text);

struct Subject {
  /// Throws Error or Refusal. Its arguments must outlive it, and `text` is that of the job's first file.
  Subject(const Automaton& automaton, const Check& job, const std::string& text, bool pointersInMemory,
          Rounding rounding);
  Subject(const Subject&) = delete;

  /// From a place in the code that runs to one in the program as it was given.
  SourceLocation original(const SourceLocation& where) const;
  SourceLocation placeOf(SiteId site) const { return placeAt(outline.sites[site].span.begin); }
  SourceLocation placeAt(unsigned offset) const {
    return {source.name, lines.lineOf(offset), lines.columnOf(offset)};
  }
  /// Where a run faults: the innermost call that is in the program's file, or past its end if there is none.
  /// A leak is noticed where the run ends.
  unsigned offsetOf(const exec::Path& path) const;

  const Automaton& automaton;
  const frontend::Source source;
  const Lines lines;
  const frontend::Settings settings;
  const Assumptions assumptions;
  const frontend::Outline outline;
  Plan plan;
  const Instrumented instrumented;
  Monitor monitor;
  Observer observer;
  const checking::Target target;
};

} // namespace summbv::witness
