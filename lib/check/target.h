// A job's files as one program, and where it starts. With `Instance` and `Run` it is all that a command needs
// to run a whole program. Threads may share it.
#pragma once

#include "exec/hook.h"
#include "frontend/frontend.h"

#include <summbv/check.h>

namespace summbv::checking {

using program::FunctionId;

/// What the name of a summary begins with, once it is linked.
constexpr std::string_view summaryPrefix = "__summbv_summary_";

/// A summary, and one set of bounds for which it has been validated.
struct Validated {
  SummaryUsed summary;
  /// The summary's own name.
  std::string name;
  Bounds bounds;
  /// Samples stood in for some of its contexts.
  bool isSampled = false;
};

/// What another command changes in a program.
struct Extension {
  /// Stands for the job's first file.
  frontend::UnitRef firstUnit;
  /// Asked before any other source of hooks.
  exec::HookSource hooks;
  /// SV-COMP's conventions hold, whatever the property.
  bool svComp = false;
  /// A signed overflow ends its run, even if the property does not ask for it.
  bool endsAtOverflow = false;
  /// `main` may have any number of arguments. Unless it has none, reading `argv` gives Unknown.
  bool hasAnyArguments = false;
};

struct Target {
  enum class Start : std::uint8_t { Main, Fuzzer, Function };

  struct Summary {
    const Validated* validated;
    std::vector<frontend::Expression> expressions;
    FunctionId function = 0;
    FunctionId replacement = 0;
  };

  /// Throws Error. The job and the summaries must outlive it.
  explicit Target(const Check& job, std::span<const Validated> summaries = {}, bool pointersInMemory = false,
                  Extension added = {});

  std::uint64_t maxLength() const { return job.maxLength.value_or(16); }

  const Check& job;
  Extension extension;
  frontend::Settings settings;
  /// One for each of the job's files.
  std::vector<frontend::UnitRef> units;
  std::shared_ptr<program::Program> program;
  Start start = Start::Main;
  std::string entryName;
  FunctionId entry = 0;
  /// The C in the entry's bounds.
  std::vector<frontend::Expression> expressions;
  std::vector<Summary> summaries;

private:
  frontend::UnitRef unitDefining(const std::string& function) const;
  void chooseEntry();
  std::vector<frontend::Expression> addExpressions(const std::string& function, const Bounds& bounds);
  void addSummary(const Validated& validated, const std::string& name);
  std::shared_ptr<program::Program> link() const;

  /// Expressions and summaries.
  std::vector<frontend::UnitRef> additions_;
};

DataModel dataModelOf(const Check& job);
frontend::Settings settingsOf(const Check& job, bool pointersInMemory);

} // namespace summbv::checking
