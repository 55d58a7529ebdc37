#pragma once

#include "tool/scratch.h"

#include <summbv/witness.h>

#include <catch2/catch.hpp>

namespace summbv::test {

using Cause = WitnessReport::Cause;

/// Its first line declares `any()`, so the program's own text starts on line 2.
class Program {
public:
  explicit Program(const std::string& text, const std::string& property = "unreach-call") {
    writeFile("a.c", "int __VERIFIER_nondet_int(void), any(void); void reach_error(void);" + text);
    job.program = {.files = {"a.c"}, .property = propertyNamed({property})};
    job.witness = "witness";
  }

  WitnessReport check(const std::string& witness) const {
    writeFile(job.witness, witness);
    return checkWitness(job);
  }

  /// The line and the message of the Error.
  std::string errorFor(const std::string& witness) const {
    try {
      check(witness);
    } catch (const Error& error) {
      CHECK(error.where().file == job.witness);
      return std::to_string(error.where().line) + ": " + error.what();
    }
    return "no error";
  }

  WitnessCheck job;

private:
  Scratch scratch_;
};

inline std::string notesOf(const WitnessReport& report) {
  std::string notes;
  for (const std::string& note : report.search.notes) notes += note;
  return notes;
}

} // namespace summbv::test
