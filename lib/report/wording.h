// The sentences of a result, which its text and its record share.
#pragma once

#include "report/terminal.h"

#include <summbv/record.h>

namespace summbv::report {

struct Statement {
  std::string verdict;
  Colour colour = Colour::Yellow;
  std::string meaning;
  std::vector<Record::Fact> facts;

  void addNotes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) facts.push_back({"note", {note}});
  }
};

Statement statementOf(const Report& report, Spelling spelling = Spelling::Title);
Statement statementOf(const CheckReport& report);
Statement statementOf(const ProveReport& report);
Statement statementOf(const WitnessReport& report);
std::string statementText(const Statement& statement, TextStyle style);

struct Exhibit {
  std::string title;
  /// As in `Record::Example`.
  std::string_view rule;
  const Counterexample* example = nullptr;
  std::optional<Replay> replay;
};

/// A test's counterexamples. One that refutes both properties is given once.
std::vector<Exhibit> exhibitsOf(const TestResult& test);

/// Such as `loop invariant in f, called from line 9`.
std::string labelOf(const Invariant& invariant);

std::vector<std::string> callLines(const std::string& function, const Input& input);
std::vector<std::string> inputLines(const Violation& finding);

} // namespace summbv::report
